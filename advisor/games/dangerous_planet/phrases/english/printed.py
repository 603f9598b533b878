"""A card as it is printed: its name, its sides, and whether it is an Anomaly."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from advisor.base.errors import InputError
from advisor.cards.schema import MAX_NAME
from advisor.cards.values import Card as Value
from advisor.cards.values import Reading
from advisor.games.dangerous_planet.phrases.abilities import BY_HAND, SINGLE_USE
from advisor.games.dangerous_planet.phrases.compounds import NOTHING, parse_item, split_phrases
from advisor.games.dangerous_planet.phrases.english import values
from advisor.games.dangerous_planet.phrases.english.cards import Card
from advisor.games.dangerous_planet.phrases.english.grammar import parse, vocabulary
from advisor.games.dangerous_planet.phrases.english.reminders import Reminders
from advisor.games.dangerous_planet.phrases.english.sentences import Sentences
from advisor.games.dangerous_planet.phrases.english.tree import Deed, Thing
from advisor.games.dangerous_planet.phrases.english.words import NUMBER, read_words
from advisor.games.dangerous_planet.phrases.templates import plain_text, tidy

T = TypeVar("T")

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
_LABEL = r"\b(?:(?P<override>over+ide)|resea?rch)(?: cost)?"
_COST = re.compile(  # up to the sentence's end, or to the next cost
    rf"(?i){_LABEL}(?: *(?P<mark>[:=]) *|[ -]+(?=[0-9]))(?P<cost>(?:(?![,;/]? ?(?:over+ide|resea?rch))[^.!\n)\]])+)"
)
_BAN = re.compile(r"(?im)(?:^|[.!(\[] ?)(?:(?:this \w* ?)?(?:cannot|can'?t) be|no) over+id\w*")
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
    text = re.sub(
        r"\. ([(\[][a-z ]{1,20}[)\]])( (?=[A-Z]))?", lambda found: f"  {found[1]}{'.' * bool(found[2])}", text
    )  # "Place a Bug here. (far)"
    is_anomaly = is_anomaly or (kind == "alert" and bool(_ANOMALY.search(text, start)))
    sentences = Sentences(text, partial(Card, "anomaly" if is_anomaly else kind))
    sides = list(_sides(text, start)) if kind == "tool" else [("", start, len(text))]
    costs = list(re.finditer(r"(?im)^cost ?:.*", text)) if {"a", "b"} <= {side for side, _, _ in sides} else []
    shared = costs[0].span() if len(costs) == 1 and not sides[-2][1] <= costs[0].start() < sides[-2][2] else None
    for side, begin, end in sides:
        try:
            if side and (side != "b" or not re.fullmatch(r"(?i)\W*(blank|none|n/a)?\W*", text[begin:end])):
                sentences.add(partial(Card.turn_to, side=side))
            elif side:
                sentences.add(lambda card: setattr(card, "is_single", True))
                continue
        except InputError as error:
            return Reading(line, problem=str(error)), False
        spans = [(begin, end)]
        if shared:  # one cost on a line of its own is that of both sides
            spans = [shared] * bool(side) + [(begin, min(end, shared[0])), (max(begin, shared[1]), end)]
        for span in spans:
            sentences.read(*span, _as_phrases)
    card = sentences.card()
    phrases, lack = card.text(), card.lack()
    if not phrases and not sentences.parts and sentences.set_aside:
        is_story = kind == "tile" and re.fullmatch(r'(?i)(flavou?r: ?)?"[^"]*"', text[start:])
        if is_story or (kind in ("alert", "tile") and re.search(r"(?i)\b(nothing|empty|blank|quiet)\b", text)):
            phrases = NOTHING
        else:
            lack = f'none of it reads as a rule; a blank card is "{NOTHING}"'
    reading = finished(line, sentences)
    if kind == "anomaly":
        phrases = phrases.removeprefix("anomaly ")
    return replace(
        reading, text=phrases, assumed=tuple(card.assumed), problem=lack if reading.understood else None
    ), sentences.baffled


def by_hand(kind: str, text: str, phrases: str) -> str:
    """A card that the table resolves keeps its costs and its kind. ``phrases`` are what was understood of it.

    A cost that cannot be read stays as it is printed, so that the owner has to mend it.
    """
    is_anomaly, unread = kind == "alert" and bool(_ANOMALY.search(text)), {}
    for found in _COST.finditer(text) if kind == "alert" else ():  # it may stand in a sentence that is not understood
        label = "override" if found["override"] else "research"
        cost = f"{label.title()}: {found['cost']}"
        if (reading := read_english(kind, cost, cost, 0, is_anomaly)[0]).understood:
            phrases = f"{reading.text}, {phrases}"
        elif found["mark"]:
            unread[label] = cost
    phrases += ", no override" * bool(_BAN.search(text))
    costs = re.findall(rf"(?:^|, )((?:no )?(override)\b[^,]*|research [0-9][^,]*|{SINGLE_USE})", phrases)
    kept = {override or phrase.split()[0]: phrase for phrase, override in reversed(costs)}
    if unread:
        return " ".join(f"{each}." for each in [*["Anomaly"] * is_anomaly, "By hand", *(kept | unread).values()])
    is_single = kind == "tool" and re.search(r"(?i)\b(single|one)[ -]use\b", text)
    kinds = [*reversed(kept.values())] * (kind in ("alert", "tool")) + [SINGLE_USE] * bool(is_single)
    return ", ".join(dict.fromkeys(["anomaly " * is_anomaly + BY_HAND, *kinds]))


def read_values(section: str, key: str, line: str, text: str) -> Reading:
    """``key`` names the Role, the System or the Device."""
    new: Any = {"roles": values.Role, "devices": values.Device}.get(section, Reminders)
    sentences = Sentences(text, partial(new, key))
    if new is Reminders:
        sentences.reader = lambda sentence: sentences.tried(partial(Reminders.read, sentence=sentence))
    if section == "roles":
        sentences.reader = partial(_named_ability, sentences.reader)
    side = re.search(r"(?i:\n[o0](n|ff)line)$| [O0](N|FF)LINE$", text)  # it may be printed at the foot
    for span in (side.span(), (0, side.start())) if side else [(0, len(text))]:
        sentences.read(*span)
    card, reading = sentences.card(), finished(line, sentences)
    assumed = tuple(card.assumed) if section == "roles" else ()
    found = tuple(Value(*each) for each in card.values.items())
    return replace(reading, values=found, assumed=assumed, problem=card.lack() if reading.understood else None)


def _named_ability(read: Callable[[str], T], sentence: str) -> T:
    """An ability may have a name of its own."""
    try:
        return read(sentence)
    except InputError:
        heading = heading_of(sentence)
        if (
            not heading
            or heading["mark"] != ":"
            or named("relic", Reading(""), heading["name"]) != Reading("", heading["name"])
        ):
            raise
        return read(sentence[heading.end() :])


def finished(line: str, sentences: Sentences[Any]) -> Reading:
    aside = (re.sub(r"(?i)^flavou?r( text)? ?: ?", "", line[part.start : part.end]) for part in sentences.set_aside)
    return Reading(
        line,
        parts=tuple(sorted(dict.fromkeys(sentences.parts), key=lambda part: part.start)),
        set_aside=tuple(each.strip('"*_() \u201c\u201d') for each in aside),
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


def named(kind: str, reading: Reading, name: str, is_title: bool = False) -> Reading:
    """A name that reads as a rule, a condition or a target is one only if the card or its layout bears it out."""
    text = plain_text(name)
    words, (alone, _) = read_words(text), read_english(kind, text, text, 0)
    things = [] if is_title or kind == "role" else [Thing(fields, words) for _, fields in parse("thing", words)]
    tests = [] if is_title else [Deed(fields, words) for _, fields in parse("test", words)]
    is_rule = alone.understood and alone.text not in ("", NOTHING) and not alone.assumed
    has_amount = any(NUMBER in word.forms for word in words) and not text.isalpha()
    if is_rule and (has_amount or not is_title):
        is_doubtful = not {each.split()[0] for each in alone.text.split(", ")} <= set(re.split(",? ", reading.text))
    else:
        is_doubtful = any(each.says("offline", "online", "where", "uninjured", "level") for each in tests)
    names_players = any(each.kind == "player" or each.says("none") for each in things)
    if not (reading.understood and (is_doubtful or names_players)):
        return replace(reading, name=name)
    return replace(reading, problem=f'"{name}" may be part of the rule; make it a sentence, or write "{name} = ..."')
