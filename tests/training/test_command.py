import json

import pytest

import advisor
from advisor.cli import main
from advisor.games import get_game
from advisor.training import trainer


@pytest.fixture
def train(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(trainer, "ROUND", 20)
    monkeypatch.setenv("ADVISOR_HOME", str(tmp_path / "home"))

    def run(*arguments):
        status = main(["train", "--json", *map(str, arguments)])
        out, err = capsys.readouterr()
        return json.loads(out) if status == 0 else (status, err)

    return run


def test_the_workers_do_not_change_the_result(train, tmp_path):
    for workers in (1, 2):
        assert train("--out", tmp_path / str(workers), "--games", 40, "--workers", workers)["games"] == 40
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


def test_a_run_goes_on_from_its_checkpoint_and_from_no_other(train, tmp_path, monkeypatch):
    out, rounds = tmp_path / "value.weights", []
    train("--out", out, "--games", 20, "--workers", 1)
    first, play_round = out.read_bytes(), trainer._play_round
    monkeypatch.setattr(trainer, "_play_round", lambda *given: rounds.append(given[3]) or play_round(*given))
    train("--out", out, "--games", 30, "--workers", 1)
    assert rounds == [range(20, 30)]
    assert out.read_bytes() != first
    assert "another seed" in train("--out", out, "--seed", 5, "--workers", 1)[1]
    checkpoint = tmp_path / "value.weights.checkpoint"
    checkpoint.write_bytes(checkpoint.read_bytes()[:1000])
    assert "not a whole checkpoint" in train("--out", out, "--workers", 1)[1]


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


def test_damaged_weights_are_named(monkeypatch, tmp_path):
    (tmp_path / "cut").write_bytes(get_game(None).weights_file(tuned=False).read_bytes()[:-1])
    monkeypatch.setenv("ADVISOR_WEIGHTS", str(tmp_path / "cut"))
    with pytest.raises(advisor.InputError, match="cut: cannot be used as weights"):
        advisor.new(seed=1, catalog="reference")


def test_self_play_covers_every_crew_size_map_and_variant_and_changed_boxes():
    tables = [get_game(None).training_game(seed, "reference").scenario for seed in range(150)]
    assert {len(table.roles) for table in tables} == set(range(1, 8))
    assert len({table.tunnels.shape for table in tables}) > 5
    assert len({variant for table in tables for variant in table.variants}) >= 7
    assert len({table.catalog.skills for table in tables}) > 5
