"""The game as data: all that the page offers must be accepted, and all that it draws must be on the board."""

from itertools import combinations
from math import dist
from pathlib import Path
from random import Random

import pytest

import advisor
from advisor.cards.edits import enter
from advisor.companion.set_up import Questions
from advisor.games import get_game, view_of
from advisor.games.owners_catalog import OwnersCatalog

COMPANION = get_game("dangerous-planet").companion
BOX = OwnersCatalog("dangerous-planet", "reference").read()
POSITIONS = Path(__file__).parents[4] / "positions/dangerous-planet"


def middle():
    return advisor.load(POSITIONS / "middle-two-fronts.toml", catalog="reference")


def filled(builder, last=False):
    """The builder's line with its blanks as they start, or else with an option in each."""
    texts = []
    for field in builder.blanks:
        taken = field.value or [option.text for option in field.options[-1:] if last or field.kind in ("one", "place")]
        texts.append(field.joiner.join(taken) or field.empty)
    return builder.prefix + builder.template.format(*texts)


def names_on(board):
    items = [item for panel in board.panels for item in panel.items]
    labels = {each.label for each in (*board.pieces, *items)} | {item.name for item in items}
    return labels | {place.name for place in board.places}


@pytest.mark.parametrize("seed", range(2))
def test_every_step_of_a_game_is_described_by_things_on_the_board(seed):
    random, position = Random(seed), advisor.new(seed=seed, crew=5, setup=True, catalog="reference")
    for _ in range(120):
        if position.result != "playing":
            break
        board, steps = get_game().view.board(position), get_game().view.steps(position)
        assert sorted(step.text for step in steps) == sorted(position.moves())
        assert {name for step in steps for name in (*step.targets, *step.path)} <= names_on(board)
        if question := COMPANION.awaited(position):
            steps = steps if question.default is None else COMPANION.offers(position, question)
            assert sum(step.chance for step in steps) == pytest.approx(1)
        position = position.apply(random.choice(steps).text)


def test_a_walk_passes_each_location_on_its_way():
    position = advisor.loads(
        '[tunnels]\nrevealed = ["A1-A3"]\n[[crew]]\nrole = "Soldier"\nat = "A2n"', catalog="reference"
    )
    steps = {step.text: step for step in get_game().view.steps(position)}
    assert steps["move A1n"].path == ["A2n", "A1f", "A1n"]
    assert steps["move A3n"].path == ["A2n", "A2f", "A3n"]
    assert steps["move A3n"].cost == "1 action"


def test_a_device_reaches_into_both_branches():
    text = '[tunnels]\nrevealed = ["A1-A3"]\n[devices]\nzapper = "A3f"\n[[crew]]\nrole = "Soldier"'
    position = advisor.loads(text, catalog="reference")
    (zapper,) = (piece for piece in get_game().view.board(position).pieces if piece.kind == "device")
    for place in (place.name for place in get_game().view.board(position).places if place.kind != "shuttle"):
        with_bug = get_game().read(COMPANION.edit(position, f"bugs {place} 1"), BOX)
        fired = any(step.startswith("fire") for step in with_bug.after(with_bug.read_plan(["end"])[0]).moves())
        assert fired == (place in zapper.reach), place


def test_a_card_is_offered_under_the_title_that_its_owner_gave_it():
    box = enter(BOX, "yellow", "Acid Drip = bugs 5 nest B")
    position = get_game().read({"crew": [{"role": "Soldier"}]}, box)
    offers = {step.label: step.words for step in COMPANION.offers(position, COMPANION.awaited(position))}
    assert offers["Acid Drip"] == "5 Bugs to Nest B"


def test_a_correction_left_as_it_starts_changes_nothing():
    position = middle()
    board = get_game().view.board(position)
    things = [*board.places, *board.pieces, *(item for panel in board.panels for item in panel.items)]
    for setting in {thing.setting for thing in things} - {""}:
        first, *others = COMPANION.fields.corrections(position, setting)
        if all(field.value or field.kind in ("some", "many") for field in first.blanks):
            assert get_game().read(COMPANION.edit(position, filled(first)), BOX) == position, setting
        for builder in others:
            COMPANION.edit(position, filled(builder))


@pytest.mark.parametrize("start", [["move A1n"], ["end"]])
def test_every_effect_of_the_quick_builder_makes_a_card(start):
    position = advisor.loads('[[crew]]\nrole = "Soldier"', catalog="reference").apply(*start)
    question = COMPANION.awaited(position)
    for builder in COMPANION.builders(position, question):
        text = filled(builder) if "override" not in builder.template else f"advance, {filled(builder)}"
        assert COMPANION.play(position, [text], question).end != position


@pytest.mark.parametrize("joining", [False, True])
def test_every_question_of_the_set_up_takes_what_its_blanks_make(joining):
    form, answers = Questions(get_game(), BOX, joining), {}
    while asked := [question for question in form.asked(answers) if question.key not in answers]:
        builders = form.controls(answers, asked[0].key)
        assert builders or asked[0].key in ("map", "nests")
        answers[asked[0].key] = filled(builders[0], last=True) if builders else asked[0].default
    assert form.lay_out(answers)[0].result == "playing"


def test_reshaping_a_map_gives_maps_whose_places_lie_apart():
    random, form, answers = Random(1), Questions(get_game(), BOX, False), {"crew": "Soldier"}
    question = next(each for each in form.asked(answers) if each.key == "map")
    verbs = set()
    for _ in range(40):
        position, _ = form.lay_out(answers)
        places = get_game().view.board(position).places
        assert min(dist((a.x, a.y), (b.x, b.y)) for a, b in combinations(places, 2)) > 0.95
        steps = COMPANION.reshapings(position, question)
        offered = {step.verb for step in steps}
        verb = random.choice(sorted(offered - verbs or offered))
        answers["map"] = random.choice([step for step in steps if step.verb == verb]).text
        verbs.add(verb)
    assert verbs == {"layout", "add", "remove", "branch", "attach", "letter", "length", "drop"}


@pytest.mark.parametrize(("verb", "words"), [("gain", "take"), ("lose", "lose")])
def test_an_ability_that_changes_anyones_tools_names_the_player(verb, words):
    table = 'crew = [{ role = "Admiral" }, { role = "Soldier", tools = ["medkit"] }]'
    position = advisor.loads(table, catalog={"admiral": {"ability": f"1 action: {verb} tool anyone"}})
    labels = {step.text: step.label for step in view_of(position).steps(position)}
    assert labels[f"ability {verb} Soldier"] == f"Use your ability to have the Soldier {words} a Tool"
