"""``advisor play``."""

from typing import Annotated

import typer

from advisor.base.errors import InputError
from advisor.cli.options import (
    CatalogOption,
    CrewOption,
    DifficultyOption,
    GameOption,
    PlayersOption,
    SimulationsOption,
    StartArgument,
    ThreadsOption,
    TurnSecondsOption,
    read_crew,
)
from advisor.cli.progress import progress_bar
from advisor.protocol import DEFAULT_GAME
from advisor.text.console import SeedOption, console


def play(
    file: StartArgument = None,
    new: Annotated[bool, typer.Option("--new", help="Set up a new game.")] = False,
    join: Annotated[bool, typer.Option("--join", help="Enter a game in progress.")] = False,
    practice: Annotated[bool, typer.Option("--practice", help="Play without the box: it deals the cards.")] = False,
    hints: Annotated[bool, typer.Option("--hints", help="Stay silent until asked, but for the alarm.")] = False,
    tutor: Annotated[bool, typer.Option("--tutor", help="Hold back the advice, and rate your own steps.")] = False,
    crew: CrewOption = None,
    difficulty: DifficultyOption = None,
    players: PlayersOption = None,
    game: GameOption = DEFAULT_GAME,
    seconds: TurnSecondsOption = None,
    simulations: SimulationsOption = None,
    threads: ThreadsOption = None,
    seed: SeedOption = None,
    catalog: CatalogOption = None,
) -> None:
    """Keep up with a game at the table, and advise every turn.

    Every entry is saved as it is made, and a position FILE is left as it is. Entries can be piped in.
    --crew and --difficulty are for --practice; any other set-up asks for them.
    """
    from advisor.companion.opening import Request
    from advisor.companion.records import Mode
    from advisor.search.budget import Budget
    from advisor.terminal import opening
    from advisor.terminal.keyboard import open_keyboard
    from advisor.terminal.screen import Screen

    if new + join + practice > 1:
        raise InputError("give only one of --new, --join and --practice")
    if (crew or difficulty) and (file or not practice):
        raise InputError("--crew and --difficulty are for --practice without a FILE; any other set-up asks for them")
    mode: Mode | None = "new" if new else "join" if join else "practice" if practice else None
    request = Request(file, mode, game, catalog, read_crew(crew), difficulty, tutor, hints, players)
    with open_keyboard() as keyboard:
        opening.play(
            request, Budget(seconds, simulations, threads, seed).checked(), keyboard, Screen(console(), progress_bar)
        )
