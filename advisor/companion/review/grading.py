"""What a game's decisions cost, in actions and in the chance to win.

The search rates the first decision of each turn, and each one in which the players left the advice. Every figure of a
decision comes from one search. Between two decisions with no card turned and no correction made, the chance cannot
change: the later search knows more, so its figure stands for both. What is left from one turn to the next is luck,
unless the table was corrected. So the start, less the costs, plus the luck and the corrections, is the end.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby

from advisor.base.errors import Fault, InputError
from advisor.companion.advising.adviser import LATER_SHARE
from advisor.companion.advising.search import KeptSearch
from advisor.companion.advising.tutor import is_costly
from advisor.companion.review.grades import Grade, Review, Turn
from advisor.companion.saved.history import History
from advisor.companion.visibility import Visibility
from advisor.games import coach_of
from advisor.protocol import Position
from advisor.search.budget import Budget
from advisor.search.tuning import MEMORY
from advisor.search.uncertainty import unsearched_win


@dataclass
class Decision:
    """A run of steps that were chosen with nothing new coming to light."""

    entry: int  # where it starts
    turn: int
    position: Position
    steps: list[str]
    followed: bool
    news: int = 0  # how often something had come to light, or been corrected, before it
    is_last: bool = False  # and nothing has since


def decisions(history: History) -> list[Decision]:
    def run_of(decision: Decision) -> tuple[int, bool, str | None]:
        return decision.turn, decision.followed, history.game.view.player(decision.position)

    found: list[Decision] = []
    running: Decision | None = None
    news = 0
    for step in _steps(history):
        if step and running and run_of(step) == run_of(running):
            running.steps += step.steps
        else:
            running, news = step and replace(step, news=news), news + (step is None)
            found += [running] if running else []
    if running:
        running.is_last = True
    return found


def _steps(history: History) -> Iterator[Decision | None]:
    """Each step that the players chose, and None for whatever else happened."""
    companion, timeline, visibility = history.companion, history.timeline, Visibility(history)
    open_lines = [line.text for line in visibility.log(None)]  # a card that still lies face down is not graded
    for number, moment in enumerate(timeline[1:], 1):
        if moment.entry.kind != "steps" or open_lines[number - 1] != str(moment.entry):
            yield None
            continue
        before, steps = timeline[number - 1], moment.entry.lines
        start = position = history.position_at(before)
        turn = before.entry.turn
        with suppress(InputError):  # a later release may rule otherwise, and then the rest of the entry goes ungraded
            for done, step in enumerate(steps, 1):
                chosen = not companion.is_reveal(step) and position.is_deciding
                followed = moment.entry.followed
                yield (
                    Decision(number, turn, history.arranged(visibility.before(position, step)), [step], followed)
                    if chosen
                    else None
                )
                played = companion.play(start, steps[:done])
                position, turn = played.end, before.entry.turn + played.turns_ended
            continue
        yield None


SECONDS = 0.3  # for a turn's first decision; a game has some 30 turns
SECOND_LOOK = 2.0  # times that budget, before a decision is called a mistake


def grade(
    history: History, budget: Budget, on_progress: Callable[[float], None] | None = None, memory: int = MEMORY
) -> Review:
    if not history.timeline:
        raise InputError(Fault(str(history.log.path), "this game is still in its set-up, so there is nothing to grade"))
    made, search, view = decisions(history), KeptSearch(budget.or_seconds(SECONDS), memory), history.game.view
    rated: list[tuple[Decision, Grade]] = []
    for number, decision in enumerate(made, 1):
        opens_turn = not rated or rated[-1][0].turn != decision.turn
        if opens_turn:
            search.forget()
        if opens_turn or _was_a_choice(decision):
            rated.append((decision, rate(search, decision, view.player(decision.position), opens_turn)))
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
        advice = search.advice(position, steps)
    best, own = advice.best, advice.own_plan or advice.best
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
    )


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
        turns.append(Turn(first.turn, first.player, first.best, cost, luck, corrections, lost, own))
    return turns
