"""The commands that advise on, read, play on and deal positions."""

from typing import Annotated, Any

import typer

import advisor
from advisor.cli import completion, options
from advisor.cli.application import progress_bar
from advisor.games import get_game, needed, view_of
from advisor.protocol import DEFAULT_GAME
from advisor.text.console import JsonOption, SeedOption, print_file, print_json, print_rich


def advise(
    file: options.File,
    seconds: options.Seconds = None,
    simulations: options.Simulations = None,
    threads: options.Threads = None,
    seed: SeedOption = None,
    top: Annotated[int, typer.Option(metavar="N", help="How many different plans to show.")] = 3,
    plan: Annotated[str | None, typer.Option(metavar='"STEP; STEP"', help="Also rate this idea of your own.")] = None,
    level: Annotated[
        float | None, typer.Option(metavar="N", help="The actions that you lose in a turn. [default: as in your games]")
    ] = None,
    catalog: options.Catalog = None,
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


def show(file: options.File, catalog: options.Catalog = None, as_json: JsonOption = False) -> None:
    """Draw the table, and what happens if nobody acts."""
    position = advisor.load(file, catalog=catalog)
    view = view_of(position)
    if as_json:
        print_json(_summary(position) | {"threats": view.forecast(position).keys} | view.findings(position))
    else:
        from advisor.terminal import board

        print_rich(board.draw(position), board.threats(position))


def moves(file: options.File, catalog: options.Catalog = None, as_json: JsonOption = False) -> None:
    """List every legal next step."""
    steps = advisor.moves(advisor.load(file, catalog=catalog))
    if as_json:
        print_json({"moves": steps})
    else:
        for step in steps:
            print(step)


def apply(
    file: options.File,
    steps: Annotated[
        list[str] | None, typer.Argument(metavar="STEP", help="Each in quotes, or several with ; between them.")
    ] = None,
    catalog: options.Catalog = None,
    as_json: JsonOption = False,
) -> None:
    """Play steps and print the new position file.

    FILE is left as it is. Save the output under another name: a shell empties FILE before it is read.
    """
    _print_position(advisor.apply(advisor.load(file, catalog=catalog), *steps or ()), as_json)


def new(
    game: options.Game = DEFAULT_GAME,
    crew: options.Crew = None,
    difficulty: options.Difficulty = None,
    variant: options.Variant = None,
    layout: options.Layout = None,
    hull: options.Hull = None,
    players: options.Players = None,
    setup: Annotated[bool, typer.Option("--setup", help="Stop before the opening discards, to get advice.")] = False,
    seed: SeedOption = None,
    catalog: options.Catalog = None,
    as_json: JsonOption = False,
) -> None:
    """Deal a fresh game and print its position file."""
    position = advisor.new(
        game,
        crew=options.read_crew(crew),
        difficulty=difficulty,
        variants=variant or (),
        layout=layout,
        hull=hull,
        players=players,
        setup=setup,
        seed=seed,
        catalog=catalog,
    )
    _print_position(position, as_json)


def _summary(position: advisor.Position) -> dict[str, Any]:
    return {
        "position": position.document(),
        "pending": position.pending,
        "result": position.result,
        "notes": list(position.notes),
    }


def _print_position(position: advisor.Position, as_json: bool) -> None:
    if as_json:
        print_json(_summary(position))
    else:
        print_file(position.text())


def odds(
    file: options.File,
    terrain: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Draw this terrain's chances. [default: the likeliest's]",
            autocompletion=completion.terrains,
        ),
    ] = None,
    rules: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help='"all", or "rulebook" for only its rules and your own.',
            autocompletion=completion.among("all", "rulebook"),
        ),
    ] = "all",
    seed: Annotated[int, typer.Option(metavar="K", help="Another seed gives an independent estimate.")] = 0,
    catalog: options.Catalog = None,
    as_json: JsonOption = False,
) -> None:
    """Draw what is certain and what is likely on an Insecta map."""
    position = advisor.load(file, catalog=catalog)
    hidden = get_game(position.game).capabilities.hidden_map
    lack = "map to deduce; `advisor advise` gives its odds of winning"
    data, picture = needed(hidden, position.game, lack).odds(position, rules, terrain, seed)
    if as_json:
        print_json(data)
    else:
        print_rich(picture)
