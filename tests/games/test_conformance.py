"""Every registered game, played at random through the protocol alone."""

import json
import random
from itertools import pairwise

import pytest

import advisor
from advisor.ext.game import CHANCE, OVER
from advisor.games import GAME_NAMES, game_part, get_companion
from advisor.games.owners_catalog import OwnersCatalog

pytestmark = pytest.mark.parametrize("game", GAME_NAMES)
SEEDS = range(3)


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
            assert position.game.guide(position)(state) in engine.legal(state)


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
        json.dumps([position.game.threat_list(position), position.game.stand_ins(position, first.best)])


def test_a_bad_file_is_an_input_error(game, games):
    with pytest.raises(advisor.InputError, match="colour_of_the_box"):
        advisor.loads("colour_of_the_box = 3\n" + games(game)[0][0][0].text(), catalog="reference")


def test_the_reference_catalog_fills_the_box(game):
    box = OwnersCatalog(game, "reference").read()
    assert box.listing and all(total.found == total.expected for total in box.totals())


def test_the_companion_reads_every_position(game, games):
    if not game_part(game, "companion"):
        pytest.skip("this game has no companion")
    box, companion = OwnersCatalog(game, "reference").read(), get_companion(game)
    for position in some(games, game, 10):
        assert companion.read(position.document(), box).document() == position.document()
