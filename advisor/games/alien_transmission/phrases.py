"""The texts of cards: what they may say, their one spelling, and their meaning."""

import re
from dataclasses import dataclass

from advisor.base.errors import InputError
from advisor.base.names import fold, look_up, unknown
from advisor.games.alien_transmission.codes import CAPACITY, MAX_EFFECTS, PLANETS, Do, Mark, Pick, Tag

COLOURS = ("yellow", "red", "blue", "green")
FAMILIES = {tag.name.lower(): tag for tag in Tag if tag < Tag.INNER}
MARKS = {mark.name.lower(): mark for mark in Mark}
WARDS = {"quarantine": Mark.QUARANTINED, "guard": Mark.GUARDED, "calm": Mark.CALMED, "patrol": Mark.PATROLLED}
ACTION_PHRASES = {  # in the order in which they happen, each with its field of the engine's Action
    "pay N ships": "pay_ships",
    "build N": "build",
    "reclaim N": "reclaim",
    "send N ships": "send_ships",
    "send N population": "send_population",
    "pay N population": "pay_population",
    "purge": "purge",
    "fortify": "fortify",
    "grow N": "grow",
} | dict.fromkeys(WARDS, "wards")
_SENDING = {"pay N ships", "build N", "send N ships", "send N population"}
VERBS = {"infiltrate": Do.INFILTRATE, "kill N": Do.KILL, "halve": Do.HALVE, "wreck N": Do.WRECK, "raze": Do.RAZE}
_PICKS = {"planet": Pick.ALL, "inner": Pick.INNERMOST, "outer": Pick.OUTERMOST}
TARGETS = {f"{whose} {part}": (whose, pick) for whose in ("each", *COLOURS) for part, pick in _PICKS.items()} | {
    "innermost": ("board", Pick.INNERMOST),
    "outermost": ("board", Pick.OUTERMOST),
}


@dataclass(frozen=True)
class Effect:
    verb: Do
    amount: int
    whose: str  # a colour, "each" for every sector, or "board" for one planet of all
    pick: Pick
    needs: int
    unless: int
    unless_ships: int


@dataclass(frozen=True)
class Threat:
    text: str
    family: Tag
    effects: tuple[Effect, ...]
    draws: int
    storm: int


@dataclass(frozen=True)
class Action:
    text: str
    fields: dict[str, int]


def _phrases(text: str) -> list[str]:
    text = re.sub(r"\bships?\b", "ships", re.sub(r"\bplanets\b", "planet", fold(text)))
    return [phrase.strip() for phrase in text.split(",") if phrase.strip()]


def _template(phrase: str) -> tuple[str, int]:
    """Such as "kill N" and 2; or the phrase and 1, if it has no number."""
    number = re.search(r"\b[0-9]+\b", phrase)
    if number and not (len(number[0]) == 1 and 1 <= int(number[0]) <= CAPACITY):
        raise InputError(f'the number in "{phrase[:60]}" must be from 1 to {CAPACITY}')
    return (phrase.replace(number[0], "N", 1), int(number[0])) if number else (phrase, 1)


def parse_action(text: str) -> Action:
    given: dict[str, int] = {}
    for template, number in map(_template, _phrases(text)):
        if template not in ACTION_PHRASES:
            raise InputError(unknown("effect", template, ACTION_PHRASES))
        if template in given:
            raise InputError(f'"{template}" is given twice')
        given[template] = number
    if not given:
        raise InputError('an action needs an effect, such as "build 2"')
    if any(template.startswith("send") for template in given) and given.keys() - _SENDING:
        raise InputError("an action that sends is played on a neighbour, so it can do nothing to a planet")
    fields = dict.fromkeys(ACTION_PHRASES.values(), 0)
    for template, number in given.items():
        fields[ACTION_PHRASES[template]] += WARDS.get(template, number)
    return Action(", ".join(each.replace("N", str(given[each])) for each in ACTION_PHRASES if each in given), fields)


def parse_threat(text: str) -> Threat:
    family, colon, rest = text.partition(":")
    phrases = _phrases(rest)
    if not (colon and phrases):
        raise InputError('a threat is its family and its effects, as in "pandemic: halve each outer unless guarded"')
    tag = look_up("family", family.strip(), FAMILIES)
    effects, more = [], {"draw N": 0, "storm N": 0, "nothing": 0}
    for phrase in phrases:
        if phrase.startswith(("draw", "storm", "nothing")):
            template, number = _template(phrase)
            if more.get(template) != 0:
                raise InputError(f'"{phrase[:60]}" must be "draw N", "storm N" or "nothing", each at most once')
            more[template] = number
        else:
            effects.append(_effect(phrase))
    if len(effects) > MAX_EFFECTS:
        raise InputError(f"a threat has at most {MAX_EFFECTS} effects on planets")
    return Threat(f"{tag.name.lower()}: {', '.join(phrases)}", tag, tuple(effects), more["draw N"], more["storm N"])


def _effect(phrase: str) -> Effect:
    """``VERB TARGET [if MARK and MARK] [unless MARK or N ships]``."""
    parts = re.fullmatch(r"(\S+(?: [0-9]+)?) ?(.*?)(?: if (.+?))?(?: unless (.+))?", phrase)
    assert parts
    verb, amount = _template(parts[1])
    do, (whose, pick) = look_up("effect", verb, VERBS), look_up("target", parts[2], TARGETS)
    needs = unless = ships = 0
    for word in parts[3].split(" and ") if parts[3] else ():
        needs |= look_up("condition", word, MARKS)
    for word, number in map(_template, parts[4].split(" or ") if parts[4] else ()):
        if word == "N ships":
            ships = number
        else:
            unless |= look_up("condition", word, MARKS)
    return Effect(do, amount, whose, pick, needs, unless, ships)


def parse_sectors(text: str) -> dict[str, tuple[int, int]]:
    """Each colour, clockwise, with the numbers of its inner and outer planet."""
    rows = [phrase.split() for phrase in _phrases(text)]
    numbers = sorted(number for row in rows for number in row[1:])
    if (
        sorted(row[0] for row in rows) != sorted(COLOURS)
        or any(len(row) != 3 for row in rows)
        or numbers != [str(number + 1) for number in range(PLANETS)]
    ):
        raise InputError('needs each colour clockwise with its two planets, as in "yellow 1 6, red 2 5, ..."')
    return {colour: (int(min(planets)), int(max(planets))) for colour, *planets in rows}
