import tomllib
from collections import Counter, defaultdict
from contextlib import suppress

import advisor
from advisor.base.names import fold
from advisor.base.toml_text import parse_toml, read_text
from advisor.cards import edits
from advisor.cards.document import blank, rewrite
from advisor.cards.file import nested
from advisor.games import get_game
from advisor.games.owners_catalog import OwnersCatalog

from .. import samples
from ..checks import accepted, exercise
from ..mutation import Mutator, as_toml


class Catalogs:
    """A catalog file."""

    def __init__(self, game, chooser):
        self.game, box = game, samples.reference(game)
        entries = defaultdict(list)
        for value in box.listing:
            entries[value.key] = [*entries[value.key], value.line] if value.key in box.decks else value.text
        keys = list(entries)
        parts = [keys[at : at + 4] for at in range(0, len(keys), 3)] + [[deck] for deck in box.decks] * 3
        overlays = (nested({key: entries[key] for key in part}) for part in parts)
        self.seeds = [as_toml(box.with_overlay(overlay).overlay()) for overlay in overlays]
        self.seeds += samples.toml_examples(game)
        self.seeds += [path.read_text(encoding="utf-8") for path in (samples.ROOT / "docs").rglob("*.toml")]
        self.mutator = Mutator(game, chooser, map(tomllib.loads, self.seeds))

    def mutate(self, text):
        return as_toml(self.mutator.document(tomllib.loads(text)))

    def run(self, path, chooser):
        box = OwnersCatalog(self.game, path).read()
        check_box(self.game, box, chooser)
        if chooser.random() < 0.1:  # an edit of the owner's own text may be refused
            with suppress(advisor.InputError):
                rewrite(read_text(path), box, edits.reset(box, [chooser.choice(own(box) or box.listing)]))


class Effects:
    """A key of the catalog, and on the next line the text of its card, ability, cost or rule."""

    def __init__(self, game, chooser):
        self.game, self.box, self.chooser = game, samples.reference(game), chooser
        worded = [value for value in self.box.listing if " " in value.line]
        self.seeds = [f"{value.key}\n{value.line}" for value in worded]
        self.seeds += [f"{value.key}\n{value.name} = nothing" for value in worded if value.name]
        self.mutator = Mutator(game, chooser)

    def mutate(self, text):
        key, _, line = text.partition("\n")
        name, equals, words = line.rpartition("=")
        if not self.box.key(key):
            raise ValueError(key)
        if self.chooser.random() < 0.1:
            return f"{key}\n{self.mutator.text(line)}"
        among = self.box.completions(self.box.key(key)) if self.chooser.random() < 0.8 else ()
        return f"{key}\n{name}{equals}{self.mutator.text(words, among)}"

    def run(self, path, chooser):
        typed, _, line = read_text(path).partition("\n")
        key = self.box.key(typed) or next(iter(self.box.decks))
        box = edits.enter(self.box, key, line)
        with accepted():
            for value in own(box):
                again = own(edits.enter(self.box, key, value.line))
                assert [each.line for each in again] == [value.line], "its printed form reads back as another"
        if key in box.decks:
            with suppress(advisor.InputError):  # so that it is drawn
                box = edits.enter(self.box, key, f"{line} x{box.decks[key] * 2 // 3}")
        check_box(self.game, box, chooser)


def own(box):
    return [value for value in box.listing if value.source == "mine"]


def check_box(game, box, chooser):
    """It round-trips, and a game with its cards can be played. A catalog may be refused at the deal."""
    reference = samples.reference(game)
    with accepted():
        text = rewrite(blank(game), reference, box) if chooser.random() < 0.1 else as_toml(box.overlay())
        assert Counter(reference.with_overlay(parse_toml(text)).listing) == Counter(box.listing), "another catalog"
        box.totals()
    companion, rules, options = get_game(game).companion, get_game(game), {}
    if rules.capabilities.roles:
        colours = rules.capabilities.roles.colours(box.overlay())
        named = [role for role in colours for value in own(box) if fold(value.key).startswith(fold(role))]
        options["crew"] = list(dict.fromkeys([*named, *chooser.sample(list(colours), 3)]))[:3]
    position = rules.new(seed=chooser.randrange(100), catalog=box.overlay(), **options)
    position = rules.read(position.document(), box)
    for value in own(box)[:4]:
        if setting := {"tools": f"tools {rules.view.player(position)}", "relics": "relics"}.get(value.key):
            with suppress(advisor.InputError):
                position = rules.read(companion.edit(position, f"{setting} {value.name}"), box)
    exercise(position, lambda document: rules.read(document, box), chooser, moves=80)
