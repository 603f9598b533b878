import io
import json
from contextlib import nullcontext, suppress

from rich.console import Console

import advisor
from advisor.companion import entries
from advisor.companion.review.grading import grade
from advisor.companion.review.report import report
from advisor.companion.saved.history import History
from advisor.search.budget import Budget
from advisor.terminal import opening
from advisor.terminal.review import as_page, as_text
from advisor.terminal.screen import Screen

from .. import samples
from ..checks import accepted, exercise
from ..mutation import Mutator

EFFORT = Budget(simulations=4, threads=1, seed=1)
COMMANDS = ("undo", "undo 2", "redo", "log", "amend 1 none", "amend 2 none", "ok", "show", "learn", "pass", "start")


class Script:
    """A keyboard that has these lines, with someone at it."""

    interactive = True

    def __init__(self, lines):
        self.lines = list(lines)

    def read(self, prompt, completions=(), status=None):
        if not self.lines:
            raise EOFError
        return self.lines.pop(0)

    def offer(self, line, cursor):
        assert 0 <= cursor <= len(line)

    def peek(self):
        return "log"  # no advice is wanted unasked

    def forget(self):
        pass


def screen():
    return Screen(Console(file=io.StringIO(), width=80), lambda label, hint: nullcontext())


class SavedGames:
    """A saved game, which is opened, and now and then resumed or reviewed."""

    def __init__(self, game, chooser):
        self.chooser = chooser
        self.seeds = [self.played(game, start) for start in samples.positions(game)[::7]]
        for mode in ("new", "join"):
            self.seeds.append(History.create(game, samples.reference(game), mode).log.path.read_text(encoding="utf-8"))
            self.seeds[-1] += '{"type":"answers","answers":{"crew":"2"}}\n'
        frozen = (path.read_text(encoding="utf-8") for path in sorted((samples.ROOT / "tests").rglob("*.jsonl")))
        self.seeds += [text for text in frozen if f'"{game}"' in text[:100] and len(text) < 40_000]
        self.mutator = Mutator(game, chooser, (json.loads(line) for text in self.seeds for line in text.splitlines()))

    def played(self, game, start):
        """A short game with every kind of record."""
        box, chooser = samples.box_of(start), self.chooser
        history = History.create(game, box, *chooser.choice((("position", None), ("practice", 1))))
        history.start(entries.deal(history, start).end, box)
        for kind in chooser.choices(("steps", "set", "card", "undo", "redo"), (8, 1, 0.5, 2, 1), k=7):
            now, value = history.now, chooser.choice(box.listing)
            with suppress(advisor.InputError):
                if kind == "steps" and (moves := history.position.moves()):
                    history.enter([entries.after_steps(now, entries.play(history, now, [chooser.choice(moves)]))])
                elif kind == "set":
                    setting = chooser.choice(list(history.companion.fields.examples.items()))
                    history.enter([entries.after_set(history, now, " ".join(setting))])
                elif kind == "card":
                    history.enter([entries.after_cards(history, now, [entries.Card(value.key, value.line)])])
                elif kind != "steps":
                    getattr(history, kind)()
        return history.log.path.read_text(encoding="utf-8")

    def mutate(self, text):
        chooser, lines = self.chooser, text.splitlines() or ["{}"]
        at = chooser.randrange(len(lines))
        match chooser.randrange(12):
            case 0:
                del lines[at]
            case 1:
                lines.insert(at + 1, chooser.choice(lines))
            case 2:
                lines.insert(at + 1, chooser.choice(chooser.choice(self.seeds).splitlines()))
            case 3:
                return text[: chooser.randrange(len(text) + 1)]
            case _ if isinstance(record := json.loads(lines[at]), dict):
                lines[at] = json.dumps(self.mutator.document(record))
        return "\n".join(lines) + "\n"

    def run(self, path, chooser):
        history, draw = History.open(path), chooser.random()
        if draw < 0.3 or not history.timeline:
            keyboard, path = Script(chooser.choices(COMMANDS, k=3)), path.replace(path.with_suffix(".jsonl"))
            opening.play(opening.Request(str(path), catalog="reference"), EFFORT, keyboard, screen())
            with accepted():
                history = History.open(path)
        elif draw < 0.45:
            review = grade(history, EFFORT)
            screen().show(as_text(told := report(history, review)))
            as_page(told).encode(), json.dumps(review.to_json(), allow_nan=False)
        if history.timeline:
            moment = chooser.choice(history.timeline)
            position = history.position_at(moment)
            if draw > 0.6:
                exercise(position, lambda document: history.game.read(document, moment.box), chooser, moves=5)
