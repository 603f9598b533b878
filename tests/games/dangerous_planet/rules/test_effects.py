"""What each effect phrase does to one busy table, when a tile shows it."""

import pytest

from advisor.games.dangerous_planet.codes import Do, Scope
from advisor.games.dangerous_planet.phrases.faces import parse_face
from tests.games.dangerous_planet.scenes import scene, who


def entering(injured):
    """The Admiral has stepped from the fork onto B4n, and the tile's face is awaited."""
    return scene(
        who("Admiral", "A3f", "CS", tools=["medkit"], injured=injured),
        who("Soldier", "A2n", "ETT", tools=["probe", "grenade"], injured=injured),
        who("Scholar", "shuttle", "C", injured=injured),
        who("Hacker", "C1f", injured=injured),
        revealed=["A1-A6", "C1"],
        bugs={"A4n": 2, "B4f": 3, "C3n": 1, "nestB": 2},
        artifacts={"A2f": 2, "C1n": 1},
        devices={"zapper": "A3n", "blaster": "C1n"},
        shuttle={"hull": 3, "swarm": 2, "offline": ["comm", "computers"], "anomalies": ["override +1", "move -1"]},
        skills={"face_up": ["alien", "science", "science"], "discard": ["tactical", "engineering"]},
    ).play("move B4n")


def facts(table):
    found = {key: table.shuttle[key] for key in ("hull", "swarm", "destroyed", "collected")}
    found |= {key: set(table.shuttle[key]) for key in ("offline", "anomalies", "relics")}
    found |= {"injured": table.injured, "actions": table.actions, "pending": table.pending}
    found |= table.bugs | {f"artifacts {place}": count for place, count in table.artifacts.items()}
    found |= {key: table.devices.get(key) for key in ("zapper", "blaster", "frozen")}
    found["lost"] = table.destroyed_devices
    found["revealed"] = set(table.file["tunnels"]["revealed"])
    for role in ("Admiral", "Soldier", "Scholar", "Hacker"):
        found |= {role: table.at(role), f"{role} hand": table.hand(role), f"{role} tools": set(table.tools(role))}
    return found


def changes(steps, *, injured=False):
    """Everything that differs from a blank tile. What has left the board is None."""
    before, after = (facts(entering(injured).play(f"tile {each}")) for each in ("nothing", steps))
    after["revealed"], before["revealed"] = after["revealed"] - before["revealed"], set()
    return {key: after.get(key) for key in before | after if before.get(key) != after.get(key)}


# The effect and the steps that follow it, with all that they change.
EFFECTS = {
    "draw tool; tool probe": {"Admiral tools": {"medkit", "probe"}},
    "bugs 2 near at most; choose 1": {"B4n": 1},
    "hull -1 unless hull 3, swarm +1 unless any relic": {"swarm": 3},
    "pull 2 anywhere; choose nestB B6f": {"nestB": None, "B6f": 2},
    "swap places; choose Hacker": {"Admiral": "C1f", "Hacker": "B4n"},
    "find any player others here, injure there": {},
    "find any stack adjacent, kill 1 there": {"B4f": 2},
    "bugs 2 near": {"B4n": 2},
    "bugs 2 far": {"B4f": 5},
    "bugs 1 here": {"B4n": 1},
    "bugs 1 nest B": {"nestB": 3},
    "bugs 1 each nest": {f"nest{letter}": 1 for letter in "ACDEF"} | {"nestB": 3},
    "bugs 1 path E": {f"E{tile}f": 1 for tile in range(1, 7)},
    "bugs 1 each player": {"B4n": 1, "A2n": 1, "C1f": 1},
    "bugs 1 each artifact": {"A2f": 1, "C1n": 1},
    "bugs 2 each device": {"A3n": 2, "C1n": 2},
    "bugs 1 each stack": {"A4n": 3, "B4f": 4, "C3n": 2, "nestB": 3},
    "artifacts 2 far": {"artifacts B4f": 2},
    "artifacts 18 near": {"artifacts B4n": 15},
    "offline sensors": {"offline": {"comm", "computers", "sensors"}},
    "offline any; choose scanners": {"offline": {"comm", "computers", "scanners"}},
    "offline all": {"offline": {"comm", "computers", "scanners", "sensors", "teleporter"}},
    "repair comm": {"offline": {"computers"}},
    "repair any; choose computers": {"offline": {"comm"}},
    "repair all": {"offline": set()},
    "injure current": {"injured": {"Admiral"}},
    "injure next": {"injured": {"Soldier"}},
    "injure everyone": {"injured": {"Admiral", "Soldier", "Scholar", "Hacker"}},
    "injure anyone; choose Hacker": {"injured": {"Hacker"}},
    "injure here; choose Admiral": {"injured": {"Admiral"}},
    "injure shuttle": {"injured": {"Scholar"}},
    "injure tunnels": {"injured": {"Admiral", "Soldier", "Hacker"}},
    "injure path A": {"injured": {"Soldier"}},
    "injure path B": {"injured": {"Admiral", "Soldier"}},
    "return current": {"Admiral": "shuttle"},
    "return everyone": {"Admiral": "shuttle", "Soldier": "shuttle", "Hacker": "shuttle"},
    "return anyone; choose Soldier": {"Soldier": "shuttle"},
    "discard 1; discard science": {"Admiral hand": "C"},
    "discard 5": {"Admiral hand": ""},
    "discard 1 tactical everyone": {"Soldier hand": "ET"},
    "discard all tactical next": {"Soldier hand": "E"},
    "discard all everyone": {"Admiral hand": "", "Soldier hand": "", "Scholar hand": ""},
    "draw 2 next; skill alien; skill command; discard tactical": {"Soldier hand": "ACET"},
    "draw 1 anyone; choose Hacker; skill alien": {"Hacker hand": "A"},
    "pick 2; pick alien; pick top; skill tactical": {"Admiral hand": "ACST"},
    "recover 1; choose tactical": {"Admiral hand": "CST"},
    "recover 3; choose tactical; choose engineering": {"Admiral hand": "CEST"},
    "gain tool; choose jump pack": {"Admiral tools": {"medkit", "jump pack"}},
    "lose tool; choose medkit": {"Admiral tools": set()},
    "lose tool next; choose probe": {"Soldier tools": {"grenade"}},
    "advance path C": {"C3n": None, "C2n": 1},
    "advance 1": {"A4n": None, "A3f": 2, "B4f": None, "B4n": 2, "C3n": None, "C2f": 1, "nestB": None, "nestBn": 2}
    | {"injured": {"Admiral"}},
    "swarm +2": {"swarm": 4},
    "swarm +9": {"swarm": 6},
    "swarm -3": {"swarm": 1},
    "hull -2": {"hull": 1},
    "hull +2": {"hull": 4},
    "actions +2": {"actions": 5},
    "actions -9": {"actions": 0},
    "anomaly hand +1": {"anomalies": {"override +1", "move -1", "hand +1"}},
    "research any; choose move -1": {"anomalies": {"override +1"}},
    "research all": {"anomalies": set()},
    "relic; unlock extra-kill": {"relics": {"extra-kill"}},
    "reveal touching; choose B5; tile bugs 1 near": {"revealed": {"B5"}, "B5n": 1},
    "reveal frontier; choose C2; tile nothing": {"revealed": {"C2"}},
    "reveal any; choose F6; tile artifacts 1 far": {"revealed": {"F6"}, "artifacts F6f": 1},
    "reveal path D; tile nothing": {"revealed": {"C2"}},
    "reveal path A": {},
    "destroy zapper": {"zapper": None, "lost": {"zapper"}},
    "destroy railgun": {},
    "destroy device any; choose blaster": {"blaster": None, "lost": {"blaster"}},
    "destroy device all": {"zapper": None, "blaster": None, "lost": {"zapper", "blaster"}},
    "destroy device path D": {"blaster": None, "lost": {"blaster"}},
    "destroy artifact any; choose A2f": {"artifacts A2f": 1, "destroyed": 1},
    "destroy artifact all": {"artifacts A2f": None, "artifacts C1n": None, "destroyed": 3},
    "destroy artifact path A": {"artifacts A2f": None, "destroyed": 2},
    "bugs 3 here, kill 2 here": {"B4n": 1},
    "kill 2 adjacent; choose B4f": {"B4f": 1},
    "kill 1 within 2; choose A4n": {"A4n": 1},
    "kill all anywhere; choose nestB": {"nestB": None},
    "kill 1 nest B": {"nestB": 1},
    "kill all path C": {"C3n": None},
    "kill 2 everywhere": {"A4n": None, "B4f": 1, "C3n": None, "nestB": None},
    "bugs 1 here, blast within 1; choose B4n": {"injured": {"Admiral"}},
    "blast adjacent; choose B4f": {"B4f": None},
    "lure 3 within 2; choose A4n A5f": {"A4n": None, "A5f": 2},
    "freeze anywhere; choose C3n": {"frozen": "C3n"},
    "move 3; choose A2f": {"Admiral": "A2f"},
    "teleport; choose C1n": {"Admiral": "C1n"},
    "activate any; choose blaster": {"C3n": None},
    "activate all; fire zapper B4f B4f A4n": {"C3n": None, "B4f": 1, "A4n": 1},
    "bugs 2 this nest": {"nestB": 4},
    "bugs 1 there": {"B4f": 4},
    "kill 1 this path": {"B4f": 2, "nestB": 1},
    "double path C": {"C3n": 2},
    "push 1 everywhere": {"A4n": None, "A4f": 2, "B4f": None, "B5n": 3, "C3n": None, "C3f": 1},
    "push 2 anywhere; choose C3n D4n": {"C3n": None, "D4n": 1},
    "push 3 path C; choose C3n C4f": {"C3n": None, "C4f": 1},
    "retreat 2 tunnels": {"Admiral": "A3n", "Soldier": "A1n", "Hacker": "shuttle"},
    "summon anyone; choose Scholar": {"Scholar": "B4n"},
    "summon next, injure everyone here": {"Soldier": "B4n", "injured": {"Admiral", "Soldier"}},
    "injure others": {"injured": {"Soldier", "Scholar", "Hacker"}},
    "teleport anyone; choose Scholar; choose C1n": {"Scholar": "C1n"},
    "move 1 anyone; choose Hacker; choose C1n": {"Hacker": "C1n"},
    "discard 1 random next; skill engineering": {"Soldier hand": "TT"},
    "discard down 2 everyone; discard tactical": {"Soldier hand": "ET"},
    "fill hand next; skill alien": {"Soldier hand": "AETT"},
    "collect 1 within 3; choose A2f": {"artifacts A2f": 1, "collected": 1},
    "collect 1 anywhere, destroy artifact collected; choose C1n": {"artifacts C1n": None, "destroyed": 1},
    "destroy artifact path C, restore artifact": {"artifacts C1n": None, "collected": 1},
    "destroy artifact path C, restore artifact here": {"artifacts C1n": None, "artifacts B4n": 1},
    "restore artifact": {},
    "destroy zapper, restore device any; choose zapper": {"zapper": None},
    "fetch device; choose blaster": {"blaster": "B4n"},
    "find largest stack, double there": {"B4f": 6},
    "find smallest stack, advance 1 there": {"C3n": None, "C2f": 1},
    "find nest nearest you, bugs 2 there": {"nestB": 4},
    "find nest farthest from you, bugs 2 there; choose nestE": {"nestE": 2},
    "find largest nest, bugs 1 near": {"nestBn": 1},
    "find each nest empty, bugs 1 there": {"nestE": 1, "nestF": 1},
    "find farthest tile path C, bugs 1 there, injure there": {"C1f": 1, "injured": {"Hacker"}},
    "find nearest face down tile this path, reveal there; tile nothing": {"revealed": {"B5"}},
    "find device nearest nest, destroy device there": {"zapper": None, "lost": {"zapper"}},
    "find largest artifact, destroy artifact there": {"artifacts A2f": 1, "destroyed": 1},
    "find largest player, lose tool there; choose probe": {"Soldier tools": {"grenade"}},
    "find player nearest you, bugs 1 there, return there": {"A2n": 1, "Soldier": "shuttle"},
    "find any location within 1, bugs 1 there; choose A3f": {"A3f": 1},
    "find any player injured, bugs 1 this nest, swarm +1, return there": {"swarm": 3},
    "find each player, discard 1 command there else injure there": {"Admiral hand": "S", "Scholar hand": ""}
    | {"injured": {"Soldier", "Hacker"}},
    "discard 1 science or injure current; choose first": {"Admiral hand": "C"},
    "discard 1 science or injure current plus hull -1; choose 2": {"injured": {"Admiral"}, "hull": 2},
    "discard 2 science or injure current": {"injured": {"Admiral"}},
    "actions -1 or nothing, swarm +1; choose second": {"swarm": 3},
    "offline comm else hull -1": {"hull": 2},
    "bugs 2 nest A per swarm": {"nestA": 4},
    "bugs 1 nest A per player in tunnels, hull -1 per relic": {"nestA": 3},
    "hull -1 if comm offline, swarm +1 if swarm 3": {"hull": 2},
    "injure current if in tunnels, return current if injured": {"injured": {"Admiral"}, "Admiral": "shuttle"},
    "by hand, like injure this path; tile as expected": {"injured": {"Admiral", "Soldier"}},
    "by hand, like injure this path; tile bugs 1 near": {"B4n": 1},
}
HEALING = {
    "heal current": {"Admiral"},
    "heal anyone; choose Hacker": {"Hacker"},
    "heal shuttle": {"Scholar"},
    "heal everyone": {"Admiral", "Soldier", "Scholar", "Hacker"},
}


@pytest.mark.parametrize("steps", EFFECTS)
def test_an_effect_changes_just_what_it_says(steps):
    assert changes(steps) == EFFECTS[steps]


@pytest.mark.parametrize("steps", HEALING)
def test_healing_reaches_just_those_it_names(steps):
    assert changes(steps, injured=True) == {"injured": {"Admiral", "Soldier", "Scholar", "Hacker"} - HEALING[steps]}


@pytest.mark.parametrize(
    ("effect", "choices"),
    [
        ("offline any", {"teleporter", "scanners", "sensors"}),
        ("return anyone", {"Admiral", "Soldier", "Hacker"}),
        ("kill 1 within 2", {"A4n", "B4f"}),
        ("reveal frontier", {"B5", "C2", "E1"}),
        ("gain tool", {"grenade", "medkit", "probe", "jump pack", "multitool"}),
        ("destroy artifact any", {"A2f", "C1n"}),
    ],
)
def test_a_choice_is_among_the_things_that_the_effect_would_change(effect, choices):
    assert entering(injured=False).play(f"tile {effect}").moves("choose") == choices


def test_reveal_each_path_turns_the_first_face_down_tile_of_every_path():
    table = scene("Admiral", revealed=["A1-A6", "C1-C6", "D4-D6", "E1-E6"], alert="reveal each path")
    table = table.play("end; accept; tile bugs 1 near; tile bugs 2 near")
    assert (table.bugs, table.pending) == ({"B4n": 1, "F4n": 2}, "action")


def test_an_alert_may_set_off_another_which_cannot_be_overridden():
    table = scene(who("Admiral", hand="CCC"), alerts={"face_up": ["alert", "bugs 1 nest A"]}).play("end; accept")
    assert (table.bugs, table.pending, table.alerts["left"]) == ({"nestA": 1}, "action", 31)


def test_actions_next_changes_the_next_turn_alone():
    table = scene("Admiral", "Soldier", alert="actions -1 next").play("end; accept")
    assert (table.actions, table.play("end; accept").actions) == (3, 4)


def test_a_discount_waits_for_one_activity_that_costs_its_skill():
    table = scene("Admiral").play("move C1n; tile artifacts 4 near, discount 2 science")
    assert table.moves("collect") == {"1", "2"}
    assert not table.play("collect 1").can("collect")


def test_a_bonus_lasts_for_the_rest_of_the_turn():
    table = scene("Admiral").play("move C1n; tile bonus move +2")
    assert table.can("move A2n")
    assert not table.play("end; accept").can("move A1f")


def test_a_card_resolved_by_hand_waits_to_be_told_what_it_did():
    table = scene("Admiral", alert="by hand").play("end; accept")
    assert table.pending == "alert"
    told = table.play("alert bugs 2 nest F")
    assert (told.bugs, told.pending, told.alerts["left"]) == ({"nestF": 2}, "action", 32)


def test_the_search_plays_a_card_by_hand_as_what_it_is_like():
    table = scene("Admiral", alert="by hand, like hull -1").play("end; accept")
    assert table.moves("alert") == {"as expected"}
    assert [table.play(f"alert {said}").shuttle["hull"] for said in ("as expected", "nothing")] == [3, 4]


def test_on_a_shared_tile_the_players_say_which_path_is_this_one():
    table = scene("Admiral", bugs={"C6n": 1, "D6n": 1}).play("move C1n; tile bugs 2 this nest, advance this path")
    assert table.moves("choose") == {"nestC", "nestD"}
    assert table.play("choose nestD").bugs == {"C6n": 1, "D5f": 1, "nestDn": 2}


def test_nobody_is_asked_which_path_if_all_come_to_the_same():
    assert scene("Admiral").play("move C1n; tile reveal this path").pending == "tile"


def test_halted_bugs_miss_only_this_turns_advance():
    table = scene("Admiral", bugs={"A6n": 1, "C6n": 1}).play("move C1n; tile halt path A; end; accept")
    assert (table.bugs, table.play("end").bugs) == ({"A6n": 1, "C5f": 1}, {"A5f": 1, "C5n": 1})


def test_a_turn_that_is_ended_finishes_the_card_first():
    table = scene("Admiral", "Soldier").play("move C1n; tile end turn, bugs 1 nest A")
    assert (table.bugs, table.pending, table.play("accept").turn) == ({"nestAn": 1}, "override", "Soldier")


def test_the_face_up_skills_are_replaced():
    table = scene("Admiral", alert="refresh skills", skills={"face_up": "SST"}).play("end; accept")
    assert table.skills == {"face_up": ["?"] * 3, "discard": ["science", "science", "tactical"]}


def test_a_tile_that_was_looked_at_is_known_when_it_is_explored_and_lies_nowhere_else():
    table = scene("Admiral").play("move C1n; tile look any; choose C2; tile artifacts 3 far")
    assert (table.file["tunnels"]["known"], table.artifacts) == ({"C2": "artifacts 3 far"}, {})
    explored = table.play("move C2n")
    assert (explored.artifacts, explored.pending, "known" in explored.file["tunnels"]) == ({"C2f": 3}, "action", False)
    assert table.play("move E1n").moves("tile artifacts 3") == {"near"}


def test_a_known_tile_that_is_listed_as_revealed_counts_as_seen():
    tunnels = scene("Admiral", tunnels={"known": {"A1": "advance", "C1": "alert"}}).file["tunnels"]
    assert (tunnels["seen"], tunnels["known"]) == (["advance"], {"C1": "alert"})


def test_alerts_that_were_looked_at_come_up_in_their_order():
    table = scene("Admiral").play("move C1n; tile look 2 alerts; alert hull -1; alert swarm +1")
    assert table.alerts["known"] == {"3": "hull -1", "4": "swarm +1"}
    assert table.play("end; accept; end; accept").alerts["face_up"] == ["hull -1", "swarm +1"]


@pytest.mark.parametrize(
    ("effect", "face_up", "left", "known"),
    [
        ("swap alerts", ["swarm +1", "hull -1"], 33, None),
        ("bury alert", ["swarm +1", "?"], 33, {"10": "hull -1"}),
        ("discard alert", ["swarm +1", "?"], 32, None),
    ],
)
def test_the_order_of_the_alerts_may_be_changed(effect, face_up, left, known):
    table = scene("Admiral", alerts={"face_up": ["hull -1", "swarm +1"]}).play(f"move C1n; tile {effect}")
    assert [table.alerts.get(key) for key in ("face_up", "left", "known")] == [face_up, left, known]
    assert table.shuttle["hull"] == 4


def test_effects_that_take_the_last_hull_marker_or_artifact_lose():
    assert entering(injured=False).play("tile hull -3").result == "lost"
    assert entering(injured=False).play("tile artifacts 1 far, destroy artifact all").result == "lost"


def test_every_operation_and_scope_has_a_test_here():
    ops = [op for steps in (*EFFECTS, *HEALING) for op in parse_face(steps.split(";")[0]).ops]
    tested_by_name = {Do.ALERT, Do.DISCOUNT, Do.BONUS, Do.HALT, Do.END_TURN, Do.REFRESH}
    tested_by_name |= {Do.LOOK, Do.LOOK_AHEAD, Do.SWAP, Do.BURY, Do.CANCEL, Do.PASS, Do.SEND}
    assert {op.do for op in ops} | tested_by_name == {do for do in Do if do < Do.TILE}
    assert set(Scope) - {op.scope for op in ops} == {
        Scope.SEAT,
        Scope.AT,
        Scope.TILE,
        Scope.NOWHERE,  # these four are never on a card
        Scope.BY_BUGS,  # these two are in test_areas_and_payments.py
        Scope.TOGETHER,
    }
