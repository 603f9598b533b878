"""A card as it is typed anywhere: perhaps its name, and then phrases, short forms or the English of the card."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, Literal

from advisor.base.errors import InputError
from advisor.base.names import fold, keyboard_form
from advisor.cards.schema import MAX_NAME
from advisor.cards.values import Part, Reading
from advisor.games.dangerous_planet.model.names import SKILL_WORDS
from advisor.games.dangerous_planet.phrases.abilities import LIKE, parse_ability, parse_anomaly, parse_sides, sides_text
from advisor.games.dangerous_planet.phrases.compounds import NOTHING
from advisor.games.dangerous_planet.phrases.effects import OPERATIONS
from advisor.games.dangerous_planet.phrases.faces import parse_face
from advisor.games.dangerous_planet.phrases.modifiers import MODIFIERS
from advisor.games.dangerous_planet.phrases.templates import MAX_TEXT

Kind = Literal["alert", "tile", "anomaly", "tool", "relic", "role"]

UNSTATED = ()  # the override cost of an Alert whose text gives none

# Any other phrase may be a card's name, which then wins. This list must not grow, or stored cards would be refused.
_RESERVED = ("advance", "alert", "nothing", "by hand")

# No short form has these words, and a phrase seldom does.
_PROSE = re.compile(
    r"\b(the|an?(?= [a-z]{3})|is|are|to|you|your|their|they|players?|may|must|cannot|can|not|it|of|for|with)\b"
)
# Phrases would pass over these plurals, and give the part after an "and" no subject or verb.
_MISLEADING = re.compile(r"players|\bfrom\b|\b(kills?|each|every\w*|all|next|any\w*)\b.*\b(and|then)\b.*\w{2}")
_ON_TILE = re.compile(r"\b([0-9]+)([ab])([nf])\b", re.IGNORECASE)
_SENTENCE = re.compile(r"[A-Z][a-z]+( [A-Za-z0-9]+){3}")
_LIKE = re.compile(r"(?:resolved? )?by hand[\s,;:.(]*like\b:?\s*", re.IGNORECASE)
_HEADING = re.compile(
    r"(?P<before>\(?anomaly\)? ?[-:,.]? +)?(?P<name>[^\W\d][^:.!;,()]*?)"
    r"(?P<after> ?\(anomaly\)| - anomaly| anomaly(?=:))?"
    r"(?P<mark>!*:|!+|\.(?= )| -(?= )|(?<=\))) *(?=\S)",
    re.IGNORECASE,
)
# Words that make a heading a condition, a cost or a target, which must not pass for a name.
_NEVER_A_NAME = re.compile(
    r"^(anomaly|[ab]|ongoing|permanent|optional|twice|overridden|everyone|crew|tunnels|(path|nest) [a-f]|choose( one)?"
    r"|either|or|novice|normal|veteran|insane)$|\bonly$"
)
_GOVERNING = re.compile(
    r"^(if|when|whenever|while|unless|each|every|all|any|per|once|after|before|during|until|at|on|in|for|only|spend|pay"
    r"|discard|next|other|side)\b|[0-9]|\b(players?|turn|actions?|cost|injured|you|your)\b"
)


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
def read_card(kind: Kind, line: str) -> Reading:
    """Never raises: what is wrong is in the result."""
    line = " ".join(re.sub(r"(?<=\w)\s*\n\s*(?=[A-Z])", ". ", line[: 2 * MAX_TEXT]).split())
    if len(line) > MAX_TEXT:
        return Reading("", problem=f"the text is longer than {MAX_TEXT} characters")
    name, equals, text = line.rpartition("=")
    if equals and not name.strip():
        return Reading(line, problem='the name is missing before "="')
    reading = _read_text(kind, line, len(line) - len(text.lstrip()), titled=bool(equals))
    reading = replace(reading, name=name.strip()) if equals else reading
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


def _read_text(kind: Kind, line: str, start: int, titled: bool = False) -> Reading:
    """Reads the line from ``start`` on. It may begin with a name, unless it is ``titled`` already."""
    text = _plain(line[start:])
    with suppress(InputError):
        return Reading(line, text=_terse(kind, text))
    if (like := _LIKE.match(text)) and not _LIKE.match(text, like.end()):
        reading = _read_text(kind, line, start + like.end(), titled=True)
        return _checked(kind, replace(reading, text=f"{LIKE} {reading.text}")) if reading.understood else reading
    whole = _read_english(kind, line, start)
    heading, stumbles = _HEADING.match(text), whole.parts[0].problem if whole.parts else whole.problem
    if not heading or not _is_name(heading) or not (stumbles or heading["before"]):
        return whole
    if (heading["before"] and whole.understood) or (
        titled and not (kind == "alert" and (heading["before"] or heading["after"]))
    ):
        return whole
    rest = start + heading.end()
    if (heading["before"] or heading["after"]) and kind == "alert":
        reading = _read_text("anomaly", line, rest, titled=True)
        if not reading.understood:  # it may have an override cost, which only an Alert has
            reading = _read_english("alert", line, rest, "anomaly")
        elif not reading.text.startswith("anomaly"):
            reading = _checked(kind, replace(reading, text=f"anomaly {reading.text}"))
    else:
        reading = _read_text(kind, line, rest, titled=True)
    return _headed(kind, reading, line[start + heading.start("name") : start + heading.end("name")].strip())


def _headed(kind: Kind, reading: Reading, name: str) -> Reading:
    from advisor.games.dangerous_planet.phrases.english.cards import is_condition

    if reading.understood and is_condition(kind, _plain(name), reading.text):
        problem = (
            f'"{name}" may say when or to whom this applies; write a sentence with "If", or "{name} = ..." for a name'
        )
        return replace(reading, problem=problem)
    return replace(reading, name=name)


def _plain(text: str) -> str:
    """With a keyboard's dashes and apostrophes, and every character in its place."""
    return "".join(plain if len(plain := keyboard_form(each)) == 1 else each for each in text)


def _is_name(heading: re.Match[str]) -> bool:
    from advisor.games.dangerous_planet.phrases.english.cards import unknown_words

    name = heading["name"].strip()
    if len(name) > MAX_NAME or _NEVER_A_NAME.search(name.casefold()):
        return False
    capitals = all(word[0].isupper() for word in name.split() if len(word) > 3) and name[0].isupper()
    exclaimed = heading["mark"] == "!" and unknown_words(name)
    if heading["mark"] in (".", "!") and not ((capitals or exclaimed) and len(name.split()) <= 3):
        return False  # it is a sentence
    return not _GOVERNING.search(name.casefold()) or bool(capitals and unknown_words(name))


def _terse(kind: Kind, text: str) -> str:
    """The spelling of a text that is phrases or short forms, and has no word that they would pass over.

    Raises ``InputError``, with no fault if the text is prose.
    """
    try:
        phrases = parse_phrases(kind, text)[0]
    except InputError:
        if is_prose(text):
            raise InputError(()) from None
        try:
            phrases = parse_phrases(kind, spelled := spelled_out(text))[0]
        except InputError as error:
            raise InputError(() if _SENTENCE.match(text) else error.faults) from None
        text = spelled
    if phrases != text:
        kept = re.findall("[a-z]+", phrases.casefold())
        for word in re.findall("[a-z]{2,}", text.casefold()):
            if not any(each.startswith(word) for each in kept) and not re.fullmatch("[cesta]+", word):
                raise InputError(())
    return phrases


def _read_english(kind: Kind, line: str, start: int, sentences_of: Kind | None = None) -> Reading:
    from advisor.games.dangerous_planet.phrases.english.cards import translate_card

    text = _plain(line[start:])
    translation = translate_card(kind, text, _terse, sentences_of or kind)
    parts = tuple(Part(start + each.start, start + each.end, each.problem) for each in translation.sentences)
    reading = Reading(line, text=translation.phrases, parts=parts)
    if reading.understood:
        return _checked(kind, replace(reading, problem=translation.problem))
    try:  # phrases may have filler words and any order, so they take some texts that the grammar has no line for
        loose = parse_phrases(kind, text)[0]
    except InputError as error:
        is_phrases = not (is_prose(text) or _SENTENCE.match(text)) and len(parts) == 1 and translation.baffled
        return Reading(line, problem=str(error)) if is_phrases else reading
    return Reading(line, text=loose) if translation.baffled and not _MISLEADING.search(text.casefold()) else reading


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
