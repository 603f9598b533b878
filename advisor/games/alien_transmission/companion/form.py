"""The questions that set a game up."""

from collections.abc import Sequence
from typing import Any

from advisor.base.names import fold
from advisor.gamekit.companion import EditingForm
from advisor.games.alien_transmission.codes import PLANETS
from advisor.games.alien_transmission.companion.edits import edited
from advisor.games.alien_transmission.file.writing import ALL_SECTORS, OPEN
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.scenario.rules import Rules
from advisor.games.alien_transmission.steps.notation import SILENCE
from advisor.protocol.companion import Answers, Question

_PLANET = 'Its population or "fallen", then its tokens: 2 fortified infiltrated'


class Form(EditingForm[Position]):
    """Implements ``advisor.table.protocol.Form``."""

    def questions(self, answers: Answers) -> Sequence[Question]:
        colours = Rules.of(self.catalog).colours
        asked = [
            Question("seat", "Your seat", f'A colour, or "{OPEN}" to play all four', None, [*colours, OPEN]),
            Question("lookout", "Lookout", "Who sees the next threat", colours[0], colours),
            Question("deck", "Threats in the deck", "12, 16, 20, 24 or 28", "20"),
            Question("variants", "Variant", f"{ALL_SECTORS}, or {SILENCE}", SILENCE, [ALL_SECTORS]),
        ]
        if fold(answers.get("seat", "")) != OPEN:
            hint = "Words for your printed symbols, in the order of their numbers: fish crown star"
            asked.append(Question("symbols", "Symbol names", hint, SILENCE))
        if self.joining:
            asked.append(Question("left", "Threats left", "The cards in the deck now", answers.get("deck", "20")))
            asked += [
                Question(f"planet {at + 1}", f"Planet {at + 1}", _PLANET, "3 infiltrated") for at in range(PLANETS)
            ]
            asked += [Question(f"ships {colour}", f"{colour.title()}'s ships", "", "0") for colour in colours]
        return asked

    def answered(self, document: dict[str, Any], key: str, answer: str) -> dict[str, Any]:
        return edited(document, f"{key} {answer}")
