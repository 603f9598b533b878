"""The last stage of training: how the search's values turn into the odds that are shown.

The advisor plays whole games with the new weights and no calibration, at several efforts. A logistic regression of the
results on the values at each turn's start gives the curve. Some undecided turns are also probed, for the interval.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.base.workers import Pool
from advisor.cards.file import REFERENCE
from advisor.ext.search.mcts import Search
from advisor.gamekit.playing import play_position
from advisor.games import training_of
from advisor.network.files import Weights, on_trial
from advisor.protocol import Calibration, Position
from advisor.search.agent import AdvisorAgent, Choice
from advisor.search.budget import Budget, Clock
from advisor.search.tuning import MEMORY, TUNING
from advisor.search.uncertainty import effort_of, log_odds_of
from advisor.training.batches import game_seed

Floats = NDArray[np.float64]

CURVE = ("low_slope", "high_slope", "shift", "early_shift", "short_shift", "effort_slope")  # in the order of `_terms`
TURNS_A_GAME = 16  # count as one game in a fit, since a game's turns share one result
PRECISION = 1.5  # of each number about its prior; a kind of table's prior is the curve of them all
PROBED = 0.07  # of the games
UNDECIDED = (0.1, 0.9)
TAIL = -2.2  # a value of 10%. Few games are won from below it, and a flat slope would make much of hopeless ones
PLAYOUTS, PLAYOUT_SIMULATIONS = 12, 32
PROBE_VISITS = 1000
LEAST_PROBES = 20
AHEAD = 64  # games; one can take twenty times as long as another, and no worker should wait for it


class Prediction(NamedTuple):
    win: float  # the search's own value
    time_left: float
    simulations: int
    is_short: bool = False


class Probe(NamedTuple):
    log_odds: float
    progress: float
    wins: int  # of the PLAYOUTS


class Trial(NamedTuple):
    game: str
    catalog: Mapping[str, Any]
    weights: Weights
    simulations: int
    seed: int


class CalibrationGame(NamedTuple):
    kind: str
    turns: list[Prediction]
    won: bool
    probe: Probe | None


def calibrate(
    first: Trial, efforts: Sequence[int], games: int, pool: Pool, report: Callable[[int], object]
) -> dict[str, Calibration]:
    """For each kind of table. ``first`` has the run's seed, and weights whose calibrations are the prior."""
    bare, outcomes = replace(first.weights, calibrations={}), []
    seeds = (game_seed("calibration", first.seed, number) for number in range(games))
    trials = (first._replace(weights=bare, simulations=Random(seed).choice(efforts), seed=seed) for seed in seeds)
    for outcome in pool.in_order(play_trial, trials, AHEAD):
        outcomes.append(outcome)
        report(len(outcomes))
    return fit(outcomes, next(iter(first.weights.calibrations.values()), Calibration()))


def play_trial(trial: Trial) -> CalibrationGame:
    catalog: Any = trial.catalog or REFERENCE
    training, random = training_of(trial.game), Random(f"probe {trial.seed}")
    seen: list[tuple[Position, Prediction]] = []

    class Noting(AdvisorAgent):
        def choose(self, state: bytes, clock: Clock) -> Choice:
            choice, position = super().choose(state, clock), self._position.with_state(state)
            if choice.win is not None and 0 < choice.win < 1:
                seen.append(
                    (position, Prediction(choice.win, position.time_left, trial.simulations, position.is_short))
                )
            return choice

    with on_trial(trial.weights):
        clock = Clock(Budget(simulations=trial.simulations))
        kind, final = training.calibration_game(trial.seed, catalog, lambda table: Noting(table, 1), clock)
        undecided = [position for position, turn in seen if UNDECIDED[0] < turn.win < UNDECIDED[1]]
        probe = _probe(random.choice(undecided), random) if undecided and random.random() < PROBED else None
    return CalibrationGame(kind, [turn for _, turn in seen], final.result == "won", probe)


def _probe(position: Position, random: Random) -> Probe:
    _, win, progress, _ = Search(position.engine, 1, TUNING, MEMORY).study(position.state, PROBE_VISITS)
    quick = Budget(simulations=PLAYOUT_SIMULATIONS)
    seeds = [random.getrandbits(63) for _ in range(PLAYOUTS)]
    wins = sum(play_position(position, seed, AdvisorAgent(position, 1), Clock(quick)).result == "won" for seed in seeds)
    return Probe(log_odds_of(win), progress, wins)


def fit(outcomes: Sequence[CalibrationGame], prior: Calibration) -> dict[str, Calibration]:
    errors = _errors([each.probe for each in outcomes if each.probe])
    common = _curve(outcomes, prior)._replace(tail=TAIL, **errors)
    kinds = sorted({each.kind for each in outcomes})
    return {kind: _curve([each for each in outcomes if each.kind == kind], common, len(CURVE) - 1) for kind in kinds}


def _terms(turn: Prediction) -> tuple[float, ...]:
    log_losing = -math.log1p(math.exp(log_odds := log_odds_of(turn.win)))
    gains = 1, turn.is_short, effort_of(turn.simulations)
    return log_odds + log_losing, -log_losing, 1, *(turn.time_left * gain for gain in gains)


def _curve(outcomes: Sequence[CalibrationGame], prior: Calibration, fitted: int = len(CURVE)) -> Calibration:
    """Only the first numbers are ``fitted``. One kind's games are too few to tell what more effort gains."""
    terms = np.reshape([_terms(turn) for each in outcomes for turn in each.turns], (-1, len(CURVE)))
    results = np.array([each.won for each in outcomes for _ in each.turns], float)
    if len({effort_of(turn.simulations) for each in outcomes for turn in each.turns}) == 1:
        terms[:, -1], prior = 0, prior._replace(effort_slope=0.0)  # one effort says nothing of what more would bring
    numbers = np.array([getattr(prior, name) for name in CURVE], float)
    offsets = terms[:, fitted:] @ numbers[fitted:]
    numbers[:fitted] = _regress(terms[:, :fitted], results, 1 / TURNS_A_GAME, numbers[:fitted], offsets)
    numbers[:2] = np.maximum(numbers[:2], 0.1)  # a higher value always shows higher odds
    return prior._replace(**{name: round(float(number), 3) for name, number in zip(CURVE, numbers, strict=True)})


def _regress(terms: Floats, results: Floats, weight: float, prior: Floats, offsets: Floats | float = 0) -> Floats:
    """Logistic regression, by Newton's method in short steps."""
    numbers = prior.copy()
    for _ in range(50):
        chances = 1 / (1 + np.exp(-terms @ numbers - offsets))
        gradient = weight * terms.T @ (results - chances) - PRECISION * (numbers - prior)
        hessian = weight * (terms.T * (chances * (1 - chances))) @ terms + PRECISION * np.eye(len(prior))
        step = np.linalg.solve(hessian, gradient)
        numbers += step / max(1, np.abs(step).max() * 2)
    return numbers


def _errors(probes: Sequence[Probe]) -> dict[str, float]:
    """Empty if there are too few probes to tell."""
    if len(probes) < LEAST_PROBES:
        return {}
    log_odds, progress, wins = map(np.array, zip(*probes, strict=True))
    terms, rates = np.column_stack([log_odds, np.ones(len(probes))]), wins / PLAYOUTS
    chances = 1 / (1 + np.exp(-terms @ _regress(terms, rates, PLAYOUTS, np.array([1.0, 0.0]))))
    # What is left of the win rates' spread about their curve once that of chance is taken off, in log-odds.
    spread = np.mean((rates - chances) ** 2 - rates * (1 - rates) / (PLAYOUTS - 1))
    value_error = math.sqrt(max(0, spread) / np.mean((chances * (1 - chances)) ** 2))
    slope = max(0.005, float(np.polyfit(log_odds, progress, 1)[0]))
    return {"value_error": round(max(0.1, value_error), 3), "progress_per_log_odds": round(slope, 3)}
