import pytest

from advisor.base.errors import IllegalStepError
from tests.games.dangerous_planet.tables import member, table

POSITION = table(
    member("Admiral", "A4f", "CSSTT"),
    member("Soldier", "C1n", "E"),
    bugs={"A4n": 2, "B4n": 2, "C1f": 1},
    artifacts={"A4f": 2},
    devices={"zapper": "A3n"},
)


def idea(*steps, position=POSITION):
    return position.idea(position.read_plan(steps))


def test_a_plan_spells_real_choices_and_not_forced_ones():
    moves = POSITION.read_plan(["collect 1", "end", "override"])
    assert POSITION.spell(moves) == ["collect 1", "end", "fire zapper A4n A4n B4n", "override"]
    assert [move for _, covered in POSITION.spelling(moves) for move in covered] == moves
    assert len(moves) == 7


def test_a_plan_holds_no_reveal():
    with pytest.raises(IllegalStepError, match="a plan stops"):
        POSITION.read_plan(["move A5n", "tile nothing"])


def test_order_filler_and_near_or_far_are_the_same_idea():
    assert idea("collect 2", "move A5n") == idea("collect 2", "move A5f")
    assert idea("collect 2", "give Soldier tactical", "end") == idea("teleport Soldier A1n", "collect 2", "end")


def test_what_is_achieved_tells_ideas_apart():
    plans = [
        ("collect 2", "end", "accept"),
        ("collect 2", "end", "override"),
        ("collect 2", "move A5n"),
        ("collect 2", "teleport C1n", "move E1n"),
        ("teleport C1f", "kill", "end", "accept"),
        ("teleport shuttle", "end", "accept"),
        ("end", "accept"),
    ]
    assert len({idea(*plan) for plan in plans}) == len(plans)


def test_the_idea_of_a_pending_choice_is_that_choice():
    firing = POSITION.apply("end")
    first = idea("fire zapper A4n B4n B4n", "accept", position=firing)
    assert first == idea("fire zapper B4n B4n A4n", "override", position=firing)
    assert first != idea("fire zapper A4n A4n B4n", "accept", position=firing)


def test_the_opposite_reverses_the_override_where_there_is_one():
    accepting = POSITION.read_plan(["end", "accept"])
    assert POSITION.opposite(accepting) == POSITION.read_plan(["end", "override"])
    assert POSITION.opposite(POSITION.opposite(accepting)) == accepting
    assert POSITION.opposite(POSITION.read_plan(["give Soldier command", "end", "accept"])) is None
    assert POSITION.opposite(POSITION.read_plan(["move A5n"])) is None
