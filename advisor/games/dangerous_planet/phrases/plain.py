"""A whole card in plain sentences: how the advisor has read it."""

import re
from dataclasses import replace
from typing import Any

from advisor.games.dangerous_planet.codes import Event, Skill
from advisor.games.dangerous_planet.model.names import SKILL_TITLES
from advisor.games.dangerous_planet.model.rules import Cost, Power, Skills, Trait, Trigger
from advisor.games.dangerous_planet.phrases.abilities import BY_HAND, Ability, AnomalyFace, limit_of
from advisor.games.dangerous_planet.phrases.faces import Face
from advisor.games.dangerous_planet.phrases.plain_effects import effect_words
from advisor.games.dangerous_planet.phrases.plain_modifiers import modifier_words
from advisor.games.dangerous_planet.phrases.reading import UNSTATED, Kind
from advisor.text.sentences import count, listing, sentence

_MOMENTS = {
    Event.TURN: "at the start of {whose} turn",
    Event.TURN_END: "at the end of {whose} turn",
    Event.INJURY: "instead of an injury",
    Event.BUG_INJURY: "instead of an injury from a Bug",
    Event.INJURED: "after an injury",
}


def plain_words(kind: Kind, meaning: Any) -> str:
    """Of what ``parse_card`` gave."""
    if kind in ("alert", "tile"):
        if meaning.override == UNSTATED:
            return face_words(replace(meaning, override=None))
        return face_words(meaning, alert=kind == "alert")
    if kind in ("relic", "role"):
        return ability_words(meaning, relic=kind == "relic")
    return sides_words(meaning) if kind == "tool" else _sentences(_anomaly(meaning))


def brief_words(card: Face | AnomalyFace | Ability) -> str:
    """What an Alert, a tile, an Anomaly or a Relic does, short enough to stand for it: "3 Bugs to Nest A"."""
    by_hand = f"resolved {BY_HAND}" * card.by_hand
    if isinstance(card, Face):
        anomalies = [f"Anomaly: {brief_words(each)}" for each in card.anomalies]
        words = by_hand or effect_words(card.ops, anomalies) or "nothing happens"
    else:
        words = by_hand or "; ".join(_clauses(card.trait, shared=True)) or "no ability"
    words = re.sub(r"\badd (\d+ Bugs?) in (?=(each )?Nest|the Nest)", r"\1 to ", words)
    words = re.sub(
        r"\b(add|place) (?=\d)|\btake (?:the )?(?=[^;,]* Offline)| of this tile| everywhere(?= advance)", "", words
    )
    return words.replace(";", ",")


def face_words(face: Face, *, alert: bool = False) -> str:
    """``alert`` adds what an override costs."""
    effect = effect_words(face.like if face.by_hand else face.ops, list(map(_anomaly, face.anomalies)))
    override = "it cannot be overridden" if face.override is None else f"an override costs {_skills(face.override)}"
    return _sentences(_by_hand(effect) if face.by_hand else effect or "nothing happens", override * alert)


def ability_words(ability: Ability, *, relic: bool = False) -> str:
    clauses = _clauses(ability.trait, shared=relic)
    return _sentences(*([_by_hand("; ".join(clauses))] if ability.by_hand else clauses or ["no ability"]))


def sides_words(sides: tuple[Power, ...]) -> str:
    texts = [_by_hand(_power(side)) if side.by_hand or not side.effect else _power(side) for side in sides]
    if len(set(texts)) > 1:
        return _sentences(f"side A: {texts[0]}", f"side B: {texts[1]}")
    return _sentences(texts[0], f"it can be used {'twice' if len(sides) > 1 else 'once'}")


def _sentences(*clauses: str) -> str:
    return " ".join(sentence(clause) for clause in clauses if clause)


def _by_hand(like: str) -> str:
    return f"resolved {BY_HAND}" + f", and planned for as if it said: {like}" * bool(like)


def _skills(skills: Skills) -> str:
    return _cost(Cost(0, skills))


def _cost(cost: Cost) -> str:
    skills = [f"{cost.skills[skill]} {SKILL_TITLES[skill]}" for skill in Skill if cost.skills[skill]]
    return listing([count(cost.actions, "action")] * bool(cost.actions) + skills or ["nothing"])


def _anomaly(anomaly: AnomalyFace) -> str:
    clauses = "; ".join(_clauses(anomaly.trait, shared=True))
    research = "" if anomaly.research is None else f" (for {_cost(anomaly.research)})"
    return f"an Anomaly until researched{research}: {_by_hand(clauses) if anomaly.by_hand else clauses}"


def _clauses(trait: Trait, shared: bool) -> list[str]:
    return [
        *(modifier_words(mod, amount) for mod, amount in trait.mods.items()),
        *([f"you have a discount of {_skills(trait.discounts)}"] if any(trait.discounts) else []),
        *map(_power, trait.powers),
        *(_trigger(trigger, shared) for trigger in trait.triggers),
    ]


def _power(power: Power) -> str:
    if power.instead_of:
        return _trigger(Trigger(power.instead_of, power.effect, optional=True), shared=False)
    limits = limit_of(power) + [f"for {_cost(power.cost)}"] * (power.cost != Cost())
    return ", ".join(filter(None, [*limits, effect_words(power.effect)]))


def _trigger(trigger: Trigger, shared: bool) -> str:
    anyone = shared or trigger.anyone
    verb = trigger.event.name.lower()
    activity = f"after anyone {verb}{'es' if verb.endswith('h') else 's'}" if anyone else f"after you {verb}"
    moment = _MOMENTS.get(trigger.event, activity).format(whose="each" if anyone else "your")
    if trigger.event == Event.TELEPORT and anyone:
        moment = "after a player is teleported"
    choice = ["if that player chooses"] * trigger.optional
    is_hurt = trigger.event in (Event.INJURY, Event.BUG_INJURY, Event.INJURED)  # which may be in anyone's turn
    who = "that player" if is_hurt else "this Role's player" if trigger.anyone else "the current player"
    who = "the teleported player" if trigger.event == Event.TELEPORT and not trigger.anyone else who
    return ", ".join(
        [moment, *limit_of(trigger), *choice, effect_words(trigger.effect).replace("the current player", who)]
    )
