"""The lasting text of Roles, Relics and Anomalies, and the sides of Tools.

An ability is clauses parted by ``;``. A clause is a modifier, a discount, ``COST: EFFECT`` or ``EVENT: EFFECT``.
"""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from advisor.base.errors import InputError
from advisor.games.dangerous_planet.codes import Do, Event, Mod, Scope, Skill
from advisor.games.dangerous_planet.model.names import cost_text, parse_cost
from advisor.games.dangerous_planet.model.rules import ESCAPES, Cost, Op, Power, Trait, Trigger
from advisor.games.dangerous_planet.phrases.compounds import (
    NOTHING,
    check_cancel,
    effect_text,
    is_nothing,
    parse_effect,
    verb,
)
from advisor.games.dangerous_planet.phrases.effects import op_text, parse_op
from advisor.games.dangerous_planet.phrases.modifiers import (
    SET_UP_MODS,
    TABLE_MODS,
    modifier_text,
    parse_modifier,
)
from advisor.games.dangerous_planet.phrases.templates import Phrase, Phrasebook, parse_each, tidy

BY_HAND = "by hand"
LIKE = "by hand, like"
ONCE = "once a turn"
ONCE_A_GAME = "once a game"
FREE = "free"
SINGLE_USE = "single use"
MAX_ON_A_CARD = 3  # powers, and triggers

_ONCE = re.compile(r"\bonce (?:a|per|each) (turn|game)\b")
_HARM = {Do.OFFLINE, Do.INJURE, Do.BLAST}
# These cannot injure or move Bugs in the middle of an advance.
_ON_INJURY = {Do.RETURN, Do.DRAW, Do.DISCARD, Do.DISCARD_AT_RANDOM, Do.LOSE_TOOL, Do.NOTHING}
_STRIKE = Do.KILL, Scope.HERE


class Occasion(NamedTuple):
    event: Event
    anyone: bool = False


def _occasions() -> list[Phrase[Occasion]]:
    phrases = [
        Phrase("at turn start", Occasion(Event.TURN), ("start your turn",)),
        Phrase("at any turn start", Occasion(Event.TURN, True), ("each turn start",)),
        Phrase("at turn end", Occasion(Event.TURN_END)),
        Phrase("at any turn end", Occasion(Event.TURN_END, True), ("each turn end",)),
        Phrase("instead of injury", Occasion(Event.INJURY), ("instead of being injured",)),
        Phrase("instead of bug injury", Occasion(Event.BUG_INJURY)),
        Phrase("after injury", Occasion(Event.INJURED)),
    ]
    for event in Event:
        if event < Event.TURN:
            name = event.name.lower()
            phrases.append(Phrase(f"after {name}", Occasion(event), (f"after you {name}", f"when you {name}")))
            phrases.append(Phrase(f"after any {name}", Occasion(event, True), (f"after anyone {name}",)))
    return phrases


EVENTS = Phrasebook("event", _occasions())
_OCCASION_TEXTS = {phrase.meaning: phrase.template for phrase in EVENTS.phrases}


@dataclass(frozen=True)
class Ability:
    text: str  # canonical
    trait: Trait = field(compare=False)

    @property
    def by_hand(self) -> bool:
        return self.text.startswith(BY_HAND)


@dataclass(frozen=True)
class AnomalyFace:
    name: str  # its canonical clauses
    trait: Trait = field(compare=False)
    research: Cost | None = None  # None: the catalog's usual cost
    title: str = ""  # the card's name, if it is resolved by hand

    def named(self, title: str) -> "AnomalyFace":
        return replace(self, title=title) if self.by_hand else self

    @property
    def line(self) -> str:
        return f"{self.title} = {self.text}" if self.title else self.text

    @property
    def by_hand(self) -> bool:
        return self.name.startswith(BY_HAND)

    @property
    def text(self) -> str:
        return self.name if self.research is None else f"{self.name}, research {cost_text(self.research)}"


def is_by_hand(text: str) -> bool:
    return tidy(text) in (BY_HAND, "resolved by hand")


def likeness(text: str) -> str | None:
    """What follows ``by hand, like``; None for other text."""
    match = re.fullmatch(r"(?:resolved )?by hand ?,? like\b(.*)", tidy(text))
    return match[1] if match else None


def _parse_clause(text: str) -> tuple[Mod, int] | Power | Trigger:
    if ":" not in text:
        return parse_modifier(text)
    head, body = text.split(":", 1)
    if ":" in body:
        raise InputError(f'"{text}" has two colons; part its clauses with ";"')
    periods = _ONCE.findall(head)
    if len(periods) > 1:
        raise InputError(f'"{text}" has two limits')
    head, optional = re.subn(r"\bmay\b", "", _ONCE.sub("", head.replace(",", " ")))
    found, a_turn, a_game = EVENTS.find(head), "turn" in periods, "game" in periods
    escapes = bool(found and found[0].meaning.event in ESCAPES)
    effect = (Op(Do.NOTHING),) if escapes and is_nothing(body) else parse_effect(body)
    clause: Power | Trigger
    if found:
        clause = Trigger(found[0].meaning.event, effect, found[0].meaning.anyone, a_turn, bool(optional), a_game)
        _check_ends(text, clause)
    elif re.match(r" *(after|at|when|instead|before)", head):
        raise EVENTS.refusal(head)
    else:
        clause = Power(Cost() if head.strip() in ("", FREE) else parse_cost(head), effect, a_turn, once_a_game=a_game)
    if optional and not escapes:
        raise InputError(f'"{text}": "may" goes only with "instead of injury"; elsewhere write "EFFECT or nothing"')
    check_cancel(effect, isinstance(clause, Power) and not clause.cost.actions)
    return clause


def _check_ends(text: str, trigger: Trigger) -> None:
    """Refuses what could be repeated for ever. The engine itself counts the uses of a power that could."""
    event, effect = trigger.event, trigger.effect
    if event >= Event.INJURY and any(op.do not in _ON_INJURY and (op.do, op.scope) != _STRIKE for op in effect):
        raise InputError(f'"{text}": on an injury a player can only return, discard, draw, lose a Tool or kill here')
    # Healing and repairs can be made free, so they must not make more work for themselves.
    undoes = event in (Event.HEAL, Event.REPAIR) and any(op.do in _HARM for op in effect)
    endless = undoes or any(op.frees_an_action or (op.do == Do.ACTIONS and op.n > 0) for op in effect)
    if endless and event < Event.TURN and not limit_of(trigger):
        raise InputError(f'"{text}" could be repeated for ever; add "{ONCE}" before the colon')


def _parse_trait(clauses: list[str]) -> Trait:
    def parse(text: str) -> tuple[Mod, int] | Op | Power | Trigger:
        return parse_op(text) if ":" not in text and re.search(r"\bdiscount\b", text) else _parse_clause(text)

    mods: dict[Mod, int] = {}
    discounts = [0] * len(Skill)
    powers, triggers = [], []
    parsed = parse_each(parse, clauses)
    for clause in parsed:
        if isinstance(clause, Power):
            powers.append(clause)
        elif isinstance(clause, Trigger):
            triggers.append(clause)
        elif isinstance(clause, Op):
            if clause.do != Do.DISCOUNT or discounts[clause.item]:
                raise InputError('write each discount once, as in "discount 2 science"')
            discounts[clause.item] = clause.n
        elif clause[0] in mods:
            raise InputError(f'"{modifier_text(*clause)}" changes the same rule as an earlier clause')
        else:
            mods[clause[0]] = clause[1]
    if not parsed:
        raise InputError(f'the text is missing; "{BY_HAND}" stands for one that no phrase fits')
    if max(len(powers), len(triggers)) > MAX_ON_A_CARD:
        raise InputError(f"a card has at most {MAX_ON_A_CARD} powers and {MAX_ON_A_CARD} triggers")
    verbs = [verb(power.effect) for power in powers]
    if len(set(verbs)) < len(verbs):
        raise InputError("two powers start with the same word, so a step could not tell them apart")
    return Trait(dict(sorted(mods.items())), tuple(discounts), tuple(powers), tuple(triggers))


def _check_holder(trait: Trait, *, role: bool) -> None:
    for mod, amount in trait.mods.items():
        if mod in (TABLE_MODS if role else SET_UP_MODS):
            holder = "a Relic or an Anomaly, or as a bonus" if role else "a Role"
            raise InputError(f'"{modifier_text(mod, amount)}" works only on {holder}')
    if not role and any(trigger.anyone for trigger in trait.triggers):
        raise InputError('a Relic or an Anomaly already applies to every player, so leave out "any"')


def limit_of(clause: Power | Trigger) -> list[str]:
    """The words for how often it may be used, if there is a limit."""
    return [ONCE_A_GAME] if clause.once_a_game else [ONCE] * clause.once_a_turn


def power_text(power: Power) -> str:
    head = [cost_text(power.cost)] * (power.cost != Cost()) + limit_of(power)
    head += [_OCCASION_TEXTS[Occasion(power.instead_of)]] if power.instead_of else []
    return (f"{' '.join(head)}: " if head else "") + (effect_text(power.effect) or BY_HAND)


def clause_texts(trait: Trait, separator: str) -> list[str]:
    texts = [modifier_text(mod, amount) for mod, amount in trait.mods.items()]
    texts += [op_text(Op(Do.DISCOUNT, count, item=skill)) for skill, count in enumerate(trait.discounts) if count]
    texts += (text if ":" in text else f"{FREE}: {text}" for text in map(power_text, trait.powers))
    for trigger in trait.triggers:
        head = [
            _OCCASION_TEXTS[Occasion(trigger.event, trigger.anyone)],
            *limit_of(trigger),
            *["may"] * trigger.optional,
        ]
        texts.append(f"{' '.join(head)}: {effect_text(trigger.effect, separator)}")
    return texts


def parse_ability(text: str, *, relic: bool = False) -> Ability:
    """Reads a Role's text, or a Relic's."""
    if is_by_hand(text) or is_nothing(text):
        return Ability(BY_HAND if is_by_hand(text) else NOTHING, Trait())
    like = likeness(text)
    parts = tidy(text if like is None else like).split(";")
    trait = _parse_trait([each for part in parts for each in ([part] if ":" in part else re.split(r",|\band\b", part))])
    _check_holder(trait, role=not relic)
    if Mod.NO_RELICS in trait.mods:
        raise InputError('"no relics" works only on an Anomaly, or as a bonus')
    return Ability(f"{LIKE} " * (like is not None) + "; ".join(clause_texts(trait, ", ")), trait)


def parse_research_clause(text: str) -> Cost | None:
    """The cost in ``research 2 actions + SS``; None for other text, such as the effect ``research any``."""
    clause = re.fullmatch(r"research (?!any\b|all\b)(?:costs? )?(.+)", text.strip())
    return parse_cost(clause[1]) if clause else None


def parse_anomaly(text: str) -> AnomalyFace:
    """Reads clauses parted by ``and``, then perhaps ``, research COST``. A trigger's phrases are parted by ``then``."""
    text = re.sub(r"^anomaly\b *:?", "", tidy(text))
    like = likeness(text)
    body, comma, rest = (text if like is None else like).partition(",")
    research = parse_research_clause(rest)
    if comma and research is None:
        raise InputError('join an Anomaly\'s clauses with "and"; only "research COST" may follow a comma')
    if is_by_hand(body):
        return AnomalyFace(BY_HAND, Trait(), research)
    trait = _parse_trait(re.split(r";|\band\b", body))
    _check_holder(trait, role=False)
    if trait.powers:
        raise InputError("an Anomaly has modifiers and triggers, but no powers")
    return AnomalyFace(
        f"{BY_HAND} like " * (like is not None) + " and ".join(clause_texts(trait, " then ")), trait, research
    )


def _parse_side(text: str) -> Power:
    head, colon, body = text.rpartition(":")
    if re.match(r" *instead\b", head):
        if not isinstance(waiting := _parse_clause(text), Trigger) or limit_of(waiting):
            raise InputError(f'"{text}": a side of a Tool is used once, and has no other limit')
        return Power(Cost(), waiting.effect, instead_of=waiting.event)
    side = Power(parse_cost(head) if colon else Cost(), () if is_by_hand(body) else parse_effect(body))
    check_cancel(side.effect, not side.cost.actions)
    return side


def parse_sides(text: str) -> tuple[Power, ...]:
    """Reads a Tool: ``SIDE`` for two alike, ``SIDE / SIDE``, or ``SIDE, single use``."""
    if (like := likeness(text)) is not None:
        return tuple(replace(side, by_hand=True) for side in parse_sides(like))
    text, single = re.subn(rf",? *\b{SINGLE_USE}$", "", tidy(text))
    sides = parse_each(_parse_side, text.split("/"))
    if not 1 <= len(sides) <= 2 - single:
        raise InputError(f'a Tool is "EFFECT", "EFFECT / EFFECT" or "EFFECT, {SINGLE_USE}"')
    return (sides[0],) if single else (sides[0], sides[-1])


def sides_text(sides: tuple[Power, ...]) -> str:
    texts = dict.fromkeys(map(power_text, sides))
    return f"{LIKE} " * sides[0].by_hand + " / ".join(texts) + f", {SINGLE_USE}" * (len(sides) == 1)
