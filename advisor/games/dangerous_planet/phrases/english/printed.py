"""A card as it is printed: its name, its sides, and whether it is an Anomaly."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from advisor.base.errors import InputError
from advisor.cards.schema import MAX_NAME
from advisor.cards.values import Card as Value
from advisor.cards.values import Reading
from advisor.games.dangerous_planet.phrases.compounds import NOTHING, parse_item, split_phrases
from advisor.games.dangerous_planet.phrases.english import values
from advisor.games.dangerous_planet.phrases.english.cards import Card
from advisor.games.dangerous_planet.phrases.english.grammar import parse, vocabulary
from advisor.games.dangerous_planet.phrases.english.reminders import Reminders
from advisor.games.dangerous_planet.phrases.english.sentences import Sentences
from advisor.games.dangerous_planet.phrases.english.tree import Deed, Thing
from advisor.games.dangerous_planet.phrases.english.words import read_words
from advisor.games.dangerous_planet.phrases.templates import tidy

_SIDE = re.compile(
    r"(?:(?<=[.;,/|!)] )|(?<=[.;,/|!\n])|^)\s*\(?(?:(?P<both>(?:sides? )?a ?(?:and|&|/|\+) ?b"
    r"|(?:both|either|each) sides?)|(?:side )?(?P<one>[ab])(?: side)?)(?: ?[:)]+| -)"
    r"|(?<!to )(?<!as )(?<!no )\(?\bside (?P<named>[ab])\b(?: ?[:),]+| -|(?=\s\w))",
    re.IGNORECASE,
)
_ANOMALY = re.compile(
    r"(?<!an )(?<!any )(?<!one )(?<!each )(?<!all )\banomaly\b(?! in play)"
    r"|\b((?<!override or )(?<!override/)(?<!override / )research(ed)?\b(?! (an|any|one|all)\b)"
    r"|ongoing\b|permanent\b|(this( card)? is|this (card )?remains|while) in play\b)",
    re.IGNORECASE,
)
_HEADING = re.compile(
    r"(?P<before>[(\[]?anomaly[)\]]? ?[-:,.]?\s+)?(?P<name>[^\W\d][^:.!;,()\[\n]*?)"
    r"(?P<after> ?[(\[]anomaly[)\]]| - anomaly| anomaly(?=:))?"
    r"(?P<mark>[!?]*:|[!?]+|\.(?=\s)| -(?= )|\n|(?<=[)\]]))\s*(?=\S)",
    re.IGNORECASE,
)
# Words that make a heading a condition, a cost or a target, which must not pass for a name.
_NEVER_A_NAME = re.compile(
    r"^(anomaly|[ab]|ongoing|permanent|optional|twice|overridden|everyone|crew|tunnels|(path|nest) [a-f]|choose( one)?"
    r"|either|or|novice|normal|veteran|insane|flavou?r( text)?|override|research|cost)$|\bonly$"
)
_GOVERNING = re.compile(
    r"^(if|when|whenever|while|unless|each|every|all|any|per|once|after|before|during|until|at|on|in|for|only|spend|pay"
    r"|discard|next|other|side)\b|[0-9]|\b(players?|turn|actions?|cost|injured|you|your)\b"
)


def read_english(kind: str, line: str, text: str, start: int, is_anomaly: bool = False) -> tuple[Reading, bool]:
    """Reads ``text``, which is ``line`` in a keyboard's characters, from ``start`` on.

    Also says whether the grammar simply lacks its wording.
    """
    is_anomaly = is_anomaly or (kind == "alert" and bool(_ANOMALY.search(text, start)))
    sentences = Sentences(text, partial(Card, "anomaly" if is_anomaly else kind))
    for side, begin, end in _sides(text, start) if kind == "tool" else [("", start, len(text))]:
        try:
            if side and (side != "b" or not re.fullmatch(r"(?i)\W*(blank|none|n/a)?\W*", text[begin:end])):
                sentences.add(partial(Card.turn_to, side=side))
            elif side:
                sentences.add(lambda card: setattr(card, "is_single", True))
                continue
        except InputError as error:
            return Reading(line, problem=str(error)), False
        sentences.read(begin, end, _as_phrases)
    card = sentences.card()
    phrases, lack = card.text(), card.lack()
    if not phrases and not sentences.parts and sentences.set_aside:
        if kind in ("alert", "tile") and re.search(r"(?i)\b(nothing|empty|blank)\b", text):
            phrases = NOTHING
        else:
            lack = f'none of it reads as a rule; a blank card is "{NOTHING}"'
    reading = finished(line, sentences)
    if kind == "anomaly":
        phrases = phrases.removeprefix("anomaly ")
    return replace(
        reading, text=phrases, assumed=tuple(card.assumed), problem=lack if reading.understood else None
    ), sentences.baffled


def read_values(section: str, key: str, line: str, text: str) -> Reading:
    """``key`` names the Role, the System or the Device."""
    new: Any = {"roles": values.Role, "devices": values.Device}.get(section, Reminders)
    sentences = Sentences(text, partial(new, key))
    if new is Reminders:
        sentences.reader = lambda sentence: sentences.tried(partial(Reminders.read, sentence=sentence))
    sentences.read(0, len(text))
    card, reading = sentences.card(), finished(line, sentences)
    assumed = tuple(card.assumed) if section == "roles" else ()
    found = tuple(Value(*each) for each in card.values.items())
    return replace(reading, values=found, assumed=assumed, problem=card.lack() if reading.understood else None)


def finished(line: str, sentences: Sentences[Any]) -> Reading:
    aside = (re.sub(r"(?i)^flavou?r( text)? ?: ?", "", line[part.start : part.end]) for part in sentences.set_aside)
    return Reading(
        line, parts=tuple(sorted(sentences.parts)), set_aside=tuple(each.strip('"*_() \u201c\u201d') for each in aside)
    )


def _as_phrases(sentence: str) -> Callable[[Card], None]:
    items = [parse_item(each.strip()) for each in split_phrases(tidy(sentence)) if each.strip()]
    return partial(Card.take_phrases, items=items)


def _sides(text: str, start: int) -> Iterator[tuple[str, int, int]]:
    marks, side = list(_SIDE.finditer(text[start:])), ""
    bare = list(re.finditer(r"(?m)^(?P<both>)(?P<one>[AB]) (?P<named>)(?=[A-Z0-9+])", text[start:]))
    marks = marks or bare * ([mark["one"] for mark in bare] == ["A", "B"])
    if not marks and (slash := text.find(" / ", start)) >= 0:
        yield from (("a", start, slash), ("b", slash + 3, len(text)))
        return
    begin = start
    for mark in marks:
        yield side, begin, start + mark.start()
        begin, side = start + mark.end(), (mark["one"] or mark["named"] or "both").lower()
    yield side, begin, len(text)


def heading_of(text: str) -> re.Match[str] | None:
    """The start of a text, if that could be its name."""
    heading = _HEADING.match(text)
    name = heading["name"].strip() if heading else ""
    if not heading or len(name) > MAX_NAME or _NEVER_A_NAME.search(name.casefold()):
        return None
    is_new = any(vocabulary().isdisjoint(word.forms) for word in read_words(name))
    capitals = all(word[0].isupper() for word in name.split() if len(word) > 3) and name[0].isupper()
    if heading["mark"][-1:] in (".", "!", "?") and not (
        (capitals or (heading["mark"] == "!" and is_new)) and len(name.split()) <= 3
    ):
        return None  # it is a sentence
    return heading if not _GOVERNING.search(name.casefold()) or (capitals and is_new) else None


def doubt_of_name(kind: str, name: str, reading: Reading, is_title: bool) -> str | None:
    """A name that reads as a rule, a condition or a target is one only if the card bears it out."""
    words = read_words(name)
    alone, _ = read_english(kind, name, name, 0)
    if alone.understood and alone.text != NOTHING and not alone.assumed and (not is_title or re.search("[0-9]", name)):
        starts = {phrase.split()[0] for phrase in alone.text.split(", ")}
        if not starts <= set(reading.text.replace(",", " ").split()):
            return f'"{name}" reads as a rule that the rest does not repeat; make it a sentence, or write "{name} = ..." for a name'
        return None
    things = [] if is_title or kind == "role" else [Thing(fields, words) for _, fields in parse("thing", words)]
    tests = [] if is_title else [Deed(fields, words) for _, fields in parse("test", words)]
    if any(each.kind == "player" or each.says("none") for each in things) or any(
        each.says("offline", "online", "where", "uninjured", "level") for each in tests
    ):
        return (
            f'"{name}" may say when or to whom this applies; write a sentence with "If", or "{name} = ..." for a name'
        )
    return None
