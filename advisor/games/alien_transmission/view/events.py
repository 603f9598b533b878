"""What steps did, in the engine's own account, as sentences with places."""

from collections.abc import Iterator, Sequence

from advisor.gamekit.view import Event, supposing
from advisor.games.alien_transmission.catalog import SCHEMA
from advisor.games.alien_transmission.codes import Change, Kind, Mark, Phase, Place
from advisor.games.alien_transmission.model import JournalLine, split_move, split_play
from advisor.games.alien_transmission.position import Position
from advisor.text.sentences import count, listing

_MARKED = {Mark.INFILTRATED: "gets an infiltration token", Mark.FORTIFIED: "gets a fortification"}
_UNMARKED = {Mark.INFILTRATED: "loses its infiltration token", Mark.FORTIFIED: "loses its fortification"}


def events(position: Position, moves: Sequence[int]) -> list[Event]:
    """Until its round is resolved, an action is only said to lie face down, and a threat to have been seen."""
    found = []
    for move in moves:
        (kind, content), after, notation = split_move(move), position.after(move), position.notation
        lookout = position.snapshot.lookout
        if kind == Kind.MESSAGE:
            text = f"{notation.colour(lookout)} sends {notation.message_text(content) if content else 'nothing'}."
            found.append(Event("Round", text, "implied", [[position.rules.colours[lookout]]]))
        if len(after.snapshot.history) > len(position.snapshot.history):
            found += (_event(position, line) for line in position.outcome([move])[1])
        elif kind == Kind.PLAY and position.phase == Phase.ACT:
            seat = split_play(content)[0]
            found.append(
                Event("Round", f"{notation.colour(seat)} has chosen.", "implied", [[position.rules.colours[seat]]])
            )
        elif kind == Kind.THREAT and position.snapshot.plays[lookout] < 0 and not position.snapshot.drawn:
            found.append(Event("Round", f"{notation.colour(lookout)} has seen the threat.", "implied"))
        if after.result != "playing":
            found.append(Event("Result", f"The game is {after.result}: {after.ending}."))
        position = after
    return found


def _event(position: Position, line: JournalLine) -> Event:
    (change, at, amount), rules = line, position.rules
    if change == Change.THREAT:
        return Event("Threat", f"The threat is {card_text(position, amount)}.")
    if change in (Change.PLAYED, Change.FORESTALLED):
        text = play_sentence(position, at, amount) + ", but too late to do anything" * (change == Change.FORESTALLED)
        if position.doubted and (card := rules.action_cards[amount // 4]).source == "stand-in":
            text += " " + supposing([f"{card.name} does that"])
        return Event("Actions", f"{text}.", paths=[[rules.colours[at], target(position, at, amount)]])
    if change in (Change.SHIPS, Change.CROWDED_OUT):
        ships = f"{'gains' if amount > 0 else 'loses'} {count(abs(amount), 'ship')}"
        text = ships if change == Change.SHIPS else "has no room, so 1 population is lost"
        return Event("", f"{position.notation.colour(at)} {text}.", paths=[[rules.colours[at]]])
    text = f"Planet {rules.orbits[at]} {_on_planet(change, amount)}."
    return Event("", text, "harm" if change == Change.FELL else "effect", [[str(rules.orbits[at])]])


def _on_planet(change: Change, amount: int) -> str:
    if change == Change.FELL:
        return "falls"
    if change == Change.POPULATION:
        return f"{'gains' if amount > 0 else 'loses'} {abs(amount)} population"
    if change == Change.RECLAIMED:
        return f"is reclaimed, with {amount} population"
    if change == Change.SPARED:
        return f"is spared, since it is {listing(mark_names(amount))}" if amount else "is spared by the ships"
    tokens = _MARKED if change == Change.MARKED else _UNMARKED
    return tokens[Mark(amount)] if amount in tokens else f"is {listing(mark_names(amount))}"


def mark_names(marks: int) -> Iterator[str]:
    return (mark.name.lower() for mark in Mark if marks & mark)


def card_text(position: Position, card: int) -> str:
    name, text, *_ = position.rules.threat_cards[card]
    return f"{name} ({SCHEMA.plain(text)})" if name else SCHEMA.plain(text)


def target(position: Position, seat: int, play: int) -> str:
    """The place that a play is made on: a planet's number, or a neighbour's colour."""
    rules, place = position.rules, Place(play % 4)
    return rules.colours[rules.neighbour(seat, place)] if place >= Place.LEFT else str(rules.orbits[2 * seat + place])


def play_sentence(position: Position, seat: int, play: int) -> str:
    place, name = Place(play % 4), target(position, seat, play)
    where = f"the {place.name.lower()}, {name.title()}" if place >= Place.LEFT else f"planet {name}"
    return f"{position.notation.colour(seat)} plays {position.rules.action_cards[play // 4].name} on {where}"
