"""The table as data, as far as the position's seat knows it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from advisor.gamekit.controls import Option
from advisor.gamekit.view import Board, Item, Panel, Piece, Place
from advisor.games.alien_transmission.catalog import SCHEMA
from advisor.games.alien_transmission.codes import (
    CAPACITY,
    EVERYONE,
    NO_PLAY,
    NOT_YET,
    OPEN_TABLE,
    Change,
    Phase,
)
from advisor.games.alien_transmission.model import Round, split_message
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.steps.meanings import symbols_text, wordings_of
from advisor.games.alien_transmission.symbols import make_deck, outline
from advisor.games.alien_transmission.view.events import mark_names, target
from advisor.games.alien_transmission.view.language import NO_MEANING, language
from advisor.games.alien_transmission.view.plans import threat_chances
from advisor.text.sentences import count, percent

LIKELIEST = 5  # threats that are listed
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))  # of the seats, clockwise
_SPOTS = ((1.25, 1.25), (3.75, 1.25), (6.0, 1.25))  # in a corner: the inner planet, the outer one and the starbase
_HARM = (Change.FELL, Change.POPULATION, Change.MARKED, Change.UNMARKED)


def whose(position: Position) -> str:
    if (seat := position.snapshot.seat) < OPEN_TABLE:
        return f"{position.notation.colour(seat)}'s seat"
    return "open table" if seat == OPEN_TABLE else "table"


def board(position: Position) -> Board:
    now, rules = position.snapshot, position.rules
    ships = [
        Piece(f"ships {colour}", "ships", colour, "Ships", now.board.ships[seat], setting=f"ships {colour}")
        for seat, colour in enumerate(rules.colours)
        if now.board.ships[seat]
    ]
    looking = f"{position.notation.colour(now.lookout)} looks out"
    heading = f"The game is {position.result}: {position.ending}" if position.ending else looking
    return Board(heading, list(_places(position)), [], ships, list(_panels(position)), whose(position))


def _places(position: Position) -> Iterator[Place]:
    now, rules = position.snapshot, position.rules
    struck = {line.at for line in position.play_out({}, now.drawn)[1] if line.change in _HARM}
    for seat in rules.seats:
        colour, (across, down) = rules.colours[seat], _CORNERS[seat]
        *spots, base = ((across * x, down * y) for x, y in _SPOTS)
        for planet, spot in enumerate(spots, 2 * seat):
            people, tokens = now.board.population[planet], list(mark_names(now.board.marks[planet]))
            marks = [*tokens, *["fallen"] * (not people), *["threatened"] * (planet in struck)]
            details = {"owner": colour, "population": people, "room": CAPACITY - people - len(tokens)}
            details["orbit"] = "outer" if planet % 2 else "inner"
            yield Place(str(rules.orbits[planet]), "planet", *spot, marks, f"planet {rules.orbits[planet]}", details)
        details = {"owner": colour, "ships": now.board.ships[seat]}
        yield Place(colour, "starbase", *base, (), f"ships {colour}", details)


def _panels(position: Position) -> Iterator[Panel]:
    now = position.snapshot
    deck = [Item("track", "Threats left", now.left, now.size, setting="left")]
    deck += [Item("count", "Extra threats in this round", now.storm, setting="storm")] * bool(now.storm)
    deck += [Item("flag", "All Sectors Standing", marks=["on"], setting="variants")] * now.all_sectors
    yield Panel("deck", "Threat deck", deck)
    words = [] if now.seat == OPEN_TABLE else [*_words(position)]
    meant = {word.label: str(word.value) for word in words}
    if now.drawn:
        yield Panel("threat", "Threat", [_threat(position, card) for card in now.drawn])
    if now.message != NOT_YET:
        notes = ((sign, meant.get(sign.label, "")) for sign in _signs(position, now.message))
        signs = (replace(sign, note=note, words=note and f"It seems to mean: {note}.") for sign, note in notes)
        yield Panel("message", f"{position.notation.colour(now.lookout)} sent", [*signs])
    if not now.drawn and position.phase != Phase.OVER:
        likeliest = threat_chances(position)[:LIKELIEST]
        yield Panel(
            "odds", "Likely threats", [_threat(position, card, chance) for card, chance in likeliest], ["usual"]
        )
    yield from (_seat(position, seat) for seat in position.rules.seats)
    if now.seat != OPEN_TABLE:
        yield Panel("language", "The table's language", words, ["listed"], "language")
    for number, past in reversed(list(enumerate(now.history, 1))):
        yield _round(position, number, past)


def _threat(position: Position, card: int, chance: float | None = None) -> Item:
    name, text, source, _ = position.rules.threat_cards[card]
    kind, value = ("card", "") if chance is None else ("odds", percent(chance))
    marks = ["stand-in"] * (source == "stand-in")
    return Item(
        kind, name or SCHEMA.plain(text), value, marks=marks, words=SCHEMA.plain(text), details={"chance": chance}
    )


def _seat(position: Position, seat: int) -> Panel:
    now, colour = position.snapshot, position.rules.colours[seat]
    deciding = [position.next_seat] if position.phase in (Phase.ACT, Phase.SHOW) else [now.lookout] * (not now.outcome)
    awaited = deciding if position.awaited is None else position.awaited
    items = [
        Item("track", "Ships", now.board.ships[seat], CAPACITY, ["usual"], f"ships {colour}", name=f"ships {colour}")
    ]
    if now.plays[seat] not in (NOT_YET, NO_PLAY):
        items.append(_play(position, seat, now.plays[seat]))
    elif position.awaited and now.message != NOT_YET and now.plays[seat] == NOT_YET and seat not in awaited:
        items.append(Item("card", "Face down", marks=["face-down"]))
    marks = {"lookout": seat == now.lookout, "you": seat == now.seat, "waiting": seat in awaited}
    return Panel("seat", colour.title(), items, [mark for mark, on in marks.items() if on], details={"colour": colour})


def _play(position: Position, seat: int, play: int) -> Item:
    card, colour = position.rules.action_cards[play // 4], position.rules.colours[seat]
    place = target(position, seat, play)
    details = {"colour": colour, "place": place}
    return Item(
        "card", card.name, place.title(), name=f"{colour}'s action", words=SCHEMA.plain(card.text), details=details
    )


def _round(position: Position, number: int, past: Round) -> Panel:
    plays = (_play(position, seat, play) for seat, play in enumerate(past.plays) if play not in (NOT_YET, NO_PLAY))
    items = [*_signs(position, past.message), _threat(position, past.threat), *plays]
    return Panel(
        "round", f"Round {number}", items, ["usual"], details={"lookout": position.rules.colours[past.lookout]}
    )


def _signs(position: Position, message: int) -> list[Item]:
    signs = []
    for symbol, receiver in split_message(message):
        to = "" if receiver == EVERYONE else position.rules.colours[receiver]
        details = picture(position, symbol) | {"to": to}
        name = position.notation.names[symbol]
        setting = f"language {name}" * (position.snapshot.seat != OPEN_TABLE)
        signs.append(Item("symbol", name, to and f"to {to.title()}", setting=setting, details=details))
    return signs


def _words(position: Position) -> Iterator[Item]:
    """A stated phrase is listed as it was stated. It says nothing against a symbol that has not been sent yet."""
    rules = position.rules
    phrases = [each for each in rules.stated if len(each.symbols) > 1 or None not in each.meanings]
    for symbols, text in wordings_of(rules, phrases).items():
        name = symbols_text(position.notation, symbols)
        yield Item("symbol", f"{name} as a whole message", text, words="as stated", details={"path": ""})
    for word in language(position):
        (meaning, _), *others = word.meanings
        if meaning == NO_MEANING and not word.sent:
            continue
        plain = word.symbol in position.notation.names
        details = picture(position, word.symbols[0]) if plain else {"path": ""}
        said = [f"{each} {percent(odds)}" for each, odds in word.meanings]
        both = 1 + any(odds > 0.5 for _, odds in others)  # then they are no rivals, but a family and a place
        words = "; perhaps also ".join([f"sent in {count(word.sent, 'round')}", *said[both:]])
        setting = f"language {word.symbol}" * plain
        yield Item("symbol", word.symbol, ", ".join(said[:both]), setting=setting, words=words, details=details)


def picture(position: Position, symbol: int) -> dict[str, Any]:
    """A table has its own print, so a symbol has no path unless the sheet's seed is known."""
    sheet = position.notation.sheet
    return {"number": symbol + 1, "path": "" if sheet is None else _outlines(sheet)[symbol]}


def symbol_options(position: Position) -> list[Option]:
    """Each with what it seems to mean."""
    meant = {word.label: word.value for word in _words(position)} if position.snapshot.seat != OPEN_TABLE else {}
    return [
        Option(name, name, "symbol", picture(position, symbol) | {"note": meant.get(name, "")})
        for symbol, name in enumerate(position.notation.names)
    ]


@lru_cache(maxsize=8)
def _outlines(seed: int) -> list[str]:
    return [outline(symbol) for symbol in make_deck(seed)]
