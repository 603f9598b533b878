"""``advisor arena``."""

from pathlib import Path
from typing import Annotated

import typer

from advisor.base.errors import InputError
from advisor.cli import completion
from advisor.cli.application import progress_bar
from advisor.cli.options import (
    CrewOption,
    DifficultyOption,
    GameOption,
    HullOption,
    LayoutOption,
    PlayersOption,
    ReferenceCatalogOption,
    SchedulerOption,
    VariantOption,
    WorkersOption,
    read_crew,
)
from advisor.games import get_game
from advisor.protocol import DEFAULT_GAME
from advisor.text.console import JsonOption, SeedOption, print_json, print_rich

DEFAULT_AGENTS = ("advisor", "guide")
DEFAULT_SECONDS = 0.1


def arena(
    agent: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="advisor, greedy, guide, uct, openspiel or random; may be repeated. [default: advisor and guide] "
            "A game with its own kinds of table lists them on its page.",
            autocompletion=completion.agents,
        ),
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", help="Games for each agent.")] = 100,
    seconds: Annotated[
        list[float] | None,
        typer.Option(metavar="S", help=f"Thinking time for a turn; may be repeated. [default: {DEFAULT_SECONDS}]"),
    ] = None,
    simulations: Annotated[
        list[int] | None,
        typer.Option(metavar="N", help="Simulations for each decision, in place of --seconds; may be repeated."),
    ] = None,
    game: GameOption = DEFAULT_GAME,
    crew: CrewOption = None,
    difficulty: DifficultyOption = None,
    variant: VariantOption = None,
    layout: LayoutOption = None,
    hull: HullOption = None,
    players: PlayersOption = None,
    seed: SeedOption = None,
    catalog: ReferenceCatalogOption = "reference",
    box: Annotated[
        str | None,
        typer.Option(metavar="KIND", help='Invent a box for each game: "strange" hides it, "known" tells it.'),
    ] = None,
    hard_set: Annotated[
        bool, typer.Option("--hard-set", help="Play --games games in each of the game's hardest settings.")
    ] = False,
    calibration: Annotated[
        bool, typer.Option("--calibration", help="Compare the win chances that advisor showed with what happened.")
    ] = False,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw the charts in this SVG file.")] = None,
    records: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save each game here, and skip the games already saved.")
    ] = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play whole games between agents, on the same deals.

    Ctrl-C stops and reports the games so far.
    """
    from advisor.arena.match import read_setup
    from advisor.arena.records import RecordFile
    from advisor.arena.summary import calibration_chart, standings, time_chart, to_json
    from advisor.arena.tournament import enter, run_tournament
    from advisor.search.budget import Budget
    from advisor.terminal.arena_report import report
    from advisor.text.chart import CHART_FILE, svg_charts

    if seconds and simulations:
        raise InputError("give --seconds or --simulations, not both")
    budgets = [Budget(simulations=each).checked() for each in simulations or ()]
    budgets = budgets or [Budget(each).checked() for each in seconds or [DEFAULT_SECONDS]]
    entrants = enter(agent or list(get_game(game).capabilities.arena_tables) or DEFAULT_AGENTS, budgets, game)
    if calibration and all(entrant.agent != "advisor" for entrant in entrants):
        raise InputError("--calibration needs --agent advisor: no other agent shows a win chance")
    if plot:
        CHART_FILE.check(plot)
    record_file = RecordFile(records) if records else None
    setup = read_setup(
        game,
        seed=record_file.seed if record_file and seed is None else seed,
        crew=read_crew(crew),
        difficulty=difficulty,
        variants=variant or (),
        layout=layout,
        hull=hull,
        players=players,
        catalog=catalog,
        box=box,
        hard=hard_set,
    )
    with progress_bar("Playing", "Ctrl-C for the results so far") as on_progress:
        results = run_tournament(
            setup,
            entrants,
            games,
            workers=workers,
            scheduler=scheduler,
            record_file=record_file,
            on_progress=on_progress,
        )

    rows = standings(results)
    charts = [time_chart(rows)] if len({entrant.agent for entrant in entrants}) < len(entrants) else []
    charts += [calibration_chart(rows)] if calibration else []
    try:  # a closed pipe must not cost the plot, nor a failed write the report
        if as_json:
            print_json(to_json(results))
        else:
            print_rich(*report(results, charts, calibration))
    finally:
        if plot and rows:
            CHART_FILE.write(plot, svg_charts(charts or [time_chart(rows)]))
