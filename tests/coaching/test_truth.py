"""Every reason, hint and alarm of seeded games is true, and nearly every turn has one. COACHED_GAMES plays more."""

import os
from dataclasses import replace
from pathlib import Path

import pytest

import advisor
from tests.benchmarks.coaching import deal, decisions_of, table
from tests.coaching.checkers import CHECKERS, false_sentences

GAMES = int(os.environ.get("COACHED_GAMES", 0))
SETTINGS = [{}, {"difficulty": "insane"}, {"variants": "get-to-the-shuttle"}, {"layout": "six-spokes", "crew": 3}]
SAMPLES = sorted((Path(__file__).parents[2] / "positions").glob("*/*.toml"))


def checked(position):
    advice = advisor.advise(position, simulations=60, threads=1, seed=1)
    false = false_sentences(position, advice)
    assert not false, "\n".join([*false, str(advice.best.steps), position.text()])
    return advice


@pytest.mark.parametrize("game", CHECKERS)
@pytest.mark.long
def test_the_reasons_and_alarms_of_seeded_games_are_true(game):
    """Careless play gets into the kind of trouble that sets off alarms. The short run checks every third turn."""
    told, sentences, alarms = [], 0, 0
    for seed in range(GAMES or 1):
        start = deal(game, seed, **SETTINGS[seed % len(SETTINGS)] if game == "dangerous-planet" else {})
        *positions, _ = decisions_of(start, seed, table(("guide careless", "advisor")[seed % 3 == 1], start, seed))
        for position, opens in positions if GAMES else [each for each in positions if each[1]][::3]:
            advice = checked(position)
            told += [bool(advice.best.reasons)] * opens
            sentences += sum(len(plan.reasons) for plan in advice.plans)
            alarms += bool(advice.alarm)
    print(f"{game}: {sentences} reasons and {alarms} alarms; {sum(told)} of {len(told)} turns have a reason")
    assert sentences > 10
    assert sum(told) >= (0.95 if GAMES else 0.8) * len(told)


@pytest.mark.parametrize("sample", SAMPLES if GAMES else SAMPLES[::8], ids=lambda path: path.stem)
def test_the_reasons_and_alarms_of_the_samples_are_true(sample):
    if (position := advisor.load(sample, catalog="reference")).pending in ("action", "override", "choice"):
        checked(position)


@pytest.mark.parametrize(
    "lie",
    [
        "The Zapper leaves the way from Nests A and B guarded by a Device from now on.",
        "This sets the Admiral up to heal on their next turn.",
        "This sets the Admiral up to deploy the Railgun on their next turn.",
        "Otherwise 1 Hull marker is taken next turn by the Bugs at E1f.",
        "This has a 99% chance of Artifacts, and 2 must still be found in at most 9 turns.",
    ],
)
def test_a_false_reason_is_caught(lie):
    position = advisor.load(SAMPLES[0].parents[1] / "dangerous-planet" / "middle-two-fronts.toml", catalog="reference")
    advice = advisor.advise(position, simulations=20, threads=1, seed=1, top=1)
    lying = replace(advice, plans=(replace(advice.best, reasons=(lie,)),), opposite=None, alarm=None)
    assert false_sentences(position, lying) == [lie]
