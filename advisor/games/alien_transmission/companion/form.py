"""The questions that set a game up. Each answer is a ``set`` on an empty position file."""

from collections.abc import Sequence
from typing import Any

from advisor.cards.sheet import Sheet
from advisor.games.alien_transmission.codes import PLANETS
from advisor.games.alien_transmission.companion.edits import edited
from advisor.games.alien_transmission.game import AlienTransmission
from advisor.games.alien_transmission.notation import SILENCE
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.rules import Rules
from advisor.games.alien_transmission.writing import ALL_SECTORS, OPEN
from advisor.names import fold
from advisor.table.protocol import Answers, Card, Question

_PLANET = 'Its population or "fallen", then its tokens: 2 fortified infiltrated'


class Form:
    """Implements ``advisor.table.protocol.Form``."""

    def __init__(self, sheet: Sheet, joining: bool) -> None:
        self._sheet, self._joining, self._colours = sheet, joining, Rules.of(sheet).colours

    def questions(self, answers: Answers) -> Sequence[Question]:
        colours = self._colours
        asked = [
            Question("seat", "Your seat", f'A colour, or "{OPEN}" to play all four', None, [*colours, OPEN]),
            Question("lookout", "Lookout", "Who sees the next threat", colours[0], colours),
            Question("deck", "Threats in the deck", "12, 16, 20, 24 or 28", "20"),
            Question("variants", "Variant", f"{ALL_SECTORS}, or {SILENCE}", SILENCE, [ALL_SECTORS]),
        ]
        if fold(answers.get("seat", "")) != OPEN:
            hint = "Words for your printed symbols, in the order of their numbers: fish crown star"
            asked.append(Question("symbols", "Symbol names", hint, SILENCE))
        if self._joining:
            asked.append(Question("left", "Threats left", "The cards in the deck now", answers.get("deck", "20")))
            asked += [
                Question(f"planet {at + 1}", f"Planet {at + 1}", _PLANET, "3 infiltrated") for at in range(PLANETS)
            ]
            asked += [Question(f"ships {colour}", f"{colour.title()}'s ships", "", "0") for colour in colours]
        return asked

    def keyed(self, answers: Answers, line: str) -> tuple[str, str] | None:
        for question in self.questions(answers):
            *start, rest = line.split(maxsplit=len(question.key.split())) or [""]
            if fold(" ".join(start)) == question.key:
                return question.key, rest
        return None

    def lay_out(self, answers: Answers) -> tuple[Position, Sequence[Card]]:
        document: dict[str, Any] = {}
        for key, text in answers.items():
            document = edited(document, f"{key} {text}")
        return AlienTransmission().read(document, self._sheet), ()
