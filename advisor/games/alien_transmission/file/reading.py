"""From the keys of a position file to a position, with all of its faults at once."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import Field

from advisor.base.errors import InputError
from advisor.base.names import fold, look_up
from advisor.gamekit.keys import Faults, Keys, Names, Phrases, Text
from advisor.games.alien_transmission.codes import (
    CAPACITY,
    MAX_DECK,
    NO_PLAY,
    NOT_YET,
    OPEN_TABLE,
    SEATS,
    THREATS,
    WHOLE_TABLE,
    Mark,
    Outcome,
    Phase,
)
from advisor.games.alien_transmission.fields import DECK_SIZES, FEWEST_PLAYERS, FIELDS, PLAYERS_NEEDED
from advisor.games.alien_transmission.file.groups import check_group, recall
from advisor.games.alien_transmission.file.writing import ALL_SECTORS, TABLES, TOKENS
from advisor.games.alien_transmission.model import Board, Round, Snapshot
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.scenario.rules import Rules
from advisor.games.alien_transmission.steps.meanings import LEARNED, STATED, read_language
from advisor.games.alien_transmission.steps.notation import SILENCE, Notation, check_names


class RoundKeys(Keys):
    threats: Phrases = Field([], max_length=MAX_DECK)
    sent: Text | None = None
    actions: Names = Field([], max_length=SEATS)


class PastKeys(Keys):
    lookout: Text | None = None
    sent: Text = SILENCE
    threat: Text | None = None
    actions: Names = Field([], max_length=SEATS)


def read_seat(rules: Rules, text: str) -> int:
    return look_up("seat", text, {colour: seat for seat, colour in enumerate(rules.colours)} | TABLES)


def read_players(rules: Rules, given: int | Sequence[str], named: Sequence[int]) -> tuple[int, ...]:
    """A number stands for the ``named`` seats, and for as many more from the first colour on."""
    words = [str(given)] if isinstance(given, int) else " ".join(given).split()
    if len(words) == 1 and re.fullmatch("-?[0-9]+", words[0]):
        wanted = int(words[0][:9])
        seats = [*dict.fromkeys([*named, *range(SEATS)])][:wanted]
    else:
        all_seated = Notation(replace(rules, seats=tuple(range(SEATS))))
        wanted, seats = len(words), [all_seated.seat(colour) for colour in words]
    if not FEWEST_PLAYERS <= wanted == len(set(seats)):
        raise InputError(PLAYERS_NEEDED)
    return tuple(sorted(seats))


def read_deck(text: str) -> int:
    sizes = {str(size): size for size in DECK_SIZES.values()}
    with suppress(InputError):
        return look_up("deck", text, DECK_SIZES | sizes)
    raise InputError(f'a deck has {", ".join(sizes)} threats ({", ".join(DECK_SIZES)}), not "{text[:40]}"')


def read_variants(names: Sequence[str]) -> int:
    return max((look_up("variant", name, {ALL_SECTORS: 1}) for name in names), default=0)


def read_document(rules: Rules, document: Mapping[str, Any]) -> Position:
    faults = Faults()
    keys = FIELDS.check(faults, "", document)
    now = Snapshot(OPEN_TABLE, MAX_DECK, 0, storm=keys.storm)
    with faults.at("players"):
        named = [fold(colour or "") for colour in (keys.seat, keys.lookout)]
        seats = read_players(
            rules, keys.players, [rules.colours.index(each) for each in named if each in rules.colours]
        )
        rules = replace(rules, seats=seats)
    notation, now.board = _notation(rules, keys, faults), _board(rules, keys, faults)
    with faults.at("seat"):
        now.seat = read_seat(rules, keys.seat)
        now.seat = notation.seat(keys.seat) if now.seat < SEATS else now.seat
    with faults.at("deck"):
        now.size = read_deck(str(keys.deck))
    with faults.at("variants"):
        now.all_sectors = read_variants(keys.variants)
    now.lookout = rules.clockwise(rules.seats[0], len(keys.history))
    with faults.at("lookout"):
        now.lookout = now.lookout if keys.lookout is None else notation.seat(keys.lookout)
    notation = _past(notation, keys, now, faults)
    most = now.size - len(keys.history) - len(keys.seen)
    now.left = most if keys.left is None else keys.left
    if not 0 <= now.left <= most:
        faults.add("left", f"a deck of {now.size} is too small for {now.size - most} seen and {max(0, now.left)} left")
    now.outcome = _outcome(rules, now, keys.lost, faults)
    this_round = faults.check(RoundKeys, keys.round, "round")
    faults.raise_any()
    position = _this_round(Position(notation, now.pack(notation.rules.engine)), this_round, faults)
    faults.raise_any()
    return position


def _notation(rules: Rules, keys: Keys, faults: Faults) -> Notation:
    """What the file leaves out of its symbols and their meanings comes from the group's earlier games."""
    notation = Notation(rules)
    with faults.at("group"):
        notation = replace(notation, group=check_group(keys.group))
        notation = recall(notation) if notation.group and keys.language is None else notation
    with faults.at("symbols"):
        notation = replace(notation, names=check_names(keys.symbols)) if keys.symbols else notation
    if (keys.language is not None or keys.learned) and not faults.under("symbols"):
        notation = read_language(notation, {STATED: keys.language or {}, LEARNED: keys.learned}, faults)
    return notation if keys.sheet is None else replace(notation, sheet=keys.sheet)


def _board(rules: Rules, keys: Keys, faults: Faults) -> Board:
    board = Board.for_seats(rules.seats)
    for number, given in keys.planets.items():
        with faults.at(f"planets.{number[:20]}"):
            planet = look_up("planet", number, {str(orbit): at for at, orbit in enumerate(rules.orbits)})
            if planet not in rules.planets:
                raise InputError(f"is out of the game, since nobody plays {rules.colours[planet // 2].title()}")
            board.population[planet], board.marks[planet] = _planet(str(given))
    if len(set(map(fold, keys.ships))) < len(keys.ships):
        faults.add("ships", "a colour is given twice")
    for colour, given in keys.ships.items():
        with faults.at(f"ships.{colour[:20]}"):
            if (ships := faults.count(given, f"ships.{colour[:20]}")) > CAPACITY:
                raise InputError(f"a starbase holds at most {CAPACITY} ships")
            board.ships[Notation(rules).seat(colour)] = ships
    return board


def _planet(text: str) -> tuple[int, int]:
    first, *words = fold(text.replace(",", " ")).split() or [""]
    if text.lstrip().startswith("-") or first not in ("fallen", *map(str, range(CAPACITY + 1))):
        raise InputError(
            f'needs a population of 0 to {CAPACITY} or "fallen", then its tokens: "2 fortified infiltrated"'
        )
    population, tokens = 0 if first == "fallen" else int(first), [look_up("token", word, TOKENS) for word in words]
    if len(set(tokens)) < len(tokens):
        raise InputError("a planet holds at most one fortification and one infiltration")
    if population + len(tokens) > CAPACITY:
        raise InputError(f"that is {population + len(tokens)} tokens, and a planet holds {CAPACITY}")
    if not population and Mark.FORTIFIED in tokens:
        raise InputError("a fallen planet has no fortification")
    return population, sum(tokens)


def _past(notation: Notation, keys: Keys, now: Snapshot, faults: Faults) -> Notation:
    """Fills in the history and the seen cards. The notation gains any threat that the catalog lacks."""

    def use(name: str) -> int:
        nonlocal notation
        rules, card = notation.rules.with_threat(name, now.seen)
        notation = replace(notation, rules=rules)
        now.seen |= (card < THREATS) << card
        return card

    gone = {fold(card.name) for card in notation.rules.displaced}
    gone -= {fold(card.name) for card in notation.rules.action_cards}
    for number, table in enumerate(keys.history):
        key = f"history {number + 1}"
        given = faults.check(PastKeys, table, key)
        past = Round(lookout=notation.rules.clockwise(now.lookout, number - len(keys.history)))
        with faults.at(f"{key}.lookout"):
            past.lookout = past.lookout if given.lookout is None else notation.seat(given.lookout)
        with faults.at(f"{key}.sent"):
            past.message = 0 if faults.under("symbols") else notation.message(given.sent, past.lookout)
        with faults.at(f"{key}.threat"):
            if given.threat is None:
                raise InputError("is needed: the card that the lookout saw")
            past.threat = use(given.threat)
        for text in given.actions:
            if not any(fold(text).partition(" ")[2].rpartition(" ")[0] == name for name in gone):
                with faults.at(f"{key}.actions"):
                    seat, play = notation.play(text)
                    if past.plays[seat] != NOT_YET:
                        raise InputError(f"{notation.colour(seat)} has two actions")
                    past.plays[seat] = play
        now.history.append(past)
    for name in keys.seen:
        with faults.at("seen"):
            use(name)
    return notation


def _outcome(rules: Rules, now: Snapshot, lost: bool, faults: Faults) -> Outcome:
    empty = [int(seat in rules.seats and not any(now.board.population[2 * seat :][:2])) for seat in range(SEATS)]
    now.emptied = empty if now.all_sectors else now.emptied
    if not any(now.board.population):
        return Outcome.ALL_FALLEN
    if any(now.emptied) and (lost or not now.left):
        return Outcome.SECTOR_FALLEN
    if lost:
        faults.add("lost", f"is only for a game of {ALL_SECTORS} with a fallen sector")
    return Outcome.PLAYING if now.left else Outcome.WON


def _this_round(position: Position, keys: RoundKeys, faults: Faults) -> Position:
    """Plays the round as far as it is given. What the seat could not have seen before it acts is left out."""
    now, own, others = position.snapshot, list[tuple[str, str]](), list[tuple[str, str]]()
    for text in keys.actions:
        with faults.at("round.actions"):
            seat, _ = position.notation.play(text)
            (own if now.seat in (seat, OPEN_TABLE, WHOLE_TABLE) else others).append(("actions", text))
    threats = [("threats", f"threat {name}") for name in keys.threats]
    looks = now.seat in (now.lookout, OPEN_TABLE, WHOLE_TABLE)
    sent = [("sent", f"transmit {keys.sent}")] if keys.sent is not None and now.seat != OPEN_TABLE else []
    steps, hidden = threats[:looks] + sent + own, threats[looks:] + others
    acted = bool(own) or (now.seat < SEATS and now.plays[now.seat] == NO_PLAY and bool(sent))
    for key, step in steps + hidden * acted:
        with faults.at(f"round.{key}"):
            if not faults.under("round"):
                if position.phase != Phase.OVER and position.snapshot.left != now.left:
                    raise InputError("gives more than the round has")
                position, move = position.read_step(step)
                position = position.after(move)
    return replace(position, left_out=bool(hidden and not acted))
