from random import Random

import numpy as np
import pytest

from advisor.base.workers import Pool
from advisor.ext.network.weights import OUTPUTS
from advisor.ext.search.mcts import Search
from advisor.games import get_game
from advisor.network.recipe import Recipe, Stage
from advisor.search.tuning import TUNING
from advisor.training.batches import fork
from advisor.training.episodes import Episode, SelfPlayer
from advisor.training.replay import PEERS, Replay, Ring

GAME = get_game("dangerous-planet")


def play(seed, stage):
    position = GAME.capabilities.training.table(seed, "reference")
    return Episode(SelfPlayer(position.scenario.weights.network, stage, seed), position, seed)


def targets(episode):
    return np.frombuffer(episode.examples().targets, np.float32).reshape(-1, OUTPUTS)


@pytest.fixture(scope="module")
def searched():
    return play(3, Stage(0, 16, 0, exploring=0.2, peers=0.5))


def test_without_decay_the_last_target_is_the_result_but_for_its_luck():
    played = [play(seed, Stage(0, 0, 0, decay=1)) for seed in range(20)]
    assert np.mean([abs(targets(each)[-1, 0] - each.result[0]) for each in played]) < 0.1


def test_the_further_targets_say_how_the_game_ended(searched):
    turns, causes = targets(searched)[:, 2], targets(searched)[:, 3:7]
    assert (np.diff(turns) <= 0).all() and turns[0] > turns[-1]
    assert (causes.sum(1) == 1 - searched.result[0]).all()


def test_each_choice_has_a_best_move_and_marks_for_every_move(searched):
    replay = Replay(12_000, len(searched.examples().features) // len(targets(searched)))
    replay.add(searched.examples())
    shares, marks = replay.columns()["shares"], replay.columns()["marks"]
    assert len(shares) > 10 and (shares.max(1) == 1).all()
    assert (marks.reshape(*shares.shape, -1).any(2) == (shares >= 0)).all()


def test_peers_come_from_one_search_and_are_mostly_states_that_were_not_played(searched):
    examples = searched.examples()
    values = np.frombuffer(examples.peer_values, np.float32).reshape(-1, PEERS, 3)
    peers = np.frombuffer(examples.peers, np.uint8).reshape(len(values) * PEERS, -1)
    played = {bytes(row) for row in np.frombuffer(examples.features, np.uint8).reshape(-1, peers.shape[1])}
    assert sum(bytes(row) not in played for row in peers) > max(len(played), len(peers) / 2)
    so_far = values[..., 2]
    assert so_far.std(1).mean() < so_far.std() / 4
    assert not play(3, Stage(0, 4, 0)).examples().peers


def test_peers_are_picked_by_lot_however_they_turned_out():
    position = GAME.new(seed=1, catalog="reference")
    search = Search(position.engine, 1, TUNING, 32 << 20)
    search.study(position.engine.deal_all(position.state, 1), 3000)
    every, some = (np.frombuffer(search.searched_states(share)[1], np.float32)[1::3] for share in (1, 0.25))
    assert len(some) == pytest.approx(len(every) / 4, rel=0.2)
    assert abs(some.mean() - every.mean()) < every.std() / 5


def test_forks_start_from_many_tables_that_are_still_in_play(searched):
    forks = [fork(searched, Random(seed)) for seed in range(30)]
    played = {position.state for position, _ in searched.turns}
    assert all(position.result == "playing" for position in forks)
    assert 3 < len({position.state for position in forks} & played) < len({position.state for position in forks})


def test_a_ring_keeps_the_latest_rows():
    ring = Ring(4, (1, np.uint8))
    for first in (0, 3):
        ring.add(bytes(range(first, first + 3)))
    assert ring.in_order(0).flatten().tolist() == [2, 3, 4, 5]
    assert set(ring.sample(200, np.random.default_rng(0))[0].flat) == {2, 3, 4, 5}


def test_the_rate_moves_evenly_and_stays_past_the_end():
    recipe = Recipe((Stage(10, 0, 4.0), Stage(10, 8, 2.0), Stage(0, 0, 1.0)), (64, 8))
    assert [recipe.stage_at(games)[1:3] for games in (5, 10, 50)] == [(0, 3.0), (8, 2.0), (8, 1.0)]


@pytest.mark.parametrize(("workers", "ahead"), [(1, 16), (100, 200)])
def test_every_worker_has_batches_waiting(workers, ahead):
    tasks = iter(range(1000))
    assert next(Pool(None, 1, lambda: workers).in_order(str, tasks, 16)) == "0"
    assert next(tasks) == ahead


def test_self_play_covers_every_crew_size_map_and_variant_and_changed_boxes():
    tables = [GAME.capabilities.training.table(seed, "reference").scenario for seed in range(200)]
    assert {len(table.roles) for table in tables} == set(range(1, 8))
    assert len({table.tunnels.shape for table in tables}) > 5
    assert len({variant for table in tables for variant in table.variants}) >= 7
    assert len({table.catalog["skills"] for table in tables}) > 5
    assert len({frozenset(card.face for card in table.cards) for table in tables}) > 40
