"""Reviews over several saved games."""

from collections import defaultdict
from collections.abc import Callable
from itertools import islice

from advisor.companion.opening import recent_games
from advisor.companion.review import scorecards
from advisor.companion.review.grades import Grade, Review
from advisor.companion.review.grading import grade
from advisor.companion.review.scorecards import Scorecard, Slip, Tally
from advisor.companion.saved.history import History
from advisor.search.budget import Budget
from advisor.search.tuning import MEMORY

EXAMPLES, LEAST_EXAMPLE = 3, 0.5  # of each habit in one game, and their least cost

OnProgress = Callable[[float], None] | None


def score(history: History, review: Review) -> Scorecard:
    """Makes the game's scorecard, and keeps it. A mistake that has been drilled stays so."""
    header, by_habit = history.log.header, defaultdict[tuple[str, ...], list[Grade]](list)
    for each in sorted(review.grades, key=lambda each: -each.actions_lost):
        if each.habits:
            by_habit[each.habits].append(each)
    examples = (
        each for grades in by_habit.values() for each in grades[:EXAMPLES] if each.actions_lost >= LEAST_EXAMPLE
    )
    shown = [each.grade for each in review.mistakes]
    card = Scorecard(
        game=header.game,
        began=header.began,
        result=review.result,
        unit=review.unit,
        turns=review.own_turns,
        actions_lost=review.total("actions_lost"),
        toll=review.weighted_loss,
        reviewed=history.recorded,
        slips=[*map(_slip, [*shown, *(each for each in examples if each not in shown)])],
        tallies=[
            Tally(
                habits=list(habits),
                turns=len({each.turn for each in grades}),
                actions_lost=sum(each.actions_lost for each in grades),
            )
            for habits, grades in by_habit.items()
        ],
    )

    def replacing(earlier: Scorecard | None) -> Scorecard | None:
        solved = {(slip.entry, *slip.played): slip.solved for slip in earlier.slips} if earlier else {}
        for slip in card.slips:
            slip.solved = solved.get((slip.entry, *slip.played), 0)
        return card if card.turns or earlier else None

    scorecards.update(history.log.path, replacing)
    return card


def _slip(grade: Grade) -> Slip:
    return Slip(
        entry=grade.entry,
        actions_lost=grade.actions_lost,
        is_mistake=grade.is_mistake,
        habits=list(grade.habits),
        played=list(grade.played),
        better=list(grade.better),
        why=list(grade.reasons),
    )


def scored(history: History, budget: Budget, on_progress: OnProgress = None, memory: int = MEMORY) -> Scorecard:
    """The game's scorecard, after a review if it has none or has changed since."""
    card = scorecards.read(history.log.path)
    if card and card.reviewed == history.recorded and card.tallies is not None:
        return card
    return score(history, grade(history, budget, on_progress, memory, charted=False))


def own_games(game: str | None, most: int) -> list[History]:
    """The latest saved games that have an entry which was not the advice; of any game if ``game`` is None."""
    games = (each for each in recent_games(most=None) if game in (None, each.log.header.game))
    return list(islice(filter(_has_own_step, games), most))


def _has_own_step(history: History) -> bool:
    unadvised = (now.entry for now in history.timeline if now.entry.kind == "steps" and not now.entry.followed)
    return any(not history.companion.is_reveal(step) for entry in unadvised for step in entry.lines)


def score_all(games: list[History], budget: Budget, on_progress: OnProgress = None) -> list[Scorecard]:
    return [scored(history, budget, share(on_progress, number, len(games))) for number, history in enumerate(games)]


def share(on_progress: OnProgress, number: int, games: int) -> OnProgress:
    return on_progress and (lambda done: on_progress((number + done) / games))


def trend(game: str) -> list[Scorecard]:
    """The oldest first."""
    return list(islice(scorecards.latest(game), scorecards.TREND))[::-1]
