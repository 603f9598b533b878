import pytest

from advisor import IllegalStepError

COLOURS = ("yellow", "red", "blue", "green")


def play(position, threat, *more_threats, **actions):
    """One round of an open table. A seat that is not named builds on a planet that stands."""
    position = position.apply(f"threat {threat}")
    for colour in COLOURS:
        builds = [step for step in position.moves() if step.startswith(f"{colour} build")]
        if colour in actions:
            position = position.apply(f"{colour} {actions[colour]}")
        elif builds or not all(position.engine.obstacle(position.state, COLOURS.index(colour), p) for p in (0, 1)):
            inner = position.snapshot.board.population[2 * COLOURS.index(colour)]
            position = position.apply(f"{colour} build {'inner' if inner else 'outer'}")
    return position.apply(*(f"threat {name}" for name in more_threats))


def planets(position, *numbers):
    return [position.document()["planets"][str(number)] for number in numbers]


def fallen(*numbers):
    return {f"p{number}": "fallen" for number in numbers}


def test_every_planet_starts_full_and_every_starbase_empty(table):
    start = table().document()
    assert set(start["planets"].values()) == {"3 infiltrated"} and set(start["ships"].values()) == {0}
    assert start["left"] == 20


def test_rulebook_population_sent_to_a_full_sector_is_lost_before_its_quarantine_makes_room(table):
    after = play(table(lookout="yellow"), "Static", yellow="send population left", red="quarantine inner")
    assert planets(after, 1, 6, 2, 5) == ["2 infiltrated", "2 infiltrated", "2 infiltrated", "3 infiltrated"]


def test_the_same_plays_in_the_other_order_save_one_population(table):
    after = play(table(lookout="red"), "Static", yellow="send population left", red="quarantine inner")
    assert planets(after, 2, 5) == ["3 infiltrated", "3 infiltrated"]


@pytest.mark.parametrize(("outer", "expected"), [("3", ["3", "1"]), ("fallen", ["1", "fallen"])])
def test_rulebook_the_outermost_planet_of_a_sector_skips_a_fallen_one(table, outer, expected):
    assert planets(play(table(p2="3", p5=outer), "invasion: kill 2 red outer"), 2, 5) == expected


def test_rulebook_one_symbol_for_each_of_two_players_and_another_for_all(table):
    position = table(seat="yellow").apply("threat Armada", "transmit 3 to blue, 3 to red, 7")
    assert position.document()["round"]["sent"] == "3 to blue, 3 to red, 7"
    with pytest.raises(IllegalStepError, match="at most 4"):
        table(seat="yellow").apply("threat Armada", "transmit 1 1 1 1 1")


def test_the_innermost_planet_of_the_board_skips_fallen_ones(table):
    after = play(table(**fallen(1, 2)), "invasion: kill 1 innermost")
    assert planets(after, 3, 4, 5, 6) == ["2 infiltrated"] + ["3 infiltrated"] * 3


def test_a_card_does_not_move_on_to_the_next_planet_when_its_target_falls(table):
    assert planets(play(table(), "invasion: kill 4 red outer, kill 1 red outer"), 2) == ["3 infiltrated"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("3 infiltrated", "fallen infiltrated"),
        ("2 fortified infiltrated", "fallen infiltrated"),
        ("4", "3 infiltrated"),
        ("3 fortified", "2 fortified infiltrated"),
        ("2", "2 infiltrated"),
    ],
)
def test_infiltration(table, before, after):
    assert planets(play(table(p2=before), "infiltration: infiltrate red inner"), 2) == [after]


@pytest.mark.parametrize(
    ("before", "action", "threat", "after"),
    [
        ("3 infiltrated", "purge", "Core Sleepers", "3 infiltrated"),
        ("3 infiltrated", "fortify", "Static", "3 infiltrated"),
        ("3", "fortify", "Changelings", "3 fortified"),
        ("3", "grow", "Static", "4"),
        ("4", "quarantine", "Core Fever", "3"),
        ("3", "rally", "Core Fever", "1"),
        ("1 fortified", "rally", "Core Fever", "fallen"),
        ("1", "sacrifice", "Static", "fallen"),
        ("3", "build", "Core Meltdown", "3"),
        ("3 infiltrated", "sacrifice", "Core Meltdown", "2 infiltrated"),
        ("2 fortified", "build", "Opened Gates", "2"),
    ],
)
def test_an_action_comes_before_the_threat(table, before, action, threat, after):
    assert planets(play(table(p2=before), threat, red=f"{action} inner"), 2) == [after]


def test_a_counter_lasts_for_one_round(table):
    calmed = play(table(), "Core Riots", red="rally inner")
    assert planets(calmed, 2) + planets(play(calmed, "Core Riots"), 2) == ["3 infiltrated", "fallen infiltrated"]


def test_a_starbase_holds_four_ships_and_four_stop_a_deep_strike(table):
    after = play(table(ships={"yellow": 3, "green": 3}), "Deep Strike", yellow="send ships right", green="rally outer")
    assert after.document()["ships"] == {"yellow": 1, "red": 2, "blue": 2, "green": 4}
    assert planets(after, 1, 4) == ["fallen infiltrated", "3 infiltrated"]


def test_a_neighbour_reclaims_and_a_second_reclaim_is_paid_for_too(table):
    start = table(p2="fallen infiltrated", ships={"yellow": 4, "red": 4})
    after = play(start, "Static", yellow="reclaim left", red="reclaim 2")
    assert planets(after, 2) == ["1 infiltrated"]
    assert [after.document()["ships"][colour] for colour in ("yellow", "red")] == [0, 0]


def test_a_seat_without_planets_can_only_reclaim_and_without_ships_is_passed_over(table):
    rich, poor = (table(lookout="red", ships={"red": n}, **fallen(2, 5)).apply("threat Static") for n in (4, 3))
    assert sorted(rich.moves()) == ["red reclaim inner", "red reclaim outer"]
    assert all(step.startswith("blue") for step in poor.moves())


def test_an_extra_draw_comes_from_the_deck_and_is_seen_only_after_the_actions(table):
    waiting = play(table(p1="3"), "Palace Spy")
    assert waiting.pending == "threat"
    after = waiting.apply("threat Rim Fever")
    assert (after.document()["left"], planets(after, 1, 8)) == (18, ["3 infiltrated", "1 infiltrated"])
    assert play(table(left=1), "Palace Spy").result == "won"


def test_silence_before_the_storm_adds_a_card_to_the_next_round_only(table):
    quiet = play(table(), "Silence before the Storm")
    assert play(quiet, "Static").pending == "threat"
    after = play(quiet, "Static", "Static").document()
    assert (after["left"], after["lookout"], "storm" in after) == (17, "blue", False)


@pytest.mark.parametrize(("action", "result"), [("patrol outer", "won"), ("build outer", "lost")])
def test_one_planet_is_enough(table, action, result):
    assert play(table(left=1, **fallen(*range(1, 8))), "Armada", green=action).result == result


def test_all_sectors_standing(table):
    def start(**keys):
        return table(variants="All Sectors Standing", p2="fallen", ships={"yellow": 4}, **keys)

    emptied = play(start(), "Red Siege")
    assert emptied.result == "playing"
    assert play(emptied, "Static").ending == "a sector fell"
    assert play(emptied, "Static", yellow="reclaim left").result == "playing"
    assert play(start(left=1), "Red Siege").result == "lost"
    assert play(start(left=1), "Static").result == "won"


@pytest.mark.parametrize("size", [12, 16, 20, 24, 28])
def test_a_game_that_is_won_uses_the_whole_deck_and_no_card_twice(table, size):
    start = table(deck=size)
    end = start.with_state(start.engine.play_greedily(start.state, 1))
    assert (end.result, end.snapshot.seen.bit_count()) == ("won", size)
