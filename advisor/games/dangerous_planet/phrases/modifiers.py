"""Phrases that change a rule while a card lasts, such as ``move +1`` and ``no tools``."""

from itertools import permutations

from advisor.base.errors import InputError
from advisor.games.dangerous_planet.codes import EVERY, Mod, Skill, System
from advisor.games.dangerous_planet.phrases.templates import Phrase, Phrasebook, check_amount, fill, tidy

Modifier = tuple[Mod, int]

MAX_CHANGE = 9
# A phrasebook would take their words for a System and for amounts, and "inj" would no longer be short for "injure".
VERBATIM = {"no sensors": Mod.NO_SENSORS, "two alike as one": Mod.MATCHING_AS_ONE, "ignore injury": Mod.WORK_INJURED}
SWAPS = {Mod[f"{card.name}_AS_{need.name}"]: (card, need) for card, need in permutations(Skill, 2)}
# Nor does it know the order of words, which matters in these.
VERBATIM |= {mod.name.lower().replace("_", " "): mod for mod in SWAPS if mod != Mod.ALIEN_AS_COMMAND}
SET_UP_MODS = {Mod.DEALT_TOOLS, Mod.CHOSEN_TOOLS}
_SWITCHES = (Mod.NO_ABILITIES, Mod.NO_RELICS, Mod.NO_FIRING)
# They belong to no one player.
TABLE_MODS = {Mod.SWARM, Mod.NEW_BUGS, Mod.DEVICE_KILLS, Mod.DEVICE_RANGE, *_SWITCHES}
COST_MODS = {mod for mod in Mod if Mod.OVERRIDE_COST <= mod <= Mod.DEPLOY_COST}
# A bonus of these may be for one activity.
PRICE_MODS = {
    mod for mod in Mod if Mod.OVERRIDE_COST <= mod <= Mod.DRAW_ACTIONS or Mod.REMOTE_REPAIR <= mod <= Mod.REMOTE_HEAL
}

_TEMPLATES = {
    Mod.MOVE: "move +N",
    Mod.KILL: "kill +N",
    Mod.HAND: "hand +N|hand size +N|hand limit +N",
    Mod.ACTIONS: "actions +N",
    Mod.DRAW: "draw +N",
    Mod.SWARM: "swarm +N",
    Mod.NEW_BUGS: "new bugs +N",
    Mod.DEVICE_KILLS: "device kills +N",
    Mod.DEVICE_RANGE: "device range +N",
    Mod.MOVE_IS: "move is N",
    Mod.KILL_IS: "kill is N",
    Mod.DRAW_IS: "draw is N",
    Mod.OVERRIDE_COST: "override +N|override cost +N",
    Mod.COLLECT_COST: "collect cost +N|collect +N",
    Mod.REPAIR_COST: "repair cost +N",
    Mod.RESEARCH_COST: "research cost +N",
    Mod.DEPLOY_COST: "deploy cost +N",
    Mod.REPAIR_ACTIONS: "repair actions +N",
    Mod.RESEARCH_ACTIONS: "research actions +N",
    Mod.DEPLOY_ACTIONS: "deploy actions +N",
    Mod.TELEPORT_ACTIONS: "teleport actions +N",
    Mod.COMM_ACTIONS: "comm actions +N",
    Mod.HEAL_ACTIONS: "heal actions +N",
    Mod.MOVE_ACTIONS: "move actions +N",
    Mod.KILL_ACTIONS: "kill actions +N",
    Mod.COLLECT_ACTIONS: "collect actions +N",
    Mod.DRAW_ACTIONS: "draw actions +N",
    Mod.FREE_TELEPORTS: "free teleports N|free teleport N|free teleport",
    Mod.FREE_COMMS: "free comms N",
    Mod.PASS_ACTIONS: "pass actions N",
    Mod.DEALT_TOOLS: "dealt tools N",
    Mod.CHOSEN_TOOLS: "chosen tools N",
    Mod.SHARE_DISCOUNTS: "share discounts",
    Mod.TWO_AS_ONE: "two as one",
    Mod.ALIEN_AS_COMMAND: "alien as command",
    Mod.WILD_COMMAND: "wild SKILL",
    Mod.REPAIR_WITH_ANY: "repair with any",
    Mod.SHARE_ANY_DISCOUNTS: "share any discounts",
    Mod.SHARE_CARDS_HERE: "share cards here",
    Mod.SHARE_CARDS: "share cards",
    Mod.OVERRIDE_OUT_OF_TURN: "override out of turn",
    Mod.HAUL_DEVICES: "haul devices",
    Mod.TELEPORT_DEVICES: "haul devices by teleport",
    Mod.USE_OFFLINE: "use offline systems",
    Mod.REMOTE_ACTIVATE: "remote activate",
    Mod.REMOTE_REPAIR: "remote repair",
    Mod.REMOTE_RESEARCH: "remote research",
    Mod.REMOTE_DRAW: "remote draw",
    Mod.REMOTE_HEAL: "remote heal",
    Mod.DEPLOY_ADJACENT: "deploy adjacent",
    Mod.IMMUNE: "immune",
    Mod.NO_INJURIES: "no injuries",
    Mod.IGNORED: "ignored",
    Mod.THROUGH_BUGS: "through bugs",
    Mod.NO_TOOLS: "no tools",
    Mod.NO_ARTIFACTS: "no artifacts",
    Mod.NO_DISCOUNTS: "no discounts",
    Mod.NO_OVERRIDES: "no overrides",
    Mod.NO_POWERS: "no powers",
    Mod.NO_ABILITIES: "no abilities",
    Mod.NO_RELICS: "no relics",
    Mod.NO_FIRING: "no firing",
}
# A rule that is changed as far as it will go.
_EXTREMES = {
    (Mod.KILL, EVERY): "kill all|kill all bugs",
    (Mod.MOVE, -EVERY): "move only 1",
    (Mod.DEVICE_RANGE, -EVERY): "no devices",
    (Mod.TELEPORT_ACTIONS, EVERY): "no teleports",
    (Mod.COMM_ACTIONS, EVERY): "no comms",
    (Mod.HEAL_ACTIONS, EVERY): "no healing",
    (Mod.REPAIR_ACTIONS, EVERY): "no repairs",
    (Mod.DEPLOY_ACTIONS, EVERY): "no deploys",
    (Mod.DRAW_ACTIONS, EVERY): "no draws",
    (Mod.KILL_ACTIONS, EVERY): "no kills",
    (Mod.RESEARCH_ACTIONS, EVERY): "no research",
    **{(mod, -EVERY): f"{mod.name.lower().replace('_', ' ')} free" for mod in sorted(COST_MODS)},
}
# The amount is 0 where the phrase gives it.
_PHRASES = {
    meaning: Phrase(each.split("|")[0], meaning, tuple(each.split("|")[1:]))
    for meaning, each in ({(mod, 0): each for mod, each in _TEMPLATES.items()} | _EXTREMES).items()
}
MODIFIERS = Phrasebook("modifier", _PHRASES.values())

# At no cost in actions these activities could go on for ever.
_FREE_USES = {Mod.TELEPORT_ACTIONS: "free teleports 2", Mod.COMM_ACTIONS: "free comms 2"}
_ONLY_DEARER = {Mod.MOVE_ACTIONS, Mod.KILL_ACTIONS, Mod.COLLECT_ACTIONS, Mod.DRAW_ACTIONS}


def parse_modifier(text: str, once: bool = False) -> Modifier:
    """``once`` says that it is for one activity."""
    if tidy(text) in VERBATIM and not once:
        return VERBATIM[tidy(text)], 1
    found = MODIFIERS.find(text)
    if found is None or found[1].get("SYSTEM", System.COMM) != System.COMM:
        raise MODIFIERS.refusal(text)
    phrase, slots = found
    mod, extreme = phrase.meaning
    amount = slots.get("+N", slots["N"])
    check_amount(text, amount, 1 if extreme else MAX_CHANGE)
    if once and mod not in PRICE_MODS:
        raise InputError(f'"{text}": only the price of an activity, or where it is done, can be changed once')
    if amount < 0 and not once and mod in _FREE_USES:
        raise InputError(f'"{text}" would let a turn go on for ever; give a number, as in "{_FREE_USES[mod]}"')
    if amount < 0 and not once and mod in _ONLY_DEARER:
        raise InputError(f'"{text}": this activity can only be made to cost more actions')
    return Mod(mod + slots.get("SKILL", 0)), extreme or amount


def modifier_text(mod: Mod, amount: int) -> str:
    if mod in VERBATIM.values():
        return next(text for text, each in VERBATIM.items() if each == mod)
    if Mod.WILD_COMMAND <= mod <= Mod.WILD_ALIEN:
        return fill(_PHRASES[Mod.WILD_COMMAND, 0].template, {"SKILL": mod - Mod.WILD_COMMAND})
    return fill(_PHRASES.get((mod, amount), _PHRASES[mod, 0]).template, {"N": amount, "+N": amount})
