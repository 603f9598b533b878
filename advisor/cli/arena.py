"""The commands in which the advisor plays by itself: ``arena``, ``crew`` and ``bench``."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from advisor.base.errors import Fault, InputError
from advisor.base.names import fold, split_list
from advisor.base.options import core_count
from advisor.cli import completion, options
from advisor.cli.application import progress_bar
from advisor.games import get_game, needed
from advisor.protocol import DEFAULT_GAME
from advisor.search.budget import Budget
from advisor.text.console import JsonOption, SeedOption, print_json, print_rich
from advisor.text.sentences import listing

DEFAULT_AGENTS = ("advisor", "guide")
DEFAULT_SECONDS = 0.1


def arena(
    agent: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="advisor, greedy, guide, uct, openspiel, seer or random; may be repeated. "
            "[default: advisor and guide] A game with its own kinds of table lists them on its page.",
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
    game: options.Game = DEFAULT_GAME,
    crew: options.Crew = None,
    difficulty: options.Difficulty = None,
    variant: options.Variant = None,
    layout: options.Layout = None,
    hull: options.Hull = None,
    players: options.Players = None,
    seed: SeedOption = None,
    catalog: options.ReferenceCatalog = "reference",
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
    against: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Compare with the --records of another build or network.")
    ] = None,
    sprt: Annotated[
        tuple[float, float] | None,
        typer.Option(
            metavar="LOW HIGH",
            help="Stop once it is clear whether the first of two gains LOW or HIGH points. --games is then the most.",
        ),
    ] = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    as_json: JsonOption = False,
) -> None:
    """Play whole games between agents, on the same deals.

    Ctrl-C stops and reports the games so far.
    """
    from advisor.arena.match import read_setup
    from advisor.arena.records import RecordFile
    from advisor.arena.summary import calibration_chart, standings, time_chart, to_json
    from advisor.arena.tournament import enter, run_tournament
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
    if sprt and not -100 <= sprt[0] < sprt[1] <= 100:
        raise InputError(Fault("sprt", "needs two gains from -100 to 100 points, the lower one first"))
    record_file, other_build = (RecordFile(path) if path else None for path in (records, against))
    seeds = (seed, *(each.seed for each in (record_file, other_build) if each))
    setup = read_setup(
        game,
        seed=next((each for each in seeds if each is not None), None),
        crew=options.read_crew(crew),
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
            against=other_build,
            bounds=sprt and (sprt[0] / 100, sprt[1] / 100),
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
    game: options.Game = DEFAULT_GAME,
    difficulty: options.Difficulty = None,
    variant: options.Variant = None,
    layout: options.Layout = None,
    hull: options.Hull = None,
    seed: SeedOption = None,
    catalog: options.Catalog = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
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


def bench(
    seconds: Annotated[float, typer.Option(metavar="S", help="How long to measure each figure.")] = 2,
    threads: Annotated[
        list[int] | None,
        typer.Option(metavar="T", help="Threads to compare with one; may be repeated. [default: 2, and all cores]"),
    ] = None,
    game: options.Game = DEFAULT_GAME,
    catalog: options.ReferenceCatalog = "reference",
    as_json: JsonOption = False,
) -> None:
    """Measure the speed of the engine and the search."""
    from advisor.arena.bench import bench_positions, run_bench
    from advisor.text.layout import figures

    Budget(seconds=seconds).checked()
    positions = bench_positions(get_game(game).name, catalog)
    with progress_bar("Measuring") as on_progress:
        found = run_bench(positions, seconds, sorted({1, *(threads or (2, core_count()))}), on_progress)
    if as_json:
        print_json(found)
    else:
        footer = f"Signature {found['signature']}, over {found['positions']} positions."
        missing = " Install the openspiel extra to compare with OpenSpiel." * (not found["openspiel"])
        print_rich(figures(["", "A second", ""], _rows(found)), footer + missing)


def _rows(found: dict[str, Any]) -> Iterator[list[str]]:
    steps, speeds, openspiel = found["steps_per_second"], found["simulations_per_second"], found["openspiel"]
    yield ["Steps, engine", f"{steps:,}", ""]
    if openspiel:
        theirs = openspiel["connect_four_steps_per_second"]
        yield ["Steps, OpenSpiel's MCTS on connect_four", f"{theirs:,}", f"ours are {steps / theirs:.2f} times"]
    for threads, speed in speeds.items():
        gain = "" if threads == "1" else f"{speed / max(1, speeds['1']):.2f} times one thread"
        yield [f"Simulations, advisor on {threads} thread{'s' * (threads != '1')}", f"{speed:,}", gain]
    yield ["Simulations, uct", f"{found['uct']['simulations_per_second']:,}", ""]
    if openspiel:
        share = f"{openspiel['adapter_share']:.0%} in the adapter"
        yield ["Simulations, openspiel", f"{openspiel['simulations_per_second']:,}", share]
