"""The owner's own cards, terrains and boat."""

import random

import pytest

import advisor
from advisor import IllegalStepError, InputError, apply
from advisor.games import get_game
from advisor.games.insecta.phrases import cards, sites

ROW_G = {"E4": "peak", **{f"G{column}": "tipi" for column in range(2, 8)}}


def offered(position, verb):
    return [step.split()[1] for step in position.moves() if step.startswith(verb)]


def told(position, *steps):
    played = get_game("insecta").companion.play(position, steps)
    return get_game("insecta").view.events(played.start, played.moves)


def holding(table, text, **keys):
    """Player 1 has a Gear with this text."""
    return table({"gear": [f"Thing = {text}"]}, crew=[{"gear": "Thing"}, {}], **keys)


@pytest.mark.parametrize(
    ("site", "paths"),
    [
        ("easternmost", "B6 C6 D6 E6 F6"),
        ("north", "B2 B3 B4 B5 B6"),
        ("centre", "D4"),
        ("on A1", "A1"),
        ("in row G", "G1 G2 G3 G4 G5 G6"),
        ("near tipi", "F6"),
        ("next to the crew even on the edge", "F7 G6"),
    ],
)
def test_an_insect_goes_where_its_card_says(table, site, paths):
    position = table({"threats": [f"Moth = insect {site}"]}, pending=["threat"])
    assert offered(apply(position, "threat Moth"), "place") == paths.split()


def test_by_day_the_skull_may_come_first(table):
    catalog = {"threats": ["Moth = insect at the skull or north"]}
    assert offered(apply(table(catalog), "explore G6; found skull; threat Moth"), "place") == ["F6"]
    assert offered(apply(table(catalog, pending=["threat"]), "threat Moth"), "place")[0] == "B2"


def test_every_site_is_read_back_from_its_words():
    for site in map(sites.read_site, sites.EXAMPLES):
        assert sites.read_site(sites.write_site(site).lower()) == site


def test_a_cleared_path_pays_nothing_and_may_complete_a_row(table):
    position = table({"threats": ["Flood = clear path in row G"]}, explored=ROW_G, pending=["threat"], insects=["F5"])
    after = apply(position, "threat Flood; clear G1; found wood; move F5 G5").document()
    assert (after["explored"]["G1"], after["insects"], after["tokens"]) == ("wood", ["G5"], 0)
    assert after["backpack"] == position.document()["backpack"]


def test_lasting_abilities(table):
    assert apply(holding(table, "always 1 less toll", insects=["F5"]), "explore G6").pending == "terrain"
    assert apply(holding(table, "always 1 less toll", insects=["F5"], turn=2), "explore G6").pending == "choice"
    assert apply(holding(table, "always 1 less to guess"), "distract mud").document()["meat"] == 3
    assert "F6" in offered(holding(table, "always explore diagonally"), "explore")
    assert "E5" in offered(holding(table, "always explore from rock", explored={"E7": "tipi", "E6": "rock"}), "explore")
    assert "A7" in offered(holding(table, "always explore in line with a shelter", shelters=["G7"]), "explore")
    roomy = holding(table, "always 1 more backpack", backpack="8 wood", turn=2)
    assert apply(roomy, "explore G6; found mud").pending == "action"
    hungry = holding(table, "always 2 more food at night", pending=["night"])
    assert apply(hungry, "sleep").ending == "No Food at night"
    assert holding(table, "always 1 less path a challenge", tokens=3).moves()[-2:] == ["pay", "refuse"]


@pytest.mark.parametrize(
    ("when", "keys", "steps", "other_steps"),
    [
        ("when exploring hill or rock", {}, "explore G6; found hill 1", "explore G6; found mud"),
        ("when guessing wrong", {}, "distract wood; explore G6; found mud", "explore G6; found mud"),
        ("when completing a row", {"explored": ROW_G}, "explore G1; found wood", "explore F7; found wood"),
        ("when failing a challenge", {"tokens": 2, "challenges": "Specimens, ?", "pending": "token"}, "refuse", ""),
        ("at dawn", {"pending": ["night"], "sheltered": True}, "sleep; threat Prowler", "sleep"),
    ],
)
def test_a_card_that_waits_for_its_moment(table, when, keys, steps, other_steps):
    position = holding(table, f"{when}: gain 2 water", **keys)
    assert [apply(position, each).document()["water"] for each in (steps, other_steps)] == [7, 5]


def test_a_card_that_no_phrase_fits_is_resolved_by_hand(table):
    position = holding(table, "Exhaust, By hand: swap Gear, then draw")
    assert "by hand on Thing" in position.notes[0] and "use Thing" in position.moves()
    assert "use Thing" not in map(position.step, position.engine.candidates(position.state))
    event = told(position, "use Thing")[-1]
    assert event.kind == "effect" and "swap Gear, then draw" in event.text


def test_the_boat_needs_what_the_catalog_says(table):
    position = table({"boat": {"goods": "mud, water"}}, distracted=True, boat=["water"])
    assert apply(position, "explore G6; found wood").pending == "action"
    assert position.document()["boat"] == ["water"]
    assert apply(position, "explore G6; found mud; shuttle").document()["insecticide"]


def test_the_terrains_and_what_they_do_are_the_catalogs(table):
    terrains = "wood, water, food, mud, flower, mushroom, rock, skull, tipi, other"
    position = table({"map": {"terrains": terrains}, "terrain": {"other": "gain 1 meat, another turn"}}, crew=[{}, {}])
    assert "other" in offered(exploring := apply(position, "explore G6"), "found")
    assert "hill" not in offered(exploring, "found") + offered(position, "distract")
    assert [apply(exploring, "found other").document()[key] for key in ("meat", "turn")] == [4, 1]


@pytest.mark.parametrize(
    ("catalog", "words"),
    [
        ({"gear": ["A = insect yonder"]}, "not a place"),
        ({"gear": ["A = at dawn"]}, "not what happens"),
        ({"gear": ["A = at dawn, calm, at night, fire"]}, "room for one"),
        ({"gear": ["A = at dawn, scout"]}, "cards that a player uses"),
        ({"challenges": ["A = 3 paths, always 1 more toll"]}, "cannot be read here"),
        ({"boat": {"goods": "mud, mud"}}, "each of them once"),
    ],
)
def test_what_cannot_be_played_is_refused(table, catalog, words):
    with pytest.raises(InputError, match=words):
        table(catalog)


def test_the_engine_tells_what_happened(table):
    position = table(explored=ROW_G, insects=["F5"], insecticide=True)
    assert [(event.text, *event.paths) for event in told(position, "G1 wood", "move F5 G5")] == [
        ("G1 shows wood.", ["G1"]),
        ("Take the token off G1.", ["G1"]),
        ("Row G is complete.",),
        ("Move the Insect from F5 to G5.", ["F5", "G5"]),
        ("Take the dead Insect off G5: 1 of 4 are killed.", ["G5"]),
        ("Put a token on the Challenge, which makes 1.",),
        ("It is player 1's turn.",),
        ("+1 wood.",),
    ]


@pytest.mark.parametrize(
    ("keys", "step", "words"),
    [
        ({"insects": ["F5"], "backpack": [], "water": 1}, "explore G6", "its toll"),
        ({"crew": [{"character": "Sacagawea"}], "exhausted": "Sacagawea"}, "use Sacagawea", "exhausted until dawn"),
        ({"crew": [{"gear": "Spear"}]}, "use Spear", "would do nothing"),
        ({}, "use Crate", "not in play"),
        ({"backpack": []}, "use Fire", "too little"),
        ({"threats": "Feed the Beast"}, "remove Feed the Beast with mud", "on the boat"),
    ],
)
def test_the_engine_tells_why_not(table, keys, step, words):
    with pytest.raises(IllegalStepError, match=words):
        apply(table(**keys), step)


def awkward_box(chooser):
    """Names that hold the words of steps, or that several decks share; and texts made of every phrase."""

    def text(deck, head):
        while True:
            words = ", ".join([head, *chooser.sample(cards.examples(deck), 3)])
            try:
                return words if cards.read_text(deck, words) else ""
            except InputError:
                pass

    names = ["Fire", "Knife with Rope", "Bow + Arrow", "B6", "Skip", "Feed the Beast with mud"]
    heads = {
        "challenges": "2 paths",
        "threats": "pay 1 any",
        "destiny": "look",
        "characters": "exhaust",
        "gear": "exhaust",
    }
    return {
        key: [
            f"{name} = {text(cards.Deck[key.upper()], head)} x{1 + (key == 'gear')}"
            for name in chooser.sample(names, 2)
        ]
        for key, head in heads.items()
    } | {"start": {"water": 9, "backpack": "food, food, food, wood"}}


@pytest.mark.parametrize("seed", range(8))
def test_any_name_and_any_phrase_survive_a_step_and_a_file(seed):
    chooser, companion = random.Random(seed), get_game("insecta").companion
    catalog = awkward_box(chooser)
    position = advisor.new("insecta", seed=seed, crew=4, catalog=catalog)
    while position.result == "playing":
        move = position.referee.deal(position.state, seed)
        move = chooser.choice(chooser.choice([position.legal, position.legal[:1]])) if move is None else move
        step, again = position.step(move), get_game(position.game).read(position.document(), position.catalog)
        position = position.after(move)
        assert companion.play(again, [step]).end == position
