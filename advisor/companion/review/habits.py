"""A game's review, with the habits that have cost its table the most over its latest games."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from advisor.coaching.coach import Habit
from advisor.companion.review import trend
from advisor.companion.review.drill import GAMES, Exercise, exercises
from advisor.companion.review.grades import Review
from advisor.companion.review.grading import grade
from advisor.companion.review.scorecards import Scorecard
from advisor.companion.saved.history import History
from advisor.companion.saved.log import is_own
from advisor.games import coach_of
from advisor.search.budget import Budget
from advisor.search.tuning import MEMORY

MOST_HABITS, BOARDS = 2, 2  # and the boards that show each
# What a habit has at least: so many turns, so many actions, and so many for each turn of the table's own.
LEAST_TURNS, LEAST_COST, LEAST_RATE = 3, 4.0, 0.15
SECOND = 0.5  # of the first one's cost: what the next needs to be named too


class Finding(NamedTuple):
    name: str
    habit: Habit
    turns: int
    games: int  # that were looked at
    actions_lost: float
    examples: Sequence[Exercise]  # the costliest first

    def to_json(self) -> dict[str, Any]:
        figures = {"turns": self.turns, "games": self.games, "actions_lost": round(self.actions_lost, 2)}
        return {
            "name": self.name,
            **self.habit._asdict(),
            **figures,
            "examples": [each.to_json() for each in self.examples],
        }


def review(
    history: History, budget: Budget, on_progress: trend.OnProgress, memory: int = MEMORY
) -> tuple[Review, list[Finding]]:
    """It keeps the scorecards, and grades the earlier games that have none. A friend's game is looked at alone."""
    path = history.log.path
    latest = trend.own_games(history.log.header.game, GAMES) if is_own(path) else []
    games = [history, *(each for each in latest if not each.log.path.samefile(path))][:GAMES]
    graded = grade(history, budget, trend.share(on_progress, 0, len(games)), memory)
    cards = [trend.score(history, graded)]
    cards += (
        trend.scored(each, budget, trend.share(on_progress, at, len(games)), memory)
        for at, each in enumerate(games[1:], 1)
    )
    return graded, costliest(games, cards)


def costliest(games: Sequence[History], cards: Sequence[Scorecard]) -> list[Finding]:
    """The habit that explains the most of what was lost, and then the one that explains the most of the rest."""
    habits, found = coach_of(games[0].position).habits, list[Finding]()
    unexplained = [tally for card in cards for tally in card.tallies or ()]
    least = max(LEAST_COST, LEAST_RATE * sum(card.turns for card in cards))

    def finding(name: str) -> Finding:
        tallies = [tally for tally in unexplained if name in tally.habits]
        turns, lost = sum(each.turns for each in tallies), sum(each.actions_lost for each in tallies)
        return Finding(name, habits[name], turns, sum(bool(card.turns) for card in cards), lost, ())

    for _ in range(MOST_HABITS):
        usual = (each for each in map(finding, habits) if each.turns >= LEAST_TURNS and each.actions_lost >= least)
        if (worst := max(usual, key=lambda each: each.actions_lost, default=None)) is None:
            break
        named = {each.name for each in found}
        examples = (each for each in exercises(games, cards, worst.name, False) if named.isdisjoint(each.slip.habits))
        found.append(worst._replace(examples=[*islice(examples, BOARDS)]))
        unexplained = [tally for tally in unexplained if worst.name not in tally.habits]
        least = max(least, SECOND * worst.actions_lost)
    return found
