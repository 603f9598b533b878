"""The table of fields, in the order of the set-up."""

import pydantic

from advisor.base.faces import ON_PAGE
from advisor.base.names import split_words
from advisor.base.options import seed_or_random
from advisor.gamekit.controls import Blank, Builder, Option, counter, options
from advisor.gamekit.fields import NONE, Ask, Edit, Field, FieldTable, Kind, Subjects, names, number, phrases, text
from advisor.gamekit.keys import Names, Number, Section, TopKeys
from advisor.games.alien_transmission.codes import CAPACITY, MAX_DECK, MESSAGE_LENGTH, OPEN_TABLE, SEATS, THREATS, Topic
from advisor.games.alien_transmission.file.groups import Sheet, known_groups
from advisor.games.alien_transmission.file.writing import ALL_SECTORS, EACH, OPEN, TOKENS
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.steps.meanings import meaning_names
from advisor.games.alien_transmission.view.board import symbol_options
from advisor.games.alien_transmission.view.events import mark_names

DECK_SIZES = {"very-easy": 12, "easy": 16, "normal": 20, "hard": 24, "very-hard": 28}
FEWEST_PLAYERS = 2
PLAYERS_NEEDED = f"needs a number from {FEWEST_PLAYERS} to {SEATS}, or that many different colours"


class FileKeys(TopKeys):
    players: Number | Names = pydantic.Field(SEATS, description=PLAYERS_NEEDED)
    lost: bool = False
    sheet: Sheet = None
    language: Section | None = None
    learned: Section = {}
    planets: Section = {}
    ships: Section = {}
    round: Section = {}
    history: list[Section] = pydantic.Field(
        [], max_length=MAX_DECK, description="needs a [[history]] heading, in double brackets, for each earlier round"
    )


def _colours(position: Position) -> list[str]:
    return [position.rules.colours[seat] for seat in position.rules.seats]


def _planets(position: Position) -> dict[str, int]:
    return {str(position.rules.orbits[planet]): planet for planet in position.rules.planets}


def _planet_builders(position: Position, number: str) -> list[Builder]:
    board, planet = position.snapshot.board, _planets(position)[number]
    tokens = Blank("Tokens", "some", options(TOKENS), list(mark_names(board.marks[planet])), empty="")
    return [Builder(f"Planet {number}", "{} {}", [counter("Population", board.population[planet], CAPACITY), tokens])]


def _resize_deck(edit: Edit[Position], _: str, size: str) -> None:
    """The cards that are gone stay gone."""
    edit.put(["deck"], size or None)
    if size.isdecimal() and "left" in edit.document:
        edit.document["left"] += int(size[:3]) - edit.position.snapshot.size


def _has_language(position: Position) -> bool:
    return position.snapshot.seat != OPEN_TABLE


def _draws_symbols(position: Position) -> bool:
    """Only the page does."""
    return ON_PAGE.get() and _has_language(position) and position.notation.sheet is None


def _group_builders(position: Position, _: str) -> list[Builder]:
    held = [position.notation.group] if position.notation.group else []
    name = Blank("Your group", "one", [Option(NONE, "No group"), *options(known_groups())], held, typed="Or a new one")
    ways = [Option("keep this", "This game's hold"), Option("keep saved", "The group's hold")]
    return [Builder("Your group", "group {} {}", [name, Blank("If meanings differ", "some", ways, most=1, empty="")])]


def _meaning_builders(position: Position, symbol: str) -> list[Builder]:
    sent = Blank("Symbols", "many", symbol_options(position), [symbol] * bool(symbol), 1, MESSAGE_LENGTH)
    what, where = (
        Blank(label, "some", options(meaning_names(position.rules, topic)), most=1, empty="")
        for label, topic in zip(("A family of threats, or an action", "A place, or a colour"), Topic, strict=True)
    )
    return [
        Builder("State its meaning", "language {} = {} {}", [sent, what, where]),
        Builder("Forget its meaning", f"language {{}} = {NONE}", [sent]),
    ] * _has_language(position)


_TYPED = text("", "text")

FIELDS = FieldTable[Position](
    {"": FileKeys},
    Field(
        "seat",
        "seat",
        text(OPEN),
        "Your seat",
        "green",
        options=lambda position: [
            *position.rules.colours,
            Option(OPEN, "All seats, with no secrets"),
            Option(EACH, "Each seat with its secrets"),
        ],
        ask=Ask(
            None,
            f'A colour; "{OPEN}" to play all sectors yourself; or "{EACH}" if every player is to be advised',
            always=True,
            rematch=True,
        ),
    ),
    Field(
        "players",
        "",
        text(),
        "Players",
        "yellow red blue",
        options=lambda _: map(str, range(FEWEST_PLAYERS, SEATS + 1)),
        edit=lambda edit, _, players: edit.put(["players"], players or None),
        held=lambda position, _: [str(len(position.rules.seats))],
        ask=Ask(str(SEATS), "How many, or their colours: yellow blue", always=True, remembered=True),
    ),
    Field(
        "lookout",
        "lookout",
        text(),
        "Lookout",
        "blue",
        options=_colours,
        ask=Ask(lambda position: _colours(position)[0], "Who sees the next threat", always=True),
    ),
    Field(
        "deck",
        "deck",
        Kind(Number, DECK_SIZES["normal"], "one"),
        "Threats in the deck",
        "16",
        edit=_resize_deck,
        options=lambda _: map(str, DECK_SIZES.values()),
        ask=Ask("20", "12, 16, 20, 24 or 28", always=True, rematch=True, screen="Difficulty"),
    ),
    Field(
        "variants",
        "variants",
        names(),
        "Variant",
        ALL_SECTORS,
        ask=Ask(always=True, rematch=True, screen="Difficulty"),
        options=lambda _: [Option(ALL_SECTORS, "All Sectors Standing")],
    ),
    Field(
        "group",
        "group",
        _TYPED,
        "Your group",
        "friday",
        options=lambda _: [Option(NONE, "No group"), *known_groups()],
        typed="Or a new group's name",
        corrections=_group_builders,
        edit=lambda edit, _, name: edit.put(["group"], name or None),
        ask=Ask(
            hint="Any name, under which the table's language is kept for its next game",
            always=True,
            remembered=True,
            only_if=_has_language,
        ),
    ),
    Field(
        "symbols",
        "symbols",
        Kind(Names, (), "text"),
        "Symbol names",
        "fish crown star",
        edit=lambda edit, _, words: edit.put(["symbols"], split_words(words)),
        held=lambda position, _: [" ".join(name for name in position.notation.names if not name.isdecimal())],
        typed="If you like, a word for each symbol, in the order of their numbers",
        ask=Ask(
            hint="Words for your printed symbols, in the order of their numbers: fish crown star",
            always=True,
            only_if=lambda position: _has_language(position) and position.notation.group not in known_groups(),
            screen="Symbols",
        ),
    ),
    Field(
        "sheet",
        "",
        _TYPED,
        "The seed of the printed symbols",
        "7",
        edit=lambda edit, _, seed: edit.put(["sheet"], seed or None),
        options=lambda _: [Option(NONE, "Our own symbols"), Option(str(seed_or_random(None) % 1000), "A new deck")],
        held=lambda position, _: [str(seed) for seed in [position.notation.sheet] if seed is not None],
        typed="Or the seed at the top of your sheet. The menu prints a new deck",
        ask=Ask(always=True, remembered=True, only_if=_draws_symbols, screen="Symbols"),
    ),
    Field(  # the companion merges it with the group's
        "language", "", _TYPED, "What a symbol means", "fish = pandemic", corrections=_meaning_builders
    ),
    Field(
        "left",
        "left",
        number(0, MAX_DECK, None),
        "Threats left",
        "14",
        most=lambda position: position.snapshot.size,
        ask=Ask(lambda position: str(position.snapshot.size), "The cards in the deck now"),
    ),
    Field("storm", "storm", number(0, MAX_DECK), "Extra threats", "1"),
    Field(
        "seen",
        "seen",
        phrases(most=MAX_DECK)._replace(joiner=", "),
        "Threats that are gone",
        "Armada, Static",
        options=lambda position: map(position.rules.threat_name, range(THREATS)),
    ),
    Field(
        "planet",
        "planets.{}",
        _TYPED,
        "Planet {}",
        "5 2 fortified",
        builders=_planet_builders,
        subjects=Subjects("planet", lambda position: [*_planets(position)]),
        ask=Ask(
            "3 infiltrated", 'Its population or "fallen", then its tokens: 2 fortified infiltrated', screen="Planets"
        ),
    ),
    Field(
        "ships",
        "ships.{}",
        number(0, CAPACITY),
        "{}'s ships",
        "red 3",
        subjects=Subjects("colour", _colours),
        ask=Ask("0", screen="Ships"),
    ),
)
