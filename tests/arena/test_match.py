from dataclasses import replace
from statistics import correlation, fmean, stdev

import pytest

import advisor
from advisor.arena.agents import AGENTS, agent_class
from advisor.arena.match import Entrant, Fixture, Setup, play_fixture
from advisor.ext.game import OVER
from advisor.gamekit.playing import play_game
from advisor.search.agent import Choice
from advisor.search.budget import Budget, Clock

SETUP = Setup("dangerous-planet", seed=5)
QUICK = Budget(simulations=4)


class Watched:
    def __init__(self, agent):
        self.agent, self.decisions = agent, []

    def choose(self, state, clock):
        self.decisions.append((state, choice := self.agent.choose(state, clock)))
        return choice


@pytest.fixture(params=AGENTS)
def name(request):
    if request.param == "openspiel":
        pytest.importorskip("pyspiel")
    return request.param


def test_a_game_ends_and_repeats_exactly(name):
    first, second = (play_fixture(Fixture(SETUP, Entrant(name, QUICK), 3)) for _ in range(2))
    assert replace(first, seconds_used=0) == replace(second, seconds_used=0)
    assert first.ending and first.turns > 5
    assert (first.simulations_used > 0) == (name in ("advisor", "uct", "openspiel", "seer"))
    assert len(first.forecasts) == (first.turns if name == "advisor" else 0)


@pytest.mark.parametrize("name", sorted(AGENTS.keys() - {"seer"}), indirect=True)
def test_choices_do_not_depend_on_the_decks_until_the_table_shows_a_difference(name):
    position, logs = SETUP.deal(0), []
    for deck_seed in (1, 2):
        agent = Watched(agent_class(name)(position, 9))
        play_game(position.engine, position.state, deck_seed, agent, Clock(QUICK))
        logs.append(agent.decisions)
    parting = next(index for index, (one, other) in enumerate(zip(*logs, strict=False)) if one[0] != other[0])
    assert parting > 0
    assert logs[0][:parting] == logs[1][:parting]


def test_the_seer_wins_hard_games_that_the_advisor_loses():
    hard = replace(SETUP, options={"variants": ("advanced-quick-game",)})
    seer, blind = (
        sum(
            play_fixture(Fixture(hard, Entrant(name, Budget(simulations=simulations)), number)).won
            for number in range(8)
        )
        for name, simulations in (("seer", 3000), ("advisor", 4))
    )
    assert seer > blind + 2


def test_luck_is_nothing_on_average_and_explains_much_of_a_result():
    records = [play_fixture(Fixture(SETUP, Entrant("greedy"), number)) for number in range(120)]
    luck = [record.luck for record in records]
    assert abs(fmean(luck)) < 3 * stdev(luck) / len(luck) ** 0.5
    assert correlation(luck, [record.won for record in records]) > 0.3


def test_an_agent_is_not_given_the_seed_of_any_deck():
    numbers = range(500)
    assert len({*map(SETUP.agent_seed, numbers), *map(SETUP.deck_seed, numbers), SETUP.seed}) == 1001


def test_a_record_s_seed_deals_its_opening():
    record = play_fixture(Fixture(SETUP, Entrant("random"), 7))
    assert advisor.new(seed=record.seed, catalog="reference") == SETUP.deal(7)


def test_agents_that_play_differently_meet_the_same_alerts():
    position, met = SETUP.deal(1), []
    for seed in (1, 2):
        agent = Watched(agent_class("random")(position, seed))
        play_game(position.engine, position.state, SETUP.deck_seed(1), agent, Clock(Budget()))
        decks = [position.with_state(state).document()["alerts"] for state, _ in agent.decisions]
        met.append({deck["left"]: card for deck in decks for card in deck.get("face_up", [])[:1] if card != "?"})
    shared = met[0].keys() & met[1].keys()
    assert len(shared) > 3
    assert all(met[0][left] == met[1][left] for left in shared)


def test_a_plan_is_dropped_when_a_card_is_shown_or_the_turn_ends():
    position = SETUP.deal(2)
    engine = position.engine

    class Idler:
        def choose(self, state, clock):
            moves = []
            while engine.actor(state) >= 0 and engine.deal(state, 0) is None:
                moves.append(engine.legal(state)[0])
                state, ended = engine.step(state, moves[-1])
                if ended:
                    break
            return Choice([*moves, 0xDEAD])

    played = play_game(engine, position.state, 0, Idler(), Clock(Budget()))
    assert engine.actor(played.state) == OVER
    assert position.ending is None
    assert position.with_state(played.state).ending == "Shuttle destroyed"
