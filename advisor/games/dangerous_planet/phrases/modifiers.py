"""Phrases that change a rule while a card lasts, such as ``move +1`` and ``no tools``."""

from advisor.base.errors import InputError
from advisor.games.dangerous_planet.codes import EVERY, Mod, System
from advisor.games.dangerous_planet.phrases.templates import Phrase, Phrasebook, check_amount, fill

Modifier = tuple[Mod, int]

MAX_CHANGE = 9
SET_UP_MODS = {Mod.DEALT_TOOLS, Mod.CHOSEN_TOOLS}
TABLE_MODS = {Mod.SWARM, Mod.NEW_BUGS, Mod.DEVICE_KILLS, Mod.DEVICE_RANGE}  # they belong to no one player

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
    Mod.FREE_TELEPORTS: "free teleports N|free teleport N|free teleport",
    Mod.FREE_COMMS: "free comms N",
    Mod.PASS_ACTIONS: "pass actions N",
    Mod.DEALT_TOOLS: "dealt tools N",
    Mod.CHOSEN_TOOLS: "chosen tools N",
    Mod.SHARE_DISCOUNTS: "share discounts",
    Mod.TWO_AS_ONE: "two as one",
    Mod.ALIEN_AS_COMMAND: "alien as command",
    Mod.REPAIR_WITH_ANY: "repair with any",
    Mod.OVERRIDE_OUT_OF_TURN: "override out of turn",
    Mod.HAUL_DEVICES: "haul devices",
    Mod.REMOTE_ACTIVATE: "remote activate",
    Mod.IMMUNE: "immune",
    Mod.NO_TOOLS: "no tools",
    Mod.NO_ARTIFACTS: "no artifacts",
    Mod.NO_DISCOUNTS: "no discounts",
    Mod.NO_OVERRIDES: "no overrides",
    Mod.NO_POWERS: "no powers",
}
_KILL_ALL = Phrase("kill all", Mod.KILL, ("kill all bugs",))
_PHRASES = {mod: Phrase(each.split("|")[0], mod, tuple(each.split("|")[1:])) for mod, each in _TEMPLATES.items()}
MODIFIERS = Phrasebook("modifier", [*_PHRASES.values(), _KILL_ALL])

# These two activities use nothing up, so at no cost a turn could go on for ever.
_FREE_USES = {Mod.TELEPORT_ACTIONS: "free teleports 2", Mod.COMM_ACTIONS: "free comms 2"}


def parse_modifier(text: str) -> Modifier:
    found = MODIFIERS.find(text)
    if found is None or found[1].get("SYSTEM", System.COMM) != System.COMM:
        raise MODIFIERS.refusal(text)
    phrase, slots = found
    if phrase is _KILL_ALL:
        return Mod.KILL, EVERY
    amount = slots.get("+N", slots["N"])
    check_amount(text, amount, MAX_CHANGE)
    if amount < 0 and phrase.meaning in _FREE_USES:
        raise InputError(
            f'"{text}" would let a turn go on for ever; give a number, as in "{_FREE_USES[phrase.meaning]}"'
        )
    return phrase.meaning, amount


def modifier_text(mod: Mod, amount: int) -> str:
    phrase = _KILL_ALL if (mod, amount) == (Mod.KILL, EVERY) else _PHRASES[mod]
    return fill(phrase.template, {"N": amount, "+N": amount})
