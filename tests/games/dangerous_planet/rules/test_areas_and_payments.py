"""Cards that search by the Bugs, act over an area, are paid for together or bend a payment."""

import pytest

from advisor.base.errors import InputError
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
