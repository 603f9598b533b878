"""The table of fields, in the order of the set-up, and the few that are not typed as the position file has them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pydantic

from advisor.base.errors import InputError
from advisor.base.faces import worded
from advisor.base.names import fold, split_list
from advisor.gamekit import fields
from advisor.gamekit.controls import Blank, Builder, Option, options
from advisor.gamekit.fields import FLAG, NONE, Ask, Field, FieldTable, Kind, Subjects, names, number, text
from advisor.gamekit.keys import Keys, Names, Section, Text, TopKeys
from advisor.games.insecta.catalog import Catalog
from advisor.games.insecta.codes import DAILY, INSECT_TOKENS, MAX_AGENDA, MAX_CREW, MAX_STOCK, Deck, Terrain
from advisor.games.insecta.file.writing import PEAK, UNKNOWN
from advisor.games.insecta.model.grid import MOST_SKULLS, NAMES, RESOURCES, name, paths, read_good
from advisor.games.insecta.position import Position
from advisor.text.sentences import listing

Edit = fields.Edit[Position]


class FileKeys(TopKeys):
    insecticide: bool = False
    scouting: bool = False
    finishing: bool = False
    moved: Names = pydantic.Field([], max_length=INSECT_TOKENS)
    pending: Names = pydantic.Field([], max_length=MAX_AGENDA)
    outcome: Text = "playing"
    map: Any = None
    crew: list[Section] = pydantic.Field([], max_length=MAX_CREW)


class MemberKeys(Keys):
    character: Text = ""
    gear: Names = []


def member(catalog: Catalog, text: str) -> dict[str, Any]:
    """A name may have a + of its own, so the longest run of parts that names a card is taken first."""
    known, parts, names = {fold(card.name) for card in catalog.cards}, text.split("+"), []
    while parts:
        length = next((end for end in range(len(parts), 1, -1) if fold("+".join(parts[:end])) in known), 1)
        names.append("+".join(parts[:length]).strip())
        del parts[:length]
    return {"character": names[0], "gear": list(filter(None, names[1:]))}


def faces(position: Position, label: str, start: str, others: Sequence[str] = ()) -> list[Builder]:
    """What a Path shows, after the words ``start``."""
    plain = [each for each in _terrains(position) if each != NAMES[Terrain.HILL]]
    numbers = [*options(map(str, range(MOST_SKULLS + 1)), "count"), Option(UNKNOWN, "Not known")]
    return [
        Builder(label, f"{start} {{}}", [Blank("Terrain", "one", options([*plain, *others], "terrain"))]),
        Builder(f"{label}: a Hill", f"{start} hill {{}}", [Blank("The Hill's number", "one", numbers)]),
    ]


def _paths(position: Position) -> list[str]:
    return [*map(name, paths(position.catalog.grid.board))]


def _terrains(position: Position) -> list[str]:
    return [NAMES[each] for each in position.catalog.grid.terrains]


def _cards(deck: Deck, position: Position) -> list[str]:
    return position.catalog.names(position.catalog.decks[deck])


def _enter_challenges(edit: Edit, _: str, typed: str) -> None:
    """With none named, as many are left today as before."""
    left = len(edit.position.document()["challenges"])
    edit.put(["challenges"], split_list(typed.replace(";", ","), ",") or [UNKNOWN] * left)


def _enter_faces(key: str, edit: Edit, _: str, typed: str) -> None:
    if not typed:
        raise InputError(f'name the Path, as in "set {key} B3 {NONE}"')
    for item in split_list(typed, ","):
        path, _, face = item.upper().partition(" ")
        for table in ("explored", "seen"):
            edit.put([table, path], face.lower() if table == key and fold(face) != NONE else None)
        edit.position.catalog.grid.path(path)


def _face_builders(position: Position, _: str) -> list[Builder]:
    path, shown = Blank("Path", "place", options(_paths(position))), position.document()["explored"]
    plain, hills = (each.blanks[0].options for each in faces(position, "", ""))
    terrain = Blank("Terrain", "one", [*plain, *(Option(f"hill {each.text}", f"Hill {each.text}") for each in hills)])
    rows = [[[name], [face]] for name, face in shown.items() if face != PEAK]
    return [Builder("Path", "{} {}", [path, terrain], ", ", rows)]


def _enter_crew(edit: Edit, _: str, typed: str) -> None:
    crew = [member(edit.position.catalog, each) for each in split_list(typed, ",")]
    held = {fold(card) for each in crew for card in (each["character"], *each["gear"])}
    edit.put(["crew"], crew)
    edit.put(
        ["exhausted"], [each for each in edit.document.get("exhausted", ()) if fold(each).partition(",")[0] in held]
    )


def _crew_builders(position: Position, _: str) -> list[Builder]:
    character = Blank("Character", "one", options(_cards(Deck.CHARACTERS, position)))
    gear = Blank("Gear", "some", options(_cards(Deck.GEAR, position)), joiner=" + ", empty="")
    crew = position.document()["crew"]
    rows = [[[each["character"]], each.get("gear", [])] for each in crew if each.get("character")]
    return [Builder("Player", "{} + {}", [character, gear], ", ", rows)]


# The file's reader passes over what these two refuse, since a change of crew or catalog can leave it behind.


def _exhaust(edit: Edit, _: str, typed: str) -> None:
    catalog = edit.position.catalog
    others = {fold(card.name) for card in catalog.cards} - {*map(fold, catalog.names(sum(edit.position.now.own)))}
    for card in split_list(typed, ","):
        if fold(card) in others:
            raise InputError(f'nobody in the crew has "{card}"' + worded('; "set crew" says who has what'))
    edit.put(["exhausted"], typed)


def _load_boat(edit: Edit, _: str, typed: str) -> None:
    goods = edit.position.catalog.boat
    if any(read_good(each) not in goods for each in split_list(typed, ",")):
        raise InputError(f"the boat takes only {listing([NAMES[good] for good in goods])}")
    edit.put(["boat"], typed)


_JOINING = Ask[Position]("")
_DAY, _SUPPLIES, _GOAL, _CARDS = (Ask[Position]("", screen=each) for each in ("Today", "Supplies", "Goal", "In play"))
_PATHS = Subjects("Path", _paths)
_FACES = Kind(Section, {}, "text")
_STOCK = number(0, MAX_STOCK, None)

FIELDS = FieldTable[Position](
    {"": FileKeys, "[[crew]]": MemberKeys},
    Field(
        PEAK,
        "",
        text(),
        "Peak",
        ask=Ask(None, 'The Path that the map names, such as "E4"', always=True),
        options=lambda position: map(name, paths(position.catalog.grid.board & ~position.catalog.grid.edge)),
        edit=lambda edit, _, path: _enter_faces("explored", edit, "", f"{path} {PEAK}") if path else None,
    ),
    Field(
        "start",
        "start",
        number(1, default=None),
        "Starting column",
        "4",
        most=lambda position: position.catalog.grid.width,
        ask=Ask(lambda position: str(position.now.start + 1), always=True),
    ),
    Field(
        "crew",
        "",
        names(),
        "Crew",
        "Sacagawea + Spear, Charbonneau",
        edit=_enter_crew,
        builders=_crew_builders,
        options=lambda position: [*_cards(Deck.CHARACTERS, position), *_cards(Deck.GEAR, position)],
        clears=["finishing"],
        ask=Ask(
            "", 'In turn order, each with their Gear: "Sacagawea + Spear, Charbonneau"', always=True, remembered=True
        ),
    ),
    Field(
        "challenges",
        "challenges",
        names("many", DAILY, [UNKNOWN] * DAILY),
        "Challenges",
        "Ford, ?",
        edit=_enter_challenges,
        options=lambda position: [*_cards(Deck.CHALLENGES, position), UNKNOWN],
        ask=Ask("", 'Those left today, the current one first; ? for an unknown one: "Ford, ?"'),
    ),
    Field(
        "explored",
        "explored",
        _FACES,
        "Explored Paths",
        "A7 hill 2, B7 flower",
        ask=_JOINING,
        subjects=_PATHS,
        edit=partial(_enter_faces, "explored"),
        builders=_face_builders,
        corrections=lambda position, path: [  # a Path is one or the other, so they are one choice
            *faces(position, "Explored", path, (PEAK, NONE)),
            *faces(position, "Seen", f"seen {path}"),
        ],
    ),
    Field(
        "seen",
        "seen",
        _FACES,
        "Seen Paths",
        "B3 hill 2",
        subjects=_PATHS,
        edit=partial(_enter_faces, "seen"),
        corrections=lambda *_: (),
    ),
    Field(
        "day",
        "day",
        number(1, default=None),
        "Day",
        "2",
        ask=_DAY,
        most=lambda position: position.catalog.number("limit.days"),
    ),
    Field("tokens", "tokens", number(0, 20), "Tokens on the current Challenge", "1", ask=_DAY),
    Field(
        "water",
        "water",
        _STOCK,
        "Water",
        "4",
        ask=_SUPPLIES,
        most=lambda position: position.catalog.number("limit.water"),
    ),
    Field("meat", "meat", _STOCK, "Meat", "2", ask=_SUPPLIES),
    Field(
        "backpack",
        "backpack",
        names("many", MAX_STOCK, None),
        "Backpack",
        "2 wood, food",
        ask=_SUPPLIES,
        options=lambda _: [NAMES[good] for good in RESOURCES],
        held=lambda position, _: [NAMES[good] for good in RESOURCES for _ in range(position.now.pack[good])],
    ),
    Field(
        "boat",
        "boat",
        names(),
        "On the boat",
        "mud, water",
        ask=_GOAL,
        edit=_load_boat,
        clears=["insecticide"],
        options=lambda position: [NAMES[good] for good in position.catalog.boat],
        held=lambda position, _: [NAMES[good] for good in position.catalog.boat if good not in position.now.lacking],
    ),
    Field("distracted", "distracted", FLAG, "Ranidae distracted", "yes", ask=_GOAL),
    Field("guess", "guess", text(), "Guess", "mud", options=lambda position: [*_terrains(position), NONE]),
    Field(
        "insects",
        "insects",
        names("places", INSECT_TOKENS),
        "Insects",
        "C3, D5",
        ask=_JOINING,
        options=_paths,
        clears=["moved"],
    ),
    Field("killed", "killed", number(0, INSECT_TOKENS), "Insects killed", "1", ask=_GOAL),
    Field(
        "threats",
        "threats",
        names("many"),
        "Threats in play",
        "Feed the Beast",
        ask=_CARDS,
        options=partial(_cards, Deck.THREATS),
    ),
    Field(
        "destiny",
        "destiny",
        names("many"),
        "Destiny cards",
        "Crate",
        ask=_CARDS,
        options=partial(_cards, Deck.DESTINY),
    ),
    Field("discards", "discards", names("many"), "Discarded cards", "Ford"),
    Field(
        "exhausted",
        "exhausted",
        names(),
        "Exhausted",
        "Spear",
        edit=_exhaust,
        options=lambda position: position.catalog.names(sum(position.now.own)),
    ),
    Field("shelters", "shelters", names("places"), "Shelters", "E4", options=_paths),
    Field("sheltered", "sheltered", FLAG, "Sheltered tonight", "yes"),
    Field("fire", "fire", FLAG, "A Fire", "yes"),
    Field(
        "turn",
        "turn",
        number(1, default=1),
        "Player to explore",
        "2",
        ask=_DAY,
        most=lambda position: position.now.crew,
        clears=["finishing"],
    ),
)
