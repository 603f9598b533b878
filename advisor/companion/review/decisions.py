"""Cutting a game's entries into decisions: runs of steps that were chosen with nothing new coming to light."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from advisor.base.errors import InputError
from advisor.companion.history import History
from advisor.companion.sight import Sight
from advisor.protocol import Position


@dataclass
class Decision:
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
    companion, timeline, sight = history.companion, history.timeline, Sight(history)
    open_lines = [line.text for line in sight.log(None)]  # a card that still lies face down is not graded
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
                    Decision(number, turn, history.arranged(sight.before(position, step)), [step], followed)
                    if chosen
                    else None
                )
                played = companion.play(start, steps[:done])
                position, turn = played.end, before.entry.turn + played.turns_ended
            continue
        yield None
