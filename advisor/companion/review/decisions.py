"""The decisions of a saved game, without the cards that were turned between them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from advisor.base.errors import InputError
from advisor.companion.saved.history import History
from advisor.companion.visibility import Visibility
from advisor.protocol import Position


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
    later: list[str] = field(default_factory=list)  # the rest of its turn, reveals too, up to any correction


def decisions(history: History) -> list[Decision]:
    def run_of(decision: Decision) -> tuple[int, bool, str | None]:
        return decision.turn, decision.followed, history.game.view.player(decision.position)

    found: list[Decision] = []
    running: Decision | None = None
    news, unfinished, has_secrets = 0, list[Decision](), bool(Visibility(history).seats)
    for turn, text, step in _standing(history):
        if step and running and run_of(step) == run_of(running):
            running.steps += step.steps
        else:
            running, news = step and replace(step, news=news), news + (step is None)
            found += [running] if running else []
        goes_on = text and (step or not history.game.capabilities.seats)  # no other seat makes up for it
        unfinished = [each for each in unfinished if goes_on and each.turn == turn and each is not running]
        for each in unfinished:
            each.later.append(text)
        unfinished += [running] if running and not has_secrets else []
    if running:
        running.is_last = True
    return found


Happening = tuple[int, str, Decision | None]  # its turn, its step if it is one, and that as a choice of the players'


def _standing(history: History) -> list[Happening]:
    """Where seats choose at the same time, a choice that its seat has made again in that turn was never played."""
    found = list(_happenings(history))
    last = {(turn, text.partition(" ")[0]): step for turn, text, step in found if step}
    if not history.game.capabilities.seats:
        return found
    return [
        (turn, text, step if last.get((turn, text.partition(" ")[0])) is step else None) for turn, text, step in found
    ]


def _happenings(history: History) -> Iterator[Happening]:
    companion, timeline, visibility = history.companion, history.timeline, Visibility(history)
    open_lines = [line.text for line in visibility.log(None)]  # a card that still lies face down is not graded
    for number, moment in enumerate(timeline[1:], 1):
        before, steps = timeline[number - 1], moment.entry.lines
        turn = before.entry.turn
        if moment.entry.kind == "steps" and open_lines[number - 1] == str(moment.entry):
            start = position = history.position_at(before)
            with suppress(InputError):  # a later release may rule otherwise, and then the rest of it goes ungraded
                for done, step in enumerate(steps, 1):
                    if companion.is_reveal(step) or not position.is_deciding:
                        yield turn, step, None
                    else:
                        seen = history.arranged(visibility.before(position, step))
                        yield turn, step, Decision(number, turn, seen, [step], moment.entry.followed)
                    played = companion.play(start, steps[:done])
                    position, turn = played.end, before.entry.turn + played.turns_ended
                continue
        yield turn, "", None
