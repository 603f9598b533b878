"""Phrases as they are typed in a hurry: ``2an``, ``off tel``, ``anom move -1``."""

import re
from functools import cache

from advisor.games.dangerous_planet.phrases.compounds import NOTHING
from advisor.games.dangerous_planet.phrases.effects import OPERATIONS
from advisor.games.dangerous_planet.phrases.modifiers import MODIFIERS

_ON_TILE = re.compile(r"\b([0-9]+)([ab])([nf])\b", re.IGNORECASE)


def spelled_out(text: str) -> str:
    if text.strip() in ("0", "-"):
        return NOTHING
    text = _ON_TILE.sub(_on_tile, text)
    return re.sub(r"[^\W\d]{3,}", _card_word, re.sub(r"(?<=near|.far) +(?=bugs|artifacts)", ", ", text))


def _on_tile(match: re.Match[str]) -> str:
    kind, end = match[2].lower(), match[3].lower()
    return f"{'artifacts' if kind == 'a' else 'bugs'} {match[1]} {'near' if end == 'n' else 'far'}"


@cache
def _card_words() -> list[str]:
    words = {word for book in (OPERATIONS, MODIFIERS) for phrase in book.examples() for word in phrase.split()}
    return sorted(words | {"anomaly", "override", NOTHING}, key=len)


def _card_word(match: re.Match[str]) -> str:
    """The one word that starts so, its plural aside. What goes Offline is the Teleporter, not a teleport."""
    found = [word for word in _card_words() if word.startswith(match[0].lower())]
    if "teleporter" in found and re.search(r"\b(off|repair)", match.string, re.IGNORECASE):
        return "teleporter"
    return found[0] if found and all(word.startswith(found[0][:-1]) for word in found) else match[0]
