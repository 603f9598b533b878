"""Each Role's numbers and ability."""

import pytest

from tests.games.dangerous_planet.scenes import scene, who
from tests.games.dangerous_planet.second_model import box


@pytest.mark.parametrize("role", box.ROLES)
def test_a_role_has_the_actions_hand_size_and_discounts_of_the_rulebook(role):
    discounts, actions, hand_size = box.ROLES[role]
    other = "Soldier" if role == "Admiral" else "Admiral"
    table = scene(who(role, hand="T" * (hand_size - 1)), who(other, hand="SS"), variants=["any-role"])
    assert table.actions == actions
    assert table.play(f"take {other} science").pending == "action"
    assert table.play(f"take {other} science; take {other} science").pending == "choice"
    printed = table.position.rules.crew[0].trait.discounts
    assert printed == tuple(discounts.count(letter) for letter in "CESTA")


@pytest.mark.parametrize(("role", "count"), [("Admiral", 3), ("Soldier", 2)])
def test_the_admiral_takes_one_more_skill_from_the_computers(role, count):
    table = scene(role).play("draw" + "; pick top; skill science" * count)
    assert (table.hand(role), table.pending, table.actions) == ("S" * count, "action", 3)


@pytest.mark.parametrize(("left", "passed"), [(0, 0), (1, 1), (2, 2), (4, 2)])
def test_the_first_officer_passes_on_up_to_two_unspent_actions(left, passed):
    table = scene("First Officer", "Soldier", actions_left=left).play("end; accept")
    assert table.actions == 4 + passed
    assert table.play("end; accept").actions == 4


def test_the_sympathizer_lures_a_stack_within_three_by_up_to_two():
    table = scene(who("Sympathizer", "A2n"), bugs={"A3f": 3, "A4f": 1, "A1n": 1})
    assert table.moves("ability lure A3f") == {"A2f", "A3n", "A4n", "A4f", "B4n", "B4f"}
    assert table.moves("ability lure A1n") == {"A1f", "A2n"}
    assert not table.can("ability lure A4f")
    lured = table.play("ability lure A3f A4f")
    assert (lured.bugs, lured.actions) == ({"A4f": 4, "A1n": 1}, 3)


def test_the_tactical_officer_draws_after_deploying():
    table = scene(who("Tactical Officer", "A1n", "C"))
    assert table.play("deploy zapper; skill science").hand("Tactical Officer") == "CS"
    assert table.play("deploy blaster; skill science").hand("Tactical Officer") == "S"


def test_the_telepath_borrows_the_discounts_of_one_player_beside_him():
    crew = who("Telepath", "A1n", "C"), who("Science Officer", "A1n"), who("Medical Officer", "A1n"), "Admiral"
    table = scene(*crew, artifacts={"A1n": 3})
    assert table.moves("collect") == {"1", "2"}
    assert not table.play("end").can("override")
    assert table.play("teleport Admiral A1n; end; override").hand("Telepath") == ""


def test_the_crewman_escapes_one_injury_a_turn_with_four_new_skills():
    table = scene(who("Crewman", "A2n", "CC", tools=["probe"]), bugs={"A2f": 1}, alert="injure current")
    table = table.play("end" + "; skill science" * 4)
    assert (table.at("Crewman"), table.hand("Crewman"), table.tools("Crewman")) == ("shuttle", "SSSS", ["probe"])
    assert (table.injured, table.bugs) == (set(), {})
    assert table.play("accept").injured == {"Crewman"}


def test_the_counselor_pays_any_two_skills_as_one():
    table = scene(who("Counselor", "A1n", "CST"), artifacts={"A1n": 3})
    assert {step.split()[0] for step in table.moves("collect")} == {"1", "2"}
    assert table.play("collect 2").hand("Counselor") == ""
    assert table.play("collect 1 with CT").hand("Counselor") == "S"


def test_the_medical_officer_heals_a_player_beside_him_or_himself():
    crew = (
        who("Medical Officer", "A3n", injured=True),
        who("Soldier", "A3n", injured=True),
        who("Admiral", injured=True),
    )
    table = scene(*crew)
    assert len(table.moves("ability heal")) == 2
    healed = table.play("ability heal Soldier; ability heal Medical Officer")
    assert (healed.injured, healed.actions) == ({"Admiral"}, 2)


def test_the_diplomat_overrides_out_of_turn_without_her_discount():
    def ended(hand, turn):
        return scene(who("Soldier", hand="CCC"), who("Diplomat", hand=hand), turn=turn, alert="bugs 1 nest A").play(
            "end"
        )

    assert not ended("CC", "Soldier").can("override Diplomat")
    overridden = ended("CCC", "Soldier").play("override Diplomat")
    assert (overridden.bugs, overridden.hand("Diplomat"), overridden.hand("Soldier")) == ({}, "", "CCC")
    assert ended("CC", "Diplomat").moves() == {"override", "accept"}


def test_the_scholar_takes_a_skill_from_the_discards_once_a_turn():
    table = scene("Scholar", skills={"discard": ["alien", "science"]})
    assert table.moves("ability recover") == {"alien", "science"}
    table = table.play("ability recover alien")
    assert (table.hand("Scholar"), table.actions, table.can("ability")) == ("A", 3, False)
    assert table.play("end; accept").can("ability")


def test_the_science_officer_draws_two_when_anyone_researches():
    table = scene(who("Admiral", hand="AS"), who("Science Officer", "A4n"), shuttle={"anomalies": ["move -1"]})
    table = table.play("research move -1; skill command; skill tactical")
    assert (table.hand("Science Officer"), table.hand("Admiral"), table.pending) == ("CT", "", "action")


def test_the_cyborg_kills_two_bugs_an_action():
    assert scene(who("Cyborg", "A1n"), bugs={"A1n": 5}).play("kill").bugs == {"A1n": 3}


def test_the_teleporter_chief_has_two_free_teleports_while_it_is_online():
    table = scene("Teleporter Chief", "Soldier").play("teleport A1n; teleport Soldier A2n")
    assert (table.actions, table.play("teleport A3n").actions) == (4, 3)
    assert scene("Teleporter Chief", actions_left=0).can("teleport")
    assert not scene("Teleporter Chief", shuttle={"offline": ["teleporter"]}).can("teleport")


def test_the_chief_engineer_repairs_for_one_action_less():
    table = scene("Chief Engineer", shuttle={"offline": ["comm"]}).play("repair comm")
    assert (table.actions, table.shuttle["offline"]) == (3, [])


def test_the_chief_engineer_may_take_a_device_along():
    table = scene(who("Chief Engineer", "A1f"), devices={"zapper": "A1f", "blaster": "A2n"})
    assert {step.split()[0] for step in table.moves("move") if "zapper" in step} == {"A1n", "A2f"}
    assert table.play("move A2f with zapper").devices["zapper"] == "A2f"
    assert table.play("move A2f").devices["zapper"] == "A1f"


def test_the_hacker_reveals_a_tile_on_the_frontier_once_a_turn():
    table = scene("Hacker")
    assert table.moves("ability reveal") == {"B4", "C1", "E1"}
    table = table.play("ability reveal B4; tile artifacts 2 far")
    assert (table.artifacts, table.at("Hacker"), table.actions, table.can("ability")) == (
        {"B4f": 2},
        "shuttle",
        3,
        False,
    )


def test_the_ensign_has_one_free_use_of_the_comm_system():
    table = scene("Ensign", who("Soldier", "A3n", "SS")).play("take Soldier science")
    assert (table.actions, table.play("take Soldier science").actions) == (4, 3)


def test_the_hologram_has_no_tools_and_no_artifacts():
    table = scene(who("Hologram", "A1n", "S"), who("Soldier", "A1n", "T", tools=["probe"]), artifacts={"A1n": 1})
    assert (table.can("collect"), table.moves("take Soldier")) == (False, {"tactical"})
    assert table.play("end; accept").moves("give Hologram") == {"tactical"}


def test_bugs_and_injuries_ignore_the_hologram():
    table = scene(who("Hologram", "A2n"), bugs={"A2n": 1, "A2f": 1}, alert="injure current")
    assert table.can("move A3n")
    table = table.play("end; accept")
    assert (table.injured, table.bugs) == (set(), {"A1f": 1, "A2n": 1})


def test_the_janitor_pays_for_repairs_alone_with_any_skills():
    table = scene(who("Janitor", hand="CTT"), shuttle={"offline": ["comm"], "anomalies": ["move -1"]})
    assert table.play("repair comm with TT").hand("Janitor") == "C"
    assert table.play("repair comm with CT").hand("Janitor") == "T"
    assert not table.can("research")


def test_the_weapons_officer_activates_devices_from_anywhere():
    keys = {"devices": {"zapper": "A3n"}, "bugs": {"A4n": 4}}
    table = scene(who("Weapons Officer", injured=True), **keys).play("activate zapper")
    assert (table.bugs, table.actions) == ({"A4n": 1}, 3)
    assert not scene("Soldier", **keys).can("activate")


def test_the_soldier_kills_every_bug_in_her_location():
    table = scene(who("Soldier", "A1n"), bugs={"A1n": 30, "A1f": 1}).play("kill")
    assert (table.bugs, table.actions) == ({"A1f": 1}, 3)


def test_the_spy_chooses_three_more_tools_from_those_left():
    crew = who("Admiral", hand="CCCCC", tools=["jump pack"]), who("Spy", hand="SSSSS", tools=["medkit"])
    table = scene(*crew, revealed=[], setup=True)
    assert table.moves("choose") == {"grenade", "medkit", "probe", "multitool"}
    table = table.play("choose medkit")
    assert table.moves("choose") == {"grenade", "probe", "multitool"}
    table = table.play("choose grenade; choose grenade; discard science")
    assert (sorted(table.tools("Spy")), table.hand("Spy")) == (["grenade", "grenade", "medkit", "medkit"], "SSS")
