"""A card's operation as it stands on the agenda: one at a time, and with its focus replaced by a place."""

import re

from advisor.base.errors import InputError
from advisor.games.dangerous_planet.codes import Do, Scope
from advisor.games.dangerous_planet.model.names import NEST_LETTERS
from advisor.games.dangerous_planet.model.rules import Op
from advisor.games.dangerous_planet.phrases.compounds import NOTHING, QUALIFIERS, condition_text, parse_condition
from advisor.games.dangerous_planet.phrases.effects import Names, has_phrase, op_text, parse_op
from advisor.games.dangerous_planet.phrases.finds import find_text, parse_find
from advisor.games.dangerous_planet.phrases.templates import tidy

_SETTLED = {Scope.AT: "at", Scope.TILE: "tile of", Scope.NEST: "all over nest", Scope.NOWHERE: "nowhere"}


def scheduled_text(op: Op, names: Names) -> str:
    if op.do == Do.EITHER:
        return f"either the next {op.item} {'else' if op.arg else 'or'} the {op.n - op.item} after"
    if op.do in QUALIFIERS:
        return f"for the next {op.n} " * (op.n > 1) + condition_text(op)
    if op.do == Do.NOTHING:
        return NOTHING
    if op.scope in _SETTLED and not has_phrase(op):
        place = NEST_LETTERS[op.arg] if op.scope == Scope.NEST else names.location_name(op.arg)
        where = _SETTLED[op.scope] + f" {place}" * (op.scope != Scope.NOWHERE)
        return scheduled_text(op._replace(scope=Scope.THERE, arg=0), names).replace("there", where)
    return f"for the next {op.n} {find_text(op)}" if op.do == Do.FIND else op_text(op, names)


def parse_scheduled(text: str, names: Names) -> Op:
    typed = tidy(text)
    if match := re.fullmatch("either the next ([0-9]{1,2}) (or|else) the ([0-9]{1,2}) after", typed):
        return Op(Do.EITHER, int(match[1]) + int(match[3]), arg=int(match[2] == "else"), item=int(match[1]))
    if match := re.fullmatch(rf"(?:for the next ([0-9]{{1,2}}) )?({'|'.join(QUALIFIERS.values())})\b(.*)", typed):
        return parse_condition(match[2], match[3])._replace(n=int(match[1] or 1))
    if typed == NOTHING:
        return Op(Do.NOTHING)
    for scope, word in _SETTLED.items():
        if (match := re.fullmatch(rf"(.+?) {word}\b ?(.*)", typed)) and not typed.startswith("artifacts"):
            return parse_scheduled(f"{match[1]} there", names)._replace(scope=scope, arg=_place(scope, match[2], names))
    if match := re.fullmatch("for the next ([0-9]{1,2}) (find .+)", typed):
        return parse_find(match[2])._replace(n=int(match[1]))
    return parse_op(text, names)


def _place(scope: Scope, text: str, names: Names) -> int:
    if scope == Scope.NEST:
        if text.upper() not in tuple(NEST_LETTERS):
            raise InputError(f'"{text}" is not a Nest\'s letter')
        return NEST_LETTERS.index(text.upper())
    if scope == Scope.NOWHERE:
        return 0
    return names.location(text)
