import re
import tomllib
from pathlib import Path

import pytest

import advisor
from advisor.base.errors import InputError
from advisor.games.dangerous_planet.codes import Deck
from advisor.games.dangerous_planet.fields import FIELDS
from advisor.games.loading import parse_position
from tests.games.dangerous_planet.tables import GAME, faults, hand, member, table

MANUAL = (Path(__file__).parents[4] / "docs" / "reference" / "positions.md").read_text(encoding="utf-8")


def test_a_crew_alone_gets_the_defaults():
    document = GAME.read({"crew": [{"role": "cyborg"}]}, "reference").document()
    assert (document["difficulty"], document["turn"], document["actions_left"]) == ("normal", "Cyborg", 5)
    assert (document["shuttle"]["hull"], document["shuttle"]["swarm"]) == (4, 1)
    assert document["skills"] == {"face_up": ["?", "?", "?"]}
    assert document["alerts"] == {"left": 33, "face_up": ["?", "?"]}
    assert document["tunnels"]["D"] == {"from": "C3", "tiles": 3}
    assert document["crew"] == [{"role": "Cyborg", "at": "shuttle", "hand": [], "injured": False, "tools": []}]


def test_a_table_typed_loosely_is_the_same_table():
    clean = table(
        member("Chief Engineer", "A2f", ["alien", "engineering", "science"], tools=["jump pack B", "medkit"]),
        target=17,
        shuttle={"offline": ["comm", "sensors"], "anomalies": ["move -1"], "relics": ["extra-kill"]},
        alerts={"face_up": ["bugs 2 nest B, offline comm"]},
        bugs={"A3n": 2, "nestE": 1},
        devices={"railgun": "A1n", "force_field": {"at": "C1f", "damage": 0}},
    )
    loose = {
        "Difficulty": " VETERAN",
        "Shuttle": {"Offline": "Internal Sensors, comms", "anomalies": "Anomaly Move -1", "RELICS": ["kill +1"]},
        "alerts": {"Face Up": ["2 bugs nest b, Comm System offline", "?"], "left": "33"},
        "tunnels": {"layout": "Three_Trunks", "revealed": "b1-b3, a4, D1"},
        "bugs": {"b3 near": 2, "Nest E": 1, "C5n": 0},
        "devices": {"Rail Gun": {"at": "a1n"}, "force-field": "d1 far"},
        "crew": [{"Role": "chief_engineer", "at": "B2 far", "hand": "s, e a", "tools": ["Medkit A", "Jump-Pack b"]}],
    }
    assert GAME.read(loose, "reference").document() == clean.document()


def test_the_text_holds_the_document():
    position = GAME.new(seed=3, catalog="reference")
    assert tomllib.loads(position.text()) == position.document()
    assert max(map(len, position.text().splitlines())) <= 80


@pytest.mark.parametrize(
    ("keys", "key", "message"),
    [
        ({"bugs": {"A1n": 30, "nestB": 11}}, "bugs", "41 Bugs"),
        ({"bugs": {"A5n": 39}, "devices": {"force_field": {"at": "A1n", "damage": 2}}}, "bugs", "Force Field"),
        ({"bugs": {"A1n": -1}}, "bugs.A1n", "the least is 0"),
        ({"bugs": {"A1n": True}}, "bugs.A1n", "whole number"),
        ({"bugs": {"A1n": 1.5}}, "bugs.A1n", "whole number"),
        ({"bugs": {"A2f": 1, "B2f": 1}}, "bugs.B2f", "same location as A2f"),
        ({"bugs": {"shuttle": 1}}, "bugs.shuttle", "never stay"),
        ({"artifacts": {"nestA": 1}}, "artifacts.nestA", "Nest"),
        ({"artifacts": {"A5n": 1}}, "artifacts.A5n", 'add "A5" to tunnels.revealed'),
        ({"artifacts": {"A1n": 9}, "shuttle": {"collected": 10}}, "artifacts", "18 Artifacts"),
        ({"crew": [member("Spy", "nestA")]}, "crew[1].at", "Nest"),
        ({"crew": [member("Spy", "B4n")]}, "crew[1].at", 'add "B4" to tunnels.revealed'),
        ({"crew": [member("Spy", hand="C" * 300)]}, "crew[1].hand", "limit of 16"),
        ({"crew": [member("Spy", hand=["command"] * 300)]}, "crew[1].hand", "limit"),
        ({"crew": [member("Spy", hand=["sceince"])]}, "crew[1].hand", '"science"'),
        ({"crew": [member("Spy", tools=["grenade B"])]}, "crew[1].tools", "no side B"),
        ({"crew": [member("Spy", tools=["medkt"])]}, "crew[1].tools", '"medkit"'),
        ({"crew": [member("Spy", tools=["probe"] * 10)]}, "crew", "10 Tools"),
        ({"crew": [member("Spy", carrying=1)]}, "crew[1].carrying", "get-to-the-shuttle"),
        ({"crew": [member("Spy"), member("spy")]}, "crew[2].role", "twice"),
        ({"crew": [member("Solider")]}, "crew[1].role", '"Soldier"'),
        ({"crew": [{"hand": "C"}]}, "crew[1].role", "missing"),
        ({"crew": [member("Spy", turn="Spy")]}, "crew[1].turn", "top of the file"),
        ({"crew": [member("Spy")] * 8}, "crew", "1 to 7"),
        ({"crew": []}, "crew", "missing"),
        ({"crew": {"role": "Spy"}}, "crew", "double brackets"),
        ({"devices": {"zapper": "shuttle"}}, "devices.zapper", "Shuttle"),
        ({"devices": {"zapper": "A1n", "blaster": "B1n"}}, "devices.blaster", "Zapper is there"),
        ({"devices": {"zapper": "A1n", "destroyed": ["zapper"]}}, "devices.zapper", "destroyed"),
        ({"devices": {"force_field": {"at": "A1n", "damage": 4}}}, "devices.force_field", "the most is 3"),
        ({"devices": {"force_field": {"damage": 1}}}, "devices.force_field", "location"),
        ({"devices": {"frozen": "A3n"}}, "devices.frozen", "needs its Bugs"),
        ({"tunnels": {"A": {"from": "A1", "tiles": 2}}}, "tunnels.A", "loop"),
        ({"tunnels": {"A": 28}}, "tunnels", "1 to 27"),
        ({"tunnels": {"A": 10**12}}, "tunnels", "1 to 27"),
        ({"tunnels": {"A": 3, "B": {"from": "A4", "tiles": 1}}}, "tunnels.B", "A1 to A3"),
        ({"tunnels": {"A": 3, "B": {"from": "C1", "tiles": 1}}}, "tunnels.B", "not listed"),
        ({"tunnels": {"A": 3, "layout": "six-spokes"}}, "tunnels.layout", "not both"),
        ({"tunnels": {"layout": "tree trunks"}}, "tunnels.layout", '"three-trunks"'),
        ({"tunnels": {"nests": "AABCDE"}}, "tunnels.nests", "6 different letters"),
        ({"tunnels": {"seen": ["nothing"]}}, "tunnels.seen", "only 0 tiles"),
        ({"shuttle": {"hull": 5}}, "shuttle.hull", "the most is 4"),
        ({"shuttle": {"hull": 4}, "variants": ["fragile-shuttle"]}, "shuttle.hull", "the most is 3"),
        ({"shuttle": {"swarm": 0}}, "shuttle.swarm", "the least is 1"),
        ({"shuttle": {"hul": 2}}, "shuttle.hul", '"hull"'),
        ({"shuttle": {"hull": 2, "Hull": 3}}, "shuttle.Hull", "twice"),
        ({"shuttle": {"relics": ["extra-mov"]}}, "shuttle.relics", '"extra-move"'),
        ({"skills": {"face_up": "CCS?"}}, "skills.face_up", "at most 3"),
        ({"skills": {"discard": "51 command"}}, "skills", "the box has 50"),
        ({"alerts": {"left": 39}}, "alerts.left", "38"),
        ({"alerts": {"left": 1, "face_up": ["advance", "advance"]}}, "alerts.face_up", "alerts.left"),
        ({"alerts": {"face_up": ["?"] * 3}}, "alerts.face_up", "at most 2"),
        ({"alerts": {"face_up": "advance, hull -1"}}, "alerts.face_up", "needs a list"),
        ({"alerts": {"pass": 2}}, "alerts.pass", "unending-bugs"),
        ({"variants": ["quick-game", "advanced-quick-game"]}, "variants", "do not combine"),
        ({"difficulty": "insane", "target": 15}, "difficulty", "only one"),
        ({"turn": "Spy"}, "turn", "not in this crew"),
        ({"actions_left": 21}, "actions_left", "the most is 20"),
        ({"format": 2}, "format", "only format 1"),
        ({"pending": {"agenda": ["override or accept"]}}, "pending.agenda", "alerts.drawn"),
        ({"pending": {"agenda": ["tile A6"]}}, "pending.agenda", "tunnels.revealed"),
    ],
)
def test_one_mistake_gives_one_fault_under_its_key(keys, key, message):
    found = faults(**keys)
    assert list(found) == [key]
    assert message in found[key]


def test_a_loop_through_two_tunnels_is_named():
    found = faults(tunnels={"A": {"from": "B1", "tiles": 2}, "B": {"from": "A1", "tiles": 2}})
    assert "A from B from A" in found["tunnels.A"]


def test_faults_of_every_kind_come_together():
    found = faults(
        member("Admirl", "nestB", "CX"),
        dificulty="novice",
        shuttle={"hull": "three", "offline": ["teleport"]},
        alerts={"face_up": ["bugs 2 nest Q"]},
        bugs={"A9n": 1},
    )
    crew = {"crew[1].role", "crew[1].at", "crew[1].hand"}
    assert set(found) == crew | {"dificulty", "shuttle.hull", "shuttle.offline", "alerts.face_up", "bugs.A9n"}


def test_a_face_too_many_for_a_tile_that_is_being_revealed_still_gives_a_file_that_opens():
    text = '[tunnels]\nrevealed = "A1"\nseen = ["advance"]\n[pending]\nagenda = ["tile A1"]\n[[crew]]\nrole = "Spy"'
    after = advisor.loads(text, catalog="reference").apply("tile nothing")
    assert advisor.loads(after.text(), catalog="reference") == after


def test_a_bad_map_does_not_hide_other_faults_or_echo_in_every_location():
    found = faults(member("Spy", "A3n", "Z"), tunnels={"A": -1}, bugs={"C2n": 1})
    assert set(found) == {"tunnels.A", "crew[1].hand", "tunnels"}
    assert "no location has been checked" in found["tunnels"]


def test_the_table_wins_over_the_catalog():
    position = table(
        member("Counselor", hand="AAAAAA", tools=["jump pack", "jump pack"]),
        shuttle={"anomalies": ["kill +2"], "relics": ["move +3"]},
        alerts={"face_up": ["bugs 9 nest F, override 5", "bugs 1 nest A"], "seen": ["bugs 1 nest A"]},
    )
    assert position.document()["alerts"]["face_up"] == ["bugs 9 nest F, override 5", "bugs 1 nest A"]
    assert position.rules.cards[position.snapshot.face_up_alerts[0]].copies == 0
    assert "move C1f" in position.moves()
    assert "move A3n" in position.moves()
    assert parse_position(position.text(), "reference") == position


@pytest.mark.parametrize(("left", "colour"), [(24, Deck.YELLOW), (23, Deck.ORANGE), (6, Deck.RED)])
def test_an_alert_takes_the_colour_of_its_place(left, colour):
    position = table(alerts={"left": left, "face_up": ["bugs 3 nest D"]})
    assert position.rules.cards[position.snapshot.face_up_alerts[0]].deck == colour


@pytest.mark.parametrize("seen", [["bugs 3 nest D"], ["orange: bugs 3 nest D"], ["bugs 3 nest D", "bugs 3 nest D"]])
def test_a_seen_alert_that_is_in_two_colours_keeps_its_own(seen):
    position = table(alerts={"left": 15, "seen": seen})
    assert position.document()["alerts"]["seen"] == seen
    assert set(position.snapshot.seen.values()) == {1}


def test_a_drawn_alert_awaits_its_decision_and_then_the_next_turn():
    position = table(actions_left=3, alerts={"drawn": "bugs 4 nest C"})
    assert (position.pending, position.document()["actions_left"]) == ("override", 0)
    assert "pending" not in position.document()
    after = position.apply("accept").document()
    assert (after["bugs"], after["turn"]) == ({"nestC": 4}, "Soldier")


def test_a_hand_over_its_limit_has_a_discard_pending():
    position = table("Admiral", member("Ensign", hand="CCSST"))
    assert sorted(position.moves()) == ["discard command", "discard science", "discard tactical"]
    assert "pending" not in position.document()
    assert hand(position.apply("discard tactical"), 1) == ["command", "command", "science", "science"]


@pytest.mark.parametrize(
    ("shuttle", "outcome"),
    [({"hull": 0}, "lost-hull"), ({"destroyed": 4}, "lost-artifacts"), ({"collected": 15}, "won")],
)
def test_a_table_that_shows_the_end_is_over(shuttle, outcome):
    position = table(shuttle=shuttle)
    assert (position.pending, position.moves(), position.document()["outcome"]) == ("none", [], outcome)


def test_with_the_scanners_offline_no_unknown_alert_is_face_up():
    position = table(shuttle={"offline": ["scanners"]}, alerts={"face_up": ["advance"]})
    assert position.document()["alerts"]["face_up"] == ["advance"]


def test_notes_say_what_does_not_add_up():
    assert table().notes == []
    assert "cannot hold 15 Artifacts" in table(tunnels={"revealed": "A1-6,B4-6,C1-6,D4-6,E1-6,F4-5"}).notes[0]
    assert "no Nest C or D or E or F" in table(tunnels={"A": 14, "B": 13}).notes[0]
    assert "by hand" in table(alerts={"face_up": ["by hand"]}).notes[0]


@pytest.mark.parametrize("example", re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL))
def test_the_manuals_examples_load(example):
    assert parse_position(example, "reference").pending == "action"


def test_the_manual_lists_every_key():
    keys = [key.removesuffix("_") for key in FIELDS.homes if len(key) > 1]
    assert len(keys) > 50 and [key for key in keys if not re.search(rf"[`.]{key}[`.]", MANUAL)] == []


def test_another_games_file_is_refused():
    with pytest.raises(InputError, match="game"):
        table(game="chess")
