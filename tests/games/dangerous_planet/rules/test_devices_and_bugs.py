"""Devices, and the advance of the Bugs."""

import pytest

from tests.games.dangerous_planet.scenes import scene, who


def fired(device, at, **keys):
    return scene(who("Admiral", at), devices={device: at}, **keys).play("activate")


@pytest.mark.parametrize(
    ("gun", "last", "beyond", "kills"),
    [("zapper", "A2f", "A3n", 3), ("blaster", "A4n", "A4f", 2), ("railgun", "A5f", "A6n", 3)],
)
def test_each_gun_has_its_range_and_its_kills(gun, last, beyond, kills):
    assert fired(gun, "A1n", bugs={last: 5}).bugs == {last: 5 - kills}
    assert fired(gun, "A1n", bugs={beyond: 5}).bugs == {beyond: 5}


def test_range_runs_toward_the_nests_into_every_branch_and_nothing_blocks_it():
    crew = who("Weapons Officer"), who("Admiral", "A4n")
    bugs = {"A2f": 1, "A3n": 1, "A4f": 1, "B4n": 1, "nestBn": 1, "nestA": 1}
    table = scene(*crew, devices={"railgun": "A3n", "force_field": "A3f"}, bugs=bugs).play("activate railgun")
    assert table.moves("fire railgun") == {"A4f", "B4n", "nestBn", "nestA"}


def test_every_device_fires_once_after_the_actions_in_any_order_and_kills_may_be_split():
    table = scene(who("Tactical Officer", "A2n"), devices={"blaster": "A1n"}, bugs={"A3n": 4, "A3f": 4})
    table = table.play("deploy zapper; skill science; end")
    assert {step.split()[0] for step in table.moves("fire")} == {"zapper", "blaster"}
    assert table.play("fire blaster A3f A3f; fire zapper A3n A3n A3f").bugs == {"A2f": 2, "A3n": 1}


def test_activating_by_hand_costs_an_action_may_be_repeated_and_leaves_the_free_shot():
    table = fired("blaster", "A1n", bugs={"A3n": 7}).play("activate")
    assert (table.bugs, table.actions) == ({"A3n": 3}, 2)
    assert table.play("end").bugs == {"A2f": 1}


def test_the_shock_field_moves_each_stack_once_and_stops_at_the_end_of_the_nest():
    assert fired("shock_field", "A4n", bugs={"A4f": 1, "A5f": 2, "nestAn": 3}).bugs == {"A5f": 1, "A6f": 2, "nestA": 3}


@pytest.mark.parametrize("end", ["A4n", "B4n"])
def test_the_player_picks_the_branch_that_the_shock_field_pushes_into(end):
    table = fired("shock_field", "A1n", bugs={"A3n": 2})
    assert table.moves("fire shock_field") == {"A4n", "B4n"}
    assert table.play(f"fire shock_field {end}").bugs == {end: 2}


def test_a_frozen_stack_skips_one_advance_and_its_damage():
    table = scene(
        "Admiral", bugs={"A5n": 2}, artifacts={"A5n": 1}, devices={"frozen": "A5n", "destroyed": ["stasis_field"]}
    )
    table = table.play("end; accept")
    assert (table.bugs, table.artifacts, table.devices.get("frozen")) == ({"A5n": 2}, {"A5n": 1}, None)
    assert table.play("end").bugs == {"A4f": 1}


def test_there_is_one_stasis_marker():
    table = fired("stasis_field", "A1n", bugs={"A3n": 1, "A4n": 2}).play("fire stasis_field A3n")
    assert table.play("end; fire stasis_field A4n").bugs == {"A2f": 1, "A4n": 2}


def test_bugs_that_join_a_frozen_stack_are_not_frozen():
    keys = {"bugs": {"nestA": 2}, "devices": {"frozen": "nestA", "destroyed": ["stasis_field"]}}
    table = scene("Admiral", alert="bugs 3 nest A", **keys).play("move C1n; tile alert")
    assert table.play("end").bugs == {"nestA": 2, "nestAn": 3}


def test_bugs_under_the_force_field_are_out_of_the_supply():
    def after_alert(damage):
        devices = {"force_field": {"at": "A1n", "damage": damage}}
        return scene("Admiral", alert="bugs 2 nest A", bugs={"nestC": 36}, devices=devices).play("end; accept")

    assert (after_alert(2).result, after_alert(3).result) == ("playing", "lost")


def test_the_fourth_bug_dies_with_the_force_field_and_a_fifth_goes_on():
    def after(stack):
        return scene("Admiral", bugs={"A2f": stack}, devices={"force_field": "A2n"}, shuttle={"swarm": 2}).play("end")

    assert (after(3).bugs, after(3).devices["force_field"]) == ({}, {"at": "A2n", "damage": 3})
    assert (after(4).bugs, after(4).destroyed_devices) == ({}, {"force_field"})
    assert after(5).bugs == {"A1f": 1}


def test_stacks_advance_nearest_the_shuttle_first():
    table = scene(who("Admiral", "A2n"), bugs={"A2f": 1, "A3n": 1}, shuttle={"swarm": 3}).play("end")
    assert table.bugs == {"A1f": 1}  # the nearer Bug died on the Admiral


def test_a_stack_does_damage_where_it_starts_and_in_each_location_that_it_enters():
    artifacts = {"A3f": 1, "A3n": 1, "A2f": 1, "A2n": 1}
    table = scene("Admiral", bugs={"A3f": 5}, artifacts=artifacts, shuttle={"swarm": 2}).play("end")
    assert (table.bugs, table.artifacts, table.shuttle["destroyed"]) == ({"A2f": 2}, {"A2n": 1}, 3)


def test_each_bug_does_one_damage_which_the_players_place_but_cannot_decline():
    crew = who("Admiral", "A2n"), who("Soldier", "A2n", injured=True)
    keys = {"artifacts": {"A2n": 2}, "devices": {"zapper": "A2n"}}
    table = scene(*crew, bugs={"A2n": 1}, **keys).play("end")
    assert table.moves() == {"hit Admiral", "hit artifact", "hit zapper"}
    hit = table.play("hit artifact")
    assert (hit.artifacts, hit.injured, hit.destroyed_devices, hit.bugs) == ({"A2n": 1}, {"Soldier"}, set(), {})
    overrun = scene(*crew, bugs={"A2n": 6}, **keys).play("end; accept")
    assert (overrun.artifacts, overrun.destroyed_devices, overrun.bugs) == ({}, {"zapper"}, {"A1f": 2})


def test_a_player_in_the_shuttle_may_take_an_injury_in_place_of_a_hull_marker():
    table = scene("Admiral", bugs={"A1n": 1}).play("end")
    assert (table.play("hit Admiral").shuttle["hull"], table.play("hit Admiral").injured) == (4, {"Admiral"})
    assert (table.play("hit hull").shuttle["hull"], table.play("hit hull").injured) == (3, set())


def test_placed_pushed_and_lured_bugs_do_no_damage_until_they_advance():
    placed = scene("Admiral").play("move C1f; tile bugs 2 far")
    assert (placed.bugs, placed.injured) == ({"C1f": 2}, set())
    pushed = fired("shock_field", "A1n", bugs={"A1f": 1}, artifacts={"A2n": 1, "A2f": 1})
    assert (pushed.bugs, pushed.shuttle["destroyed"]) == ({"A2f": 1}, 0)
    lured = scene(who("Sympathizer", "A2n"), bugs={"A3n": 1}).play("ability lure A3n A2n")
    assert (lured.bugs, lured.injured) == ({"A2n": 1}, set())
    assert lured.play("end").injured == {"Sympathizer"}


def test_bugs_do_not_reveal_tiles():
    table = scene("Admiral", bugs={"nestCn": 1}, shuttle={"swarm": 3}).play("end; accept")
    assert (table.bugs, table.file["tunnels"]["revealed"]) == ({"C5f": 1}, [f"A{n}" for n in range(1, 7)])


def test_a_rise_of_the_swarm_applies_to_the_advance_of_the_same_turn():
    table = scene(who("Admiral", "A1n", "S"), artifacts={"A1n": 1}, shuttle={"collected": 5}, bugs={"A6f": 1})
    assert table.play("collect 1; end").bugs == {"A5f": 1}


def test_no_device_fires_before_an_extra_advance():
    table = scene("Admiral", devices={"zapper": "A1n"}, bugs={"A2f": 2}).play("move C1n; tile advance")
    assert table.bugs == {"A2n": 2}
