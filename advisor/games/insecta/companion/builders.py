"""Answers and corrections that are made by taps."""

from collections.abc import Iterable, Sequence

from advisor.games.insecta.catalog import Catalog
from advisor.games.insecta.codes import DAILY, INSECT_TOKENS, MAX_CREW, MAX_STOCK, Deck, Terrain
from advisor.games.insecta.companion.edits import NOTHING
from advisor.games.insecta.file.reading import PEAK, UNKNOWN
from advisor.games.insecta.model.grid import MOST_SKULLS, NAMES, RESOURCES, name, paths
from advisor.games.insecta.position import Position
from advisor.protocol.board import Builder, Field, Option

_FLAGS = ("distracted", "fire", "sheltered")
_HILL = Field("The Hill's number", "count", most=MOST_SKULLS)


def _options(texts: Iterable[str], kind: str = "") -> list[Option]:
    return [Option(text, text, kind) for text in dict.fromkeys(texts)]


def faces(catalog: Catalog, label: str, start: str, others: Sequence[str] = ()) -> list[Builder]:
    """What a Path shows, after the words ``start``."""
    plain = [NAMES[each] for each in catalog.grid.terrains if each != Terrain.HILL]
    terrain = Field("Terrain", "one", _options([*plain, *others], "terrain"))
    return [Builder(label, f"{start} {{}}", [terrain]), Builder(f"{label}: a Hill", f"{start} hill {{}}", [_HILL])]


def corrections(position: Position, setting: str) -> list[Builder]:
    catalog, document = position.catalog, position.document()
    if setting in map(name, paths(catalog.grid.board)):
        return [*faces(catalog, "Explored", setting, (PEAK, NOTHING)), *faces(catalog, "Seen", f"seen {setting}")]
    value = document.get(setting, "no" if setting in _FLAGS else [])
    if setting == "backpack":
        value = [NAMES[good] for good in RESOURCES for _ in range(position.now.pack[good])]
    elif setting == "boat":
        value = [NAMES[good] for good in catalog.boat if good not in position.now.lacking]
    held = value if isinstance(value, list) else ["yes" if value is True else str(value)]
    field = _field(catalog, setting, held, catalog.names(sum(position.now.own)))
    return [Builder(field.label, f"{setting} {{}}", [field])] if field else []


def answering(catalog: Catalog, key: str) -> list[Builder]:
    """For a question of the set-up."""
    if key == PEAK:
        grid = catalog.grid
        return [Builder("Peak", "{}", [Field("Path", "one", _options(map(name, paths(grid.board & ~grid.edge))))])]
    if key == "crew":
        character = Field("Character", "one", _options(catalog.names(catalog.decks[Deck.CHARACTERS])))
        gear = Field("Gear", "some", _options(catalog.names(catalog.decks[Deck.GEAR])), joiner=" + ", empty="")
        return [Builder("Player", "{} + {}", [character, gear], ", ")]
    if key == "explored":
        path = Field("Path", "one", _options(map(name, paths(catalog.grid.board))))
        return [Builder(each.label, each.template, [path, *each.fields], ", ") for each in faces(catalog, "Path", "{}")]
    field = _field(catalog, key, (), ())
    return [Builder(field.label, "{}", [field])] if field else []


def _field(catalog: Catalog, key: str, held: Sequence[str], crews_cards: Sequence[str]) -> Field | None:
    label = key.capitalize()
    counts = {
        "start": (1, catalog.grid.width),
        "day": (1, catalog.number("limit.days")),
        "turn": (1, MAX_CREW),
        "tokens": (0, 9),
        "water": (0, catalog.number("limit.water")),
        "meat": (0, MAX_STOCK),
        "killed": (0, INSECT_TOKENS),
    }
    lists = {
        "backpack": ([NAMES[good] for good in RESOURCES], MAX_STOCK),
        "challenges": ([*catalog.names(catalog.decks[Deck.CHALLENGES]), UNKNOWN], DAILY),
        "threats": (catalog.names(catalog.decks[Deck.THREATS]), MAX_STOCK),
        "destiny": (catalog.names(catalog.decks[Deck.DESTINY]), MAX_STOCK),
    }
    sets = {"boat": [NAMES[good] for good in catalog.boat], "exhausted": crews_cards}
    choices = {"guess": [*(NAMES[each] for each in catalog.grid.terrains), NOTHING]} | dict.fromkeys(
        _FLAGS, ("yes", "no")
    )
    if key in counts:
        return Field(label, "count", (), held, *counts[key])
    if key in lists:
        return Field(label, "many", _options(lists[key][0]), held, most=lists[key][1], joiner=", ")
    if key in sets:
        return Field(label, "some", _options(sets[key]), held, joiner=", ")
    if key in ("insects", "shelters"):
        return Field(label, "places", _options(map(name, paths(catalog.grid.board))), held, joiner=", ")
    return Field(label, "one", _options(choices[key]), held) if key in choices else None
