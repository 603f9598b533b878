"""The results of a tournament, and a ranking of crews."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from advisor.arena.crew import CrewRanking, Rating
from advisor.arena.statistics import LLR_BOUND, TENTHS, Interval
from advisor.arena.summary import GUESS_TURNS, Standing, differences, standings
from advisor.arena.tournament import Results
from advisor.text.chart import Chart, text_chart
from advisor.text.layout import columns, figures, page
from advisor.text.sentences import count, listing


def report(results: Results, charts: Sequence[Chart], calibration: bool) -> Iterator[RenderableType]:
    rows = standings(results)
    if not rows:
        yield Text("Stopped before every agent had finished a game.")
        return
    stopped = "Stopped after " if results.interrupted else ""
    yield page([f"{stopped}{count(rows[0].games, 'game')} each, on the same deals (--seed {results.setup.seed})."])
    yield figures(
        ["Agent", "Wins", "Win rate", "95% interval", "Progress", "s a turn", "Sims/s"], map(_standing_row, rows)
    )
    if settings := results.by_setting():
        yield figures(
            ["Setting", "Agent", "Win rate", "95% interval"],
            (
                [name, str(row.entrant), *rate_cells(row.rate)]
                for name, part in settings.items()
                for row in standings(part)
            ),
        )
    if gaps := differences(results):
        yield figures(
            ["On the same deals", "Points", "95% interval", ""],
            ([f"{first} - {second}", *difference_cells(gap), _verdict(gap)] for first, second, gap in gaps),
        )
    if test := results.test:
        gain, between = difference_cells(test.gain)
        yield page(
            [
                f"Sequential test of {rows[0].entrant} against {rows[1].entrant}: {test.verdict}.",
                f"Less the luck of the cards, it gains {gain} points ({between}).",
                f"The log-likelihood ratio is {test.llr:+.2f}, and decides at ±{LLR_BOUND:.2f}.",
            ]
        )
    if guessing := [row for row in rows if row.guessed_terrains]:
        yield figures(["Guesses at a terrain", "Made", "Right"], map(_guessing_row, guessing))
    if turns := sorted({turn for row in rows for turn in row.guesses}):
        yield figures(
            ["Chance given to the truth, in turns", *(f"{turn}-{turn + GUESS_TURNS - 1}" for turn in turns)],
            (
                [str(row.entrant), *(f"{row.guesses[turn]:.0%}" if turn in row.guesses else "-" for turn in turns)]
                for row in rows
                if row.guesses
            ),
        )
    if losses := [(f"{row.entrant} ", _causes(row)) for row in rows if row.losses]:
        yield page([Text("Causes of loss", style="bold"), columns(losses, None, None)])
    for row in rows if calibration else ():
        if row.calibration:
            yield _calibration_table(row)
    yield from (page(text_chart(chart)) for chart in charts)


def rate_cells(rate: Interval) -> list[str]:
    return [f"{rate.value:.1%}", f"{100 * rate.low:.1f} to {100 * rate.high:.1f}"]


def difference_cells(gap: Interval) -> list[str]:
    return [f"{100 * gap.value:+.1f}", f"{100 * gap.low:+.1f} to {100 * gap.high:+.1f}"]


def _standing_row(row: Standing) -> list[str]:
    speed = f"{row.simulations_per_second:,.0f}" if row.simulations_per_second else "-"
    seconds = f"{row.seconds_per_turn:.{3 if row.seconds_per_turn >= 0.01 else 5}f}"
    return [str(row.entrant), str(row.wins), *rate_cells(row.rate), f"{row.progress:.3f}", seconds, speed]


def _guessing_row(row: Standing) -> list[str]:
    return [str(row.entrant), str(row.guessed_terrains), f"{row.right_terrains / row.guessed_terrains:.1%}"]


def _verdict(gap: Interval) -> str:
    return "ahead" if gap.low > 0 else "behind" if gap.high < 0 else "too close to call"


def _causes(row: Standing) -> str:
    return ", ".join(f"{cause} {games}" for cause, games in row.losses.items())


def _calibration_table(row: Standing) -> RenderableType:
    return figures(
        [f"Shown by {row.entrant}", "Turns", "Games", "Mean", "Won", "95% interval", "Points off"],
        (
            [
                f"{tenth.tenth / TENTHS:.0%} to {(tenth.tenth + 1) / TENTHS:.0%}",
                str(tenth.forecasts),
                str(tenth.games),
                f"{tenth.shown:.1%}",
                *rate_cells(tenth.won),
                f"{100 * (tenth.shown - tenth.won.value):+.1f}",
            ]
            for tenth in row.calibration
        ),
    )


def crew_report(ranking: CrewRanking) -> Iterator[RenderableType]:
    if ranking.interrupted:
        yield page(["Stopped early."])
    if ranking.choices:
        rows = [row for choice in ranking.choices for row in (*_rows(choice), [""])][:-1]
        yield _table(f"Role ({count(ranking.choices[0][0].games, 'game')} each)", rows)
    if ranking.crews:
        best, *others = ranking.crews
        yield _table(f"Crew ({count(best.games, 'new game')} each)", _rows(ranking.crews))
        close = sum(other.too_close for other in others)
        rivals = f" It is too close to call against {count(close, 'other crew')}: play the one you like." * bool(close)
        yield page(
            [
                f"Best: {listing(best.roles)}.{rivals}",
                f"These are quick games without search (--seed {ranking.seed}); expect more wins with advice.",
            ]
        )


def crew_json(ranking: CrewRanking) -> dict[str, Any]:
    return {
        "crews": [{"roles": list(each.roles)} | _rating_json(each) for each in ranking.crews],
        "choices": [[{"role": each.roles[0]} | _rating_json(each) for each in choice] for choice in ranking.choices],
        "seed": ranking.seed,
        "interrupted": ranking.interrupted,
    }


def _table(heading: str, rows: list[list[str]]) -> RenderableType:
    return figures([heading, "Wins", "95% interval", "Against the best"], rows)


def _rows(ratings: Sequence[Rating]) -> list[list[str]]:
    return [[", ".join(each.roles), *rate_cells(each.rate), _margin(each)] for each in ratings]


def _margin(rating: Rating) -> str:
    if rating.gap is None:
        return "best"
    return (
        "too close to call" if rating.too_close else f"{count(max(1, round(-100 * rating.gap.value)), 'point')} worse"
    )


def _rating_json(rating: Rating) -> dict[str, Any]:
    return {
        "games": rating.games,
        "win_rate": round(rating.rate.value, 4),
        "interval": rating.rate.interval,
        "too_close": rating.too_close,
    }
