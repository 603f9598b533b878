"""The arena's kinds of table. Only the referee, or the engine's dealer, ever holds the deck's seed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from advisor import protocol
from advisor.ext.game import OVER
from advisor.gamekit.playing import ArenaTable, Playout, RandomAgent, play_game
from advisor.games.alien_transmission import scripted
from advisor.games.alien_transmission.codes import NOT_YET, OPEN_TABLE, Kind, Phase
from advisor.games.alien_transmission.model import Snapshot, make_move
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.referee import play_round, take_seats
from advisor.search.agent import AdvisorAgent, Agent, Choice
from advisor.search.budget import Clock


def _start(position: protocol.Position, seat: int) -> Position:
    """The same game before its first card, from another seat."""
    ours = cast(Position, position)
    return ours.with_state(replace(ours.snapshot, seat=seat, drawn=[], message=NOT_YET).pack(ours.engine))


def _guess(position: Position, belief: list[int], card: int) -> float:
    """The chance that a belief gave to the true family and place."""
    tags = position.rules.tags
    return sum(weight for other, weight in enumerate(belief) if tags[other] == tags[card]) / sum(belief)


def _one_mind(agent: type[Agent], position: protocol.Position, deck_seed: int, seed: int, clock: Clock) -> Playout:
    start = _start(position, OPEN_TABLE)
    return play_game(start.engine, start.state, deck_seed, agent(start, seed), clock)


class _Decisions:
    """Each is a turn of its own on the clock."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._choices = clock, list[Choice]()

    def make(self, agent: Agent, state: bytes) -> Sequence[int]:
        with self._clock:
            self._choices.append(agent.choose(state, self._clock))
        self._clock.next_turn()
        return self._choices[-1].moves

    def playout(self, state: bytes, guesses: Sequence[tuple[int, float]]) -> Playout:
        forecasts = [choice.win for choice in self._choices if choice.win is not None]
        return Playout(state, len(self._choices), sum(each.simulations for each in self._choices), forecasts, guesses)


def _four_seats(speak: bool, position: protocol.Position, deck_seed: int, seed: int, clock: Clock) -> Playout:
    start, decisions = _start(position, OPEN_TABLE), _Decisions(clock)
    engine, truth = start.engine, start.state

    def move(agent: Agent, state: bytes) -> int:
        if not speak and engine.phase(state) == Phase.SEND:
            return make_move(Kind.MESSAGE, 0)
        return decisions.make(agent, state)[0]

    players = {seat: partial(move, AdvisorAgent(_start(position, seat), seed + seat)) for seat in start.rules.seats}
    seats = take_seats(engine, start.snapshot, players, seed)
    while engine.actor(truth) != OVER:
        truth = play_round(engine, truth, seats, deck_seed)
    guesses = [(turn, _guess(start, belief, card)) for seat in seats.values() for turn, belief, card in seat.beliefs]
    return decisions.playout(truth, guesses)


class _Listener:
    """An advisor that notes what it believed whenever it had to act on symbols."""

    def __init__(self, position: protocol.Position, seed: int) -> None:
        self._position, self._agent = cast(Position, position), AdvisorAgent(position, seed)
        self.beliefs: dict[int, list[int]] = {}

    def choose(self, state: bytes, clock: Clock) -> Choice:
        now = Snapshot.of(self._position.engine, state)
        if now.seat != now.lookout:
            self.beliefs[len(now.history)] = now.belief
        return self._agent.choose(state, clock)


def _lone(position: protocol.Position, deck_seed: int, seed: int, clock: Clock) -> Playout:
    seats = cast(Position, position).rules.seats
    start = _start(position, seats[seed % len(seats)])
    agent = _Listener(start, seed)
    played = play_game(start.engine, start.state, deck_seed, agent, clock)
    history = start.with_state(played.state).snapshot.history
    guesses = [(turn + 1, _guess(start, belief, history[turn].threat)) for turn, belief in agent.beliefs.items()]
    return played._replace(guesses=guesses)


def _scripted(kind: str, position: protocol.Position, deck_seed: int, seed: int, clock: Clock) -> Playout:
    seats = cast(Position, position).rules.seats
    table = scripted.Table(_start(position, seats[seed % len(seats)]), kind, deck_seed)
    agent, decisions = AdvisorAgent(table.position, seed), _Decisions(clock)
    table.play(lambda now: decisions.make(agent, now.state))
    return decisions.playout(table.position.state, table.guesses)


TABLES = {
    "advisor": ArenaTable(partial(_four_seats, True), searches=True),
    "open": ArenaTable(partial(_one_mind, AdvisorAgent), searches=True),
    "lone": ArenaTable(_lone, searches=True),
    **{kind: ArenaTable(partial(_scripted, kind), searches=True) for kind in scripted.KINDS},
    "silent": ArenaTable(partial(_four_seats, False), searches=True),
    "random": ArenaTable(partial(_one_mind, RandomAgent), searches=False),
}
