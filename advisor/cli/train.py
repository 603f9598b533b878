"""``advisor train``."""

from pathlib import Path
from typing import Annotated

import typer

from advisor.base.errors import Fault, InputError
from advisor.cli.options import CatalogOption, GameOption, SchedulerOption, WorkersOption
from advisor.cli.progress import progress_bar
from advisor.gamekit.options import JsonOption
from advisor.protocol import DEFAULT_GAME
from advisor.text.console import print_json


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
    game: GameOption = DEFAULT_GAME,
    catalog: CatalogOption = None,
    seed: Annotated[int, typer.Option(metavar="K", min=0, help="Seeds the games and the learning.")] = 0,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Learn the value network by self-play.

    The same command goes on from its checkpoint, after Ctrl-C too.
    """
    from advisor.base.workers import open_pool
    from advisor.cards.file import REFERENCE, read_catalog
    from advisor.games import get_learning_game
    from advisor.network.files import read_weights
    from advisor.training import recipe, trainer

    if not (tune or out):
        raise InputError("give --tune to fit the network to your catalog, or --out FILE to train one from scratch")
    rules, catalog = get_learning_game(game), catalog or (None if tune else REFERENCE)
    features = rules.new(seed=0, catalog=catalog).engine.feature_count
    overlay = read_catalog(rules.name, catalog, dict)
    if not (out or overlay):
        raise InputError("your catalog has no entries to tune to; enter some with `advisor cards`")
    stages = recipe.TUNING if tune else recipe.FROM_SCRATCH
    start = read_weights(rules.weights_file(tuned=False), features) if tune else None
    run = trainer.Run(rules.name, overlay, features, stages, start, seed, out or rules.weights_file(tuned=True))
    if run.out.exists():
        try:
            read_weights(run.out, features)
        except InputError:
            raise InputError(Fault(str(run.out), "exists and is not a weights file; name another")) from None
    wanted = games or recipe.total_games(stages)
    with open_pool(workers, scheduler) as pool, progress_bar("Training", "Ctrl-C keeps the checkpoint") as advance:
        played = trainer.train(run, wanted, pool, lambda done: advance and advance(done / wanted))
    if as_json:
        print_json({"games": played, "weights": str(run.out), "checkpoint": str(run.checkpoint)})
    else:
        print(f"Trained on {played:,} games. The weights are in {run.out}")
