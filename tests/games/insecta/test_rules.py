"""The chapter's rules, one scene each."""

import pytest

from advisor import IllegalStepError, InputError, MalformedStepError, advise, apply

ROW_G = {"E4": "peak", **{f"G{column}": "tipi" for column in range(2, 8)}}
ALMOST = ["wood", "water", "food", "mud", "flower"]


def keys(position, *names):
    return [position.document().get(name) for name in names]


def explorable(position):
    return [step.split()[1] for step in position.moves() if step.startswith("explore")]


def test_the_first_path_is_in_the_starting_column_and_later_ones_are_beside_open_ground(table):
    assert explorable(table(explored={"E4": "peak"}, start=1)) == [f"{row}1" for row in "ABCDEFG"]
    assert explorable(table(explored={"E4": "peak", "E7": "tipi", "E6": "rock"})) == ["D7", "F7"]


def test_a_right_guess_lets_that_very_good_be_shuttled_and_a_wrong_one_does_not(table):
    right = apply(table(), "distract mud; explore G6; found mud")
    assert right.moves() == ["shuttle mud", "keep mud"]
    assert keys(apply(right, "shuttle"), "boat", "meat", "backpack", "tokens") == [["mud"], 2, ["1 wood", "2 food"], 1]
    wrong = apply(table(), "distract wood; explore G6; found mud")
    assert keys(wrong, "boat", "distracted", "guess", "backpack") == [[], None, None, ["1 wood", "2 food", "1 mud"]]


def test_without_meat_a_guess_costs_water_but_never_the_last(table):
    assert keys(apply(table(meat=0, water=2), "distract mud"), "water") == [1]
    with pytest.raises(IllegalStepError, match="not the last"):
        apply(table(meat=0, water=1), "distract mud")


def test_feed_the_beast_costs_a_good_and_is_removed_from_the_boat(table):
    position = table(threats=["Feed the Beast"], boat=["mud"])
    assert apply(position, "distract mud").moves() == ["discard wood", "discard water", "discard food"]
    assert keys(apply(position, "remove Feed the Beast with mud"), "boat", "threats") == [[], None]


def test_what_a_tipi_gives_cannot_be_shuttled(table):
    after = apply(table(distracted=True), "explore G6; found tipi; trade wood for mud")
    assert keys(after, "boat", "backpack") == [[], ["2 food", "1 mud"]] and after.pending == "action"


def test_an_insect_goes_nearest_to_its_skull_by_day_and_west_by_night(table):
    assert apply(table(), "explore G6; found skull; threat Insect").moves() == ["place F6"]
    assert apply(table(insects=["F6"]), "explore G6; discard wood; found skull; threat Insect").moves() == [
        "place E6",
        "place F5",
    ]
    assert apply(table(pending=["night"]), "sleep; threat Insect").moves() == [f"place {row}2" for row in "BCDEF"]


def test_an_insect_blocks_its_path_and_takes_a_toll_diagonally_too(table):
    assert explorable(table(insects=["G6"])) == ["F7"]
    assert apply(table(insects=["F5"]), "explore G6").pending == "choice"
    assert apply(table(insects=["F5"]), "explore F7").pending == "terrain"
    assert explorable(table(insects=["F5"], backpack=[], water=1)) == ["F7"]
    assert "wait" in table(insects=["G7"]).moves()


def test_a_complete_row_moves_an_insect_which_dies_once_there_is_insecticide(table):
    steps = "explore G1; found wood; move F5 G5"
    assert keys(apply(table(explored=ROW_G, insects=["F5"]), steps), "insects", "killed") == [["G5"], 0]
    assert keys(apply(table(explored=ROW_G, insects=["F5"], insecticide=True), steps), "insects", "killed") == [[], 1]


def test_the_insecticide_kills_the_insects_on_explored_paths_and_the_fourth_wins_at_once(table):
    crew = [{"gear": ["Small Sack of Beads"]}]
    position = table(explored=ROW_G, insects=["G2", "G3", "G4", "G5", "B2"], boat=ALMOST, distracted=True, crew=crew)
    won = apply(position, "explore F7; found mushroom; shuttle")
    assert (won.result, won.points, *keys(won, "insects")) == ("won", 2, ["B2"])


def test_a_full_challenge_is_paid_or_its_penalty_taken(table):
    full = apply(table(challenges=["Ford", "Leak"], tokens=2), "explore G6; found hill 1")
    assert keys(apply(full, "pay"), "backpack", "water", "challenges", "tokens") == [["2 food"], 6, ["Leak"], 0]
    assert keys(apply(full, "refuse; discard food"), "backpack", "water") == [["1 wood", "1 food"], 5]
    bug = table(challenges=["Capture Bug", "Leak"], tokens=4, distracted=True)
    assert keys(apply(bug, "refuse; place B2"), "distracted", "insects") == [None, ["B2"]]


def test_the_night_takes_food_and_water_wakes_the_ranidae_and_readies_the_crew(table):
    crew = [{"character": "Sacagawea"}]
    dusk = table(challenges=["Leak"], tokens=3, backpack="mud, food", distracted=True, crew=crew, exhausted="Sacagawea")
    dawn = apply(dusk, "pay; sleep; threat Prowler")
    assert keys(dawn, "day", "backpack", "water", "distracted", "exhausted") == [2, [], 4, None, None]


def test_fire_shelter_and_backtrack(table):
    night = table(explored={"G7": "mushroom"}, pending=["night"], threats=["Stalker"], backpack="2 wood, food")
    for steps, water in (("", 3), ("use Fire", 4), ("use Shelter", 4), ("use Fire; use Shelter", 5)):
        assert keys(apply(night, steps, "sleep"), "water") == [water]
    assert "use Shelter" not in table().moves()
    assert keys(apply(table(), "use Backtrack; take mud"), "water", "tokens") == [4, 1]


def test_the_backpack_has_a_hard_limit_and_a_soft_one(table):
    assert apply(table(backpack="8 wood"), "explore G6; found mud").moves() == ["discard wood", "discard mud"]
    assert keys(apply(table(backpack="8 food", pending=["night"]), "sleep"), "water") == [3]


def test_characters_and_gear_serve_their_own_player(table):
    crew = [{"character": "Sacagawea", "gear": "Small Sack of Beads"}, {"character": "Charbonneau", "gear": "Spear"}]
    first, second = (table(crew=crew, turn=turn, tokens=2, threats=["Prowler"]) for turn in (1, 2))
    assert explorable(apply(first, "use Sacagawea")) == ["E7", "F6", "G5"]
    assert keys(apply(first, "use Small Sack of Beads"), "tokens") == [1] and "use Spear" not in first.moves()
    assert keys(apply(second, "use Spear; slay Prowler"), "threats") == [None]
    looks = apply(second, "use Charbonneau")
    assert "look D7" in looks.moves() and "look E7" not in looks.moves()
    seen = apply(looks, "look D7; found mud")
    assert keys(seen, "seen", "tokens") == [{"D7": "mud"}, 2] and "use Charbonneau" not in seen.moves()


def test_ineffective_insecticide_moves_insects_only_to_covered_paths(table):
    position = apply(table(destiny=["Ineffective Insecticide"], insects=["F7"]), "use ineffective-insecticide")
    assert position.moves() == ["move F7 E7", "move F7 F6", "skip"]


@pytest.mark.parametrize(
    ("given", "steps", "ending"),
    [
        ({"challenges": ["Leak"], "tokens": 3, "water": 1}, "refuse", "No Water"),
        ({"pending": ["night"], "backpack": []}, "sleep", "No Food at night"),
        ({"challenges": ["Leak"], "tokens": 3, "day": 4}, "refuse", "No Challenges left"),
    ],
)
def test_the_losses(table, given, steps, ending):
    assert apply(table(**given), steps).ending == ending


def test_losing_the_last_wood_is_warned_of_avoided_and_fatal(table):
    woods = {f"{row}{column}": "wood" for column, row in enumerate("ABCDEF", 1)}
    position = table(explored=woods | {"G6": "tipi"})
    assert any(note.startswith('"explore G7" makes the Insecticide impossible') for note in position.notes)
    assert advise(position, simulations=200, threads=1, seed=0).best.steps != ("explore G7",)
    assert apply(position, "explore G7; found wood").ending == "Insecticide impossible"
    found = apply(position, "distract wood; explore G7; found wood")
    assert found.notes[0].startswith('"keep wood" makes the Insecticide impossible')
    assert (apply(found, "keep").result, apply(found, "shuttle").result) == ("lost", "playing")


def test_the_owners_cards_are_played(table):
    catalog = {"challenges": ["Rapids = 1 path, pay 2 food, then gain 1 meat"], "gear": ["Net = exhaust, kill insect"]}
    position = table(catalog, challenges=["rapids", "?"], crew=[{"gear": "Net"}], insects=["B2"])
    assert keys(apply(position, "use Net; kill B2; explore G6; found mud; pay"), "killed", "meat") == [1, 4]


@pytest.mark.parametrize(
    ("step", "error", "words"),
    [
        ("explroe G6", MalformedStepError, 'nearest is "explore"'),
        ("explore Z9", MalformedStepError, "A1 to G7"),
        ("explore G7", IllegalStepError, "explored already"),
        ("explore A1", IllegalStepError, "explore F7; explore G6"),
        ("found mud", IllegalStepError, "not now"),
        ("explore G6; found hill", InputError, "needs its number"),
    ],
)
def test_a_refused_step_says_why(table, step, error, words):
    with pytest.raises(error, match=words):
        apply(table(), step)
