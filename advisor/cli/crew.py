"""``advisor crew``."""

import sys
from typing import Annotated

import typer

from advisor.base.names import fold, split_list
from advisor.cli import completion
from advisor.cli.application import progress_bar
from advisor.cli.options import (
    CatalogOption,
    DifficultyOption,
    GameOption,
    HullOption,
    LayoutOption,
    SchedulerOption,
    VariantOption,
    WorkersOption,
)
from advisor.games import get_game, needed
from advisor.protocol import DEFAULT_GAME
from advisor.text.console import JsonOption, SeedOption, print_json, print_rich
from advisor.text.sentences import listing


def crew(
    dealt: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="COLOUR",
            help="For each player: a colour, any Role of that colour, or the choices as A/B/C.",
            autocompletion=completion.colours_and_roles,
        ),
    ] = None,
    chosen: Annotated[
        list[str] | None,
        typer.Option(
            "--with",
            metavar="ROLE",
            help="A Role already chosen; may be repeated.",
            autocompletion=completion.choices("crew"),
        ),
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", help="Games to play in all.")] = 10_000,
    game: GameOption = DEFAULT_GAME,
    difficulty: DifficultyOption = None,
    variant: VariantOption = None,
    layout: LayoutOption = None,
    hull: HullOption = None,
    seed: SeedOption = None,
    catalog: CatalogOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Rank the Roles that the players may choose, by simulated games.

    Ctrl-C stops and reports the games so far.
    """
    from advisor.arena.crew import rank_crews, read_choices
    from advisor.arena.match import read_setup
    from advisor.terminal.arena_report import crew_json, crew_report

    offered = needed(get_game(game).capabilities.roles, game, "Roles to rank")
    colours, guesses = offered.colours(catalog), offered.guessed
    choices = read_choices(dealt or (), chosen or (), colours, guesses)
    for typed, roles in zip(split_list(dealt or (), ","), choices, strict=False):
        if fold(typed) in set(guesses) - set(map(fold, colours.values())):
            guess = f"{fold(typed)} is taken to be the {listing(roles)}, which is our guess"
            print(f"Note: {guess}. If your cards differ, name the Roles as A/B/C.", file=sys.stderr)
    setup = read_setup(
        game,
        seed=seed,
        crew=",".join(choice[0] for choice in choices),
        difficulty=difficulty,
        variants=variant or (),
        layout=layout,
        hull=hull,
        catalog=catalog,
    )
    with progress_bar("Playing", "Ctrl-C for the results so far") as on_progress:
        ranking = rank_crews(
            setup, choices, list(colours), games, workers=workers, scheduler=scheduler, on_progress=on_progress
        )
    if as_json:
        print_json(crew_json(ranking))
    else:
        print_rich(*crew_report(ranking))
