import numpy as np
import pytest

from advisor.ext.network.weights import OUTPUTS
from advisor.games import get_game
from advisor.network.files import Shape
from advisor.network.recipe import Stage
from advisor.training.batches import Batch, play_batch
from advisor.training.replay import PEERS, Replay

pytestmark = pytest.mark.training

TABLE = get_game("dangerous-planet").new(seed=1, catalog="reference")
SHIPPED, FEATURES = TABLE.scenario.weights, TABLE.engine.feature_count


@pytest.fixture(scope="module")
def replay():
    replay = Replay(12_000, FEATURES)
    for examples in play_batch(Batch("dangerous-planet", {}, SHIPPED, Stage(0, 8, 0), 1, 1, range(3))):
        replay.add(examples)
    return replay


@pytest.fixture
def learner(replay):
    from advisor.training.learner import Learner

    return lambda shape, start=None: Learner(shape, replay.columns()["features"][:, : shape.features], 0, start)


def test_weights_come_back_as_they_went_in(learner):
    assert learner(SHIPPED.shape, SHIPPED).weights().arrays == SHIPPED.arrays


def test_a_grown_network_starts_by_saying_the_same(learner, replay):
    import torch

    pupil, random = learner(Shape(FEATURES - 128, 64, 16, OUTPUTS, True)), np.random.default_rng(0)
    with torch.no_grad():
        pupil._averaged["last"].copy_(torch.from_numpy(random.normal(size=(OUTPUTS, 16))))
    for start, width in ((pupil.weights(), 192), (SHIPPED, SHIPPED.shape.first)):
        grown = learner(Shape(FEATURES, width, 48, OUTPUTS, True), start).weights().network
        rows = list(map(bytes, replay.columns()["features"][:50]))
        assert len(set(map(start.network.predict, rows))) > 10
        for row in rows:
            assert grown.predict(row) == pytest.approx(start.network.predict(row), abs=1e-6)


def test_peers_teach_their_gaps_and_not_their_level(learner):
    """The peers' values are all made far too high, which would ruin a network that learned them as they are."""
    replay, random = Replay(40_000, FEATURES), np.random.default_rng(0)
    for examples in play_batch(Batch("dangerous-planet", {}, SHIPPED, Stage(0, 16, 0, peers=0.2), 1, 1, range(2))):
        replay.add(examples)
    replay.peers.arrays[1].reshape(-1, 3)[:, 1] += 0.2
    rows, values = replay.columns()["peers"].reshape(-1, FEATURES), replay.columns()["peer_values"].reshape(-1, 3)

    def errors(weights):
        shares = np.array([weights.network.predict(bytes(row))[1] for row in rows])
        return (values[:, 2] + (1 - values[:, 2]) * shares - values[:, 1]).reshape(-1, PEERS)

    pupil = learner(SHIPPED.shape, SHIPPED)
    for _ in range(60):
        pupil.learn(replay, random, 3e-4, 5)
    before, after = errors(SHIPPED), errors(pupil.weights())
    assert after.var(1).mean() < before.var(1).mean() / 2
    assert after.mean() == pytest.approx(-0.2, abs=0.05)


def test_both_heads_learn_and_the_engine_runs_what_was_learned(learner, replay):
    import torch

    from advisor.training import layout, model

    pupil, random = learner(Shape(FEATURES, 64, 16, OUTPUTS, True)), np.random.default_rng(0)
    columns, blank = replay.columns(), pupil.weights().network
    for _ in range(150):
        pupil.learn(replay, random, 3e-3, 1)
    network, rows = pupil.weights().network, list(map(bytes, columns["features"]))
    before, after = (
        np.abs([each.predict(row) for row in rows] - columns["targets"][:, :2]) for each in (blank, network)
    )
    assert after.mean() < before.mean() / 4

    logits = np.array(
        [network.rate(*map(bytes, row)) for row in zip(columns["choices"], columns["marks"], strict=True)]
    )
    shares = columns["shares"].astype(float)
    chosen = shares[np.arange(len(shares)), np.where(shares < 0, -np.inf, logits).argmax(1)]
    assert chosen.mean() > 2 * shares[shares >= 0].mean()

    parameters = {name: torch.from_numpy(array) for name, array in layout.unpack(pupil.weights()).items()}
    hidden = model.first_layer(parameters, torch.from_numpy(columns["choices"]).float())
    marks = torch.from_numpy(np.unpackbits(columns["marks"], axis=1, bitorder="little")).float()
    # The engine adds the policy's terms up in 256ths.
    shared = hidden @ parameters["policy"].T + parameters["policy_biases"]
    parameters |= {name: (256 * parameters[name]).round() / 256 for name in ("marks", "policy_last")}
    parameters["policy_biases"] = parameters["policy_biases"] + (256 * shared).round() / 256 - shared
    rounded = [
        model.policy_logits(parameters | {"policy_biases": biases}, state[None], moves[None])[0]
        for biases, state, moves in zip(
            parameters["policy_biases"], hidden, marks.reshape(*shares.shape, -1), strict=True
        )
    ]
    assert np.allclose(torch.stack(rounded), logits, atol=1e-2)
    values = [network.predict(bytes(row)) for row in columns["choices"]]
    assert np.allclose(model.value_logits(parameters, hidden).sigmoid()[:, :2], values, atol=1e-3)
