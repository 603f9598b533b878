"""Alien Transmission's ``View``."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from advisor.cards.values import Value
from advisor.gamekit.view import Board, Event, Forecast, Step, View
from advisor.games.alien_transmission import model
from advisor.games.alien_transmission.catalog import SCHEMA
from advisor.games.alien_transmission.codes import SEATS, Kind, Phase
from advisor.games.alien_transmission.file.writing import planet_text
from advisor.games.alien_transmission.model import split_message, split_move, split_play
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.steps.notation import SILENCE
from advisor.games.alien_transmission.symbols import as_svg, make_deck
from advisor.games.alien_transmission.view import board, events, plans
from advisor.games.alien_transmission.view.events import play_sentence, target
from advisor.games.alien_transmission.view.language import language
from advisor.protocol.advice import Plan
from advisor.text.sentences import count, percent

if TYPE_CHECKING:
    from rich.console import RenderableType


class AlienTransmissionView(View[Position]):
    forecast_with_advice = True

    def board(self, position: Position) -> Board:
        return board.board(position)

    def draw_map(self, position: Position) -> RenderableType:
        from rich.text import Text

        from advisor.text.layout import columns

        rows = [[Text(word, "dim") for word in ("", "Inner planet", "Outer planet", "Starbase")]]
        rows += [[Text(colour.title(), f"bold {colour}"), *map(Text, cells)] for colour, cells in _sectors(position)]
        return columns(rows, 7, 28, 28, None)

    def step(self, position: Position, move: int) -> Step:
        (kind, content), text = split_move(move), position.step(move)
        verb = text.partition(" ")[0]
        if kind == Kind.THREAT:
            name, words, *_ = position.rules.threat_cards[content]
            return Step(text, verb, name or SCHEMA.plain(words), SCHEMA.plain(words) * bool(name))
        if kind == Kind.MESSAGE:
            sent = f"Sent: {position.notation.message_text(content) if content else 'nothing'}"
            label = "; ".join(plans.placing(position, content)) if position.phase == Phase.SEND else sent
            return Step(
                text, verb, label, pictures=[board.picture(position, each) for each, _ in split_message(content)]
            )
        seat, play = split_play(content)
        fields, place = position.rules.actions[play // 4].fields, target(position, seat, play)
        costs = [count(fields["pay_ships"], "ship")] * bool(fields["pay_ships"])
        costs += [f"{fields['pay_population']} population"] * bool(fields["pay_population"])
        verb, words = "reveal" if position.phase == Phase.SHOW else "play", position.rules.action_cards[play // 4].text
        return Step(
            text,
            verb,
            play_sentence(position, seat, play),
            SCHEMA.plain(words),
            [place],
            ", ".join(costs),
            path=[place],
        )

    def listed(self, position: Position) -> list[str]:
        """The engine has only those longer messages that the advisor thinks of sending."""
        if position.phase != Phase.SEND or position.idle:
            return position.moves()
        plain = {f"transmit {each}" for each in (SILENCE, *position.notation.names)}
        return [step for step in position.moves() if step in plain]

    def steps(self, position: Position) -> list[Step]:
        """The engine's chances for a message are those of a lookout who reasons as it does, so they are not shown."""
        steps = super().steps(position)
        return [replace(each, chance=None) for each in steps] if position.phase == Phase.RECEIVE else steps

    def events(self, position: Position, moves: Sequence[int]) -> Sequence[Event]:
        return events.events(position, moves)

    def forecast(self, position: Position) -> Forecast:
        """The known threats and what they would do unopposed, or else the likeliest ones."""
        now, chances = position.snapshot, plans.threat_chances(position)
        cards = ((position.rules.threat_cards[card], round(odds, 4)) for card, odds in chances)
        keys = [{"name": card.name, "text": card.text, "source": card.source, "chance": odds} for card, odds in cards]
        if position.phase == Phase.OVER:
            return Forecast("No threat is to come.", (), keys)
        if now.drawn:
            harm = "; ".join(_changes(position, now.board, position.play_out({}, now.drawn)[0])) or "nothing happens"
            known = [("Threat:", _card(position, card)) for card in now.drawn]
            return Forecast("", [*known, ("If nobody acts:", f"{harm}.")], keys)
        rows = [(percent(odds), _card(position, card)) for card, odds in chances[: board.LIKELIEST]]
        if rest := chances[board.LIKELIEST :]:
            rows.append((percent(sum(odds for _, odds in rest)), count(len(rest), "other card")))
        return Forecast("Likely threats", rows, keys)

    def printout(self, position: Position) -> str | None:
        return None if (seed := position.notation.sheet) is None else as_svg(make_deck(seed), seed)

    def title(self, position: Position) -> str:
        return f"Alien Transmission, {board.whose(position)}"

    def player(self, position: Position) -> str:
        return "the table" if position.snapshot.seat >= SEATS else position.notation.colour(position.snapshot.seat)

    def status(self, position: Position) -> str:
        now = position.snapshot
        looking = f"{position.notation.colour(now.lookout)} looks out"
        return f"{board.whose(position)}, {looking}, {now.left} of {now.size} threats left"

    def totals(self, position: Position) -> Mapping[str, str]:
        return {colour.title(): ", ".join(cells) for colour, cells in _sectors(position)}

    def remarks(self, position: Position, plan: Plan) -> Sequence[str]:
        reception = plans.reception(position, plan.moves[0]) if position.phase == Phase.SEND else ""
        sent = position.after(plan.moves[0]) if split_move(plan.moves[0])[0] == Kind.MESSAGE else position
        answers = "; ".join(sent.notation.play_text(*each) for each in plans.expected_plays(sent).items())
        return list(filter(None, [reception, answers and f"The other receivers will probably play: {answers}."]))

    def stakes(self, position: Position, plan: Plan) -> Mapping[str, int]:
        after = position.board_after(plan.moves)
        when = "after the threat" if position.snapshot.drawn else "before the threat"
        counts = {
            "Planets": sum(map(bool, after.population)),
            "Population": sum(after.population),
            "Ships": sum(after.ships),
        }
        return {f"{label} {when}": number for label, number in counts.items()}

    def guessed(self, position: Position, moves: Sequence[int]) -> Sequence[Value]:
        plays = (split_play(content)[1] for kind, content in map(split_move, moves) if kind == Kind.PLAY)
        return position.rules.stand_in_actions(position.rules.action_cards[play // 4] for play in plays)

    def unconfirmed(self, position: Position) -> int:
        cards = (*position.rules.action_cards, *position.rules.threat_cards)
        return sum(card.source == "stand-in" for card in cards if card.name)

    def findings(self, position: Position) -> dict[str, Any]:
        words = [
            {"symbol": symbol, "sent": sent, "meaning": meanings[0][0], "chance": round(meanings[0][1], 4)}
            for symbol, sent, meanings, _ in language(position)
        ]
        return {"threats": self.forecast(position).keys, "language": words}


def _sectors(position: Position) -> Iterator[tuple[str, list[str]]]:
    """Each colour with its two planets and its ships."""
    now, rules = position.snapshot.board, position.rules
    for seat in rules.seats:
        planets = (f"#{rules.orbits[planet]} {planet_text(now, planet)}" for planet in (2 * seat, 2 * seat + 1))
        yield rules.colours[seat], [*planets, count(now.ships[seat], "ship")]


def _card(position: Position, card: int) -> str:
    return events.card_text(position, card) + " [stand-in]" * (position.rules.threat_cards[card].source == "stand-in")


def _changes(position: Position, before: model.Board, after: model.Board) -> Iterator[str]:
    orbits = position.rules.orbits
    for planet in position.rules.planets:
        if (text := planet_text(after, planet)) != planet_text(before, planet):
            yield f"#{orbits[planet]} " + (f"becomes {text}" if after.population[planet] else "falls")
    for seat in position.rules.seats:
        if before.ships[seat] != after.ships[seat]:
            yield f"{position.notation.colour(seat)} has {count(after.ships[seat], 'ship')}"
