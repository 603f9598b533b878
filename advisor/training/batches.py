"""The self-play that one worker does at a time."""

import hashlib
from collections.abc import Mapping
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

from advisor.cards.file import REFERENCE
from advisor.games import training_of
from advisor.network.files import Weights
from advisor.network.recipe import Stage
from advisor.protocol import Position
from advisor.training.episodes import Episode, SelfPlayer
from advisor.training.replay import Examples

LATE_TURNS = 5


class Batch(NamedTuple):
    game: str
    catalog: Mapping[str, Any]  # an overlay
    weights: Weights
    stage: Stage
    games_a_table: int
    seed: int
    numbers: range  # of its games, in the whole run


def play_batch(batch: Batch) -> list[Examples]:
    """One for each game."""
    catalog: Any = batch.catalog or REFERENCE
    found = []
    for index, number in enumerate(batch.numbers):
        seed = game_seed("training", batch.seed, number)
        random = Random(f"fork {seed}")
        if index % batch.games_a_table == 0:
            table = training_of(batch.game).table(seed, catalog)
            player, whole = SelfPlayer(batch.weights.network, batch.stage, seed), None
        if whole and len(whole.turns) > 1 and random.random() < batch.stage.forks:
            episode = Episode(player, fork(whole, random), seed)
        else:
            episode = whole = Episode(player, table, seed)
        found.append(episode.examples())
    return found


def game_seed(purpose: str, run: int, number: int) -> int:
    """Above 2**63, where the arena's seeds never are."""
    return 1 << 63 | int.from_bytes(hashlib.sha256(f"{purpose} {run} {number}".encode()).digest()[:7])


def fork(episode: Episode, random: Random) -> Position:
    """A table of a finished game, to play on with other cards: a sharp one, a late one, or one that is made odd."""
    tables = [position for position, _ in episode.turns]
    kind = random.choice(("sharp", "late", "odd"))
    if kind == "sharp":
        swings = [1e-6 + (before - after) ** 2 for (_, before), (_, after) in pairwise(episode.turns)]
        return random.choices(tables[:-1], swings)[0]
    if kind == "late":
        return random.choice(tables[-LATE_TURNS:])
    return _after_careless_turns(random.choice(tables), random.randint(1, 3), random)


def _after_careless_turns(position: Position, turns: int, random: Random) -> Position:
    """Real tables are not always played well. It stops short of a step that would end the game."""
    seed = random.getrandbits(63)
    while turns:
        engine, state = position.engine, position.state
        card = engine.deal(state, seed)
        state, turn_ended = engine.step(state, random.choice(engine.candidates(state)) if card is None else card)
        if (following := position.with_state(state)).result != "playing":
            break
        position, turns = following, turns - turn_ended
    return position
