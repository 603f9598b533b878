"""The table, its language and the likely threats, in 80 columns."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from advisor.games.alien_transmission.codes import NO_PLAY, NOT_YET, OPEN_TABLE, Phase
from advisor.games.alien_transmission.file.writing import planet_text
from advisor.games.alien_transmission.model import Board
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.report.board import LIKELIEST, heading
from advisor.games.alien_transmission.report.guesses import threat_chances
from advisor.games.alien_transmission.report.language import language
from advisor.games.alien_transmission.steps.parsing import waiting_for
from advisor.text.layout import Cell, columns, page
from advisor.text.odds import percent
from advisor.text.sentences import count


def draw(position: Position) -> RenderableType:
    return page([*_this_round(position), "", sectors(position), *_language(position)])


def sectors(position: Position) -> RenderableType:
    board, rules = position.snapshot.board, position.rules
    rows: list[list[Cell]] = [[Text(word, "dim") for word in ("", "Inner planet", "Outer planet", "Starbase")]]
    for seat in rules.seats:
        colour = rules.colours[seat]
        planets = (
            Text(f"#{rules.orbits[planet]} {planet_text(board, planet)}", "" if board.population[planet] else "dim")
            for planet in (2 * seat, 2 * seat + 1)
        )
        rows.append([Text(colour.title(), f"bold {colour}"), *planets, count(board.ships[seat], "ship")])
    return columns(rows, 7, 28, 28, None)


def _this_round(position: Position) -> Iterator[Cell]:
    now, notation = position.snapshot, position.notation
    yield Text(f"Alien Transmission: {heading(position)}", "bold")
    if now.all_sectors:
        yield "All Sectors Standing."
    if now.outcome:
        yield f"The game is {position.result}: {position.ending}."
        return
    if now.storm:
        yield f"A storm: this round draws {count(now.storm, 'more threat')}."
    if now.message != NOT_YET:
        yield f"Sent: {notation.message_text(now.message)}"
    for seat, play in enumerate(now.plays):
        if play != NOT_YET and seat in position.rules.seats:
            idle = f"{notation.colour(seat)} can play nothing in this round."
            yield idle if play == NO_PLAY else f"Played: {notation.play_text(seat, play)}"
    yield Text(f"Next: {waiting_for(position)}", "dim")


def _language(position: Position) -> Iterator[RenderableType]:
    if position.snapshot.seat == OPEN_TABLE:
        return
    yield ""
    if not (words := language(position)):
        yield Text("No symbol has a meaning yet.", "dim")
        return
    rows: list[list[Cell]] = [[Text(word, "dim") for word in ("Symbol ", "Seems to mean ", "Sure ", "Sent ", "Or")]]
    for symbol, sent, ((meaning, chance), *others), _ in words:
        rivals = ", ".join(f"{other} {percent(odds)}" for other, odds in others)
        rows.append([Text(symbol, "cyan"), meaning, percent(chance), str(sent), rivals])
    yield columns(rows, None, None, None, None, None)


def threats(position: Position) -> RenderableType:
    """The known threats and what they would do unopposed, or else the likeliest ones."""
    now = position.snapshot
    if position.phase == Phase.OVER:
        return Text("No threat is to come.")
    if now.drawn:
        after = position.play_out({}, now.drawn)[0]
        harm = "; ".join(changes(position, now.board, after)) or "nothing happens"
        return page([*(_card(position, card, "Threat: ") for card in now.drawn), f"If nobody acts: {harm}."])
    chances = threat_chances(position)
    rows: list[tuple[Cell, Cell]] = [(percent(odds).rjust(5), _card(position, card)) for card, odds in chances]
    if len(chances) > LIKELIEST:
        rest = sum(odds for _, odds in chances[LIKELIEST:])
        rows[LIKELIEST:] = [(percent(rest).rjust(5), count(len(chances) - LIKELIEST, "other card"))]
    return page([Text("Likely threats", "bold"), columns(rows, 5, None)])


def _card(position: Position, card: int, lead: str = "") -> Text:
    name, text, source = position.rules.threat_cards[card]
    guess = " [stand-in]" * (source == "stand-in")
    return Text.assemble(lead, (name, "bold"), f" ({text})" if name else text, (guess, "dim"))


def resolved(position: Position, after: Position) -> RenderableType:
    text = "; ".join(changes(after, position.snapshot.board, after.snapshot.board))
    return columns([("Resolved:", text or "nothing changes")], None, None)


def changes(position: Position, before: Board, after: Board) -> Iterator[str]:
    orbits = position.rules.orbits
    for planet in position.rules.planets:
        if (text := planet_text(after, planet)) != planet_text(before, planet):
            yield f"#{orbits[planet]} " + (f"becomes {text}" if after.population[planet] else "falls")
    for seat in position.rules.seats:
        if before.ships[seat] != after.ships[seat]:
            yield f"{position.notation.colour(seat)} has {count(after.ships[seat], 'ship')}"
