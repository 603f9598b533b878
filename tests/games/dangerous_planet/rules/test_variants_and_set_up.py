"""Each variant, and the deal with its special cases."""

import pytest

from advisor.base.errors import InputError
from tests.games.dangerous_planet.scenes import deal, scene, who
from tests.games.dangerous_planet.second_model import box


def possible_alerts(variant, left):
    return scene("Admiral", variants=[variant], alerts={"left": left}).play("end").moves("alert")


def test_koyashi_baru_replaces_the_yellow_alerts():
    assert possible_alerts("koyashi-baru", 33) == set(box.KOYASHI_BARU)
    assert possible_alerts("koyashi-baru", 23) == set(box.ORANGE)


def test_the_quick_game_has_no_orange_alerts():
    assert deal("Admiral", variants=["quick-game"]).alerts["left"] == 16
    assert (possible_alerts("quick-game", 7), possible_alerts("quick-game", 6)) == (set(box.YELLOW), set(box.RED))


def test_the_advanced_quick_game_starts_in_the_orange_alerts():
    table = deal("Admiral", variants=["advanced-quick-game"])
    assert table.alerts["left"] == 23
    assert possible_alerts("advanced-quick-game", 23) == set(box.ORANGE)
    with pytest.raises(InputError, match="quick-game"):
        deal("Admiral", variants=["advanced-quick-game", "quick-game"])


def test_unending_bugs_rebuilds_the_deck_by_colour_without_the_anomalies_in_play():
    keys = {"variants": ["unending-bugs"], "alerts": {"left": 0}, "shuttle": {"anomalies": ["override +1", "move -1"]}}
    table = scene("Admiral", **keys).play("end")
    assert table.moves("alert") == set(box.YELLOW) - {"anomaly override +1"}
    assert table.play("alert offline comm").alerts["left"] == {"yellow": 15 - 1 - 1, "orange": 17 - 1, "red": 6}


def test_the_second_pass_has_two_alerts_a_turn_each_overridden_separately():
    alerts = {"pass": 2, "left": 30, "face_up": ["bugs 1 nest A", "bugs 1 nest D"]}
    table = scene(who("Admiral", hand="CC"), "Soldier", variants=["unending-bugs"], alerts=alerts).play("end; override")
    assert (table.pending, table.turn) == ("override", "Admiral")
    assert (table.play("accept").bugs, table.play("accept").turn) == ({"nestD": 1}, "Soldier")
    assert (table.play("override").bugs, table.play("override").hand("Admiral")) == ({}, "")


def test_unending_bugs_is_lost_when_the_second_pass_ends():
    assert scene("Admiral", variants=["unending-bugs"], alerts={"pass": 2, "left": 0}).play("end").result == "lost"


def carrying(*crew, **keys):
    return scene(*crew, variants=["get-to-the-shuttle"], **keys)


def test_carried_artifacts_are_paid_for_on_pick_up_and_delivered_free_on_arrival():
    table = carrying(who("Admiral", "A1f", "SS"), artifacts={"A1f": 2}).play("collect 2")
    assert (table.member("Admiral")["carrying"], table.hand("Admiral"), table.shuttle["collected"]) == (2, "", 0)
    for home in table.play("move shuttle"), table.play("teleport shuttle"):
        assert (home.member("Admiral").get("carrying", 0), home.shuttle["collected"], home.actions) == (0, 2, 2)


def test_an_injured_player_drops_artifacts_which_bugs_can_destroy():
    table = carrying(who("Admiral", "A2n", carrying=3), bugs={"A2f": 2}).play("end")
    assert (table.artifacts, table.shuttle["destroyed"], table.injured) == ({"A2n": 2}, 1, {"Admiral"})


def test_get_to_the_shuttle_is_won_only_with_everyone_aboard():
    table = carrying(who("Admiral", "A1n", carrying=1), who("Soldier", "A5n"), shuttle={"collected": 14})
    assert table.play("move shuttle").result == "playing"
    assert table.play("move shuttle; teleport Soldier shuttle").result == "won"


@pytest.mark.parametrize(("hull", "markers"), [(1, 1), (2, 2), (3, 3), (None, 3)])
def test_the_fragile_shuttle_has_fewer_hull_markers(hull, markers):
    assert deal("Admiral", variants=["fragile-shuttle"], hull=hull).shuttle["hull"] == markers
    keys = {"variants": ["fragile-shuttle"], "shuttle": {"hull": hull} if hull else {}}
    assert scene(who("Admiral", "A6f"), bugs={"A1n": markers}, **keys).play("end").result == "lost"


def test_any_role_allows_a_crew_of_one_colour():
    purple = "Medical Officer", "Counselor", "Diplomat"
    assert {member["role"] for member in deal(*purple, variants=["any-role"]).file["crew"]} == set(purple)
    with pytest.raises(InputError, match="any-role"):
        deal(*purple)


def test_single_player_changes_no_rule():
    crew = "Admiral", "Scholar", "Soldier"
    assert deal(*crew, variants=["single-player"]).file == deal(*crew).file | {"variants": ["single-player"]}


@pytest.mark.parametrize(
    ("role", "skills", "tools"),
    [("Admiral", 4, 1), ("Crewman", 4, 2), ("Hologram", 4, 0), ("Ensign", 3, 1), ("Spy", 3, 4)],
)
def test_the_hand_after_set_up(role, skills, tools):
    # The first of these deals in which no opening Alert touches the hand.
    tables = (deal(role, seed=seed) for seed in range(20))
    table = next(each for each in tables if not {"discard 2", "injure current"} & set(each.alerts["seen"]))
    assert (len(table.hand(role)), len(table.tools(role))) == (skills, tools)


def test_each_player_chooses_the_opening_discard():
    table = scene(who("Admiral", hand="CCEST"), who("Soldier", hand="AASST"), revealed=[], setup=True)
    assert len(table.moves("discard")) == 4
    table = table.play("discard tactical; discard alien")
    assert (table.hand("Admiral"), table.hand("Soldier")) == ("CCES", "ASST")
