import json

import pytest

import advisor
from advisor.cli import main
from advisor.ext.dangerous_planet.engine import FEATURE_COUNT
from advisor.games import get_game
from advisor.network.files import read_weights
from advisor.training import trainer


@pytest.fixture
def train(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(trainer, "FIRST_GAMES", 5)
    monkeypatch.setattr(trainer, "WARM_UP", 5)
    monkeypatch.setattr(trainer, "LEAST_AHEAD", 4)
    monkeypatch.setenv("ADVISOR_HOME", str(tmp_path / "home"))

    def run(*arguments):
        status = main(["train", "--json", *map(str, arguments)])
        out, err = capsys.readouterr()
        return json.loads(out) if status == 0 else (status, err)

    return run


@pytest.mark.training
def test_the_workers_do_not_change_the_result(train, tmp_path):
    for workers in (1, 2):
        assert train("--out", tmp_path / str(workers), "--games", 40, "--workers", workers)["games"] == 40
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


@pytest.mark.training
def test_a_run_goes_on_from_its_checkpoint_and_from_no_other(train, tmp_path, monkeypatch):
    out, batches = tmp_path / "value.weights", []
    train("--out", out, "--games", 20, "--workers", 1)
    first, play_batch = out.read_bytes(), trainer.play_batch
    monkeypatch.setattr(trainer, "play_batch", lambda batch: batches.append(batch) or play_batch(batch))
    train("--out", out, "--games", 30, "--workers", 1)
    assert [batch.numbers for batch in batches] == [range(20, 25), range(25, 30)]
    assert batches[0].weights.to_bytes() == first != out.read_bytes()
    assert "another seed" in train("--out", out, "--seed", 5, "--workers", 1)[1]
    checkpoint = tmp_path / "value.weights.checkpoint"
    checkpoint.write_bytes(checkpoint.read_bytes()[:1000])
    assert "not a whole checkpoint" in train("--out", out, "--workers", 1)[1]


@pytest.mark.training
def test_tuned_weights_serve_the_owners_catalog_and_not_the_reference(train, capsys):
    def values():
        positions = [advisor.new(seed=1, catalog=catalog) for catalog in (None, "reference")]
        return [position.engine.evaluate(position.state) for position in positions]

    assert "no entries" in train("--tune")[1]
    main(["cards", "set", "move", "3"])
    capsys.readouterr()
    before = values()
    train("--tune", "--games", 5, "--workers", 1)
    after = values()
    assert after[0] != before[0]
    assert after[1] == before[1]


def test_another_file_is_never_overwritten(train, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    assert train("--out", notes)[0] == train()[0] == 2
    assert notes.read_text() == "mine"


def test_without_pytorch_a_run_says_what_to_install(train, tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "find_spec", lambda _: None)
    assert '".[train]"' in train("--out", tmp_path / "value.weights")[1]


@pytest.mark.parametrize(("options", "message"), [("--width 100", "multiple of 64"), ("--tune --width 64", "already")])
def test_a_width_that_cannot_be_is_refused(train, tmp_path, options, message):
    assert message in train("--out", tmp_path / "value.weights", *options.split())[1]


@pytest.mark.training
def test_a_run_goes_on_from_the_shipped_weights_and_ends_by_calibrating(train, tmp_path):
    shipped, out = (
        read_weights(get_game(None).capabilities.training.weights.shipped, FEATURE_COUNT),
        tmp_path / "value.weights",
    )
    train("--out", out, "--start", "shipped", "--games", shipped.games + 10, "--calibration-games", 3, "--workers", 1)
    trained = read_weights(out, FEATURE_COUNT)
    assert trained.games == shipped.games + 10
    assert trained.calibrations and trained.calibrations != shipped.calibrations
