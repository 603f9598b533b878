"""Alerts, overrides, the win and the four losses."""

import pytest

from tests.games.dangerous_planet.scenes import deal, scene, who


def test_the_alert_that_ends_a_turn_can_be_overridden():
    table = scene(who("Soldier", hand="CC"), alert="bugs 2 nest A").play("end")
    assert table.moves() == {"override", "accept"}
    assert (table.play("override").bugs, table.play("override").hand("Soldier")) == ({}, "")
    assert (table.play("accept").bugs, table.play("accept").hand("Soldier")) == ({"nestA": 2}, "CC")


def test_an_alert_that_a_tile_causes_cannot_be_overridden():
    table = scene(who("Admiral", hand="CCC"), alert="bugs 2 nest A").play("move C1n; tile alert")
    assert (table.pending, table.bugs, table.hand("Admiral")) == ("action", {"nestA": 2}, "CCC")


def opening(*alerts, catalog="reference"):
    """An Admiral's set-up, through these Alerts and harmless ones up to five."""
    first, second, *rest = *alerts, *["nothing"] * (5 - len(alerts))
    admiral = who("Admiral", hand="CCCCC")
    table = scene(admiral, revealed=[], setup=True, alerts={"face_up": [first, second]}, catalog=catalog)
    return table.play("; ".join(f"alert {alert}" for alert in rest))


def test_the_opening_five_alerts_cannot_be_overridden():
    table = opening(*(f"bugs 1 nest {letter}" for letter in "ABCDE"))
    assert (table.pending, table.alerts["left"], table.hand("Admiral")) == ("action", 33, "CCCC")
    assert table.bugs == {f"nest{letter}": 1 for letter in "ABCDE"}


def test_an_anomaly_among_the_opening_five_stays_in_play():
    assert opening("anomaly override +1").shuttle["anomalies"] == ["override +1"]


@pytest.mark.parametrize(
    ("alert", "cost"),
    [
        ("bugs 5 nest F", 3),
        ("bugs 5 nest F, override 4", 4),
        ("bugs 5 nest F, no override", None),
        ("bugs 2 each nest", None),
    ],
)
def test_an_alert_costs_three_command_unless_it_or_its_catalog_card_says_otherwise(alert, cost):
    table = scene(who("Cyborg", hand="CCCCC"), alert=alert).play("end")
    assert (5 - len(table.play("override").hand("Cyborg")) if table.can("override") else None) == cost


def test_with_the_scanners_offline_face_up_alerts_come_first_and_are_replaced_after_the_repair():
    alerts = {"face_up": ["bugs 1 nest A", "bugs 1 nest D"]}
    keys = {"shuttle": {"offline": ["scanners"]}, "skills": {"face_up": ["alien"] * 3}}
    table = scene("Hacker", alerts=alerts, **keys).play("end; accept; end; accept")
    assert table.bugs == {"nestAn": 1, "nestD": 1}
    assert table.position.engine.deal(table.position.state, 1) is None
    assert table.play("end").pending == "alert"
    repaired = table.play("repair scanners; alert bugs 2 nest B; alert bugs 2 nest C")
    assert repaired.alerts["face_up"] == ["bugs 2 nest B", "bugs 2 nest C"]


@pytest.mark.parametrize(("difficulty", "target"), [("novice", 13), ("normal", 15), ("veteran", 17), ("insane", 18)])
def test_the_win_is_immediate_even_with_doom_one_step_away(difficulty, target):
    shuttle = {"collected": target - 2, "hull": 1}
    keys = {"artifacts": {"A2n": 2}, "bugs": {"A1n": 5}, "shuttle": shuttle, "difficulty": difficulty}
    table = scene(who("Science Officer", "A2n"), **keys)
    assert table.play("collect 1").result == "playing"
    assert (table.play("collect 2").result, table.play("collect 2").moves()) == ("won", set())


def test_the_last_hull_marker_loses():
    def after(stack):
        return scene(who("Admiral", "A6f"), bugs={"A1n": stack}).play("end")

    assert (after(3).result, after(3).shuttle["hull"]) == ("playing", 1)
    assert (after(4).result, after(4).pending) == ("lost", "none")


@pytest.mark.parametrize(("difficulty", "fatal"), [("novice", 6), ("normal", 4), ("veteran", 2), ("insane", 1)])
def test_too_many_destroyed_artifacts_lose(difficulty, fatal):
    def after(stack):
        bugs = {"A3f": stack} if stack else {}
        return scene("Admiral", artifacts={"A3n": 6}, bugs=bugs, difficulty=difficulty).play("end").result

    assert (after(fatal - 1), after(fatal)) == ("playing", "lost")


def test_a_bug_to_place_with_none_in_the_supply_loses():
    def after(count):
        return scene("Admiral", bugs={"nestC": 38}, alert=f"bugs {count} nest A").play("end; accept").result

    assert (after(2), after(3)) == ("playing", "lost")


def test_an_alert_to_draw_with_none_left_loses():
    table = scene("Admiral", alerts={"left": 1, "face_up": ["bugs 2 each nest"]}).play("end; accept")
    assert (table.result, table.alerts["left"]) == ("playing", 0)
    assert table.play("end").result == "lost"
    assert table.play("move C1n; tile alert").result == "lost"


def test_the_reference_anomalies_last_until_they_are_researched():
    def table(anomaly):
        return scene(who("Admiral", hand="ACS"), shuttle={"anomalies": [anomaly]}, bugs={"A6f": 1})

    assert not table("override +1").play("end").can("override")
    assert table("override +1").play("research override +1; end").can("override")
    assert table("swarm +1").play("end").bugs == {"A5f": 1}
    assert table("swarm +1").play("research swarm +1; end").bugs == {"A6n": 1}
    assert not table("move -1").can("move A1f")
    assert table("move -1").play("research move -1").can("move A1f")


def test_a_dealt_game_starts_after_five_alerts():
    table = deal("Admiral", "Soldier")
    assert (table.pending, table.turn, table.actions, table.alerts["left"]) == ("action", "Admiral", 4, 33)
