"""From a position file's keys to a snapshot, with all of its faults at once."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from advisor.base.errors import InputError
from advisor.base.faces import worded
from advisor.base.names import fold, look_up, split_list
from advisor.gamekit.keys import Faults, Keys
from advisor.games.insecta.catalog import Catalog
from advisor.games.insecta.codes import (
    DAILY,
    INSECT_TOKENS,
    MAX_STOCK,
    NONE,
    Deck,
    Do,
    Outcome,
    Terrain,
)
from advisor.games.insecta.fields import FIELDS
from advisor.games.insecta.file.agenda import read_operation
from advisor.games.insecta.file.writing import PEAK, UNKNOWN
from advisor.games.insecta.model.grid import (
    NAMES,
    ROW_LETTERS,
    Face,
    Grid,
    mask_of,
    name,
    paths,
    read_face,
    read_good,
    read_terrain,
)
from advisor.games.insecta.model.snapshot import FULL_BOAT, Snapshot
from advisor.text.sentences import count


def read_document(document: Mapping[str, Any], catalog: Catalog) -> Snapshot:
    faults, now = Faults(), Snapshot()
    keys = FIELDS.check(faults, "", document)
    for part in (_read_map, _read_supplies, _read_tokens, _read_cards, _read_turn):
        part(keys, catalog, now, faults)
    faults.raise_any()
    return now


def grid_rows(given: object, grid: Grid) -> Iterator[tuple[str, str, str]]:
    """The Paths of a map that is typed row by row, each with its table and its text."""
    rows = given.splitlines() if isinstance(given, str) else given
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise InputError("needs a text in triple quotes with a line for each row, or a list of such lines")
    rows = [row for row in rows if re.search(r"[^\s\d,;|]", row)]  # but for blank lines and the columns' numbers
    if len(rows) != grid.height:
        raise InputError(f"has {len(rows)} rows, and the map has {grid.height}")
    for letter, row in zip(ROW_LETTERS, rows, strict=False):
        cells = re.findall(r"(?i)\(?(?:(?:hill|hi) ?[0-9?]+|mushroom field)\)?|[^\s,;|]+", row)
        cells = cells[1:] if cells[0].upper().rstrip(":") == letter else cells
        if len(cells) != grid.width:
            raise InputError(f'row {letter} has {len(cells)} Paths, and the map has {grid.width}; "." is a covered one')
        for column, cell in enumerate(cells, 1):
            if cell not in (".", UNKNOWN, "-"):
                yield "seen" if cell.startswith("(") else "explored", f"{letter}{column}", cell.strip("()")


def _read_map(keys: Keys, catalog: Catalog, now: Snapshot, faults: Faults) -> None:
    listed = [(table, table, *each) for table in ("explored", "seen") for each in getattr(keys, table).items()]
    with faults.at("map"):
        listed += [] if keys.map is None else [("map", *cell) for cell in grid_rows(keys.map, catalog.grid)]
    for key, table, typed, text in listed:
        with faults.at(f"{key}.{typed[:40]}"):
            if home := FIELDS.homes.get(fold(typed)):
                raise InputError(f"belongs {home}")
            path = catalog.grid.path(typed)
            if now.known >> path & 1:
                raise InputError(f"{name(path)} is given twice")
            if not isinstance(text, str):
                raise InputError('needs a terrain in quotes, such as "mud"')
            if fold(text) == PEAK:
                if now.peak != NONE:
                    raise InputError(f"the map has one Peak, and {name(now.peak)} is given too")
                now.peak = path
            now.learn(path, Face(Terrain.ROCK) if path == now.peak else read_face(text))
            now.explored |= (table == "explored") << path
    now.start = (keys.start or min(catalog.number("start.column"), catalog.grid.width)) - 1
    if now.start >= catalog.grid.width:
        faults.add("start", f"the map has only {catalog.grid.width} columns")


def _read_supplies(keys: Keys, catalog: Catalog, now: Snapshot, faults: Faults) -> None:
    now.meat = catalog.number("start.meat") if keys.meat is None else keys.meat
    first = split_list(catalog.box.values["start.backpack"][0].replace("nothing", ""), ",")
    for item in first if keys.backpack is None else keys.backpack:
        with faults.at("backpack"):
            counted = re.fullmatch(r"([0-9]{1,2}) (.*)", fold(item))
            good = read_good(counted[2] if counted else item)
            now.pack[good] += int(counted[1]) if counted else 1
            if good == Terrain.WATER and keys.backpack is not None:
                raise InputError('Water is kept apart: give it as "water = 5"')
            if now.pack[good] > MAX_STOCK:
                raise InputError(f"has more than the limit of {MAX_STOCK} {NAMES[good]}")
    now.pack[Terrain.WATER] = catalog.number("start.water") if keys.water is None else keys.water
    for item in keys.boat:
        with faults.at("boat"):
            now.boat |= 1 << read_good(item)
    now.boat |= FULL_BOAT if keys.insecticide else FULL_BOAT & ~mask_of(catalog.boat)


def _read_tokens(keys: Keys, catalog: Catalog, now: Snapshot, faults: Faults) -> None:
    for key in ("insects", "shelters", "moved"):
        for item in getattr(keys, key):
            with faults.at(key):
                if getattr(now, key) >> (path := catalog.grid.path(item)) & 1:
                    raise InputError(f"{name(path)} is given twice")
                setattr(now, key, getattr(now, key) | 1 << path)
    if now.moved & ~now.insects or (keys.moved and not keys.pending):
        faults.add("moved", "is for Insects on the map, while a card that moves several is pending")
    now.killed = keys.killed
    if now.killed + now.insects.bit_count() > INSECT_TOKENS:
        faults.add("insects", f"with the killed ones, there are more than the {INSECT_TOKENS} tokens")


def _read_cards(keys: Keys, catalog: Catalog, now: Snapshot, faults: Faults) -> None:
    decks = catalog.decks

    def find(typed: str, cards: int, taken: int) -> int:
        """A name that several cards have may be followed by a comma and the holder."""
        typed, _, holder = typed.partition(",")
        held = mask_of(each for each in paths(cards) if catalog.holder(each, now) == fold(holder))
        return catalog.find(typed, held if holder else cards, taken)

    def take(key: str, typed: str, cards: int) -> int:
        with faults.at(key):
            now.drawn |= (card := 1 << find(typed, cards, now.drawn))
            return card
        return 0

    now.slot = DAILY - len(keys.challenges or [UNKNOWN] * DAILY)
    for slot, typed in enumerate(keys.challenges, now.slot):
        if typed.strip() != UNKNOWN:
            now.challenges[slot] = take("challenges", typed, decks[Deck.CHALLENGES]).bit_length() - 1
    now.held = sum(take("threats", typed, decks[Deck.THREATS]) for typed in keys.threats)
    now.held |= sum(take("destiny", typed, decks[Deck.DESTINY]) for typed in keys.destiny)
    for typed in keys.discards:
        take("discards", typed, sum(decks[: Deck.CHARACTERS]))
    now.crew = len(keys.crew) or 1
    for seat, table in enumerate(keys.crew):
        member = FIELDS.check(faults, "[[crew]]", table, key := f"crew {seat + 1}")
        now.own[seat] = sum(take(f"{key}.gear", typed, decks[Deck.GEAR]) for typed in member.gear)
        now.own[seat] |= member.character.strip() != "" and take(key, member.character, decks[Deck.CHARACTERS])
    for typed in keys.exhausted:
        with faults.at("exhausted"):
            card = find(typed, sum(now.own) or decks[Deck.CHARACTERS], now.exhausted)
            now.exhausted |= 1 << card & sum(now.own)
    now.drawn &= sum(decks[: Deck.CHARACTERS])


def _read_turn(keys: Keys, catalog: Catalog, now: Snapshot, faults: Faults) -> None:
    days = catalog.number("limit.days")
    now.day = keys.day or min(days, 1 + max(0, now.explored.bit_count() - 1) // (DAILY * DAILY))
    now.turn, now.tokens, now.finishing = keys.turn - 1, keys.tokens, keys.finishing and now.crew > 1
    now.distracted, now.scouting, now.fire, now.sheltered = keys.distracted, keys.scouting, keys.fire, keys.sheltered
    if now.day > days:
        way_on = worded("; `advisor cards --game insecta` has limit.days")
        faults.add("day", f"the catalog's game lasts {count(days, 'day')}{way_on}")
    if now.turn >= now.crew:
        faults.add("turn", f"there is no player {keys.turn} in a crew of {now.crew}")
    with faults.at("guess"):
        now.guess = NONE if keys.guess is None else read_terrain(keys.guess)
    with faults.at("outcome"):
        now.outcome = look_up("outcome", keys.outcome, {each.name.lower(): each for each in Outcome})
    if now.outcome == Outcome.IMPOSSIBLE:  # the engine proves it afresh, since an entry or a rule may have changed
        now.outcome = Outcome.PLAYING
    for item in reversed([] if now.outcome else keys.pending):
        with faults.at("pending"):
            now.agenda[now.agenda_size] = read_operation(item, catalog)
            now.agenda_size += 1
    if not (now.agenda_size or now.outcome):  # the engine passes over a Challenge that is not full
        now.agenda[0], now.agenda_size = Do.CHALLENGE, 1
