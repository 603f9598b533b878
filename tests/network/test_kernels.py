import shutil
import subprocess
from functools import partial
from pathlib import Path
from random import Random

import pytest

import advisor
from advisor.ext.game import OVER
from advisor.ext.network.weights import KERNELS, Network
from advisor.games import training_of

HERE = Path(__file__).parent
RESULTS = "ea0efb5e"  # of kernels.c, on any processor
emulated = partial(pytest.param, marks=pytest.mark.emulated)


@pytest.mark.parametrize(
    ("compiler", "emulator", "kernels"),
    [
        ("cc", [], list(KERNELS)),
        emulated("aarch64-linux-gnu-gcc", ["qemu-aarch64"], ["neon", "portable"]),
        emulated("x86_64-linux-gnu-gcc", ["qemu-x86_64", "-cpu", "Haswell"], ["avx2", "portable"]),
        emulated("x86_64-linux-gnu-gcc", ["qemu-x86_64", "-cpu", "Nehalem"], ["portable"]),
    ],
)
def test_each_processor_finds_its_kernels_and_all_give_the_same_bits(compiler, emulator, kernels, tmp_path):
    if not all(map(shutil.which, [compiler, *emulator[:1]])):
        pytest.skip(f"needs {compiler} {' '.join(emulator[:1])}")
    program, options = tmp_path / "kernels", ["-O1", "-Wall", "-Werror", *["-static"] * bool(emulator)]
    subprocess.run([compiler, *options, f"-I{HERE.parents[1] / 'ext'}", HERE / "kernels.c", "-o", program], check=True)
    printed = subprocess.run([*emulator, program], check=True, capture_output=True, text=True).stdout
    assert printed.splitlines() == [f"{kernel} {RESULTS}" for kernel in kernels]


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_value_does_not_depend_on_what_was_evaluated_before(kernel):
    position = advisor.new(seed=2, catalog="reference")
    engine, weights = position.engine, position.scenario.weights
    engine.use_network(Network(weights.shape, weights.arrays, kernel))
    states = [engine.apply(position.state, move) for move in engine.legal(position.state)]
    quiet = [state for state in states if engine.describe(state)]
    assert len(quiet) > 10
    afresh = [weights.network.predict(engine.describe(state)[0])[0] for state in quiet]
    assert [engine.evaluate(state)[0] for state in quiet] == afresh


@pytest.mark.parametrize("seed", range(6))
def test_the_inputs_do_not_depend_on_what_was_described_before(seed):
    """One engine goes through a game and its side lines forwards, and another backwards."""
    table, random, states = training_of("dangerous-planet").table, Random(seed), []
    first, second, state = (
        table(seed, "reference").engine,
        table(seed, "reference").engine,
        table(seed, "reference").state,
    )
    while first.actor(state) != OVER:
        if (move := first.deal(state, seed)) is None:
            states += [first.apply(state, move) for move in first.candidates(state)[:8]]
            move = first.greedy_move(state) if random.random() < 0.8 else random.choice(first.legal(state))
        state = first.apply(state, move)
    assert first is not second
    assert [*map(first.describe, states)] == [*map(second.describe, states[::-1])][::-1]
