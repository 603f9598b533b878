"""Behaviour, pinned as literals. A change that only moves code leaves every one of them as it is.

A change to the rules moves the move counts, and one to the search or the weights moves the signatures: say why in
the commit that updates them. The floor on wins is only ever raised.
"""

import json
from pathlib import Path

import pytest

import advisor
from advisor.arena.bench import bench_positions, signature
from advisor.cli import main

SAMPLES = Path(__file__).parents[1] / "positions"
SIGNATURES = {
    "dangerous-planet": 1338708597,
    "insecta": 4181368183,
    "alien-transmission": 2598008020,
}
MOVE_COUNTS = {  # the lines of one move, of two, and so on
    "dangerous-planet/opening-first-turn": [32, 837, 16451],
    "dangerous-planet/middle-two-fronts": [125, 15211],
    "dangerous-planet/endgame-red-alerts": [195, 37430],
    "dangerous-planet/override-six-bugs": [2, 237, 27622],
    "dangerous-planet/middle-get-to-the-shuttle": [101, 9921],
    "insecta/opening": [22, 277, 3436],
    "insecta/middle": [31, 309, 4112],
    "alien-transmission/open-all-sectors": [16, 256, 4096],
    "alien-transmission/receiver-middle": [11, 275, 4576],
}
GAMES, SIMULATIONS, LEAST_WINS = 60, 32, 38


def perft(engine, state, depth):
    """Counts the lines of ``depth`` moves. Each outcome of a reveal is a move."""
    moves = engine.legal(state) or [move for move, _ in engine.outcomes(state)]
    return len(moves) if depth == 1 else sum(perft(engine, engine.apply(state, move), depth - 1) for move in moves)


@pytest.mark.parametrize("game", SIGNATURES)
def test_the_bench_signature(game):
    assert signature(bench_positions(game, "reference")) == SIGNATURES[game]


@pytest.mark.parametrize("sample", MOVE_COUNTS)
def test_the_move_counts(sample):
    position, expected = advisor.load(SAMPLES / f"{sample}.toml", catalog="reference"), MOVE_COUNTS[sample]
    assert [perft(position.engine, position.state, depth + 1) for depth in range(len(expected))] == expected


@pytest.mark.long
def test_the_shipped_network_wins_on_insane(capsys):
    options = f"--games {GAMES} --simulations {SIMULATIONS} --difficulty insane --seed 4242 --workers 1 --json"
    assert main(["arena", "--agent", "advisor", *options.split()]) == 0
    assert json.loads(capsys.readouterr().out)["agents"][0]["wins"] >= LEAST_WINS
