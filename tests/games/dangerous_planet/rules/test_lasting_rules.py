"""Modifiers, triggers and powers beyond those of the reference catalog, and the rulings that are settings."""

import pytest

from advisor.games.dangerous_planet.codes import SUMMED_MODS, Event, Mod
from advisor.games.dangerous_planet.phrases.modifiers import parse_modifier
from tests.games.dangerous_planet.scenes import GAME, Scene, scene, who


def under(anomaly, *, at="A2n", hand="", injured=False, offline=("computers",), relics=(), **keys):
    """The Soldier's turn, with or without one more Anomaly."""
    shuttle = {"anomalies": ["move +1", *filter(None, [anomaly])], "offline": list(offline), "relics": list(relics)}
    soldier = who("Soldier", at, hand, injured=injured)
    return scene(soldier, who("Admiral", "A6f", "E", tools=["probe"]), shuttle=shuttle, **keys)


def spent(steps):
    """Measures the actions that are left after the steps, and the cards."""
    return lambda table: (table.play(steps).actions, table.play(steps).hand("Soldier"))


def allowed(step, after=None):
    return lambda table: (table.play(after) if after else table).can(step)


def bugs_after(steps):
    return lambda table: table.play(steps).bugs


HOME = {"at": "shuttle"}
ZAPPER = {"devices": {"zapper": "A1n"}}

# The Anomaly, its table, what is measured, and the measure without and with it.
MODIFIED = [
    ("move -9", {}, lambda table: table.moves("move") & {"A2f", "A3n"}, {"A2f", "A3n"}, {"A2f"}),
    ("move only 1", {}, lambda table: table.moves("move") & {"A2f", "A3n"}, {"A2f", "A3n"}, {"A2f"}),
    ("move actions +1", {}, spent("move A2f"), (3, ""), (2, "")),
    ("kill actions +2", {"bugs": {"A2n": 1}}, spent("kill"), (3, ""), (1, "")),
    ("collect actions +1", {"hand": "S", "artifacts": {"A2n": 1}}, spent("collect 1"), (3, ""), (2, "")),
    ("draw actions +1", HOME | {"offline": ()}, spent("draw"), (3, ""), (2, "")),
    ("no teleports", {}, allowed("teleport"), True, False),
    ("no devices", ZAPPER | {"bugs": {"A2f": 1}, "at": "A6n"}, bugs_after("end"), {}, {"A2n": 1}),
    ("through bugs", {"bugs": {"A2n": 1, "A2f": 1}}, allowed("move A3n"), False, True),
    *(
        (f"wild {skill}", {"hand": f"{skill} {skill}"}, allowed("deploy blaster"), False, True)
        for skill in ("engineering", "science", "alien")
    ),
    ("wild command", {"hand": "C"}, allowed("deploy zapper"), False, True),
    ("wild tactical", {"hand": "TT"}, allowed("override", "end"), False, True),
    ("hand -2", {"hand": "CCCC"}, allowed("discard", "take Admiral engineering"), False, True),
    ("actions -1", {}, lambda table: table.play("end; accept").actions, 4, 3),
    ("draw -1", HOME | {"offline": ()}, allowed("pick", "draw; pick top; skill alien"), True, False),
    ("swarm +2", {"bugs": {"nestC": 1}}, bugs_after("end"), {"nestCn": 1}, {"C6n": 1}),
    ("new bugs +1", {"alert": "bugs 2 nest C"}, bugs_after("end; accept"), {"nestC": 2}, {"nestC": 3}),
    ("device kills -1", ZAPPER | {"bugs": {"A2f": 4}} | HOME, bugs_after("end"), {"A2n": 1}, {"A2n": 2}),
    ("device range -1", ZAPPER | {"bugs": {"A2f": 1}} | HOME, bugs_after("end"), {}, {"A2n": 1}),
    ("override -1", {"hand": "CC"}, lambda table: table.play("end; override").hand("Soldier"), "", "C"),
    ("collect cost +1", {"hand": "SSS", "artifacts": {"A2n": 2}}, spent("collect 2"), (3, "S"), (3, "")),
    ("repair cost +1", HOME | {"hand": "EEE"}, spent("repair computers"), (2, "E"), (2, "")),
    ("research cost +1", HOME | {"hand": "ASS"}, spent("research move +1"), (3, "S"), (3, "")),
    ("deploy cost +1", {"hand": "CTT"}, spent("deploy blaster"), (3, "CT"), (3, "C")),
    ("repair actions +1", HOME | {"hand": "EE"}, spent("repair computers"), (2, ""), (1, "")),
    ("research actions +1", HOME | {"hand": "AS"}, spent("research move +1"), (3, ""), (2, "")),
    ("deploy actions -1", {"hand": "T"}, spent("deploy zapper"), (3, ""), (4, "")),
    ("teleport actions +1", {}, spent("teleport A1n"), (3, ""), (2, "")),
    ("comm actions +1", {}, spent("take Admiral engineering"), (3, "E"), (2, "E")),
    ("heal actions +1", HOME | {"injured": True}, spent("heal"), (3, ""), (2, "")),
    ("free teleports 1", {}, spent("teleport A1n; teleport A1f"), (2, ""), (3, "")),
    ("free comms 2", {}, spent("take Admiral engineering; give Admiral engineering"), (2, ""), (4, "")),
    ("pass actions 1", {}, lambda table: table.play("end; accept").actions, 4, 5),
    ("share discounts", {"at": "A6f"}, allowed("override", "end"), False, True),
    ("two as one", {"hand": "EE", "artifacts": {"A2n": 1}}, allowed("collect"), False, True),
    ("alien as command", {"hand": "AA"}, allowed("override", "end"), False, True),
    ("repair with any", HOME | {"hand": "CS"}, allowed("repair"), False, True),
    ("override out of turn", {"hand": "CCC", "turn": "Admiral"}, allowed("override Soldier", "end"), False, True),
    ("haul devices", ZAPPER | {"at": "A1n"}, allowed("move A1f with zapper"), False, True),
    ("remote activate", ZAPPER, allowed("activate"), False, True),
    ("immune", {"bugs": {"A2f": 1}}, bugs_after("end"), {}, {"A2n": 1}),
    ("no injuries", {"bugs": {"A2f": 1}}, bugs_after("end"), {}, {"A2n": 1}),
    ("no injuries", {"bugs": {"A2n": 1}}, allowed("move"), False, False),
    ("ignored", {"bugs": {"A2f": 1}}, bugs_after("end"), {}, {"A2n": 1}),
    ("ignored", {"bugs": {"A2n": 1}, "hand": "T"}, allowed("deploy"), False, True),
    ("ignored", {"alert": "injure current"}, lambda table: table.play("end; accept").injured, {"Soldier"}, {"Soldier"}),
    ("no tools", {"turn": "Admiral"}, allowed("give Soldier probe"), True, False),
    ("no artifacts", {"hand": "S", "artifacts": {"A2n": 1}}, allowed("collect"), True, False),
    ("no discounts", {"hand": "TT"}, spent("deploy zapper"), (3, "T"), (3, "")),
    ("no overrides", {"hand": "CCC"}, allowed("override", "end"), True, False),
    ("no powers", {"hand": "A", "relics": ["extra-draw"]}, allowed("relic"), True, False),
    ("no relics", {"hand": "A", "relics": ["extra-draw"]}, allowed("relic"), True, False),
    ("no abilities", {"bugs": {"A2n": 2}}, bugs_after("kill"), {}, {"A2n": 1}),
    (
        "no sensors",
        HOME | {"offline": (), "skills": {"face_up": ["alien"]}},
        allowed("pick alien", "draw"),
        True,
        False,
    ),
    ("no firing", ZAPPER | {"bugs": {"A2f": 1}} | HOME, bugs_after("end"), {}, {"A2n": 1}),
    ("move is 1", {}, allowed("move A3f"), True, False),
    ("kill is 2", {"turn": "Admiral", "bugs": {"A6f": 3}}, bugs_after("kill"), {"A6f": 2}, {"A6f": 1}),
    ("draw is 1", HOME | {"offline": ()}, allowed("pick", "draw; pick top; skill alien"), True, False),
    ("remote repair", {"hand": "EE"}, allowed("repair"), False, True),
    ("remote research", {"hand": "AS"}, allowed("research"), False, True),
    ("remote draw", {"offline": ()}, allowed("draw"), False, True),
    ("remote heal", {"injured": True}, allowed("heal"), False, True),
    ("ignore injury", {"injured": True, "hand": "T"}, allowed("deploy"), False, True),
    ("deploy adjacent", HOME | {"hand": "T"}, allowed("deploy zapper A1n"), False, True),
    ("two alike as one", {"hand": "EE", "artifacts": {"A2n": 1}}, allowed("collect"), False, True),
    ("two alike as one", {"hand": "CE", "artifacts": {"A2n": 1}}, allowed("collect"), False, False),
    ("share any discounts", {}, allowed("override", "end"), False, True),
    ("share cards", {}, allowed("deploy force_field"), False, True),
    ("share cards here", {}, allowed("deploy force_field"), False, False),
    ("share cards here", {"at": "A6f"}, allowed("deploy force_field"), False, True),
]


@pytest.mark.parametrize(("anomaly", "keys", "measure", "plain", "changed"), MODIFIED, ids=[row[0] for row in MODIFIED])
def test_an_anomaly_changes_its_rule(anomaly, keys, measure, plain, changed):
    assert (measure(under(None, **keys)), measure(under(anomaly, **keys))) == (plain, changed)


def admiral(ability):
    return {"admiral": {"ability": ability}}


def test_a_role_may_kill_more():
    table = scene(who("Admiral", "A1n"), bugs={"A1n": 5}, catalog=admiral("kill +2"))
    assert table.play("kill").bugs == {"A1n": 2}


def test_a_role_may_start_with_dealt_and_chosen_tools():
    position = GAME.new(seed=1, crew=["Admiral"], catalog=admiral("dealt tools 2; chosen tools 1; hand +3"))
    assert len(Scene(position).tools("Admiral")) == 4


def test_every_modifier_has_a_test_here():
    """Those of the rare ones are in ``test_areas_and_payments.py``."""
    tested = [*(row[0] for row in MODIFIED), "kill +2", "dealt tools 2", "chosen tools 1"]
    assert {parse_modifier(text)[0] for text in tested} == set(map(Mod, range(SUMMED_MODS)))


# For each activity: where the player is, the table, and the steps that do it.
ACTIVITIES = {
    Event.DEPLOY: ({"at": "A1n", "hand": "E"}, {}, "deploy force_field"),
    Event.RESEARCH: ({"hand": "AS"}, {"shuttle": {"anomalies": ["move -1"]}}, "research move -1"),
    Event.COLLECT: ({"at": "A1n", "hand": "SS"}, {"artifacts": {"A1n": 2}}, "collect 2"),
    Event.EXPLORE: ({}, {}, "move C1n; tile nothing"),
    Event.KILL: ({"at": "A1n"}, {"bugs": {"A1n": 1}}, "kill"),
    Event.REPAIR: ({"hand": "EE"}, {"shuttle": {"offline": ["comm"]}}, "repair comm"),
    Event.OVERRIDE: ({"hand": "CCC"}, {}, "end; override"),
    Event.HEAL: ({"injured": True}, {}, "heal"),
    Event.TELEPORT: ({}, {}, "teleport A2n"),
    Event.MOVE: ({}, {}, "move A1f"),
    Event.DRAW: ({}, {}, "draw; pick top; skill alien; pick top; skill alien"),
}


@pytest.mark.parametrize("event", [event for event in Event if event < Event.TURN], ids=lambda event: event.name)
@pytest.mark.parametrize(
    ("when", "actor", "bugs"), [("after", "Admiral", 1), ("after", "Cyborg", 0), ("after any", "Cyborg", 1)]
)
def test_a_trigger_answers_once_to_its_activity(event, when, actor, bugs):
    member, keys, steps = ACTIVITIES[event]
    crew = [who(role, **member) if role == actor else role for role in ("Admiral", "Cyborg")]
    table = scene(*crew, turn=actor, catalog=admiral(f"{when} {event.name.lower()}: bugs 1 nest F"), **keys)
    assert table.play(steps).bugs.get("nestF", 0) == bugs


def test_an_effect_that_does_the_same_sets_off_no_trigger():
    table = scene("Admiral", shuttle={"offline": ["comm"]}, catalog=admiral("after repair: swarm +1"))
    shuttle = table.play("move C1n; tile repair comm").shuttle
    assert (shuttle["offline"], shuttle["swarm"]) == ([], 1)


@pytest.mark.parametrize(("when", "swarms"), [("at turn start", [1, 2]), ("at any turn start", [2, 3])])
def test_a_trigger_answers_to_the_start_of_a_turn(when, swarms):
    second = scene("Admiral", "Soldier", catalog=admiral(f"{when}: swarm +1")).play("end; accept")
    assert [table.shuttle["swarm"] for table in (second, second.play("end; accept"))] == swarms


def test_a_trigger_at_the_end_of_a_turn_comes_between_the_advance_and_the_alert():
    table = scene("Admiral", shuttle={"anomalies": ["at turn end: bugs 1 nest C"]}).play("end")
    assert (table.bugs, table.pending) == ({"nestC": 1}, "override")
    assert table.play("accept; end").bugs == {"nestC": 1, "nestCn": 1}


def test_a_power_that_takes_no_action_is_paid_in_cards_alone():
    keys = {"shuttle": {"relics": ["1 alien: kill 1 anywhere"]}, "bugs": {"nestA": 3}}
    table = scene(who("Sympathizer", hand="A"), **keys).play("relic kill nestA")
    assert (table.bugs, table.actions, table.hand("Sympathizer"), table.can("relic")) == ({"nestA": 2}, 4, "", False)


def test_a_trigger_acts_on_its_owner_and_may_be_limited_to_once_a_turn():
    catalog = admiral("after any kill once a turn: draw 1")
    table = scene(who("Cyborg", "A1n"), "Admiral", bugs={"A1n": 4}, catalog=catalog).play("kill; skill alien; kill")
    assert (table.hand("Admiral"), table.hand("Cyborg"), table.pending) == ("A", "", "action")


def test_an_effect_may_take_the_place_of_an_injury():
    catalog = admiral("instead of injury once a turn: discard all")
    table = scene(who("Admiral", "A2n", "CS"), bugs={"A2f": 1}, catalog=catalog).play("end")
    assert (table.hand("Admiral"), table.injured, table.bugs) == ("", set(), {})


def test_an_anomaly_may_have_a_trigger_and_its_own_research_cost():
    anomaly = "at turn start: bugs 1 nest F, research 2 actions + 1 tactical"
    table = scene("Admiral", "Soldier", shuttle={"anomalies": [anomaly]}).play("end; accept")
    assert table.bugs == {"nestF": 1}
    (name,) = table.moves("research")
    researched = table.play(f"research {name}")
    assert (researched.actions, researched.play("end; accept").bugs) == (2, {"nestFn": 1})


def test_a_power_costs_its_actions_and_skills_less_discounts_and_runs_every_phrase():
    catalog = admiral("2 actions + 3 command once a turn: hull +1, swarm +1")
    table = scene(who("Admiral", hand="CC"), shuttle={"hull": 1}, catalog=catalog).play("ability hull")
    assert (table.shuttle["hull"], table.shuttle["swarm"], table.actions, table.hand("Admiral")) == (2, 2, 2, "C")
    assert not table.can("ability")


def test_the_sides_of_a_tool_may_differ():
    catalog = {"tools": ["flare = kill 1 anywhere / 1 action: kill all anywhere"]}
    table = scene(who("Admiral", tools=["flare"]), bugs={"nestA": 5}, catalog=catalog).play("use flare nestA")
    assert (table.bugs, table.actions) == ({"nestA": 4}, 4)
    table = table.play("use flare nestA")
    assert (table.bugs, table.actions, table.tools("Admiral")) == ({}, 3, [])


def test_an_override_may_cost_other_skills():
    table = scene(who("Science Officer", hand="CCCT"), alert="hull -1, override SST").play("end; override")
    assert (table.hand("Science Officer"), table.shuttle["hull"]) == ("CCC", 4)


def test_the_distance_of_a_move_the_kills_of_an_action_and_the_cost_of_healing_are_settings():
    catalog = {"move": 3, "kills": 2, "heal": "2 actions + 1 science"}
    table = scene(who("Admiral", hand="S", injured=True), bugs={"A2n": 5}, catalog=catalog)
    assert table.play("move A2n; kill").bugs == {"A2n": 3}
    assert (table.play("heal").actions, table.play("heal").hand("Admiral")) == (2, "")


def test_where_new_bugs_enter_is_a_setting():
    table = scene("Admiral", alert="bugs 2 nest A", catalog={"ruling": {"bugs-enter": "near"}})
    assert table.play("end; accept").bugs == {"nestAn": 2}


def test_whether_opening_anomalies_stay_is_a_setting():
    keys = {"setup": True, "alerts": {"face_up": ["anomaly override +1", "nothing"]}, "revealed": []}
    table = scene(who("Admiral", hand="CCCCC"), catalog={"ruling": {"opening-anomalies": "discard"}}, **keys)
    table = table.play("alert nothing; alert nothing; alert nothing")
    assert (table.shuttle["anomalies"], table.pending) == ([], "action")


def test_the_passes_of_unending_bugs_are_a_setting():
    keys = {"variants": ["unending-bugs"], "alerts": {"pass": 2, "left": 0}}
    assert scene("Admiral", catalog={"ruling": {"alert-passes": 3}}, **keys).play("end").pending == "alert"


def test_the_cost_of_delivery_is_a_setting():
    keys = {"variants": ["get-to-the-shuttle"], "catalog": {"ruling": {"delivery-actions": 1}}}
    home = scene(who("Admiral", "A1n", carrying=2), **keys).play("move shuttle")
    assert (home.shuttle["collected"], home.play("deliver").shuttle["collected"], home.play("deliver").actions) == (
        0,
        2,
        2,
    )
