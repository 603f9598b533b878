import pytest

from advisor.cli import main
from advisor.games.dangerous_planet.catalog import load_catalog
from tests.games.dangerous_planet.scenes import scene

STORED = {"yellow": ["End Turn = bugs 1 nest A"], "tiles": ["Fill Hand = artifacts 1 near"]}


def test_a_stored_card_that_is_named_like_a_newer_phrase_is_found_by_its_name():
    catalog = load_catalog(STORED)
    assert catalog.box.overlay()["yellow"] == STORED["yellow"]
    assert (catalog.alert("end turn").text, catalog.tile("Fill Hand").text) == ("bugs 1 nest A", "artifacts 1 near")


def test_such_a_name_works_in_positions_and_steps():
    table = scene("Soldier", catalog=STORED, alerts={"drawn": "End Turn", "face_up": ["nothing"] * 2})
    assert table.play("accept").bugs == {"nestA": 1}
    assert scene("Soldier", catalog=STORED).play("move C1n; tile Fill Hand").artifacts == {"C1n": 1}


def test_the_phrase_that_such_a_name_hides_is_written_so_that_it_reads_back():
    catalog, plain = load_catalog(STORED), load_catalog({})
    alert, tile = plain.alert("end turn"), plain.tile("fill hand")
    assert (catalog.alert(catalog.alert_text(alert)), catalog.tile(catalog.tile_text(tile))) == (alert, tile)


@pytest.mark.parametrize(
    ("deck", "line", "assumed"),
    [
        ("red", "All Systems go Offline.", True),
        ("yellow", "3a x2", True),
        ("red", "All Systems go Offline. Override: 5 Command.", False),
        ("yellow", "Add 2 Bugs to Nest A. Override: 4 Command.", False),
    ],
)
def test_the_echo_says_when_an_override_cost_is_the_default(deck, line, assumed):
    words = load_catalog.reference.reading(deck, line).words
    assert (f"the default for {deck} Alerts" in words) == assumed


def test_the_command_calls_a_red_alerts_override_a_default(tmp_path, capsys):
    assert main(["cards", "--catalog", str(tmp_path / "box.toml"), "set", "red", "All Systems go Offline."]) == 0
    assert "the default for red Alerts" in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("typed", "phrase"),
    [
        ("discard 2 cards", "discard 2"),
        ("each player discards 1 card", "discard 1 everyone"),
        ("discard your hand", "discard all"),
    ],
)
def test_a_text_that_the_first_release_read_keeps_its_meaning(typed, phrase):
    assert load_catalog.reference.with_overlay({"yellow": [typed]}).overlay()["yellow"] == [phrase]
