"""Cards that search by the Bugs, act over an area, are paid for together or bend a payment."""

from itertools import permutations

import pytest

from advisor.base.errors import InputError
from advisor.games.dangerous_planet.model.names import SKILL_NAMES
from advisor.games.dangerous_planet.phrases.abilities import parse_ability
from tests.games.dangerous_planet.rules.test_choices_and_waivers import holding, play, table
from tests.games.dangerous_planet.scenes import who


def test_each_player_in_the_shuttle_pays_or_is_injured():
    alert = "find each player shuttle, discard 1 tactical there or injure there"
    start = table(who("Janitor", hand="T"), "Admiral", who("Hacker", "A2n"), alert=alert)
    end = play(start, "end; accept; choose first")
    assert (end.hand("Janitor"), end.injured) == ("", {"Admiral"})
    with pytest.raises(InputError, match='only with "player"'):
        parse_ability("free: find any stack shuttle, kill 1 there")


@pytest.mark.parametrize(
    ("find", "bugs", "injured"),
    [
        ("each player within 3 of bugs", {"A6f": 1}, {"Admiral", "Hacker"}),
        ("each player within 2 of bugs", {"A6f": 1}, {"Hacker"}),
        ("player nearest bug", {"A6f": 1}, {"Hacker"}),
        ("player nearest bug", {}, set()),
    ],
)
def test_players_are_found_by_their_distance_from_bugs(find, bugs, injured):
    others = who("Admiral", "A5n"), who("Hacker", "A5f")
    assert (
        play(holding(f"hull -1, find {find}, injure there", "shuttle", "", *others, bugs=bugs), "use gadget").injured
        == injured
    )


def test_the_nests_there_are_those_whose_paths_run_through_the_tile():
    text = "find each nest there, bugs 1 there"
    assert play(holding(text, "A6n"), "use gadget").bugs == {"nestA": 1}
    assert play(holding(text, "A1n"), "use gadget").bugs == {"nestA": 1, "nestB": 1}


def test_kills_somewhere_may_fall_in_different_locations():
    bugs = {"A5n": 2, "A6n": 1, "A6f": 1, "nestC": 1}
    asked = play(holding("kill 1 somewhere this path, kill 1 somewhere this path", "A4n", bugs=bugs), "use gadget")
    assert asked.moves("choose") == {"A5n", "A6n", "A6f"}
    assert play(asked, "choose A5n; choose A6f").bugs == {"A5n": 1, "A6n": 1, "nestC": 1}
    start = holding("kill 1 somewhere there, kill all somewhere there", "A6n", bugs=bugs | {"A6f": 3})
    assert start.moves("use gadget") == {"A6n", "A6f"}
    assert play(start, "use gadget A6n; choose A6f").bugs == {"A5n": 2, "nestC": 1}


def test_the_crew_pays_together_in_turn_order_if_it_can():
    def drawn(*hands):
        crew = map(who, ("Janitor", "Admiral", "Hacker"), ["shuttle"] * 3, hands)
        return play(table(*crew, alert="discard 2 engineering together or hull -1"), "end; accept")

    paid = play(drawn("E", "CEE", "E"), "choose first")
    assert [paid.hand(role) for role in ("Janitor", "Admiral", "Hacker")] == ["", "CE", "E"]
    assert (paid.shuttle["hull"], drawn("C", "E", "").shuttle["hull"]) == (4, 3)


@pytest.mark.parametrize(("hand", "offered"), [("TT", True), ("T", False)])
def test_an_escape_that_the_crew_pays_for_needs_all_the_cards(hand, offered):
    cards = {"janitor.ability": "instead of injury may: discard 2 together"}
    start = table("Janitor", who("Admiral", hand=hand), cards=cards, alert="injure current")
    assert play(start, "end; accept").can("choose") == offered


def test_a_pull_over_an_area_moves_each_stack_once_and_stops_at_you_or_the_shuttle():
    bugs = {"A2f": 1, "A4f": 2, "A5f": 3, "A6f": 4}
    assert play(holding("lure 2 path A", "A4n", bugs=bugs), "use gadget").bugs == {
        "A3f": 1,
        "A4n": 2,
        "A4f": 3,
        "A5f": 4,
    }
    assert play(holding("pull 9 everywhere", bugs={"A2f": 1, "A3n": 2}), "use gadget").bugs == {"A1n": 3}


def test_a_device_is_sent_to_a_revealed_location_without_one():
    keys = {"devices": {"zapper": "A1n", "blaster": "A2f"}, "revealed": ["A1-A2"]}
    start = holding("send device", "A1n", **keys)
    assert start.moves("use gadget") == {"A1f", "A2n"}
    assert play(start, "use gadget A2n").file["devices"] == {"zapper": "A2n", "blaster": "A2f"}
    assert not holding("send device", "A1f", **keys).can("use")


@pytest.mark.parametrize(
    ("text", "left", "injured"),
    [
        ("after injury: kill 1 here", 2, {"Admiral"}),
        ("after injury: kill all here", 0, {"Admiral"}),
        ("instead of bug injury: kill 1 here", 0, set()),
        ("instead of injury: return current, kill 2 here", 1, set()),
    ],
)
def test_an_injury_kills_where_it_happens_in_the_middle_of_an_advance(text, left, injured):
    end = play(table("Janitor", who("Admiral", "A2n"), cards={"admiral.ability": text}, bugs={"A2f": 4}), "end")
    assert (sum(end.bugs.values()), end.injured) == (left, injured)


def test_a_tool_kills_the_bugs_that_reach_its_holder_in_the_shuttle():
    holder = who("Admiral", tools=["gadget = instead of injury: kill all here"])
    end = play(table(who("Janitor", "A4n"), holder, bugs={"A1n": 3}), "end; hit Admiral; choose first")
    assert (end.bugs, end.injured, end.shuttle["hull"]) == ({}, set(), 4)
    with pytest.raises(InputError, match="can only return"):
        parse_ability("after injury: kill 1 adjacent")


def test_as_many_skills_are_drawn_as_were_discarded():
    asked = play(table(who("Janitor", hand="CCT"), alert="discard 4 at most, draw as many"), "end; accept")
    assert play(asked, "choose 0").hand("Janitor") == "CCT"
    end = play(asked, "choose 2; discard tactical; skill science; skill science")
    assert (end.hand("Janitor"), end.can("end")) == ("CSS", True)
    end = play(holding("discard 3 command, draw as many", hand="CT"), "use gadget; skill science")
    assert (end.hand("Janitor"), end.can("end")) == ("ST", True)
    with pytest.raises(InputError, match="must directly follow"):
        parse_ability("free: discard 1 everyone, draw as many")


def test_skills_of_one_kind_are_recovered():
    assert play(holding("discard all, recover 3 science", hand="CSST"), "use gadget").hand("Janitor") == "SS"
    assert not holding("recover 1 science").can("use")


@pytest.mark.parametrize(("card", "need"), list(permutations(SKILL_NAMES.values(), 2)))
def test_one_skill_pays_for_another_and_for_no_third(card, need):
    cards = {"janitor.ability": f"{card} as {need}; 1 {need}: hull -1"}
    able = {hand for hand in "CESTA" if table(who("Janitor", hand=hand), cards=cards).can("ability")}
    assert able == {card[0].upper(), need[0].upper()}


def test_swaps_that_compete_for_a_card_are_all_tried():
    text = "tactical as science; tactical as engineering; command as science; 1 science + 1 engineering: hull -1"
    assert play(table(who("Janitor", hand="CT"), cards={"janitor.ability": text}), "ability hull").hand("Janitor") == ""
    assert not table(who("Janitor", hand="CC"), cards={"janitor.ability": text}).can("ability")


def test_a_device_goes_along_only_on_your_own_teleport():
    crew, devices = (who("Janitor", "A1n"), who("Admiral", "A1n")), {"zapper": "A1n", "blaster": "A2f"}
    start = table(*crew, cards={"janitor.ability": "haul devices by teleport"}, devices=devices)
    assert play(start, "teleport A3n with zapper").file["devices"]["zapper"] == "A3n"
    assert play(start, "teleport A3n").file["devices"] == devices
    for step in ("teleport Admiral A3n", "teleport A2f", "teleport shuttle", "move A1f"):
        with pytest.raises(InputError, match="cannot take that Device"):
            start.play(f"{step} with zapper")


def test_offline_systems_serve_only_the_player_who_may_use_them():
    crew, cards = (who("Janitor", hand="C"), who("Admiral", "A1n")), {"janitor.ability": "use offline systems"}
    offline = {"offline": ["teleporter", "comm", "computers", "sensors"]}
    start = table(*crew, cards=cards, shuttle=offline)
    assert {"teleport", "give", "draw"} <= start.verbs
    assert play(start, "draw; pick science").hand("Janitor") == "CS"
    assert not play(start, "end; accept").can("teleport")
    assert not table(*crew, cards=cards, shuttle=offline | {"anomalies": ["no abilities"]}).can("teleport")
    assert play(holding("bonus use offline systems", shuttle=offline), "use gadget").can("teleport")
