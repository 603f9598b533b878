"""Telling a card's story from its rules. A sentence that might be a rule is never taken for a story."""

import re
from difflib import get_close_matches
from enum import Enum, auto
from itertools import pairwise, starmap

from advisor.games.dangerous_planet.phrases.english.grammar import vocabulary
from advisor.games.dangerous_planet.phrases.english.words import MINUS, NUMBER, PLUS, Word, read_words

_PIECES = """bug nest stack swarm artifact device system skill card tool alert anomaly relic action hull shuttle player
tile location space path deck hand turn role discount ability teleporter comm computer scanner sensor zapper blaster
railgun stasis command engineering science tactical everyone everybody offline online injured injury damage game"""
_RULE_WORDS = "override research twice double repeat instead optional permanent ongoing each per unless"
_RULE_WORDS += " ignored allowed forbidden reshuffle novice veteran insane difficulty"
_VERBS = """add place put spawn draw discard kill destroy injure heal move advance reveal explore repair deploy collect
teleport activate fire spend pay gain lose flip remove return resolve skip ignore take give choose look swap trade push
pull retreat cancel shuffle die fall use stop end"""
_TELLING = ("override", "overridden", "research", "anomaly", "offline", "artifact")  # signs of a rule even with a slip
_MODALS = {"may", "can", "cannot"}
_DOERS = {"you", "they", "it", "this", "these", "them", "crew", "he", "she", "anyone", "nobody", "noone"}
_SPEAKERS = {"i", "we", "us", "me", "my", "our"}


class Flavour(Enum):
    """What a sentence is if it cannot be read as a rule."""

    RULE = auto()  # one all the same
    DOUBTFUL = auto()  # only the owner can say
    STORY = auto()
    QUOTED = auto()  # a story, and doubtful if it can be read
    LABELLED = auto()  # the owner has said that it is a story


def flavour_of(sentence: str) -> Flavour:
    if re.match(r"(?i)flavou?r( text)? ?:", sentence):
        return Flavour.LABELLED
    words = read_words(sentence.strip(".!?_"))
    words = words[1:] if words and words[0].text in ("then", "and") else words
    forms = frozenset().union(*(word.forms for word in words))
    has_piece = not forms.isdisjoint(_PIECES.split())
    has_digit, has_number = bool(re.search("[0-9]", sentence)), not forms.isdisjoint((NUMBER, PLUS, MINUS))
    is_order = any(word.text in _VERBS.split() for word in words if word is words[0] or "," in word.endings)
    has_modal = not forms.isdisjoint(_MODALS) or bool(re.search(r"(?i)\bmust\b", sentence))
    is_known = all(not vocabulary().isdisjoint(word.forms) for word in words)
    is_quoted = sentence.lstrip("(")[:1] == '"'
    if any(word.text in _SPEAKERS for word in words) and (is_quoted or not is_known):
        return Flavour.QUOTED if is_quoted else Flavour.STORY
    if is_quoted:
        return Flavour.DOUBTFUL if has_piece and has_number and is_order else Flavour.QUOTED
    if sentence[:1] in "*_":
        return Flavour.DOUBTFUL if has_piece and (has_number or is_order or has_modal) else Flavour.STORY
    if has_piece and (is_order or has_digit or (has_modal and is_known)):
        return Flavour.RULE
    is_keyword = re.fullmatch(r"(?i)\W*(this (\w+ )?is )?\w+(ble|ent|ing)\W*", sentence)
    is_marked = re.search(
        r"^([a-z]|(Then|Otherwise|Afterwards?|Also)\b)|[][{}<>+:]", sentence
    )  # a story stands by itself
    signs = (
        is_marked,
        is_known,
        has_piece,
        has_digit,
        is_order,
        is_keyword,
        forms & set(_RULE_WORDS.split()),
        any(get_close_matches(word.text, _TELLING, 1, 0.85) for word in words),
    )
    might_be = any(signs) or re.search(r"(?i)\b(may|must|cannot)\b", sentence) or any(starmap(_acts, pairwise(words)))
    return Flavour.DOUBTFUL if might_be and not sentence.endswith("?") else Flavour.STORY


def _acts(doer: Word, verb: Word) -> bool:
    """Whether these are such as "you fall" or "they can". No rule is in the past tense."""
    is_present = not verb.forms.isdisjoint({*_VERBS.split(), *_MODALS}) and not verb.endings.isdisjoint(("base", "s"))
    return doer.text in _DOERS and (is_present or (doer.text, verb.text) == ("you", "are"))
