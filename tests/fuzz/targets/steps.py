from contextlib import suppress

import advisor
from advisor.base.names import first_word
from advisor.base.toml_text import read_text
from advisor.cards.edits import with_cards
from advisor.companion.entries import split_steps
from advisor.companion.set_up import Questions
from advisor.games import get_game
from advisor.terminal import board

from .. import samples
from ..checks import accepted, exercise
from ..mutation import Mutator


class Steps:
    """The number of a sample position, and on the next line what is typed there.

    That is steps in full, steps in the companion's short forms, a correction with ``set``, or answers to its set-up.
    """

    def __init__(self, game, chooser):
        self.chooser, self.mutator = chooser, Mutator(game, chooser)
        self.game, self.starts = get_game(game), samples.positions(game)
        self.companion = self.game.companion
        self.seeds = [f"{number}\n" for number in range(len(self.starts))]
        self.settings = [f"{key} {example}" for key, example in self.companion.fields.examples.items()]
        self.short = [form for _, forms in self.companion.short_forms for form in forms.split("  ") if form]

    def split(self, text):
        first, _, line = text.partition("\n")
        number = int(first) if first.isascii() and first.isdigit() and len(first) < 9 else 0
        return number, self.starts[number % len(self.starts)], line

    def mutate(self, text):
        (number, position, line), chooser, mutator = self.split(text), self.chooser, self.mutator
        if not line and chooser.random() < 0.35:
            line = chooser.choice((f"set {mutator.phrase(self.settings)}",) * 3 + ("answers",))
        word, rest = first_word(line)
        if word == "set":
            key, value = first_word(rest)
            return f"{number}\nset " + chooser.choice(
                (mutator.text(rest, self.settings), f"{key} {mutator.text(value)}")
            )
        if word == "answers":
            return f"{number}\nanswers {self.more_answers(number, rest)}"
        steps = []
        with suppress(Exception):  # the steps that fit are kept; `run` reports whatever else stops them
            for step in split_steps(line)[:6]:
                position = position.apply(step)
                steps.append(step)
            for _ in range(chooser.randrange(3)):
                position = position.apply(step := self.legal(position))
                steps.append(step)
        last = self.legal(position) if chooser.random() < 0.85 else mutator.phrase(self.short)
        return f"{number}\n" + "; ".join([*steps, mutator.text(last) if chooser.random() < 0.8 else last])

    def legal(self, position):
        verbs = {}
        for step in position.moves() or ["end"]:
            verbs.setdefault(first_word(step)[0], []).append(step)
        return self.chooser.choice(self.chooser.choice(list(verbs.values())))

    def more_answers(self, number, line):
        form, answers = Questions(self.game, samples.reference(self.game.name), number % 2 == 1), {}
        with suppress(Exception):
            self.answer(form, line, answers)
        questions = form.asked(answers)
        question = self.chooser.choice([each for each in questions if each.key not in answers] or questions)
        among = [*question.completions, *question.hint.split('"')[1::2], question.default or "1"]
        text = ", ".join(self.chooser.choice(among) for _ in range(self.chooser.choice((1, 1, 2, 3))))
        answers[question.key] = self.mutator.text(text, among) if self.chooser.random() < 0.5 else text
        return "|".join(f"{key}>{answer}" for key, answer in answers.items())

    def answer(self, form, line, answers):
        """As the set-up does: a question that needs an answer comes first, and each answer is checked."""
        for part in line.split("|"):
            key, _, text = part.partition(">")
            if all(each.key != key for each in form.asked(answers)):
                key, text = form.keyed(answers, f"{key} {text}") or (form.asked(answers)[0].key, text)
            if any(each.default is None and each.key not in {*answers, key} for each in form.asked(answers)):
                raise advisor.InputError("another question comes first")
            laid_out = form.lay_out(answers | {key: text})
            answers[key] = text
        return laid_out

    def run(self, path, chooser):
        (number, start, line), companion = self.split(read_text(path)), self.companion
        (word, rest), box = first_word(line), samples.box_of(start)
        if word == "set":
            position = self.game.read(companion.edit(start, rest), box)
        elif word == "answers":
            box = samples.reference(self.game.name)
            position, cards = self.answer(Questions(self.game, box, number % 2 == 1), rest, {})
            with accepted():
                box = with_cards(box, cards)
        elif chooser.random() < 0.5:
            with suppress(advisor.InputError):
                start.read_plan(split_steps(line))
            position = advisor.apply(start, line)
        else:
            played = companion.play(start, split_steps(line), companion.awaited(start))
            position = played.end
            with accepted():
                assert start.apply(*played.steps).document() == position.document(), "the steps in full play otherwise"
                board.checklist(self.game.view.events(played.start, played.moves))
        with accepted():
            companion.awaited(position), board.totals(position), self.game.view.status(position)
        exercise(position, lambda document: self.game.read(document, box), chooser, moves=5)
