"""A whole table, at which each seat has a screen of its own: what a seat sees of it, and what it may enter.

The threat is the lookout's secret, and an action its player's, until the last player has chosen.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from advisor.base.errors import IllegalStepError, InputError
from advisor.gamekit.capabilities import Seats
from advisor.games.alien_transmission.codes import (
    NO_PLAY,
    NOT_YET,
    OPEN_TABLE,
    SEATS,
    THREATS,
    WHOLE_TABLE,
    Kind,
    Phase,
)
from advisor.games.alien_transmission.model import split_move, split_play
from advisor.games.alien_transmission.position import Position

HIDDEN = "(face down)"
FIXED_IN_A_ROUND = ("seat", "lookout", "players")  # another value would show a secret to another seat


class Secrets(Seats[Position]):
    def seats(self, position: Position) -> Sequence[str]:
        return _colours(position, position.rules.seats if position.snapshot.seat == WHOLE_TABLE else ())

    def has_secrets(self, position: Position) -> bool:
        now = position.snapshot
        return bool(now.drawn) or any(play not in (NOT_YET, NO_PLAY) for play in now.plays)

    def awaited(self, position: Position) -> Sequence[str]:
        return _colours(position, _awaited(position))

    def chosen(self, position: Position) -> Sequence[str]:
        return _colours(position, _chosen(position))

    def seen_by(self, position: Position, colour: str | None) -> Position:
        seat = WHOLE_TABLE if colour is None else position.rules.colours.index(colour)
        return replace(_view(position, seat), awaited=_awaited(position))

    def before_step(self, position: Position, step: str) -> Position:
        kind, content = split_move(position.read_step(step)[1])
        return _view(
            position, split_play(content)[0] if kind == Kind.PLAY else position.snapshot.lookout, choosing=True
        )

    def own_steps(self, position: Position, colour: str | None, texts: Sequence[str]) -> list[str]:
        """The steps in full. They are read against the seat's own view, so that no refusal can tell of a secret."""
        if colour is None:
            raise IllegalStepError("each step is entered from a seat; take one first")
        seat, now, steps = position.rules.colours.index(colour), position.snapshot, list[str]()
        may_swap = position.phase == Phase.ACT and now.plays[seat] != NO_PLAY
        view = _view(position, seat, choosing=True) if may_swap else self.seen_by(position, colour)
        if view.idle:
            raise IllegalStepError(f"not now; {view.waiting_for}")
        for text in texts:
            if steps and (view.phase not in (Phase.SEND, Phase.ACT) or _is_open(position)):
                raise IllegalStepError(f'"{text[:60]}" has to wait: enter it when it is your turn again')
            steps += view.in_full(text)
            view = view.apply(steps[-1])
        return steps

    def line_for(self, line: str, after: Position, now: Position, colour: str | None) -> str:
        this_round = after.snapshot.drawn and len(after.snapshot.history) == len(now.snapshot.history)
        if not this_round or _is_open(now):
            return line
        colours, steps = now.rules.colours, line.split("; ")
        earlier = len(steps) - 1 if after.snapshot.message == NOT_YET else 0  # these steps ended the round before
        for at, step in enumerate(steps[earlier:], earlier):
            first = step.partition(" ")[0]
            owner = colours[now.snapshot.lookout] if first == "threat" else first
            if owner in colours and owner != colour:
                steps[at] = f"{first} {HIDDEN}"
        return "; ".join(steps)

    def handed_over(self, position: Position, seat: str) -> tuple[str, list[str]]:
        now = position.snapshot
        if now.seat >= SEATS:
            raise InputError("an open table has no secrets" if now.seat == OPEN_TABLE else "each seat has its own view")
        taker = replace(position.notation, short=True).seat(seat) if seat else position.rules.clockwise(now.seat, 1)
        if taker == now.seat:
            raise InputError("that is this seat")
        if position.phase == Phase.SEND:
            raise InputError("send the symbols first")
        if len(now.drawn) > (now.seat == now.lookout):
            raise InputError("the cards are on the table, so enter the rest of the round first")
        if taker == now.lookout and now.message != NOT_YET:
            raise InputError("the lookout has had this round's turn; pass to it when the round is entered")
        sent = [] if now.message == NOT_YET else [f"receive {position.notation.message_text(now.message)}"]
        return f"seat {position.rules.colours[taker]}", sent


def _colours(position: Position, seats: Iterable[int]) -> list[str]:
    return [position.rules.colours[seat] for seat in seats]


def _awaited(whole: Position) -> tuple[int, ...]:
    """The seats that have something to enter, from the lookout on."""
    now, rules = whole.snapshot, whole.rules
    if whole.phase != Phase.ACT:
        return () if now.outcome else (now.lookout,)
    order = (rules.clockwise(now.lookout, steps) for steps in range(len(rules.seats)))
    return tuple(seat for seat in order if now.plays[seat] == NOT_YET)


def check_correction(position: Position, key: str) -> None:
    if lies_face_down(position) and key in FIXED_IN_A_ROUND:
        raise InputError(f'"{key}" can be set between rounds, when no card lies face down')


def lies_face_down(position: Position) -> bool:
    now = position.snapshot
    return now.seat == WHOLE_TABLE and bool(now.drawn) and not _is_open(position)


def standing_actions(before: Position, corrected: Position) -> list[str]:
    """The face-down actions that outlast a correction. ``corrected`` is the table without them.

    A seat gets its card back if any action that it could have chosen is now barred. Were that to depend on the card
    itself, it would tell the others what the card is. A correction never turns the cards over, either.
    """
    standing = [seat for seat in _chosen(before) if {*before.allowed_plays(seat)} <= {*corrected.allowed_plays(seat)}]
    if corrected.phase != Phase.ACT or set(_awaited(corrected)) <= set(standing):
        return []
    return [before.notation.play_text(seat, before.snapshot.plays[seat]) for seat in standing]


def _chosen(whole: Position) -> list[int]:
    return [seat for seat in whole.rules.seats if whole.snapshot.plays[seat] not in (NOT_YET, NO_PLAY)]


def _is_open(whole: Position) -> bool:
    """Whether this round's cards have been turned over. It then waits only for more threats."""
    return whole.snapshot.message != NOT_YET and NOT_YET not in whole.snapshot.plays


def _view(whole: Position, seat: int, choosing: bool = False) -> Position:
    """With ``choosing``, the seat's own action is left out too."""
    now, rules = replace(whole.snapshot, seat=seat), whole.rules
    if not _is_open(whole):
        own = None if choosing else seat
        now.plays = [play if at == own or play == NO_PLAY else NOT_YET for at, play in enumerate(now.plays)]
        now.drawn = now.drawn if seat == now.lookout else []
    known = max([THREATS - 1, *now.drawn, *(past.threat for past in now.history)]) + 1
    if known < len(rules.threat_cards):  # a card that the catalog lacks is in the rules too
        rules = replace(rules, threat_cards=rules.threat_cards[:known])
    return whole.with_rules(rules).with_state(now.pack(rules.engine))
