"""Plain words for a game whose short phrases are nearly English already."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from advisor.cards.schema import CardText, Schema
from advisor.cards.values import Reading
from advisor.text.sentences import sentence


@dataclass(frozen=True, eq=False)
class WordedSchema(Schema):
    wordings: Mapping[str, str] = field(default_factory=dict)  # by pattern, applied in order

    def plain(self, text: str) -> str:
        """What a card does, for the catalog and for play. The owner's own words for a card by hand stay as they are."""
        text, *own = text.partition("by hand")
        for phrase, words in self.wordings.items():
            text = re.sub(phrase, words, text)
        return text + "".join(own)

    def explained(self, key: str, line: str, card: CardText | None) -> Reading:
        reading, is_card = super().explained(key, line, card), key in self.decks or key.startswith("action.")
        return replace(reading, words=sentence(self.plain(card.text))) if card and is_card else reading
