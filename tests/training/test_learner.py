import numpy as np
import pytest

import advisor
from advisor.ext.network.weights import KERNELS, Network
from advisor.games import get_game
from advisor.training.episodes import Batch, play_batch
from advisor.training.learner import Learner
from advisor.training.recipe import Stage
from advisor.training.replay import Replay

GAME = get_game("dangerous-planet")
WEIGHTS = GAME.weights_file(tuned=False).read_bytes()
FEATURES = advisor.new(seed=1, catalog="reference").engine.feature_count


def episodes(games, decay=0.75):
    return play_batch(Batch(GAME.name, {}, WEIGHTS, Stage(0, 0, 0, decay=decay), 1, range(games)))


@pytest.fixture(scope="module")
def examples():
    replay = Replay(5000, FEATURES)
    for episode in episodes(15):
        replay.add(episode.features, episode.targets)
    return replay.sample(1000, np.random.default_rng(0))


def test_the_shipped_weights_are_small():
    assert len(WEIGHTS) < 2_000_000


def test_every_kernel_gives_the_same_answer_as_the_others_and_as_the_learner(examples):
    features, _ = examples
    answers = [
        [Network(FEATURES, WEIGHTS, kernel).predict(row.tobytes()) for row in features[:100]] for kernel in KERNELS
    ]
    assert all(answer == answers[0] for answer in answers)
    assert np.allclose(answers[0], Learner.start(features, 0, WEIGHTS).predict(features[:100]), atol=1e-4)


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_value_does_not_depend_on_what_was_evaluated_before(kernel):
    position = advisor.new(seed=2, catalog="reference")
    engine, network = position.engine, Network(FEATURES, WEIGHTS, kernel)
    engine.use_network(network)
    states = [engine.apply(position.state, move) for move in engine.legal(position.state)]
    quiet = [state for state in states if engine.features(state)]
    assert len(quiet) > 10
    assert [engine.evaluate(state)[0] for state in quiet] == [network.predict(engine.features(s))[0] for s in quiet]


def test_weights_come_back_from_the_learner_as_they_went_in(examples):
    again = Learner.start(examples[0], 0, WEIGHTS).weights()
    assert again == WEIGHTS


def test_learning_fits_the_examples(examples):
    learner = Learner.start(examples[0], 0)
    errors = [learner.learn(examples[0][:64], examples[1][:64], 3e-3) for _ in range(60)]
    assert errors[-1] < errors[0] / 2


def test_without_decay_the_last_target_is_the_result_but_for_its_luck():
    played = episodes(30, decay=1)
    last = [np.frombuffer(episode.targets, np.float32)[-2] for episode in played]
    assert np.mean(np.abs(np.array(last) - [episode.won for episode in played])) < 0.1


def test_the_replay_keeps_the_latest_examples():
    replay = Replay(4, 1)
    for first in (0, 3):
        replay.add(bytes(range(first, first + 3)), np.zeros(6, np.float32).tobytes())
    assert set(replay.sample(200, np.random.default_rng(0))[0].flat) == {2, 3, 4, 5}
