"""The map, and what the crew may do."""

import pytest

from advisor.base.errors import IllegalStepError
from tests.games.dangerous_planet.scenes import deal, scene, who

EVERY_TILE = ["A1-A6", "B4-B6", "C1-C6", "D4-D6", "E1-E6", "F4-F6"]


def test_the_box_has_55_walkable_locations_of_67():
    table = scene("Admiral", "Soldier", revealed=EVERY_TILE)
    assert len(table.moves("teleport Soldier")) + 1 == 55
    assert len(table.position.scenario.tunnels.locations) == 67


def test_tunnels_fork_at_a_far_location_and_end_at_a_nest_that_nobody_enters():
    assert scene(who("Admiral", "A3n"), revealed=EVERY_TILE).moves("move") == {"A2n", "A2f", "A3f", "A4n", "B4n"}
    assert scene(who("Admiral", "A6f")).moves("move") == {"A6n", "A5f"}


def test_new_bugs_go_to_the_far_location_of_a_nest():
    table = scene("Admiral", alert="bugs 2 nest A").play("end; accept")
    assert table.bugs == {"nestA": 2}
    assert table.play("end").bugs == {"nestAn": 2}


def test_the_nest_letters_are_shuffled_for_every_game():
    assert len({str(deal("Admiral", seed=seed).file["tunnels"]) for seed in range(8)}) > 4


def test_one_action_moves_two_locations_kills_one_bug_or_passes_one_card():
    table = scene(who("Admiral", hand="SS"), who("Soldier", hand="T"), shuttle={"offline": ["comm"]})
    assert table.moves("move") == {"A1n", "A1f", "C1n", "C1f", "E1n", "E1f"}
    assert table.play("move A1f").actions == 3
    traded = table.play("give Soldier science; take Soldier tactical")
    assert (traded.hand("Admiral"), traded.hand("Soldier"), traded.actions) == ("ST", "S", 2)
    assert not table.play("move A1n").verbs & {"give", "take"}
    fought = scene(who("Admiral", "A2n"), bugs={"A2n": 3, "A2f": 1}).play("kill")
    assert (fought.bugs, fought.actions) == ({"A2n": 2, "A2f": 1}, 3)


def test_a_face_down_tile_ends_the_move_at_a_location_chosen_unseen():
    table = scene(who("Admiral", "A1f"), revealed=["A1"], shuttle={"relics": ["extra-move"]})
    assert {step for step in table.moves("move") if step[:2] in ("A2", "A3")} == {"A2n", "A2f"}
    entered = table.play("move A2f")
    assert (entered.pending, entered.at("Admiral")) == ("tile", "A2f")
    assert entered.play("tile artifacts 1 near").artifacts == {"A2n": 1}


def test_you_may_walk_into_bugs_but_not_through_or_away_from_them():
    table = scene(who("Admiral", "A2n"), bugs={"A2f": 1})
    assert table.moves("move") == {"A1n", "A1f", "A2f"}
    assert not table.play("move A2f").can("move")
    assert table.play("move A2f; kill").can("move A3n")


def test_among_bugs_you_may_only_kill_teleport_use_a_tool_or_an_ability_and_override():
    crew = who("Hacker", "A2n", "CCCS", tools=["multitool"]), who("Soldier", "A2n", "T")
    table = scene(*crew, artifacts={"A2n": 1}, devices={"zapper": "A2n"}, bugs={"A2n": 1})
    assert table.verbs == {"kill", "teleport", "use", "ability", "give", "end"}
    assert table.moves("give") == {"Soldier multitool"}  # by Teleporter
    assert table.play("kill").verbs >= {"move", "collect", "activate", "take"}
    held = scene(who("Hacker", "A2n", "CCC"), bugs={"A2n": 1}, devices={"frozen": "A2n", "stasis_field": "A1n"})
    assert held.play("end").can("override")


def test_injured_you_may_only_move_kill_teleport_heal_use_a_tool_or_an_ability_and_override():
    hacker = who("Hacker", hand="CCCES", injured=True, tools=["multitool"])
    table = scene(hacker, who("Soldier", hand="T"), shuttle={"offline": ["comm"]}, bugs={"A1f": 2})
    assert table.verbs == {"move", "teleport", "heal", "use", "ability", "give", "end"}
    assert table.moves("give") == {"Soldier multitool"}  # by Teleporter
    assert table.play("move A1f").can("kill")
    assert table.play("end").can("override")
    assert table.play("heal").verbs >= {"draw", "repair", "take"}
    outside = scene(who("Admiral", "A2n", "ESTT", injured=True), artifacts={"A2n": 1})
    assert outside.verbs == {"move", "teleport", "end"}


def test_an_uninjured_player_may_give_to_and_take_from_an_injured_one():
    table = scene(who("Admiral", hand="S"), who("Soldier", hand="T", injured=True))
    assert table.play("give Soldier science; take Soldier tactical").hand("Soldier") == "S"


def test_the_teleporter_sends_anyone_from_anywhere_to_the_shuttle_or_a_revealed_tile():
    table = scene(who("Admiral", "A1f"), who("Soldier", "C1n"), revealed=["A1", "C1"])
    assert table.moves("teleport Soldier") == {"shuttle", "A1n", "A1f", "C1f"}
    sent = table.play("teleport Soldier A1n; teleport shuttle")
    assert (sent.at("Admiral"), sent.at("Soldier"), sent.actions) == ("shuttle", "A1n", 2)


@pytest.mark.parametrize(("offline", "passed"), [("comm", "grenade"), ("teleporter", "science")])
def test_from_afar_the_teleporter_passes_tools_and_the_comm_system_skills(offline, passed):
    table = scene(who("Admiral", "A3n", "S", tools=["grenade"]), "Soldier", shuttle={"offline": [offline]})
    assert table.moves("give Soldier") == {passed}
    assert table.play(f"give Soldier {passed}").actions == 3


def test_the_computers_healing_repairs_and_research_need_the_shuttle():
    table = scene(who("Admiral", "A1n", "AEES"), shuttle={"offline": ["comm"], "anomalies": ["move -1"]})
    assert not table.verbs & {"draw", "repair", "research"}
    assert table.play("move shuttle").verbs >= {"draw", "repair", "research"}
    hurt = scene(who("Admiral", "A1n", injured=True))
    assert not hurt.can("heal")
    healed = hurt.play("move shuttle; heal")
    assert (healed.injured, healed.actions) == (set(), 2)


def test_discounts_renew_for_every_activity_and_override():
    table = scene(who("Medical Officer", "A1n", "CC"), artifacts={"A1n": 2}).play("collect 1; collect 1")
    assert (table.shuttle["collected"], table.hand("Medical Officer")) == (2, "CC")
    table = scene(who("Soldier", "A1n", "CCT")).play("deploy blaster; end; override")
    assert (table.devices["blaster"], table.hand("Soldier")) == ("A1n", "")


def test_a_cost_of_two_actions_is_paid_within_one_turn():
    keys = {"shuttle": {"offline": ["comm"]}}
    assert scene(who("Admiral", hand="EE"), actions_left=2, **keys).play("repair comm").actions == 0
    with pytest.raises(IllegalStepError):
        scene(who("Admiral", hand="EE"), actions_left=1, **keys).play("repair comm")


def test_any_part_of_a_stack_may_be_collected_and_every_space_triggers():
    table = scene(who("Science Officer", "A1n", "SS"), artifacts={"A1n": 4}, shuttle={"collected": 5})
    assert table.moves("collect") == {"1", "2", "3", "4"}
    assert table.play("collect 1").artifacts == {"A1n": 3}
    done = table.play("collect 4; unlock extra-move")
    assert (done.shuttle["collected"], done.shuttle["swarm"], done.shuttle["relics"]) == (9, 2, ["extra-move"])


def test_the_hand_limit_applies_at_once_on_any_turn_and_the_new_card_may_go():
    table = scene(who("Admiral", hand="S"), who("Ensign", hand="CCC", tools=["probe"])).play("give Ensign science")
    assert table.pending == "choice"
    assert {step.split()[-1] for step in table.moves()} == {"command", "science", "probe"}
    assert table.play("discard science").hand("Ensign") == "CCC"
    without_tool = table.play("discard probe")
    assert (without_tool.tools("Ensign"), without_tool.hand("Ensign")) == ([], "CCCS")
    assert not without_tool.skills.get("discard")


def test_an_empty_skill_deck_is_refilled_from_the_discards():
    cards = {"face_up": ["alien"] * 3, "discard": "C" * 11 + "E" * 11 + "S" * 12 + "T" * 11 + "A"}
    table = scene("Soldier", skills=cards).play("draw; pick top")
    assert table.moves("skill") == {"alien"}
    table = table.play("skill alien; pick top")
    assert table.moves("skill") == {"command", "engineering", "science", "tactical", "alien"}
    assert not table.skills.get("discard")


def test_a_face_up_skill_is_replaced_at_once():
    table = scene("Soldier", skills={"face_up": ["science", "command", "command"]})
    assert table.play("draw; pick science; skill alien; pick alien").hand("Soldier") == "AS"


def test_with_the_sensors_offline_the_face_up_skills_stay_out_of_reach():
    face_up = ["command", "science", "tactical"]
    table = scene(who("Soldier", hand="ES"), skills={"face_up": face_up}, shuttle={"offline": ["sensors"]})
    with pytest.raises(IllegalStepError):
        table.play("draw; pick science")
    assert table.play("repair sensors; draw").moves("pick") == {*face_up, "top"}


def test_every_hand_is_open_and_holds_the_tool_that_was_dealt():
    table = deal("Admiral", "Crewman", "Soldier", setup=True)
    assert [len(member["tools"]) for member in table.file["crew"]] == [1, 2, 1]
    assert all("?" not in member["hand"] for member in table.file["crew"])
