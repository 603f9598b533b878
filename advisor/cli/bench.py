"""``advisor bench``."""

from collections.abc import Iterator
from typing import Annotated, Any

import typer

from advisor.cli.application import progress_bar
from advisor.cli.options import GameOption, ReferenceCatalogOption
from advisor.protocol import DEFAULT_GAME
from advisor.search.budget import Budget
from advisor.text.console import JsonOption, print_json, print_rich


def bench(
    seconds: Annotated[float, typer.Option(metavar="S", help="How long to measure each figure.")] = 2,
    threads: Annotated[
        list[int] | None,
        typer.Option(metavar="T", help="Threads to compare with one; may be repeated. [default: 2, and all cores]"),
    ] = None,
    game: GameOption = DEFAULT_GAME,
    catalog: ReferenceCatalogOption = "reference",
    as_json: JsonOption = False,
) -> None:
    """Measure the speed of the engine and the search."""
    from advisor.arena.bench import bench_positions, run_bench
    from advisor.base.options import core_count
    from advisor.games import get_game
    from advisor.text.layout import figures

    Budget(seconds=seconds).checked()
    positions = bench_positions(get_game(game).name, catalog)
    with progress_bar("Measuring") as on_progress:
        found = run_bench(positions, seconds, sorted({1, *(threads or (2, core_count()))}), on_progress)
    if as_json:
        print_json(found)
    else:
        footer = f"Signature {found['signature']}, over {found['positions']} positions."
        missing = " Install the openspiel extra to compare with OpenSpiel." * (not found["openspiel"])
        print_rich(figures(["", "A second", ""], _rows(found)), footer + missing)


def _rows(found: dict[str, Any]) -> Iterator[list[str]]:
    steps, speeds, openspiel = found["steps_per_second"], found["simulations_per_second"], found["openspiel"]
    yield ["Steps, engine", f"{steps:,}", ""]
    if openspiel:
        theirs = openspiel["connect_four_steps_per_second"]
        yield ["Steps, OpenSpiel's MCTS on connect_four", f"{theirs:,}", f"ours are {steps / theirs:.2f} times"]
    for threads, speed in speeds.items():
        gain = "" if threads == "1" else f"{speed / max(1, speeds['1']):.2f} times one thread"
        yield [f"Simulations, advisor on {threads} thread{'s' * (threads != '1')}", f"{speed:,}", gain]
    yield ["Simulations, uct", f"{found['uct']['simulations_per_second']:,}", ""]
    if openspiel:
        share = f"{openspiel['adapter_share']:.0%} in the adapter"
        yield ["Simulations, openspiel", f"{openspiel['simulations_per_second']:,}", share]
