"""``advisor play`` and ``advisor review``."""

from pathlib import Path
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
    ThreadsOption,
    read_crew,
)
from advisor.cli.progress import progress_bar
from advisor.gamekit.options import JsonOption, SeedOption
from advisor.protocol import DEFAULT_GAME
from advisor.text.console import console, print_json


def play(
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="A position file to start from, or a saved game to resume.")
    ] = None,
    new: Annotated[bool, typer.Option("--new", help="Set up a new game.")] = False,
    join: Annotated[bool, typer.Option("--join", help="Enter a game in progress.")] = False,
    practice: Annotated[bool, typer.Option("--practice", help="Play without the box: it deals the cards.")] = False,
    tutor: Annotated[bool, typer.Option("--tutor", help="Hold back the advice, and warn of costly steps.")] = False,
    crew: CrewOption = None,
    difficulty: DifficultyOption = None,
    players: PlayersOption = None,
    game: GameOption = DEFAULT_GAME,
    seconds: Annotated[
        float | None, typer.Option(metavar="S", help="How long to think at a turn. [default: 2]")
    ] = None,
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
    from advisor.companion.thinker import Effort
    from advisor.terminal import opening
    from advisor.terminal.keyboard import open_keyboard
    from advisor.terminal.screen import Screen

    if new + join + practice > 1:
        raise InputError("give only one of --new, --join and --practice")
    if (crew or difficulty) and (file or not practice):
        raise InputError("--crew and --difficulty are for --practice without a FILE; any other set-up asks for them")
    mode: Mode | None = "new" if new else "join" if join else "practice" if practice else None
    request = Request(file, mode, game, catalog, read_crew(crew), difficulty, tutor, players)
    opening.play(request, Effort(seconds, simulations, threads, seed), open_keyboard(), Screen(console(), progress_bar))


def review(
    file: Annotated[str | None, typer.Argument(metavar="FILE", help="A saved game. [default: the last one]")] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to write the page. [default: beside the game]")
    ] = None,
    seconds: Annotated[
        float | None, typer.Option(metavar="S", help="How long to think at a decision. [default: 0.3]")
    ] = None,
    simulations: SimulationsOption = None,
    threads: ThreadsOption = None,
    seed: SeedOption = None,
    catalog: Annotated[str | None, typer.Option(hidden=True)] = None,  # a saved game has its own
    as_json: JsonOption = False,
) -> None:
    """Grade a saved game: its odds, its mistakes and its luck."""
    from advisor.base.storage import write_atomically
    from advisor.companion.history import History
    from advisor.companion.log import is_saved_game, last_game
    from advisor.companion.review.grading import grade
    from advisor.companion.thinker import Effort
    from advisor.terminal.review import as_text
    from advisor.terminal.screen import Screen
    from advisor.web.review_page import as_page

    effort = Effort(seconds, simulations, threads, seed)
    history = History.open(last_game() if file is None else Path(file))
    if html and is_saved_game(str(html)):
        raise InputError(f"{html} is a saved game; name another file for the page")
    with progress_bar("Reviewing") as on_progress:
        graded = grade(history, effort, on_progress)
    screen = Screen(console(stderr=as_json), progress_bar)
    if history.log.cut_off:
        screen.say("The saved game's last line is cut off, and is left out.", "yellow")
    if not as_json:
        screen.show(as_text(graded), "")
    page = html or (None if file == "-" else history.log.path.with_suffix(".html"))
    if page:
        try:
            write_atomically(page, as_page(graded))
        except InputError as error:
            if html:
                raise
            screen.say(f"{error}. --html FILE writes the page elsewhere.", "yellow")
            page = None
    if as_json:
        print_json(graded.to_json() | {"html": page and str(page)})
    elif page:
        screen.path("Wrote", page)
