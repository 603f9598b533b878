"""The commands that read, play on and deal positions."""

from typing import Annotated, Any

import typer

import advisor
from advisor.cli import completion
from advisor.cli.options import (
    CatalogOption,
    CrewOption,
    DifficultyOption,
    FileArgument,
    GameOption,
    HullOption,
    LayoutOption,
    PlayersOption,
    VariantOption,
    read_crew,
)
from advisor.games import get_game, needed, view_of
from advisor.protocol import DEFAULT_GAME
from advisor.text.console import JsonOption, SeedOption, print_file, print_json, print_rich


def show(file: FileArgument, catalog: CatalogOption = None, as_json: JsonOption = False) -> None:
    """Draw the table, and what happens if nobody acts."""
    position = advisor.load(file, catalog=catalog)
    view = view_of(position)
    if as_json:
        print_json(_summary(position) | {"threats": view.forecast(position).keys} | view.findings(position))
    else:
        from advisor.terminal import board

        print_rich(board.draw(position), board.threats(position))


def moves(file: FileArgument, catalog: CatalogOption = None, as_json: JsonOption = False) -> None:
    """List every legal next step."""
    steps = advisor.moves(advisor.load(file, catalog=catalog))
    if as_json:
        print_json({"moves": steps})
    else:
        for step in steps:
            print(step)


def apply(
    file: FileArgument,
    steps: Annotated[
        list[str] | None, typer.Argument(metavar="STEP", help="Each in quotes, or several with ; between them.")
    ] = None,
    catalog: CatalogOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play steps and print the new position file.

    FILE is left as it is. Save the output under another name: a shell empties FILE before it is read.
    """
    _print_position(advisor.apply(advisor.load(file, catalog=catalog), *steps or ()), as_json)


def new(
    game: GameOption = DEFAULT_GAME,
    crew: CrewOption = None,
    difficulty: DifficultyOption = None,
    variant: VariantOption = None,
    layout: LayoutOption = None,
    hull: HullOption = None,
    players: PlayersOption = None,
    setup: Annotated[bool, typer.Option("--setup", help="Stop before the opening discards, to get advice.")] = False,
    seed: SeedOption = None,
    catalog: CatalogOption = None,
    as_json: JsonOption = False,
) -> None:
    """Deal a fresh game and print its position file."""
    position = advisor.new(
        game,
        crew=read_crew(crew),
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
    file: FileArgument,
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
    catalog: CatalogOption = None,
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
