"""``advisor train``."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from advisor.base.errors import InputError
from advisor.cli import options
from advisor.cli.application import progress_bar
from advisor.protocol import DEFAULT_GAME
from advisor.text.console import JsonOption, print_json


def train(
    tune: Annotated[
        bool, typer.Option("--tune", help="Start from the shipped network, and fit it to your catalog.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="For the weights. With --tune: your data folder by default.")
    ] = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Stop once the run has this many. [default: the recipe's]")
    ] = None,
    start: Annotated[
        str | None, typer.Option(metavar="FILE", help='Go on from these weights, or from the "shipped" ones.')
    ] = None,
    width: Annotated[
        int | None, typer.Option(metavar="N", help="Units in the network's first layer. [default: the recipe's]")
    ] = None,
    calibration_games: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, help="Games for fitting the odds, at the end. [default: by the run's length]"),
    ] = None,
    game: options.Game = DEFAULT_GAME,
    catalog: options.Catalog = None,
    seed: Annotated[int, typer.Option(metavar="K", min=0, help="Seeds the games and the learning.")] = 0,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    as_json: JsonOption = False,
) -> None:
    """Learn the value network by self-play.

    The same command goes on from its checkpoint, after Ctrl-C too.
    """
    from advisor.base.storage import locked
    from advisor.base.workers import open_pool
    from advisor.training.runs import plan_run
    from advisor.training.trainer import Trainer

    if not (tune or out):
        raise InputError("give --tune to fit the network to your catalog, or --out FILE to train one from scratch")
    run = plan_run(game, catalog, tune=tune, start=start, width=width, seed=seed, out=out)
    with locked(run.checkpoint, patience=0), ExitStack() as stack:
        trainer = Trainer(run, games or run.recipe.games)
        pool = stack.enter_context(open_pool(workers, scheduler))
        with progress_bar("Training", "Ctrl-C keeps the checkpoint") as advance:
            trainer.train(pool, advance or (lambda _: None))
        with progress_bar("Calibrating", "Ctrl-C keeps the old calibration") as advance:
            trainer.calibrate(calibration_games, pool, advance or (lambda _: None))
    played = trainer.games
    if as_json:
        print_json({"games": played, "weights": str(run.out), "checkpoint": str(run.checkpoint)})
    else:
        print(f"Trained on {played:,} games. The weights are in {run.out}")
