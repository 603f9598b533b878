"""What the engine says has happened, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from advisor.base.faces import worded
from advisor.gamekit.view import Event
from advisor.games.insecta.codes import KILLS_TO_WIN, Act, Told
from advisor.games.insecta.model.grid import NAMES, ROW_LETTERS, name
from advisor.games.insecta.model.snapshot import Move
from advisor.games.insecta.position import Position
from advisor.games.insecta.proofs import describe_conflict
from advisor.games.insecta.view.instructions import heading, player

# These ask for something which the steps themselves do not say.
_HAND_WORK = (Told.GUESSED, Told.RANIDAE, Told.INSECTICIDE, Told.INSECT_KILLED, Told.TRIGGERED, Told.BY_HAND, Told.DAWN)
_STAGE = "Table"
_SET = 'enter what changed with "set"'


def events(start: Position, moves: Sequence[int]) -> Iterator[Event]:
    """The changes to the supplies are added up."""
    position, changes = start, Counter[str]()
    for move in moves:
        position = position.going_on
        if Move.unpack(move).act in (Act.KEEP, Act.REMOVE) and (warning := position.warnings.get(move)):
            yield Event(_STAGE, f'{warning} "undo" takes it back.', "harm")
        state, _, told = position.referee.narrate(position.state, move)
        position = position.with_state(state)
        for kind, first, second in told:
            if kind in (Told.GOODS, Told.MEAT):
                changes.update({NAMES[first]: second} if kind == Told.GOODS else {"meat": first})
            else:
                yield _event(position, Told(kind), first, second)
    if position.now.entries != start.now.entries:
        earlier = {rule for _, rule in start.facts.reconciled()[1]}
        conflicts = (each for each in position.facts.reconciled()[1] if each[1] not in earlier)
        yield from (Event(_STAGE, describe_conflict(*each), "harm") for each in conflicts)
    if changed := [f"{changes[what]:+} {what}" for what in (*NAMES, "meat") if changes[what]]:
        yield Event(_STAGE, f"{', '.join(changed)}.")
    if position.hopeless:
        yield Event(_STAGE, position.hopeless, "harm")
    if position.ending:
        yield Event(_STAGE, heading(position))


def _event(after: Position, told: Told, first: int, second: int) -> Event:
    cards = after.catalog.cards

    def event(text: str, *places: int) -> Event:
        return Event(_STAGE, text, "effect" if told in _HAND_WORK else "implied", [[*map(name, places)]] * bool(places))

    match told:
        case Told.FOUND:
            return event(f"{name(first)} shows {dict(after.now.entries)[first]}.", first)
        case Told.EXPLORED:
            return event(f"Take the token off {name(first)}.", first)
        case Told.GUESSED:
            return event(f"The guess of {NAMES[first]} is " + ("right." if second else "wrong, so the Ranidae stays."))
        case Told.RANIDAE:
            return event("The Ranidae is distracted: turn it to Calm Waters." if first else "Turn the Ranidae face up.")
        case Told.BOAT:
            return event(
                f"Put the {NAMES[first]} on the boat." if second > 0 else f"Take the {NAMES[first]} off the boat."
            )
        case Told.INSECTICIDE:
            return event("The Insecticide is made: flip the Boat Board.")
        case Told.INSECT_PLACED:
            return event(f"Put an Insect on {name(first)}.", first)
        case Told.INSECT_MOVED:
            return event(f"Move the Insect from {name(first)} to {name(second)}.", first, second)
        case Told.INSECT_KILLED:
            killed = f"{min(second, KILLS_TO_WIN)} of {KILLS_TO_WIN} are killed"
            return event(f"Take the dead Insect off {name(first)}: {killed}.", first)
        case Told.ROW:
            return event(f"Row {ROW_LETTERS[first]} is complete.")
        case Told.TOKENS:
            return event(
                f"{'Put a token on' if first > 0 else 'Take a token off'} the Challenge, which makes {second}."
            )
        case Told.CHALLENGE:
            return event(f"{cards[first].name} is {'met' if second else 'failed'}.")
        case Told.DRAWN | Told.TRIGGERED:
            return event(f"{cards[first].name}: {cards[first].words}.")
        case Told.EXHAUSTED:
            return event(f"Exhaust {cards[first].name}.")
        case Told.DISCARDED:
            return event(f"Discard {cards[first].name}.")
        case Told.BY_HAND:
            subject = f"{cards[first - 1].name} ({cards[first - 1].words})" if first else "the rest"
            return event(f"Resolve {subject} at the table, and {worded(_SET, 'tap what changed to correct it')}.")
        case Told.FIRE:
            return event("Light a Fire.")
        case Told.SHELTER:
            return event(f"Put a Shelter on {name(first)}.", first)
        case Told.NIGHT:
            return event("Night falls.")
        case Told.DAWN:
            return event(f"Day {first}: ready the exhausted cards, and lay out three Challenges.")
    return event(f"It is {player(after, first)}'s turn.")
