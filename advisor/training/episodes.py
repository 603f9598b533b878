"""The self-play that one worker does at a time."""

import hashlib
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from advisor.cards.file import REFERENCE
from advisor.ext.network.weights import Network
from advisor.ext.search.mcts import Search
from advisor.ext.search.selfplay import record_game
from advisor.games import get_learning_game
from advisor.search.tuning import TUNING
from advisor.training.recipe import Stage

GAMES_A_TABLE = 5  # laying out a table takes as long as a greedy game, so its decks are shuffled several times
SEARCH_MEMORY = 4 << 20


class Batch(NamedTuple):
    game: str
    catalog: Mapping[str, Any]  # an overlay
    weights: bytes
    stage: Stage
    seed: int
    numbers: range  # of its games, in the whole run


class Episode(NamedTuple):
    features: bytes
    targets: bytes
    won: bool


def play_batch(batch: Batch) -> list[Episode]:
    catalog: Any = batch.catalog or REFERENCE
    episodes, network = [], None
    for number in batch.numbers:
        seed = _game_seed(batch.seed, number)
        if network is None or number % GAMES_A_TABLE == 0:
            position = get_learning_game(batch.game).training_game(seed, catalog)
            engine, stage = position.engine, batch.stage
            network = network or Network(engine.feature_count, batch.weights)
            engine.use_network(network)
            appraise = partial(Search(engine, 1, seed, TUNING, SEARCH_MEMORY).appraise, stage.visits)
        episodes.append(Episode(*record_game(engine, position.state, seed, appraise, stage.decay)))
    return episodes


def _game_seed(run: int, number: int) -> int:
    """Above 2**63, where the arena's seeds never are."""
    return 1 << 63 | int.from_bytes(hashlib.sha256(f"training {run} {number}".encode()).digest()[:7])
