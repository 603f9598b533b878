"""One game of self-play, as examples for the network.

An example's target is a λ-return with the luck taken out. Each step of the game has an *expected* value (the search's,
or the mean over what could be revealed) and a *taken* one (that of the move or the card that really came). Going back
from the result, target = expected + λ (next target - taken), with λ applied where a turn ends. So neither a lucky card
nor an exploring move changes the targets of the states before it.

The states that were played say little of the moves that were not. So the searches' own states are examples too, in
small groups of *peers* from one search, of which the network learns only how they differ.
"""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from advisor.ext.game import CHANCE, OVER, CompiledGame
from advisor.ext.network.weights import OUTPUTS, Network
from advisor.ext.search.mcts import Search
from advisor.network.recipe import Stage
from advisor.protocol import Position
from advisor.search.tuning import TUNING
from advisor.training.replay import MARK_BYTES, MOST_MOVES, PEERS, Examples

Value = tuple[float, float]  # the chance to win, and the progress
Edge = tuple[int, float, float, int]  # a move, its value and its visits

SEARCH_MEMORY = 8 << 20
LAZY_TURNS = 0.12  # leave face-up places unknown, as they are deep in a search
FEW_MOVES = 10  # a decision with fewer gets that much less search
POLICY_TEMPERATURE = 0.004  # in progress: a move that is this much worse than the best gets 1/e of its share
EXPLORING_TEMPERATURE = 0.012
NOTED_CHOICES = 0.4  # the share that the policy head learns from; it is small, and needs no more
TURNS_SCALE = 40  # the turns to the end are learned as a share of this


class Backup(NamedTuple):
    expected: Value
    taken: Value
    ends_turn: bool


class Sample(NamedTuple):
    """A state that the network is to learn."""

    features: bytes
    progress: float  # so far
    step: int
    turn: int


class SelfPlayer:
    """Plays at one table, and follows it when a reveal gives it another engine."""

    def __init__(self, network: Network, stage: Stage, seed: int) -> None:
        self.stage, self._network, self._seed = stage, network, seed
        self._engine: CompiledGame | None = None
        self._searches: list[tuple[bytearray, bytearray]] = []
        self._is_noted = True  # the search holds nothing new

    def sit(self, position: Position) -> CompiledGame:
        if position.engine is not self._engine:
            self._note_search()
            self._engine = position.engine
            self._engine.use_network(self._network)
            if self.stage.simulations:
                self._search = Search(self._engine, self._seed, TUNING, SEARCH_MEMORY)
        return position.engine

    def study(self, state: bytes, simulations: int) -> tuple[int, Value, Sequence[Edge]]:
        assert self._engine
        if not simulations:
            move = self._engine.greedy_move(state)
            return move, self._engine.evaluate(self._engine.apply(state, move)), ()
        share = min(1, len(self._engine.candidates(state)) / FEW_MOVES)
        if not self._search.knows(state):
            self._note_search()
        self._is_noted = not self.stage.peers
        move, win, progress, edges = self._search.study(state, math.ceil(share * simulations))
        return move, (win, progress), edges

    def take_peers(self, seed: int) -> tuple[bytes, bytes]:
        """The features and the values of the states searched since the last call, grouped by lot within each search."""
        self._note_search()
        random, features, values = np.random.default_rng(seed), [], []
        for described, valued in self._searches:
            rows = np.frombuffer(valued, np.float32).reshape(-1, 3)
            if len(kept := random.permutation(len(rows))[len(rows) % PEERS :]):
                features.append(np.frombuffer(described, np.uint8).reshape(len(rows), -1)[kept].tobytes())
                values.append(rows[kept].tobytes())
        self._searches = []
        return b"".join(features), b"".join(values)

    def _note_search(self) -> None:
        """Before it is forgotten, when its states have had all their visits."""
        if not self._is_noted:
            self._searches.append(self._search.searched_states(self.stage.peers))
        self._is_noted = True


class Episode:
    def __init__(self, player: SelfPlayer, position: Position, seed: int) -> None:
        self.turns: list[tuple[Position, float]] = []  # each one's start, and the chance to win there
        self._player, self._random = player, Random(seed)
        self._steps: list[Backup] = []
        self._moments: list[Sample] = []
        self._choices: list[tuple[bytes, bytes, list[float]]] = []  # features, marks and shares
        self._play(position, seed)
        self._peers = player.take_peers(seed)

    def examples(self) -> Examples:
        returns = self._returns()
        targets = np.empty((len(self._moments), OUTPUTS), np.float32)
        targets[:, 3:] = self._ending
        targets[:, :3] = np.reshape([self._targets(each, returns[each.step]) for each in self._moments], (-1, 3))
        shares = np.full((len(self._choices), MOST_MOVES), -1, np.float16)
        for row, (_, _, known) in zip(shares, self._choices, strict=True):
            row[: len(known)] = known
        return Examples(
            b"".join(moment.features for moment in self._moments),
            targets.tobytes(),
            b"".join(features for features, _, _ in self._choices),
            b"".join(marks.ljust(MOST_MOVES * MARK_BYTES, b"\0") for _, marks, _ in self._choices),
            shares.tobytes(),
            *self._peers,
        )

    def _play(self, position: Position, seed: int) -> None:
        stage, random = self._player.stage, self._random
        engine, state, new_turn = self._player.sit(position), position.state, True
        while (actor := engine.actor(state)) != OVER:
            if new_turn:
                lazy = bool(self.turns) and random.random() < LAZY_TURNS
                simulations = stage.full_simulations if random.random() < stage.full_turns else stage.simulations
                self.turns.append((position.with_state(state), engine.evaluate(state)[0]))
            if described := engine.describe(state):
                self._moments.append(Sample(*described, len(self._steps), len(self.turns)))
            # A face-up card is shown only once there is an example of the state without it.
            card = engine.deal(state, seed) if actor == CHANCE or (described and not lazy) else None
            if card is None:
                move, expected, taken = self._decide(engine, state, simulations, described and described[0])
                state, new_turn = engine.step(state, move)
            else:
                expected = engine.expected_value(state, random.getrandbits(64))
                state, new_turn = engine.step(state, card)
                taken, position = engine.evaluate(state), position.with_state(state)
                engine = self._player.sit(position)
            self._steps.append(Backup(expected, taken, new_turn))
        self.result, self._ending = engine.evaluate(state), engine.describe_ending(state)

    def _decide(
        self, engine: CompiledGame, state: bytes, simulations: int, features: bytes | None
    ) -> tuple[int, Value, Value]:
        """The move, the value before it, and the value with it."""
        move, value, edges = self._player.study(state, simulations)
        explores, noted = self._random.random() < self._player.stage.exploring, self._random.random() < NOTED_CHOICES
        if len(edges) < 2 or not (explores or noted):
            return move, value, value
        _, best_win, best_progress, _ = next(edge for edge in edges if edge[0] == move)
        leads = {other: (win - best_win, progress - best_progress) for other, win, progress, _ in edges}
        weight = engine.progress_weight
        gaps = {other: min(0.0, win / weight + progress) for other, (win, progress) in leads.items()}
        if explores:
            move = self._random.choices([*gaps], [math.exp(gap / EXPLORING_TEMPERATURE) for gap in gaps.values()])[0]
        if noted and features and (marked := engine.mark_moves(state)):
            self._note_choice(features, *marked, gaps)
        return move, value, (value[0] + leads[move][0], value[1] + leads[move][1])

    def _note_choice(self, features: bytes, moves: list[int], marks: bytes, gaps: dict[int, float]) -> None:
        """A move that the search dropped gets no share. Of too many moves, the best are kept, and others by lot."""
        shares = [math.exp(gaps.get(move, -1) / POLICY_TEMPERATURE) for move in moves]
        if len(moves) > MOST_MOVES:
            order = sorted(range(len(moves)), key=lambda index: -shares[index])
            kept = order[: MOST_MOVES // 4] + self._random.sample(order[MOST_MOVES // 4 :], MOST_MOVES * 3 // 4)
            shares = [shares[index] for index in kept]
            marks = b"".join(marks[MARK_BYTES * index : MARK_BYTES * (index + 1)] for index in kept)
        self._choices.append((features, marks, shares))

    def _returns(self) -> list[Value]:
        (win, progress), returns = self.result, []
        for expected, taken, ends_turn in reversed(self._steps):
            decay = self._player.stage.decay if ends_turn else 1
            win, progress = expected[0] + decay * (win - taken[0]), expected[1] + decay * (progress - taken[1])
            returns.append((win, progress))
        return returns[::-1]

    def _targets(self, moment: Sample, value: Value) -> tuple[float, float, float]:
        """The win, the share of the open progress, and the turns to the end."""
        still_made = (value[1] - moment.progress) / max(0.05, 1 - moment.progress)
        return value[0], still_made, min(1, (len(self.turns) - moment.turn) / TURNS_SCALE)
