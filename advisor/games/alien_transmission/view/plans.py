"""What the seat can tell of this round's threat, what a plan's message will do, and what the plan gives up."""

from collections.abc import Sequence
from itertools import groupby

from advisor.games.alien_transmission.codes import EVERYONE, NOT_YET, OPEN_TABLE, THREATS, Change, Kind, Tag
from advisor.games.alien_transmission.model import play_move, split_message, split_move, split_play
from advisor.games.alien_transmission.position import Position
from advisor.text.sentences import listing, percent

LIKELY = 0.5  # a receiver is told of a planet that falls with at least this chance
_PLACES = {Tag.INNER: " on the inner planets", Tag.OUTER: " on the outer planets", Tag.BOTH: " on both planets"}


def threat_chances(position: Position) -> list[tuple[int, float]]:
    """Each card that this round's first threat may be, the likeliest first. Copies count as one card."""
    now = position.snapshot
    if now.outcome or now.drawn:
        return [(card, 1.0) for card in now.drawn[:1]]
    weights = [int(not now.seen >> card & 1) for card in range(THREATS)] if now.message == NOT_YET else now.belief
    names = [position.rules.threat_name(card) for card in range(THREATS)]
    chances: dict[int, float] = {}
    for name, weight in zip(names, weights, strict=True):
        if weight:
            chances[names.index(name)] = chances.get(names.index(name), 0) + weight / sum(weights)
    return sorted(chances.items(), key=lambda item: -item[1])


def possible_threats(position: Position) -> list[tuple[Sequence[int], float]]:
    """The cards that are known, or else each that it may be."""
    drawn = position.snapshot.drawn
    return [(drawn, 1.0)] if drawn else [([card], chance) for card, chance in threat_chances(position)]


def placing(position: Position, message: int) -> list[str]:
    """Where the lookout puts the symbols."""
    notation, lines = position.notation, []
    for receiver, signs in groupby(split_message(message), lambda sign: sign.receiver):
        where = "on the board" if receiver == EVERYONE else f"before {notation.colour(receiver)}"
        lines.append(f"Put {', then '.join(notation.names[sign.symbol] for sign in signs)} {where}")
    return lines or ["Send nothing"]


def reception(position: Position, move: int) -> str:
    """How the receivers will take the lookout's message, and what it teaches them."""
    signs, now, rules = split_message(split_move(move)[1]), position.snapshot, position.rules
    if not signs:
        return ""
    said, belief = _said(rules.tags[now.drawn[0]]), position.after(move).snapshot.belief
    chance = sum(weight for card, weight in enumerate(belief) if _said(rules.tags[card]) == said) / max(1, sum(belief))
    used = {sign.symbol for past in now.history for sign in split_message(past.message)}
    used |= {symbol for statement in rules.beliefs for symbol in statement.symbols}
    new = [position.notation.names[symbol] for symbol in dict.fromkeys(s.symbol for s in signs) if symbol not in used]
    threat = said[0].name.lower() + "".join(_PLACES[tag] for tag in said[1:])
    noun = "symbols" if new[1:] else "symbol"
    teaching = f" It teaches the {noun} {listing(new)}, for later rounds." if new and now.left > 1 else ""
    return f"The chance that the others read this as {threat} is {percent(chance)}.{teaching}"


def _said(tags: frozenset[Tag]) -> list[Tag]:
    return sorted(tag for tag in tags if tag < Tag.FIRST_SEAT)


def expected_plays(position: Position) -> dict[int, int]:
    """What the other receivers will probably play, by seat, once the symbols are on the table."""
    now = position.snapshot
    others = [seat for seat, play in enumerate(now.plays) if play == NOT_YET and seat not in (now.seat, now.lookout)]
    return {} if now.message == NOT_YET else {seat: now.expected[seat] for seat in others}


def planets_text(position: Position, planets: Sequence[int]) -> str:
    return f"planet{'s' * (len(planets) > 1)} {listing(sorted(str(position.rules.orbits[at]) for at in planets))}"


def given_up(position: Position, moves: Sequence[int]) -> list[str]:
    """The planets that the plan lets fall although their seat could save them, and the others, as predicates."""
    now = position.snapshot
    acting = {split_play(split_move(move)[1])[0]: move for move in moves if split_move(move)[0] == Kind.PLAY}
    ours = [at for at in position.rules.planets if at // 2 in acting or now.seat in (OPEN_TABLE, at // 2)]
    lost = {
        at: chance
        for at in ours
        if now.board.population[at] and (chance := _chance_to_fall(position, moves, at)) >= LIKELY
    }

    def could_be_saved(planet: int) -> bool:
        seat = planet // 2
        rest = [move for move in moves if move != acting.get(seat)]
        plays = position.allowed_plays(seat) if seat in acting else ()
        return any(_chance_to_fall(position, [*rest, play_move(seat, play)], planet) < LIKELY for play in plays)

    said = []
    for savable, group in groupby(sorted(lost, key=could_be_saved, reverse=True), could_be_saved):
        planets = list(group)
        names = planets_text(position, planets)
        probably = "probably " * (min(lost[at] for at in planets) < 1)
        if savable:
            said.append(f"{probably}gives up {names}, which another action would save")
        else:
            said.append(f"gives up {names}, which will {probably}fall whatever is played there")
    return said


def _chance_to_fall(position: Position, moves: Sequence[int], planet: int) -> float:
    """By the plays that are known, and the threat that is known or guessed."""
    plays = position.plays_after(moves)
    journals = ((position.play_out(plays, cards)[1], chance) for cards, chance in possible_threats(position))
    return sum(chance for journal, chance in journals if (Change.FELL, planet, 0) in journal)
