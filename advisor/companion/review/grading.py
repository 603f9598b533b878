"""What a game's decisions cost, in actions and in the chance to win.

The search rates the first decision of each turn, and each one in which the players left the advice. Every figure of a
decision comes from one search. Between two decisions with no card turned and no correction made, the chance cannot
change: the later search knows more, so its figure stands for both. What is left from one turn to the next is luck,
unless the table was corrected. So the start, less the costs, plus the luck and the corrections, is the end.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from advisor.base.errors import Fault, InputError
from advisor.coaching.coach import Reason
from advisor.coaching.game_plan import LEAST_GAMES, pace_of, quick_games
from advisor.coaching.reasons import REVIEWING
from advisor.companion.advising.adviser import LATER_SHARE
from advisor.companion.advising.search import KeptSearch
from advisor.companion.advising.tutor import is_costly
from advisor.companion.review.decisions import Decision, decisions
from advisor.companion.review.grades import Grade, Review, Turn
from advisor.companion.saved.history import History
from advisor.companion.visibility import Visibility
from advisor.games import coach_of, get_game
from advisor.protocol import Position
from advisor.protocol.advice import Plan
from advisor.search.budget import Budget
from advisor.search.tuning import MEMORY
from advisor.search.uncertainty import unsearched_win

SECONDS = 0.3  # for a turn's first decision; a game has some 30 turns
SECOND_LOOK = 2.0  # times that budget, before a decision is called a mistake
TELLING = 0.3  # in actions: a decision that costs less says nothing of a habit
PACE_GAMES = 8  # for each turn of the chart
MADE_UP_FOR = "The turn made up for this later, but that order cost more."


def grade(
    history: History,
    budget: Budget,
    on_progress: Callable[[float], None] | None = None,
    memory: int = MEMORY,
    charted: bool = True,
) -> Review:
    """Unless it is to be ``charted``, only the players' own decisions are rated, as a scorecard needs."""
    if not history.timeline:
        raise InputError(Fault(str(history.log.path), "this game is still in its set-up, so there is nothing to grade"))
    made, search, view = decisions(history), KeptSearch(budget.or_seconds(SECONDS), memory), history.game.view
    rated: list[tuple[Decision, Grade]] = []
    for number, decision in enumerate(made, 1):
        opens_turn = not rated or rated[-1][0].turn != decision.turn
        if opens_turn:
            search.forget()
        if (opens_turn and charted) or _was_a_choice(decision):
            found = rate(search, decision, view.player(decision.position), opens_turn)
            rated.append((decision, _paced(search, found) if opens_turn and charted else found))
        if on_progress:
            on_progress(number / len(made))

    last = Visibility(history).position(None)
    end = _chance(search, last)
    grades = _linked(rated, end if made and made[-1].is_last else None, made[-1].news if made else 0)
    return Review(
        title=view.title(last),
        began=history.log.header.began[:10],
        result=last.result,
        ending=last.ending,
        end=end,
        unit=coach_of(last).unit,
        spare_unit=coach_of(last).spare_unit,
        turns=tuple(_turns(history, grades, end)),
        grades=tuple(grades),
        decisions=len(made),
        followed=sum(decision.followed for decision in made),
    )


def rate(search: KeptSearch, decision: Decision, player: str | None, opens_turn: bool = True) -> Grade:
    position, steps = decision.position, decision.steps if _was_a_choice(decision) else None
    search.think(position, 1.0 if opens_turn else LATER_SHARE)
    advice = search.weighed(position, steps)
    if is_costly(advice):
        search.think(position, SECOND_LOOK)
        advice = search.weighed(position, steps)
    best, own, annotator = advice.best, advice.own_plan or advice.best, search.annotator(position)
    habits, missed = tuple[str, ...](), list[Reason]()
    if own.actions_lost >= TELLING:
        case = annotator.case(advice)
        played = replace(own, moves=own.moves[: len(position.read_plan(decision.steps))])  # and no further
        missed = _still_missed(decision, best, leads := list(case.leads(played.moves)))
        told = case.against(played, missed, REVIEWING) if missed or not leads else (MADE_UP_FOR,)
        habits = tuple(annotator.coach.habits_shown(best.moves, played.moves, missed))
        own = replace(own, reasons=told)
    return Grade(
        turn=decision.turn,
        player=player,
        entry=decision.entry,
        position=position,
        played=tuple(decision.steps),
        own=steps is not None,
        better_plan=best,
        played_plan=own,
        best=best.win,
        win=min(own.win, best.win) if own.actions_lost else best.win,
        is_mistake=is_costly(advice),
        later=tuple(decision.later),
        habits=habits,
        idea=next((each.idea for each in missed[:1] if each.subject not in (None, "", ())), None),
    )


def _paced(search: KeptSearch, found: Grade) -> Grade:
    coach, advice, timed = search.annotator(found.position).coach, search.weighed(found.position), search.budget.timed
    pace = pace_of(
        coach, advice.best, quick_games(coach, advice, timed, PACE_GAMES if timed else LEAST_GAMES, PACE_GAMES)
    )
    return replace(found, to_spare=pace.to_spare if pace else None)


def _still_missed(decision: Decision, best: Plan, leads: list[Reason]) -> list[Reason]:
    """Of what the best plan would have done better, that which the rest of the turn did not do after all."""
    with suppress(InputError, ValueError):  # a card that the turn brought in may have changed the engine's moves
        if decision.later:
            turn = get_game(decision.position.game).companion.play(decision.position, decision.steps + decision.later)
            missed = {each.idea for each in coach_of(turn.start).differences(best.moves, turn.moves)}
            return [each for each in leads if each.is_final or each.idea in missed]
    return leads


def _was_a_choice(decision: Decision) -> bool:
    """Of the players' own, and one that can be rated."""
    position = decision.position
    try:
        return not decision.followed and not len(position.read_plan(decision.steps)) == len(position.moves()) == 1
    except InputError:
        return False  # such as taking a face-up card that was never named


def _chance(search: KeptSearch, position: Position) -> float:
    if position.result != "playing":
        return float(position.result == "won")
    if position.engine.actor(position.state) < 0:  # a reveal is pending, which cannot be searched from
        return unsearched_win(position, search.budget.usual_simulations)
    search.forget()
    search.think(position)
    return search.weighed(position).best.win


def _linked(rated: Sequence[tuple[Decision, Grade]], end: float | None, news: int) -> list[Grade]:
    """From the last to the first. ``end`` is the chance after the last decision, if nothing has come to light since."""
    grades, later = [], end
    for decision, found in reversed(rated):
        if later is not None and decision.news == news:
            found = replace(found, win=later, best=_before(found, later))
        grades.append(found)
        later, news = found.best, decision.news
    return grades[::-1]


def _before(found: Grade, after: float) -> float:
    """The chance before a decision, given a better figure for that after it. The ratio of their odds is kept."""
    if not found.cost:
        return after
    if math.prod((after, 1 - after, found.win, 1 - found.best)) == 0:
        return max(found.best, after)
    odds = after / (1 - after) * found.best / (1 - found.best) * (1 - found.win) / found.win
    return odds / (1 + odds)


def _turns(history: History, grades: Sequence[Grade], end: float) -> list[Turn]:
    groups = [list(group) for _, group in groupby(grades, lambda each: each.turn)]
    edits = [moment.entry.kind in ("set", "card") for moment in history.timeline]
    follows = [*((group[0].entry, group[0].best) for group in groups[1:]), (len(edits), end)]
    turns = []
    for group, (until, next_win) in zip(groups, follows, strict=False):
        first, cost = group[0], sum(each.cost for each in group)
        swing = next_win - first.best + cost
        luck, corrections = (0.0, swing) if any(edits[first.entry + 1 : until]) else (swing, 0.0)
        lost, own = sum(each.actions_lost for each in group), any(each.own for each in group)
        turns.append(Turn(first.turn, first.player, first.best, cost, luck, corrections, lost, own, first.to_spare))
    return turns
