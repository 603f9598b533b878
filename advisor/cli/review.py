"""``advisor review`` and ``advisor drill``."""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from advisor.base.errors import InputError
from advisor.base.names import look_up
from advisor.cli import options
from advisor.cli.application import progress_bar
from advisor.games import coach_of, game_name
from advisor.search.budget import Budget
from advisor.text.console import JsonOption, SeedOption, console, print_json, print_rich


def review(
    file: Annotated[str | None, typer.Argument(metavar="FILE", help="A saved game. [default: the last one]")] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to write the page. [default: beside the game]")
    ] = None,
    trend: Annotated[bool, typer.Option("--trend", help="Grade your latest games, and show only the trend.")] = False,
    seconds: Annotated[
        float | None, typer.Option(metavar="S", help="How long to think at a decision. [default: 0.3]")
    ] = None,
    simulations: options.Simulations = None,
    threads: options.Threads = None,
    seed: SeedOption = None,
    catalog: Annotated[str | None, typer.Option(hidden=True)] = None,  # a saved game has its own
    as_json: JsonOption = False,
) -> None:
    """Grade a saved game: your costliest habits, its mistakes and their reasons, and its luck."""
    from advisor.companion.review import habits
    from advisor.companion.review import trend as trends
    from advisor.companion.review.report import report
    from advisor.companion.saved.history import History
    from advisor.companion.saved.log import last_game
    from advisor.terminal.review import REVIEW_FILE, as_page, as_text
    from advisor.terminal.screen import Screen

    budget = Budget(seconds, simulations, threads, seed).checked()
    history = History.open(last_game() if file is None else Path(file))
    if trend:
        if html:
            raise InputError("--trend writes no page; leave out --html")
        _trend(history.log.header.game, budget, as_json)
        return
    if html:
        REVIEW_FILE.check(html)
    with progress_bar("Reviewing") as on_progress:
        graded, found = habits.review(history, budget, on_progress)
    cards = trends.trend(history.log.header.game)
    told = report(history, graded, found, cards)
    screen = Screen(console(stderr=as_json), progress_bar)
    if history.log.cut_off:
        screen.say("The saved game's last line is cut off, and is left out.", "yellow")
    if not as_json:
        screen.show(as_text(told), "")
    page = html or (None if file == "-" else history.log.path.with_suffix(".html"))
    if page:
        try:
            REVIEW_FILE.write(page, as_page(told))
        except InputError as error:
            if html:
                raise
            screen.say(f"{error}. --html FILE writes the page elsewhere.", "yellow")
            page = None
    if as_json:
        over_games = {"habits": [each.to_json() for each in found], "trend": [card.to_json() for card in cards]}
        print_json(graded.to_json() | over_games | {"html": page and str(page)})
    elif page:
        screen.path("Wrote", page)


def _trend(game: str, budget: Budget, as_json: bool) -> None:
    from advisor.companion.review import trend as trends
    from advisor.companion.review.report import trend_section
    from advisor.companion.review.scorecards import TREND
    from advisor.terminal.review import section_text

    with progress_bar("Reviewing") as on_progress:
        trends.score_all(trends.own_games(game, TREND), budget, on_progress)
    cards = trends.trend(game)
    if as_json:
        print_json({"trend": [card.to_json() for card in cards]})
    elif cards:
        print_rich(section_text(trend_section(cards)))
    else:
        print_rich(f"No saved game of {game} has a decision of your own yet.")


def drill(
    file: Annotated[str | None, typer.Argument(metavar="FILE", help="A saved game. [default: your last few]")] = None,
    count: Annotated[int, typer.Option(metavar="N", min=1, max=100, help="How many puzzles to set.")] = 5,
    game: Annotated[str | None, typer.Option(metavar="NAME", help="Only this game's mistakes.")] = None,
    habit: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only those of a habit that a review names.")
    ] = None,
    seconds: Annotated[
        float | None, typer.Option(metavar="S", help="How long to think at a puzzle. [default: 1]")
    ] = None,
    simulations: options.Simulations = None,
    threads: options.Threads = None,
    seed: SeedOption = None,
    as_json: JsonOption = False,
) -> None:
    """Set your own mistakes again, as puzzles.

    Games that have not been reviewed are graded first. Answers can be piped in. --json lists the puzzles with their
    answers, and asks nothing.
    """
    from advisor.companion.review import trend as trends
    from advisor.companion.review.drill import GAMES, exercises
    from advisor.companion.saved.history import History
    from advisor.terminal import drill as face
    from advisor.terminal.keyboard import open_keyboard
    from advisor.terminal.screen import Screen

    budget = Budget(seconds, simulations, threads, seed).checked()
    if file == "-":
        raise InputError("the answers come from standard input, so name the saved game's file")
    games = [History.open(Path(file))] if file else trends.own_games(game and game_name(game), GAMES)
    if habit is not None and games:
        habit = look_up("habit", habit, {name: name for each in games for name in coach_of(each.position).habits})
    with progress_bar("Reviewing") as on_progress:
        cards = trends.score_all(games, Budget(None, simulations, threads, seed), on_progress)
    chosen = list(islice(exercises(games, cards, habit), count))
    if as_json:
        print_json(
            {"puzzles": [each.to_json() | {"advice": each.puzzle(budget).advice().to_json()} for each in chosen]}
        )
    elif chosen:
        with open_keyboard() as keyboard:
            face.drill(chosen, budget, keyboard, Screen(console(), progress_bar))
    else:
        print_rich("There is no mistake to drill. `advisor play --practice --hints` lets you play on your own.")
