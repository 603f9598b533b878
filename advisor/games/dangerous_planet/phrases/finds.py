"""The phrase that moves an effect's focus, such as ``find farthest tile path B``."""

import re

from advisor.base.errors import InputError
from advisor.games.dangerous_planet.codes import RANKS, Do, Rank, Scope, Thing
from advisor.games.dangerous_planet.model.rules import Op
from advisor.games.dangerous_planet.phrases.effects import MAX_DISTANCE
from advisor.games.dangerous_planet.phrases.templates import Phrase, Phrasebook, check_amount, fill, tidy

THINGS = {thing: thing.name.lower().replace("_", " ") for thing in Thing}
RANK_WORDS = {rank: rank.name.lower().replace("_", " ") for rank in Rank}
WHERE = Phrasebook(
    "place",
    [
        Phrase("", Scope.ALL),
        Phrase("path X", Scope.PATH),
        Phrase("this path", Scope.THIS_PATH),
        Phrase("here", Scope.HERE),
        Phrase("adjacent", Scope.ADJACENT),
        Phrase("within R", Scope.WITHIN),
        Phrase("within R of bugs", Scope.BY_BUGS),
        Phrase("there", Scope.THERE),
        Phrase("tunnels", Scope.TUNNELS),
        Phrase("empty", Scope.EMPTY),
        Phrase("shuttle", Scope.SHUTTLE),
        Phrase("injured", Scope.INJURED),
        Phrase("others", Scope.OTHERS),
        Phrase("others here", Scope.OTHERS_HERE),
    ],
)
_WHERE_TEMPLATES = {phrase.meaning: phrase.template for phrase in WHERE.phrases}
_BEFORE = {word: rank for rank, word in RANK_WORDS.items() if rank < Rank.NEAREST_YOU}
_AFTER = {word: rank for rank, word in RANK_WORDS.items() if rank >= Rank.NEAREST_YOU}
_THINGS = {word: thing for thing, word in THINGS.items()}
_FIND = re.compile(rf"find (?:({'|'.join(_BEFORE)}) )?({'|'.join(_THINGS)})(?: ({'|'.join(_AFTER)}))?\b(.*)")


def find_op(thing: Thing, rank: Rank, scope: Scope = Scope.ALL, arg: int = 0) -> Op:
    """It governs nothing yet."""
    return Op(Do.FIND, 0, scope, arg, RANKS * thing + rank)


def parse_find(text: str) -> Op:
    match = _FIND.fullmatch(tidy(text))
    where = WHERE.find(match[4]) if match else None
    if not match or not where or bool(match[1]) == bool(match[3]):
        raise InputError(
            f'"{text}" does not say what to find, as in "find largest stack", "find farthest tile path B" '
            'or "find nest nearest you"'
        )
    thing, rank = _THINGS[match[2]], _BEFORE[match[1]] if match[1] else _AFTER[match[3]]
    if rank == Rank.EACH and thing not in (Thing.NEST, Thing.PLAYER):
        raise InputError(f'"{text}": "each" goes only with "nest" or "player"')
    phrase, slots = where
    if phrase.meaning in (Scope.SHUTTLE, Scope.INJURED, Scope.OTHERS, Scope.OTHERS_HERE) and thing != Thing.PLAYER:
        raise InputError(f'"{text}": "{phrase.template}" goes only with "player"')
    check_amount(text, slots.get("R", 0), MAX_DISTANCE, least=0)
    return find_op(thing, rank, phrase.meaning, slots.get("X", slots.get("R", 0)))


def find_text(op: Op) -> str:
    thing, rank = op.sought
    words = [THINGS[thing], RANK_WORDS[rank]][:: 1 if rank >= Rank.NEAREST_YOU else -1]
    return " ".join(["find", *words, fill(_WHERE_TEMPLATES[op.scope], {"X": op.arg, "R": op.arg})]).strip()
