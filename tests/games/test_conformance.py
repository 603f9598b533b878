"""Every registered game and the tutorial's, played at random through the protocol alone."""

import json
import random
from itertools import pairwise

import pytest

import advisor
from advisor.arena.agents import GuideAgent
from advisor.companion.set_up import Questions
from advisor.ext.game import CHANCE, OVER
from advisor.games import GAMES, get_game, view_of
from advisor.games.owners_catalog import OwnersCatalog

pytestmark = pytest.mark.parametrize("game", [*GAMES, "levee"])
SEEDS = range(3)


@pytest.fixture(autouse=True)
def registered(game, request):
    if game == "levee":
        request.getfixturevalue("levee")


def random_game(game, seed):
    """Its positions in order, and the steps between them. The dealer answers the reveals."""
    chooser = random.Random(seed)
    position = advisor.new(game, seed=seed, catalog="reference")
    positions, steps = [position], []
    while position.result == "playing":
        assert len(steps) < 3000
        if position.engine.actor(position.state) == CHANCE:
            dealt = position.engine.deal(position.state, seed)
            steps.append(position.spell([dealt]))
        else:
            steps.append([chooser.choice(position.moves())])
        positions.append(position := position.apply(*steps[-1]))
    return positions, steps


@pytest.fixture(scope="module")
def games():
    played = {}
    return lambda game: played.get(game) or played.setdefault(game, [random_game(game, seed) for seed in SEEDS])


def some(games, game, count):
    positions = [position for each, _ in games(game) for position in each]
    return random.Random(0).sample(positions, min(count, len(positions)))


def test_a_game_ends_with_a_result_that_the_engine_agrees_with(game, games):
    for positions, _ in games(game):
        *earlier, last = positions
        assert all(position.ending is None and position.pending != "none" for position in earlier)
        assert last.ending and last.pending == "none" and last.moves() == []
        assert last.engine.actor(last.state) == OVER
        assert last.engine.evaluate(last.state)[0] == (last.result == "won")
        with pytest.raises(advisor.InputError):
            last.decision()


def test_a_seed_deals_the_same_game_and_other_seeds_do_not(game, games):
    assert random_game(game, 0)[1] == games(game)[0][1]
    assert all(one[1] != other[1] for one, other in pairwise(games(game)))


def test_every_position_is_read_back_from_its_file_and_plays_on_alike(game, games):
    for positions, steps in games(game):
        for position, step, after in list(zip(positions, steps, positions[1:], strict=False))[:60]:
            again = advisor.loads(position.text(), catalog="reference")
            assert again.document() == position.document() == json.loads(json.dumps(position.document()))
            assert again.pending == position.pending
            assert again.apply(*step).document() == after.document()


def test_the_engine_keeps_its_contract(game, games):
    for position in some(games, game, 60):
        engine, state = position.engine, position.state
        win, progress = engine.evaluate(state)
        assert 0 <= win <= 1 and 0 <= progress <= 1
        if engine.actor(state) == CHANCE:
            chances = [chance for _, chance in engine.outcomes(state)]
            assert min(chances) > 0 and sum(chances) == pytest.approx(1, abs=1e-4)
        elif engine.actor(state) != OVER:
            assert engine.candidates(state) and set(engine.candidates(state)) <= set(engine.legal(state))
            assert GuideAgent(position, 0).choose(state, None).moves[0] in engine.legal(state)


def test_listed_steps_are_accepted_and_nonsense_is_refused(game, games):
    for position in some(games, game, 20):
        before = position.document()
        for step in position.moves()[:6]:
            position.apply(step)
        for step in ("[/b] frobnicate", "\0", "x" * 5000):
            with pytest.raises(advisor.InputError):
                position.apply(step)
        assert position.document() == before


def test_advice_repeats_can_be_played_and_fits_the_screen(game, games):
    deciding = [each for each in some(games, game, 30) if each.engine.actor(each.state) >= 0][:4]
    assert deciding
    for position in deciding:
        first, second = (advisor.advise(position, simulations=60, threads=1, seed=1) for _ in range(2))
        assert first.plans == second.plans
        for plan in first.plans:
            assert 0 <= plan.interval[0] <= plan.win <= plan.interval[1] <= 1
            position.apply(*plan.steps)
        for text in (advisor.show(position), advisor.show(position, first)):
            assert 0 < max(map(len, text.splitlines())) <= 80
        json.dumps(
            [
                view_of(position).forecast(position).keys,
                [each.to_json() for each in view_of(position).stand_ins(position, first.best)],
            ]
        )


def test_a_bad_file_is_an_input_error(game, games):
    with pytest.raises(advisor.InputError, match="colour_of_the_box"):
        advisor.loads("colour_of_the_box = 3\n" + games(game)[0][0][0].text(), catalog="reference")


def test_the_reference_catalog_fills_the_box(game):
    box = OwnersCatalog(game, "reference").read()
    assert box.listing and all(total.found == total.expected for total in box.totals())


def test_a_saved_game_reads_every_position_against_its_box(game, games):
    box = OwnersCatalog(game, "reference").read()
    for position in some(games, game, 10):
        assert get_game(game).read(position.document(), box).document() == position.document()


def test_each_step_has_a_sentence_of_its_own(game, games):
    for position in some(games, game, 40):
        steps = get_game(game).view.steps(position)
        assert [step.text for step in steps] == position.moves()
        if position.is_deciding:
            said = [(step.label, step.words) for step in steps]
            assert len(set(said)) == len(steps) and all(label[0].isupper() for label, _ in said), said


def test_a_piece_keeps_its_id_and_every_event_is_on_the_board(game, games):
    view, (positions, steps) = get_game(game).view, games(game)[0]
    kinds = {}
    for position, step in list(zip(positions, steps, strict=False))[:40]:
        board = view.board(position)
        assert len({piece.id for piece in board.pieces}) == len(board.pieces)
        assert all(kinds.setdefault(piece.id, piece.kind) == piece.kind for piece in board.pieces)
        played, places = get_game(game).companion.play(position, step), {place.name for place in board.places}
        events = view.events(played.start, played.moves)
        assert {name for event in events for path in event.paths for name in path} <= places
        assert {piece.place for piece in board.pieces} <= places


def filled(builder):
    """Its line, with each blank as it starts, or else with its last option."""
    taken = (
        each.value or [option.text for option in each.options[-1:]] or [str(each.least)] * (each.kind == "count")
        for each in builder.blanks
    )
    return builder.prefix + builder.template.format(
        *(each.joiner.join(texts) for each, texts in zip(builder.blanks, taken, strict=True))
    )


def test_a_correction_by_taps_that_is_left_as_it_starts_changes_nothing(game, games):
    rules, tried = get_game(game), 0
    for position in [each for each in some(games, game, 12) if each.pending == "action"][:2]:
        for setting in rules.view.board(position).settings:
            first, *_ = rules.companion.fields.corrections(position, setting)
            if first.blanks and all(each.value for each in first.blanks):
                assert rules.read(rules.companion.edit(position, filled(first)), "reference") == position, setting
                tried += 1
    assert tried


@pytest.mark.parametrize("joining", [False, True])
def test_the_set_up_takes_its_own_defaults_and_what_its_controls_make(game, joining):
    questions, answers = Questions(get_game(game), get_game(game).load_catalog.reference, joining), {}
    while asked := [question for question in questions.asked(answers) if question.key not in answers]:
        key, default = asked[0].key, asked[0].default
        builders = questions.controls(answers, key)
        assert builders or default is not None
        answers[key] = (builders and filled(builders[0])) or default
    assert questions.lay_out(answers)[0].game == game
