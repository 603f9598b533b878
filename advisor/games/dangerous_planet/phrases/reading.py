"""A card as it is typed anywhere: perhaps its name, and then phrases, short forms or the English of the card."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, Literal

from advisor.base.errors import InputError
from advisor.base.names import fold
from advisor.cards.schema import MAX_NAME
from advisor.cards.values import Reading
from advisor.games.dangerous_planet.model.names import SKILL_WORDS
from advisor.games.dangerous_planet.phrases.abilities import LIKE, parse_ability, parse_anomaly, parse_sides, sides_text
from advisor.games.dangerous_planet.phrases.compounds import NOTHING
from advisor.games.dangerous_planet.phrases.effects import OPERATIONS
from advisor.games.dangerous_planet.phrases.faces import parse_face
from advisor.games.dangerous_planet.phrases.modifiers import MODIFIERS
from advisor.games.dangerous_planet.phrases.templates import plain_text

Kind = Literal["alert", "tile", "anomaly", "tool", "relic", "role"]

MAX_PRINTED = 800  # characters on a card, with its flavour
UNSTATED = ()  # the override cost of an Alert whose text gives none

# Any other phrase may be a card's name, which then wins. This list must not grow, or stored cards would be refused.
_RESERVED = ("advance", "alert", "nothing", "by hand")

# No short form has these words, and a phrase seldom does.
_PROSE = re.compile(
    r"\b(the|an?(?= [a-z]{3})|is|are|to|you|your|their|they|players?|may|must|cannot|can|not|it|of|for|with)\b"
)
_GLUE = re.compile(r"\b(the|to|in|on|at|of|add|place|put|along|cards?|skills?|spaces?|markers?)\b", re.IGNORECASE)
_ON_TILE = re.compile(r"\b([0-9]+)([ab])([nf])\b", re.IGNORECASE)
_SENTENCE = re.compile(r"[A-Z][a-z]+(( [A-Za-z0-9]+){3}| .*[a-z][.!]$)")
_LIKE = re.compile(r"(?:resolved? )?by hand[\s,;:.(]*like\b:?\s*", re.IGNORECASE)
_ANOMALY = re.compile(r"^[(\[]?anomaly[)\]]?(?:\s*[-:,.]\s*|$)|\s*(?:[(\[]anomaly[)\]]|[-,] anomaly)$", re.IGNORECASE)


@lru_cache(maxsize=2048)
def parse_phrases(kind: Kind, text: str) -> tuple[str, Any]:
    """The canonical spelling of phrases, and their meaning."""
    if kind == "tool":
        return sides_text(sides := parse_sides(text)), sides
    if kind in ("alert", "tile"):
        face = parse_face(text, (lambda _: UNSTATED) if kind == "alert" else None)
        return face.text_unless(UNSTATED if kind == "alert" else None), face
    lasting = parse_anomaly(text) if kind == "anomaly" else parse_ability(text, relic=kind == "relic")
    return lasting.text, lasting


def parse_card(kind: Kind, line: str) -> tuple[str, str, Any]:
    """The name, which may be empty, the canonical text and its meaning. Raises ``InputError``."""
    reading = read_card(kind, line)
    if not reading.understood:
        raise InputError(reading.faults)
    return reading.name, *parse_phrases(kind, reading.text)


@lru_cache(maxsize=2048)
def read_card(kind: Kind, line: str, title: str = "") -> Reading:
    """``title`` is the card's name, if the layout has shown it. Never raises: what is wrong is in the result."""
    line = "\n".join(filter(None, (" ".join(each.split()) for each in line[: 2 * MAX_PRINTED].splitlines())))
    if len(line) > MAX_PRINTED:
        return Reading("", problem=f"the text is longer than {MAX_PRINTED} characters")
    line = line.removeprefix(f"{title}: ") if title else line
    name, equals, text = ("", "", line) if title else line.rpartition("=")
    if equals and not name.strip():
        return Reading(line, problem='the name is missing before "="')
    title, is_anomaly = _ANOMALY.subn("", plain_text(title)) if kind == "alert" else (title, 0)
    reading = _read_text(kind, line, len(line) - len(text.lstrip()), bool(equals or title), bool(is_anomaly))
    reading = (
        replace(reading, name=name.strip()) if equals else _named(kind, reading, title, True) if title else reading
    )
    return replace(reading, problem=reading.problem or _name_fault(kind, reading)) if reading.name else reading


def is_prose(text: str) -> bool:
    return bool(_PROSE.search(text.casefold()))


def _name_fault(kind: Kind, reading: Reading) -> str | None:
    """A name must work in a step, where it stands in place of the card's text."""
    name, folded = reading.name, fold(reading.name)
    if len(name) > MAX_NAME or not name.isprintable() or not re.search(r"[^\W_]", name) or re.search("[=;]", name):
        return f'a name has 1 to {MAX_NAME} printable characters, without "=" or ";"'
    if kind == "tool" and (folded in SKILL_WORDS or folded.endswith((" a", " b"))):
        return f'"{name}" would read as a Skill, or as a side of a Tool; choose another name'
    if kind in ("alert", "tile") and folded in _RESERVED and folded != reading.text.partition(",")[0]:
        return f'the name "{name}" would read as the effect "{folded}"; choose another, or none'
    return None


def _read_text(kind: Kind, line: str, start: int, titled: bool = False, is_anomaly: bool = False) -> Reading:
    """Reads the line from ``start`` on. It may begin with a name, unless it is ``titled`` already."""
    text = plain_text(line)
    as_phrases = "anomaly " * is_anomaly + text[start:]
    try:
        return Reading(line, text=_terse(kind, as_phrases))
    except InputError as error:
        terse_fault = None if is_prose(text) or _SENTENCE.match(text, start) else str(error)
    if (like := _LIKE.match(text, start)) and not _LIKE.match(text, like.end()):
        reading = _read_text(kind, line, like.end(), True, is_anomaly)
        return _checked(kind, replace(reading, text=f"{LIKE} {reading.text}")) if reading.understood else reading

    from advisor.games.dangerous_planet.phrases.english.printed import heading_of, read_english

    whole, baffled = read_english(kind, line, text, start, is_anomaly)
    heading, first = heading_of(text[start:]), whole.parts[0] if whole.parts else None
    stumbles = first is None or first.problem or (heading and first.start > start + heading.start("name"))
    marked = heading is not None and kind == "alert" and bool(heading["before"] or heading["after"])
    if heading and (marked or not titled) and (stumbles or (marked and (whole.set_aside or not whole.understood))):
        reading = _read_text(kind, line, start + heading.end(), True, is_anomaly or marked)
        name = line[start + heading.start("name") : start + heading.end("name")].strip()
        return _named(kind, reading, name, name.isupper() and not text.isupper())
    if whole.understood:
        return _checked(kind, whole)
    if baffled:
        with suppress(InputError):  # phrases with a "the" or a "to" in them
            return Reading(line, text=parse_phrases(kind, _GLUE.sub("", as_phrases))[0])
    return Reading(line, problem=terse_fault) if baffled and terse_fault and len(whole.parts) <= 1 else whole


def _named(kind: Kind, reading: Reading, name: str, is_title: bool) -> Reading:
    from advisor.games.dangerous_planet.phrases.english.printed import named

    return named(kind, reading, name, is_title)


def _terse(kind: Kind, text: str) -> str:
    """The spelling of a text that is phrases or short forms."""
    try:
        phrases = parse_phrases(kind, text)[0]
    except InputError:
        if is_prose(text) or (kind == "alert" and _ON_TILE.search(text)):
            raise
        phrases = parse_phrases(kind, text := spelled_out(text))[0]
    kept = [*re.findall("[a-z]+", phrases.casefold()), "and", "then", "system", "anomaly"]
    for word in re.findall("[a-z]{2,}", text.casefold()):  # any other may be English that means something else
        if not any(each.startswith(word) for each in kept) and not re.fullmatch("[cesta]+", word):
            raise InputError(())
    return phrases


def _checked(kind: Kind, reading: Reading) -> Reading:
    if reading.problem:
        return reading
    try:
        return replace(reading, text=parse_phrases(kind, reading.text)[0])
    except InputError as error:
        return replace(reading, problem=str(error))


def spelled_out(text: str) -> str:
    """Phrases, from their short forms: ``2an``, ``off tel``, ``anom move -1``."""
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
