"""``advisor advise``."""

from typing import Annotated

import typer

import advisor
from advisor.cli.application import progress_bar
from advisor.cli.options import CatalogOption, FileArgument, SecondsOption, SimulationsOption, ThreadsOption
from advisor.games import view_of
from advisor.text.console import JsonOption, SeedOption, print_json, print_rich


def advise(
    file: FileArgument,
    seconds: SecondsOption = None,
    simulations: SimulationsOption = None,
    threads: ThreadsOption = None,
    seed: SeedOption = None,
    top: Annotated[int, typer.Option(metavar="N", help="How many different plans to show.")] = 3,
    plan: Annotated[str | None, typer.Option(metavar='"STEP; STEP"', help="Also rate this idea of your own.")] = None,
    level: Annotated[
        float | None, typer.Option(metavar="N", help="The actions that you lose in a turn. [default: as in your games]")
    ] = None,
    catalog: CatalogOption = None,
    as_json: JsonOption = False,
) -> None:
    """Recommend the turn's actions, an override or a choice.

    Ctrl-C stops the search and prints the best plan so far.
    """
    from advisor.companion.review import scorecards

    position = advisor.load(file, catalog=catalog)
    with progress_bar("Thinking", "Ctrl-C for the best plan so far") as on_progress:
        advice = advisor.advise(
            position,
            seconds=seconds,
            simulations=simulations,
            threads=threads,
            seed=seed,
            top=top,
            plan=plan,
            level=scorecards.level(scorecards.latest(position.game)) if level is None else level,
            on_progress=on_progress,
        )
    view = view_of(position)
    if as_json:
        stand_ins = [value.to_json() for value in view.stand_ins(position, advice.best)]
        print_json(advice.to_json() | {"notes": list(position.notes), "stand_ins": stand_ins} | view.findings(position))
    else:
        from advisor.terminal import board, explanation

        print_rich(board.draw(position), explanation.explain(position, advice))
