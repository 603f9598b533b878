"""How fast the engine and the searches run, on the sample positions."""

import zlib
from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from time import perf_counter
from typing import Any

from advisor.arena.agents import UctAgent, decide
from advisor.games import get_game
from advisor.games.loading import load_position
from advisor.protocol import CatalogChoice, Position
from advisor.search import Analysis

PLAYOUTS = 50  # between looks at the clock
SIGNATURE_SIMULATIONS = 300
DEALS = 4


def bench_positions(game: str, catalog: CatalogChoice) -> list[Position]:
    """The samples but the puzzles, which a search soon proves; or fresh deals, for a game that has no samples.

    The build copies ``positions/`` into the package.
    """
    package = Path(__file__).parents[1]
    folder = package / "positions" if (package / "positions").is_dir() else package.parent / "positions"
    paths = sorted((folder / game).glob("*.toml"))
    samples = [load_position(path, catalog) for path in paths if not path.name.startswith("puzzle-")]
    return samples or [get_game(game).new(seed=seed, catalog=catalog) for seed in range(DEALS)]


def signature(positions: Sequence[Position]) -> int:
    """Changes when the rules, the network or the search do, and never with the machine's speed."""
    facts = []
    for position in positions:
        analysis = Analysis(position, threads=1, seed=0)
        analysis.think(simulations=SIGNATURE_SIMULATIONS)
        facts.append((position.engine.play_randomly(position.state, PLAYOUTS, 0), analysis.best_moves()))
    return zlib.crc32(repr(facts).encode())


def run_bench(
    positions: Sequence[Position], seconds: float, threads: Sequence[int], on_progress: Callable[[float], None] | None
) -> dict[str, Any]:
    """The command's JSON. Each figure takes ``seconds``, in slices that take turns with the other figures' slices, so
    that a machine whose speed drifts treats them all alike."""
    meters: dict[str, Callable[[Position, float], float]] = {"steps": _play_out}
    meters |= {str(count): partial(_think, count) for count in threads}
    meters["uct"] = partial(decide, UctAgent)
    if find_spec("pyspiel"):
        from advisor.arena.bench_openspiel import adapter_seconds, connect_four, connect_four_steps
        from advisor.arena.openspiel import OpenSpielAgent

        meters |= {
            "openspiel": partial(decide, OpenSpielAgent),
            "adapter": adapter_seconds,
            "connect_four": connect_four,
        }
    work, spent = dict.fromkeys(meters, 0.0), dict.fromkeys(meters, 0.0)
    for done, position in enumerate(positions, 1):
        for name, meter in meters.items():
            started = perf_counter()
            work[name] += meter(position, seconds / len(positions))
            spent[name] += perf_counter() - started
        if on_progress:
            on_progress(done / len(positions))

    rates = {name: work[name] / spent[name] for name in meters}
    openspiel = None
    if "openspiel" in rates:
        openspiel = {
            "simulations_per_second": round(rates["openspiel"]),
            "adapter_share": round(rates["adapter"], 3),
            "connect_four_steps_per_second": round(rates["connect_four"] * connect_four_steps()),
        }
    return {
        "steps_per_second": round(rates["steps"]),
        "simulations_per_second": {str(count): round(rates[str(count)]) for count in threads},
        "uct": {"simulations_per_second": round(rates["uct"])},
        "openspiel": openspiel,
        "positions": len(positions),
        "signature": signature(positions),
    }


def _play_out(position: Position, seconds: float) -> int:
    steps, deadline = 0, perf_counter() + seconds
    while not steps or perf_counter() < deadline:
        steps += position.engine.play_randomly(position.state, PLAYOUTS, steps)[0]
    return steps


def _think(threads: int, position: Position, seconds: float) -> int:
    analysis = Analysis(position, threads=threads, seed=0)
    analysis.think(seconds=seconds)
    return analysis.simulations
