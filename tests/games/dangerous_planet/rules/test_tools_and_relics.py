"""Each Tool and each Relic."""

import pytest

from tests.games.dangerous_planet.scenes import scene, who


def test_a_tool_costs_no_action_flips_and_then_leaves_the_game():
    table = scene(who("Admiral", tools=["jump pack"], injured=True), actions_left=0).play("use jump pack A1n")
    assert table.tools("Admiral") == ["jump pack B"]
    assert table.play("use jump pack A2n").tools("Admiral") == []


def test_a_tool_keeps_its_side_when_it_is_passed():
    table = scene(who("Admiral", tools=["medkit B"]), who("Soldier", "A4n")).play("give Soldier medkit")
    assert (table.tools("Admiral"), table.tools("Soldier")) == ([], ["medkit B"])


def test_the_grenade_clears_an_adjacent_location_injures_those_in_it_and_is_gone():
    crew = who("Admiral", "A3f", tools=["grenade"]), who("Soldier", "A4n")
    table = scene(*crew, bugs={"A3f": 1, "A4n": 7, "A4f": 1, "B4n": 1}, artifacts={"A4n": 1})
    assert table.moves("use grenade") == {"A4n", "B4n"}
    table = table.play("use grenade A4n")
    assert (table.bugs, table.injured) == ({"A3f": 1, "A4f": 1, "B4n": 1}, {"Soldier"})
    assert (table.tools("Admiral"), table.artifacts, table.actions) == ([], {"A4n": 1}, 4)


def test_the_medkit_heals_a_player_in_your_location():
    crew = who("Admiral", "A2n", tools=["medkit"]), who("Soldier", "A2n", injured=True), who("Cyborg", injured=True)
    assert scene(*crew).moves("use medkit") == {"Soldier"}
    assert scene(*crew).play("use medkit Soldier").injured == {"Cyborg"}


def test_the_probe_reveals_a_tile_that_touches_yours():
    table = scene(who("Admiral", "A3n", tools=["probe"]), revealed=["A1-A3"])
    assert table.moves("use probe") == {"A4", "B4"}
    table = table.play("use probe B4; tile bugs 1 far")
    assert (table.bugs, table.at("Admiral"), table.can("teleport B4n")) == ({"B4f": 1}, "A3n", True)


def test_the_jump_pack_walks_up_to_four():
    table = scene(who("Admiral", "A3f", tools=["jump pack"]), bugs={"A4f": 1})
    assert table.moves("use jump pack") == {"A3n", "A2f", "A2n", "A1f", "A4n", "A4f", "B4n", "B4f"}
    assert table.play("use jump pack B4f").pending == "tile"


def test_the_multitool_gives_two_engineering_discounts_for_one_activity():
    table = scene(who("Admiral", tools=["multitool"]), shuttle={"offline": ["comm", "computers"]})
    assert not table.can("repair")
    repaired = table.play("use multitool; repair comm")
    assert (repaired.shuttle["offline"], repaired.can("repair")) == (["computers"], False)
    assert not table.play("use multitool; end; accept").can("repair")


def with_and_without(relic, *crew, **keys):
    return scene(*crew, shuttle={"relics": [relic]}, **keys), scene(*crew, **keys)


@pytest.mark.parametrize(("collected", "pending"), [(1, "action"), (2, "relic"), (7, "relic"), (12, "relic")])
def test_relics_unlock_on_their_spaces_of_the_track(collected, pending):
    table = scene(who("Admiral", "A1n", "S"), artifacts={"A1n": 1}, shuttle={"collected": collected})
    assert table.play("collect 1").pending == pending


def test_a_relic_makes_devices_kill_one_more():
    tables = with_and_without("device-kills", "Admiral", devices={"zapper": "A1n"}, bugs={"A2f": 6})
    assert [table.play("end").bugs for table in tables] == [{"A2n": 2}, {"A2n": 3}]


def test_a_relic_makes_devices_reach_two_farther():
    tables = with_and_without("device-range", "Admiral", devices={"zapper": "A1n"}, bugs={"A3f": 1, "A4n": 1})
    assert [table.play("end").bugs for table in tables] == [{"A3f": 1}, {"A3n": 1, "A3f": 1}]


def test_a_relic_kills_one_more_bug_an_action():
    tables = with_and_without("extra-kill", who("Cyborg", "A1n"), bugs={"A1n": 5})
    assert [table.play("kill").bugs for table in tables] == [{"A1n": 2}, {"A1n": 3}]


def test_a_relic_moves_one_farther():
    tables = with_and_without("extra-move", "Admiral")
    assert [(table.can("move A2n"), table.can("move A2f")) for table in tables] == [(True, False), (False, False)]


def test_a_relic_makes_every_hand_one_larger():
    tables = with_and_without("bigger-hand", who("Admiral", hand="S"), who("Ensign", hand="CCCC"))
    assert [table.play("give Ensign science").pending for table in tables] == ["action", "choice"]


def test_a_relic_heals_you_for_an_action_and_alien_language():
    table, plain = with_and_without("self-heal", who("Admiral", "A3n", "A", injured=True))
    healed = table.play("relic heal")
    assert (healed.injured, healed.hand("Admiral"), healed.actions, plain.can("relic")) == (set(), "", 3, False)


def test_a_relic_draws_two_for_an_action_and_alien_language_as_often_as_you_like():
    table, plain = with_and_without("extra-draw", who("Admiral", "A3n", "A"))
    drawn = table.play("relic draw; skill alien; skill science; relic draw; skill command; skill command")
    assert (drawn.hand("Admiral"), drawn.actions, plain.can("relic")) == ("CCS", 2, False)


def test_a_relic_lets_alien_language_pay_as_command():
    tables = with_and_without("alien-command", who("Soldier", hand="AC"))
    assert [table.play("end").can("override") for table in tables] == [True, False]


@pytest.mark.parametrize(("injured", "bugs"), [(True, {}), (False, {"A3n": 2})])
def test_a_relic_can_be_used_when_injured_and_among_bugs(injured, bugs):
    table, _ = with_and_without("extra-draw", who("Admiral", "A3n", "A", injured=injured), bugs=bugs)
    assert table.play("relic draw; skill science; skill command").hand("Admiral") == "CS"


def test_several_relics_may_be_resolved_by_hand():
    keys = {"shuttle": {"collected": 7, "relics": ["by hand"]}, "artifacts": {"A1n": 1}}
    table = scene(who("Science Officer", "A1n"), **keys).play("collect; unlock by hand")
    assert table.shuttle["relics"] == ["by hand", "by hand 2"]
    assert scene("Admiral", shuttle=table.shuttle).shuttle == table.shuttle


def test_the_search_leaves_a_tool_by_hand_with_its_holder():
    catalog = {"tools": ["tricorder = by hand"]}
    table = scene(who("Ensign", hand="CCS", tools=["tricorder"]), who("Spy", hand="T"), catalog=catalog)
    for position in (table.position, table.play("take Spy tactical").position):
        tried = map(position.step, position.engine.candidates(position.state))
        assert any("tricorder" in step for step in position.moves())
        assert not any("tricorder" in step for step in tried)


def test_an_alert_of_which_nothing_is_known_is_not_valued_as_a_blank():
    def progress(alert):
        position = scene("Soldier", "Spy", alerts={"left": 18, "face_up": [alert, alert]}).position
        return position.engine.evaluate(position.state)[1]

    assert progress("by hand") < progress("nothing")


def test_the_search_aims_a_tool_only_where_it_changes_something():
    catalog = {"tools": ["decoy = find any nest, halt this path"]}
    position = scene(who("Spy", tools=["decoy"]), bugs={"C2n": 1}, catalog=catalog).position
    tried = {step for step in map(position.step, position.engine.candidates(position.state)) if "use" in step}
    assert tried == {"use decoy nestC", "use decoy nestD"}
