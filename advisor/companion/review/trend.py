"""Reviews over several saved games."""

from collections.abc import Callable
from itertools import islice

from advisor.companion.opening import recent_games
from advisor.companion.review import scorecards
from advisor.companion.review.grades import Review
from advisor.companion.review.grading import grade
from advisor.companion.review.scorecards import Scorecard, Slip
from advisor.companion.saved.history import History
from advisor.search.budget import Budget

OnProgress = Callable[[float], None] | None


def score(history: History, review: Review) -> Scorecard:
    """Makes the game's scorecard, and keeps it. A mistake that has been drilled stays so."""
    header = history.log.header
    card = Scorecard(
        game=header.game,
        began=header.began,
        result=review.result,
        unit=review.unit,
        turns=review.own_turns,
        actions_lost=review.total("actions_lost"),
        toll=review.weighted_loss,
        reviewed=history.recorded,
        slips=[
            Slip(entry=each.entry, played=list(each.played), actions_lost=each.actions_lost) for each in review.mistakes
        ],
    )

    def replacing(earlier: Scorecard | None) -> Scorecard | None:
        solved = {(slip.entry, *slip.played): slip.solved for slip in earlier.slips} if earlier else {}
        for slip in card.slips:
            slip.solved = solved.get((slip.entry, *slip.played), 0)
        return card if card.turns or earlier else None

    scorecards.update(history.log.path, replacing)
    return card


def scored(history: History, budget: Budget, on_progress: OnProgress = None) -> Scorecard:
    """The game's scorecard, after a review if it has none or has changed since."""
    card = scorecards.read(history.log.path)
    return card if card and card.reviewed == history.recorded else score(history, grade(history, budget, on_progress))


def own_games(game: str | None, most: int) -> list[History]:
    """The latest saved games that have an entry which was not the advice; of any game if ``game`` is None."""
    games = (each for each in recent_games(most=4 * most) if game in (None, each.log.header.game))
    return list(islice(filter(_has_own_step, games), most))


def _has_own_step(history: History) -> bool:
    unadvised = (now.entry for now in history.timeline if now.entry.kind == "steps" and not now.entry.followed)
    return any(not history.companion.is_reveal(step) for entry in unadvised for step in entry.lines)


def score_all(games: list[History], budget: Budget, on_progress: OnProgress = None) -> list[Scorecard]:
    def share(number: int) -> OnProgress:
        return on_progress and (lambda done: on_progress((number + done) / len(games)))

    return [scored(history, budget, share(number)) for number, history in enumerate(games)]


def trend(game: str) -> list[Scorecard]:
    """The oldest first."""
    return list(islice(scorecards.latest(game), scorecards.TREND))[::-1]
