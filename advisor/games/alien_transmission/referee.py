"""A whole table for the arena. A referee keeps the true game, and each seat a state of its own that it alone is told.

Every seat numbers the symbols in its own shuffled way, so no two start with a word in common.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from random import Random

from advisor.ext.alien_transmission.engine import Engine
from advisor.games.alien_transmission.codes import NO_PLAY, SYMBOLS, Kind
from advisor.games.alien_transmission.model import (
    Sign,
    Snapshot,
    make_message,
    make_move,
    play_move,
    split_message,
    split_move,
    split_play,
)

Player = Callable[[bytes], int]  # the move for a seat's own state


@dataclass
class Seat:
    state: bytes
    numbering: list[int]  # its own number for each of the table's symbols
    player: Player
    beliefs: list[tuple[int, list[int], int]] = field(default_factory=list)  # each with its round and true threat

    def hear(self, message: int) -> int:
        return make_message([Sign(self.numbering[symbol], to) for symbol, to in split_message(message)])

    def say(self, message: int) -> int:
        return make_message([Sign(self.numbering.index(symbol), to) for symbol, to in split_message(message)])


def take_seats(engine: Engine, start: Snapshot, players: Mapping[int, Player], seed: int) -> dict[int, Seat]:
    shuffler = Random(seed)
    return {
        seat: Seat(replace(start, seat=seat).pack(engine), shuffler.sample(range(SYMBOLS), SYMBOLS), player)
        for seat, player in players.items()
    }


def play_round(engine: Engine, truth: bytes, seats: Mapping[int, Seat], deck_seed: int) -> bytes:
    """``truth`` is an open table's state before the threat is drawn, and so is the result."""
    cards = [engine.deal(truth, deck_seed) or 0]
    before = Snapshot.of(engine, truth)
    lookout = seats[before.lookout]
    lookout.state = engine.apply(lookout.state, cards[0])
    message = lookout.say(split_move(lookout.player(lookout.state))[1])
    for seat in seats.values():
        seat.state = engine.apply(seat.state, make_move(Kind.MESSAGE, seat.hear(message)))
        if seat is not lookout:
            seat.beliefs.append((len(before.history) + 1, Snapshot.of(engine, seat.state).belief, cards[0]))

    acting = [number for number in seats if before.plays[number] != NO_PLAY]
    plays = {number: split_play(split_move(seats[number].player(seats[number].state))[1])[1] for number in acting}
    truth, ended = engine.step(truth, cards[0])
    for number, play in plays.items():
        truth, ended = engine.step(truth, play_move(number, play))
    while not ended:
        cards.append(engine.deal(truth, deck_seed) or 0)
        truth, ended = engine.step(truth, cards[-1])

    for number, seat in seats.items():
        own = [play_move(number, plays[number])] if number in plays else []
        others = [play_move(other, play) for other, play in plays.items() if other != number]
        for move in (*own, *cards[seat is lookout :], *others):
            seat.state = engine.apply(seat.state, move)
    return truth
