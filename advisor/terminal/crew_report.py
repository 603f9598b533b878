"""A ranking of Roles and crews, for the terminal and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.console import RenderableType

from advisor.arena.crew import Ranking, Rating
from advisor.terminal.arena_report import rate_cells
from advisor.text.layout import figures, page
from advisor.text.sentences import count, listing


def crew_report(ranking: Ranking) -> Iterator[RenderableType]:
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


def crew_json(ranking: Ranking) -> dict[str, Any]:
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
