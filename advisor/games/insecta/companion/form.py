"""The questions that lead to a first position."""

from collections.abc import Sequence
from typing import Any

from advisor.base.names import fold
from advisor.gamekit.companion import EditingForm
from advisor.games.insecta.catalog import Catalog
from advisor.games.insecta.codes import Deck
from advisor.games.insecta.companion.edits import EXAMPLES, NOTHING, edited
from advisor.games.insecta.file.reading import PEAK
from advisor.games.insecta.position import Position
from advisor.protocol.companion import Answers, Question

_UNDER_WAY = {
    "explored": "Explored Paths",
    "day": "Day",
    "tokens": "Tokens on the current Challenge",
    "water": "Water",
    "meat": "Meat",
    "backpack": "Backpack",
    "boat": "On the boat",
    "distracted": "Ranidae distracted",
    "insects": "Insects",
    "killed": "Insects killed",
    "threats": "Threats in play",
    "destiny": "Destiny cards",
    "turn": "Player to explore",
}
_HINTS = EXAMPLES | {"explored": "A7 hill 2, B7 flower"}


class Form(EditingForm[Position]):
    """Implements ``advisor.protocol.companion.Form``."""

    def questions(self, answers: Answers) -> Sequence[Question]:
        catalog: Catalog = self.catalog
        crew = catalog.names(catalog.decks[Deck.CHARACTERS] | catalog.decks[Deck.GEAR])
        start = str(min(catalog.number("start.column"), catalog.grid.width))
        questions = [
            Question(PEAK, "Peak", 'The Path that the map names, such as "E4"'),
            Question("start", "Starting column", "", start),
            Question("crew", "Crew", f'In turn order, each with their Gear: "{_HINTS["crew"]}"', "", crew, True),
        ]
        if self.joining:
            hint = f'Those left today, the current one first; ? for an unknown one: "{_HINTS["challenges"]}"'
            questions.append(Question("challenges", "Challenges", hint, ""))
            questions += [Question(key, prompt, f'Such as "{_HINTS[key]}"', "") for key, prompt in _UNDER_WAY.items()]
        return questions

    def answered(self, document: dict[str, Any], key: str, answer: str) -> dict[str, Any]:
        if not answer.strip() or (key, fold(answer)) == (PEAK, NOTHING):
            return document
        return edited(self.catalog, document, f"explored {answer} {PEAK}" if key == PEAK else f"{key} {answer}")
