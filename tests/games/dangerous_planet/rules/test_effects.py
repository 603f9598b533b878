"""What each effect phrase does to one busy table, when a tile shows it."""

import pytest

from advisor.games.dangerous_planet.codes import Do, Scope
from advisor.games.dangerous_planet.phrases.effects import parse_op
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
    found = {key: table.shuttle[key] for key in ("hull", "swarm", "destroyed")}
    found |= {key: set(table.shuttle[key]) for key in ("offline", "anomalies", "relics")}
    found |= {"injured": table.injured, "actions": table.actions, "pending": table.pending}
    found |= table.bugs | {f"artifacts {place}": count for place, count in table.artifacts.items()}
    found |= {key: table.devices.get(key) for key in ("zapper", "blaster", "frozen")}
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
    "destroy zapper": {"zapper": None},
    "destroy railgun": {},
    "destroy device any; choose blaster": {"blaster": None},
    "destroy device all": {"zapper": None, "blaster": None},
    "destroy device path D": {"blaster": None},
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


def test_effects_that_take_the_last_hull_marker_or_artifact_lose():
    assert entering(injured=False).play("tile hull -3").result == "lost"
    assert entering(injured=False).play("tile artifacts 1 far, destroy artifact all").result == "lost"


def test_every_operation_and_scope_has_a_test_here():
    phrases = [phrase for steps in (*EFFECTS, *HEALING) for phrase in steps.split(";")[0].split(", ")]
    ops = [parse_op(phrase) for phrase in phrases if not phrase.startswith("anomaly")]
    tested_by_name = {Do.ALERT, Do.ANOMALY, Do.DISCOUNT, Do.BONUS, Do.BY_HAND}
    assert {op.do for op in ops} | tested_by_name == {do for do in Do if do < Do.TILE}
    assert set(Scope) - {op.scope for op in ops} == {Scope.SEAT, Scope.AT}  # these two are never on a card
