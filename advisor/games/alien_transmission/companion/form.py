"""The questions that set a game up."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from advisor.base.errors import InputError
from advisor.base.names import fold
from advisor.gamekit.companion import EditingForm
from advisor.games.alien_transmission.codes import CAPACITY, MAX_DECK, SEATS, Mark
from advisor.games.alien_transmission.companion.edits import edited
from advisor.games.alien_transmission.file.groups import known_groups
from advisor.games.alien_transmission.file.reading import DECK_SIZES, FEWEST_PLAYERS
from advisor.games.alien_transmission.file.writing import ALL_SECTORS, EACH, OPEN
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.report.steps import planet_fields
from advisor.games.alien_transmission.scenario.rules import Rules
from advisor.games.alien_transmission.steps.notation import SILENCE
from advisor.protocol.board import Builder, Field
from advisor.protocol.companion import Answers, Question

_SEAT = f'A colour; "{OPEN}" to play all sectors yourself; or "{EACH}" if every player is to be advised'
_GROUP = "Any name, under which the table's language is kept for its next game"
_SYMBOLS = "Words for your printed symbols, in the order of their numbers: fish crown star"
_PLANET = 'Its population or "fallen", then its tokens: 2 fortified infiltrated'


class Form(EditingForm[Position]):
    """Implements ``advisor.protocol.companion.Form``."""

    def questions(self, answers: Answers) -> Sequence[Question]:
        rules = Rules.of(self.catalog)
        seats, counts = [*rules.colours, OPEN, EACH], [str(count) for count in range(FEWEST_PLAYERS, SEATS + 1)]
        with suppress(InputError):  # a bad answer is refused when the table is laid out
            rules = self.lay_out({key: answers[key] for key in ("seat", "players") if key in answers})[0].rules
        colours, sizes = [rules.colours[seat] for seat in rules.seats], [str(size) for size in DECK_SIZES.values()]
        asked = [
            Question("seat", "Your seat", _SEAT, None, seats),
            Question("players", "Players", "How many, or their colours: yellow blue", str(SEATS), counts, True),
            Question("lookout", "Lookout", "Who sees the next threat", colours[0], colours),
            Question("deck", "Threats in the deck", "12, 16, 20, 24 or 28", "20", sizes),
            Question("variants", "Variant", f"{ALL_SECTORS}, or {SILENCE}", SILENCE, [ALL_SECTORS]),
        ]
        if fold(answers.get("seat", "")) != OPEN:
            asked.append(Question("group", "Your group", _GROUP, SILENCE, known_groups(), True))
            if fold(answers.get("group", "")) not in known_groups():
                asked.append(Question("symbols", "Symbol names", _SYMBOLS, SILENCE))
        if self.joining:
            numbers = (rules.orbits[planet] for planet in rules.planets)
            asked.append(Question("left", "Threats left", "The cards in the deck now", answers.get("deck", "20")))
            asked += [Question(f"planet {number}", f"Planet {number}", _PLANET, "3 infiltrated") for number in numbers]
            asked += [Question(f"ships {colour}", f"{colour.title()}'s ships", "", "0") for colour in colours]
        return asked

    def answered(self, document: dict[str, Any], key: str, answer: str) -> dict[str, Any]:
        return edited(document, f"{key} {answer}")


def answering(question: Question) -> list[Builder]:
    """For the questions whose answers are not all among their completions."""
    key = question.key.partition(" ")[0]
    if key == "planet":
        return [Builder(question.prompt, "{} {}", planet_fields(CAPACITY - 1, Mark.INFILTRATED))]
    if key in ("left", "ships"):
        most = MAX_DECK if key == "left" else CAPACITY
        return [
            Builder(
                question.prompt, "{}", [Field(question.prompt, "count", value=[question.default or "0"], most=most)]
            )
        ]
    return []
