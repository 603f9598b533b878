import json
import zlib
from dataclasses import replace

import pytest

import advisor
from advisor.games import get_game
from advisor.network.files import FORMAT, HEADLESS_SHAPE, Shape, on_trial, read_weights
from advisor.protocol import Calibration
from advisor.training.layout import blank_weights

SHIPPED = get_game(None).capabilities.training.weights.shipped
FEATURES = advisor.new(seed=1, catalog="reference").engine.feature_count
BLANK = blank_weights(Shape(64, 64, 8))


def first_value():
    position = advisor.new(seed=1, catalog="reference")
    return position.engine.evaluate(position.state)[0]


def with_header(**changes):
    _, header, arrays = BLANK.to_bytes().split(b"\n", 2)
    content = json.dumps(json.loads(header) | changes).encode() + b"\n" + arrays
    return b"%s %08x\n%s" % (FORMAT, zlib.crc32(content), content)


def test_the_shipped_weights_are_small_and_calibrated():
    assert SHIPPED.stat().st_size < 2_000_000
    assert read_weights(SHIPPED, FEATURES).calibration() != Calibration()


def test_a_file_keeps_the_shape_the_games_and_the_calibrations(tmp_path):
    weights = replace(BLANK, games=12, calibrations={"told": Calibration(shift=1.5)})
    (tmp_path / "w").write_bytes(weights.to_bytes())
    assert read_weights(tmp_path / "w", 64) == weights


def test_a_file_with_no_header_still_plays(tmp_path, monkeypatch):
    (tmp_path / "old").write_bytes(blank_weights(HEADLESS_SHAPE).arrays)
    monkeypatch.setenv("ADVISOR_WEIGHTS", str(tmp_path / "old"))
    assert first_value() == pytest.approx(0.018, abs=1e-3)


def test_weights_on_trial_serve_only_inside_their_block():
    with on_trial(BLANK):
        assert first_value() == pytest.approx(0.018, abs=1e-3)
    assert first_value() > 0.1


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "not a weights file"),
        (BLANK.to_bytes()[:-1], "damaged"),
        (BLANK.to_bytes()[:-1] + b"\x01", "damaged"),
        (BLANK.to_bytes().replace(b'"games": 0', b'"games": 1'), "damaged"),
        (BLANK.to_bytes().replace(b"weights 2", b"weights 3"), "not a weights file of this version"),
        (with_header(games="many"), "header"),
        (with_header(calibrations={"any": {"shift": float("nan")}}), "header"),
        (with_header(shape={"features": 64, "first": 65, "second": 8}), "multiple of 64"),
        (with_header(shape={"features": 64, "first": 128, "second": 8}), "shape"),
        (blank_weights(Shape(1024, 64, 8)).to_bytes(), "other inputs"),
    ],
    ids=range(10),
)
def test_a_damaged_file_is_refused_by_name(content, reason, tmp_path, monkeypatch):
    (tmp_path / "bad").write_bytes(content)
    monkeypatch.setenv("ADVISOR_WEIGHTS", str(tmp_path / "bad"))
    with pytest.raises(advisor.InputError, match=f"bad: cannot be used as weights.*{reason}"):
        first_value()


def test_weights_tuned_with_the_first_release_are_passed_over_with_a_note(tmp_path, monkeypatch):
    monkeypatch.setenv("ADVISOR_HOME", str(tmp_path))
    (tmp_path / "weights").mkdir()
    (tmp_path / "weights/dangerous-planet.1.weights").write_bytes(blank_weights(HEADLESS_SHAPE).arrays)
    position = get_game(None).new(seed=1, catalog={"move": 3})
    assert position.engine.evaluate(position.state)[0] > 0.1
    assert any("dangerous-planet.1.weights" in note for note in position.notes)
    assert not advisor.new(seed=1, catalog="reference").notes


def test_insecta_too_names_the_weights_that_it_passes_over(tmp_path, monkeypatch):
    monkeypatch.setenv("ADVISOR_HOME", str(tmp_path))
    old = get_game("insecta").capabilities.training.weights
    new = replace(old, generation=old.generation + 1)
    monkeypatch.setattr("advisor.games.insecta.position.WEIGHTS", new)
    old.tuned.parent.mkdir()
    old.tuned.touch()
    position = get_game("insecta").new(seed=1, catalog={"start": {"water": 6}})
    assert old.tuned.name in position.notes[-1] and "`advisor train --tune --game insecta`" in position.notes[-1]
    assert position.reminders == position.notes[:-1]
    assert not advisor.new("insecta", seed=1, catalog="reference").notes
    new.tuned.touch()
    assert position.notes == position.reminders
