"""Phrases put together into an effect: by commas, by ``or`` and ``else``, by a qualifier, and under a ``find``.

An *item* is what stands between two commas, as its operations. The first of them governs the others, if there are any.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from advisor.base.errors import InputError
from advisor.games.dangerous_planet.codes import EVERY, MAX_OPS, Do, Per, Rank, Scope, Thing, Way, When
from advisor.games.dangerous_planet.model.rules import Effect, Op
from advisor.games.dangerous_planet.phrases.effects import op_text, parse_op
from advisor.games.dangerous_planet.phrases.finds import find_op, find_text, parse_find
from advisor.games.dangerous_planet.phrases.modifiers import MAX_CHANGE
from advisor.games.dangerous_planet.phrases.templates import Phrase, Phrasebook, check_amount, fill, parse_each, tidy

NOTHING = "nothing"
AT_MOST = "at most"
QUALIFIERS = {Do.PER: "per", Do.UP_TO: AT_MOST, Do.UNLESS: "unless", Do.IF: "if"}  # each follows its phrase
MOST_FOR_EACH = 3  # operations; for each of seven players they must all fit on the agenda

COUNTS = Phrasebook("count", (Phrase(per.name.lower().replace("_", " "), per) for per in Per))
TESTS = Phrasebook(
    "condition",
    [
        *(Phrase(when.name.lower().replace("_", " "), when) for when in When if when < When.OFFLINE),
        Phrase("SYSTEM offline", When.OFFLINE),
        Phrase("SYSTEM online", When.ONLINE),
        Phrase("swarm N", When.SWARM),
        Phrase("hull N", When.HULL),
    ],
)

IN_FOCUS = (Scope.THERE, Scope.NEAR, Scope.FAR)
ON_THIS_PATH = (Scope.THIS_PATH, Scope.THIS_NEST)
_DISCARDS = (Do.DISCARD, Do.DISCARD_AT_RANDOM, Do.DISCARD_DOWN)
_WHICH_PATH = find_op(Thing.PATH, Rank.ANY, Scope.THERE)  # goes without saying before "this path"


def is_nothing(text: str) -> bool:
    return tidy(text) in (NOTHING, "none", "empty", "no effect")


def split_phrases(text: str) -> list[str]:
    """The items of a tidy text. Short forms need no comma between them: ``2b 2e``."""
    return re.split(r",|\bthen\b|\band\b|(?<=[0-9][a-f]) (?=[0-9]+[a-f]\b)", text)


def parse_condition(word: str, text: str) -> Op:
    """Reads a qualifier and what follows it. It governs one operation."""
    if word == AT_MOST:
        if text.strip():
            raise InputError(f'"{text.strip()}" is left over after "{AT_MOST}"')
        return Op(Do.UP_TO, 1)
    if word != "per" and (some := re.fullmatch(r" *any (.+)", text)):
        return Op(Do[word.upper()], 1, arg=parse_condition("per", some[1]).item, item=When.SOME)
    book = COUNTS if word == "per" else TESTS
    found = book.find(text) if text.strip() else None
    if not found or (found[0].meaning is Per.PLAYER and "player" not in text):
        raise book.refusal(text)
    phrase, slots = found
    check_amount(text, slots["N"], MAX_CHANGE)
    arg = slots["N"] if "N" in phrase.template else slots.get("SYSTEM", 0)
    return Op(Do[word.upper()], 1, arg=arg, item=phrase.meaning)


def condition_text(op: Op) -> str:
    if op.do == Do.UP_TO:
        return AT_MOST
    if op.do != Do.PER and op.item == When.SOME:
        return f"{QUALIFIERS[op.do]} any {COUNTS.phrases[op.arg].template}"
    template = (COUNTS if op.do == Do.PER else TESTS).phrases[op.item].template
    return f"{QUALIFIERS[op.do]} {fill(template, {'SYSTEM': op.arg, 'N': op.arg})}"


def _parse_conditional(text: str) -> Effect:
    """The last qualifier governs all that comes before it."""
    match = re.fullmatch(rf"(.*)\b({'|'.join(QUALIFIERS.values())})\b(.*)", text)
    if not match:
        return (Op(Do.NOTHING) if is_nothing(text) else parse_op(text),)
    phrase, word, rest = map(str.strip, match.groups())
    if not phrase:
        raise InputError(f'"{text}": the phrase comes first, as in "injure current if in tunnels"')
    ops = _parse_conditional(phrase)
    op = ops[0]
    has_amount = not op.governs and 0 < abs(op.n) < EVERY and op.do not in (Do.BONUS, Do.LOOK_AHEAD)
    if word == "per" and not has_amount:
        raise InputError(f'"{text}": "per" needs a phrase with an amount that it can multiply')
    if word == AT_MOST and not (has_amount and op.n > 0 and op.do != Do.DISCARD_DOWN):
        raise InputError(f'"{text}": "{AT_MOST}" needs a phrase with an amount that can be lowered')
    return parse_condition(word, rest)._replace(n=len(ops)), *ops


def parse_item(text: str) -> Effect:
    if re.match(r"find\b", text):
        return (parse_find(text),)
    options = [
        tuple(op for each in parse_each(_parse_conditional, re.split(r"\bplus\b", option)) for op in each)
        for option in re.split(r"\b(?:or|else)\b", text)
    ]
    if len(options) == 1 and not re.search(r"\bplus\b", text):
        return options[0]
    if len(options) != 2 or not all(options):
        raise InputError(f'"{text}" needs two options, as in "discard 1 science or injure current plus return current"')
    (first, second), forced = options, bool(re.search(r"\belse\b", text))
    return Op(Do.EITHER, len(first) + len(second), arg=int(forced), item=len(first)), *first, *second


def _uses(ops: Sequence[Op], scopes: Sequence[Scope]) -> bool:
    return any(op.scope in scopes for op in ops)


def link(items: Sequence[Effect]) -> Effect:
    """Joins items. A ``find`` governs them up to the last that needs what it found."""
    spelled: list[Effect] = []
    path_is_settled, found = False, None
    for item in items:
        found = item[0].sought[0] if item[0].do == Do.FIND else found
        if found != Thing.PLAYER and any(op.do in (Do.MOVE, Do.TELEPORT) and op.scope == Scope.THERE for op in item):
            raise InputError('"move N there" and "teleport there" are for a player whom a "find" has found')
        if item[0].do == Do.FIND and item[0].sought[0] == Thing.PATH:
            raise InputError('a path is found by its Nest, as in "find any nest, halt this path"')
        if _uses(item, ON_THIS_PATH) and not path_is_settled:
            spelled.append((_WHICH_PATH,))
        path_is_settled = item[0].do != Do.FIND and (path_is_settled or _uses(item, ON_THIS_PATH))
        spelled.append(item)
    for index in reversed(range(len(spelled))):
        if spelled[index][0].do == Do.FIND:
            spelled[index] = (_with_span(spelled[index][0], spelled[index + 1 :]),)
    effect = tuple(op for item in spelled for op in item)
    for before, op in pairwise((Op(Do.NOTHING), *effect)):
        if op.do == Do.DRAW and op.item and not (before.do in _DISCARDS and before.scope == Scope.YOU):
            raise InputError('"draw as many" must directly follow a discard of your own Skills')
    if len(effect) > MAX_OPS:
        raise InputError(
            f'an effect has at most {MAX_OPS} parts; an "or", an "if", a "this path" and the like count too'
        )
    return effect


def _with_span(find: Op, later: Sequence[Effect]) -> Op:
    thing, rank = find.sought
    span = passed = 0
    for item in later:
        if _uses(item, ON_THIS_PATH if thing == Thing.PATH else IN_FOCUS):
            span = max(span, passed + 1 + item[0].n * item[0].governs)
        passed += len(item)
        if item[0].do == Do.FIND and item[0].sought[0] != Thing.PATH:
            break
    if not span:
        raise InputError(f'after "{find_text(find)}", a phrase must end in "there", "this path", "near" or "far"')
    if rank == Rank.EACH and span > MOST_FOR_EACH:
        raise InputError(f'"{find_text(find)}" can repeat at most {MOST_FOR_EACH} parts')
    return find._replace(n=span)


def items_of(effect: Effect) -> Iterator[Effect]:
    """The reverse of ``link``. The operations that a ``find`` governs are items of their own."""
    while effect:
        first = effect[0]
        size = 1 + first.n * (first.do in (Do.EITHER, *QUALIFIERS))
        if first.do != Do.FIND or first.sought[0] != Thing.PATH:
            yield effect[:size]
        effect = effect[size:]


def options_of(item: Effect) -> tuple[Effect, Effect]:
    """Of an item that starts with EITHER."""
    either, *ops = item
    return tuple(ops[: either.item]), tuple(ops[either.item : either.n])


def item_text(item: Effect) -> str:
    first = item[0]
    if first.do == Do.EITHER:
        return (" else " if first.arg else " or ").join(effect_text(option, " plus ") for option in options_of(item))
    if first.do in QUALIFIERS:
        return f"{item_text(item[1:])} {condition_text(first)}"
    return find_text(first) if first.do == Do.FIND else NOTHING if first.do == Do.NOTHING else op_text(first)


def check_cancel(effect: Effect, may_start: bool = False) -> None:
    if any(op.do == Do.CANCEL for op in effect[may_start:]):
        raise InputError('"cancel alert" can only come first in a Tool or a power that costs no action')


def parse_effect(text: str) -> Effect:
    """Reads the phrases of a power or a trigger."""
    effect = link(parse_each(parse_item, split_phrases(tidy(text))))
    if all(op.do == Do.NOTHING for op in effect):
        raise InputError(f"an effect has 1 to {MAX_OPS} phrases")
    return effect


def effect_text(effect: Effect, separator: str = ", ") -> str:
    return separator.join(map(item_text, items_of(effect)))


def verb(effect: Effect) -> str:
    """The word by which a step names a power that has this effect."""
    op = next(op for op in effect if not op.governs)
    return (Way(op.item) if op.do == Do.PASS else op.do).name.lower().split("_")[0]
