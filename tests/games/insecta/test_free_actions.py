"""What may follow a player's own Explore, the Insecticide card, and the boat that cannot be filled."""

import json
from pathlib import Path

import pytest

from advisor import IllegalStepError, apply, load, loads, show
from advisor.games.insecta.game import Insecta

CASES = Path(__file__).with_name("cases")
ROW_G = {"E4": "peak", **{f"G{column}": "tipi" for column in range(2, 8)}}
EXPLORED = "explore A7; found tipi; skip"


def case(name):
    return load(CASES / f"{name}.toml", catalog="reference")


def test_a_player_who_has_explored_may_still_use_their_cards():
    after = apply(case("after-explore"), EXPLORED)
    assert after.document()["turn"] == 2 and {"use Charbonneau", "use Sacagawea"} <= set(after.moves())
    assert apply(after, "use Charbonneau; look G1; found mud; explore B7").document()["exhausted"] == ["Charbonneau"]


@pytest.mark.parametrize("next_players", ["use Sacagawea", "distract mud"])
def test_that_ends_when_the_next_player_acts(next_players):
    with pytest.raises(IllegalStepError, match="its own player's turn"):
        apply(case("after-explore"), EXPLORED, next_players, "use Charbonneau")


def test_scouting_cannot_follow_the_explore():
    with pytest.raises(IllegalStepError, match="before its player explores"):
        apply(case("after-explore"), EXPLORED, "explore B7; found mud; use Sacagawea")


def test_the_night_ends_the_turn_for_good(table):
    dusk = table(challenges=["Leak"], tokens=2, crew=[{"character": "Charbonneau"}, {}])
    dawn = apply(dusk, "explore G6; found mud; pay; sleep; threat Prowler")
    assert dawn.pending == "action" and "use Charbonneau" not in dawn.moves()


def test_the_row_reward_may_wait_for_other_free_actions(table):
    position = table(explored=ROW_G, insects=["E5"], insecticide=True, destiny=["Ineffective Insecticide"])
    steps = "explore G1; found wood; use Ineffective Insecticide; move E5 F5; skip; move F5 G5"
    assert apply(position, steps).document()["killed"] == 1


def test_the_insecticide_card_moves_two_different_insects():
    moved = apply(case("insecticide-twice"), "use Ineffective Insecticide; move C3 C2")
    for position in (moved, loads(moved.text(), catalog="reference")):
        with pytest.raises(IllegalStepError, match="moved already"):
            apply(position, "move C2 C1")
    assert apply(moved, "move D5 D4").document()["insects"] == ["C2", "D4"]


def test_with_one_insect_the_insecticide_card_ends_with_a_skip(table):
    position = table(destiny=["Ineffective Insecticide"], insects=["C3"])
    assert apply(position, "use Ineffective Insecticide; move C3 C2").moves() == ["skip"]


def test_a_boat_that_cannot_be_filled_is_a_loss_with_its_reason():
    position = case("boat-impossible")
    assert (position.result, position.ending) == ("lost", "Insecticide impossible")
    (reason,) = position.notes
    assert "it lacks mud" in reason and "the flower rule" in reason and "can no longer be filled" in show(position)


def test_two_goods_that_need_the_same_path_are_a_loss_too(table):
    catalog = {"rules": {"minimum": "off", "flower": "off"}, "map": {"rows": 2, "columns": 2}}
    keys = {"explored": {"A1": "wood", "A2": "tipi", "B2": "wood"}}
    assert table(catalog, **keys, boat="wood, water, food, mushroom, mud").result == "playing"
    assert "lacks mud and flower" in table(catalog, **keys, boat="wood, water, food, mushroom").notes[0]


def test_the_loss_is_lifted_when_the_table_belies_the_rules():
    found = apply(case("boat-impossible"), "distract mud; explore B1; found mud; shuttle")
    assert found.document()["insecticide"] and found.result == "playing"
    assert loads(case("boat-impossible").text(), catalog={"rules": {"flower": "off"}}).result == "playing"


@pytest.mark.parametrize("line", (CASES / "first-release.jsonl").read_text(encoding="utf-8").splitlines(), ids=len)
def test_the_steps_of_the_first_release_replay(line):
    game = json.loads(line)
    end = apply(Insecta().read(game["start"], "reference"), game["steps"]).document()
    assert {key: value for key, value in end.items() if key != "finishing"} == game["end"]
