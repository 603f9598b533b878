"""A modifier in plain words."""

from advisor.games.dangerous_planet.codes import EVERY, Mod, Skill
from advisor.games.dangerous_planet.model.names import SKILL_TITLES
from advisor.games.dangerous_planet.phrases.modifiers import COST_MODS, MAX_CHANGE, SWAPS

# {more} is an amount such as "2 more" or "1 less", and {s} the ending of a noun that it counts.
_WORDS = {
    Mod.MOVE: "a move goes {more} space{s}",
    Mod.KILL: "an action kills {more} Bug{s}",
    Mod.HAND: "a hand holds {more} card{s}",
    Mod.ACTIONS: "a turn has {more} action{s}",
    Mod.DRAW: "the Computers give {more} Skill{s}",
    Mod.SWARM: "the Bugs advance {more} space{s}",
    Mod.NEW_BUGS: "each placement has {more} Bug{s}",
    Mod.DEVICE_KILLS: "Devices kill {more} Bug{s}",
    Mod.DEVICE_RANGE: "Devices reach {more} space{s}",
    Mod.MOVE_IS: "a move goes up to {n} space{s}",
    Mod.KILL_IS: "an action kills {n} Bug{s}",
    Mod.DRAW_IS: "the Computers give {n} Skill{s}",
    Mod.OVERRIDE_COST: "an override costs {more} Command",
    Mod.COLLECT_COST: "collecting costs {more} Science",
    Mod.REPAIR_COST: "a repair costs {more} Engineering",
    Mod.RESEARCH_COST: "research costs {more} Science",
    Mod.DEPLOY_COST: "deploying costs {more} Skill{s}",
    Mod.FREE_TELEPORTS: "each turn has {n} teleport{s} for no action",
    Mod.FREE_COMMS: "each turn has {n} use{s} of the Comm System for no action",
    Mod.PASS_ACTIONS: "the next player gets up to {n} unspent action{s}",
    Mod.DEALT_TOOLS: "the game starts with {more} random Tool{s}",
    Mod.CHOSEN_TOOLS: "the game starts with {more} chosen Tool{s}",
    Mod.SHARE_DISCOUNTS: "you also use the discounts of one player in your location",
    Mod.TWO_AS_ONE: "any 2 Skills pay for 1 of any kind",
    **{mod: f"{SKILL_TITLES[card]} pays for {SKILL_TITLES[need]}" for mod, (card, need) in SWAPS.items()},
    **{Mod(Mod.WILD_COMMAND + skill): f"{SKILL_TITLES[skill]} cards pay for any Skill" for skill in Skill},
    Mod.REPAIR_WITH_ANY: "any Skills pay for repairs",
    Mod.MATCHING_AS_ONE: "2 Skills of one kind pay for 1 of any kind",
    Mod.SHARE_ANY_DISCOUNTS: "you also use the discounts of one other player, wherever they are",
    Mod.SHARE_CARDS_HERE: "you may pay with the Skills of the players in your location",
    Mod.SHARE_CARDS: "you may pay with the Skills of any player",
    Mod.DEPLOY_ADJACENT: "you may deploy a Device in a revealed location next to yours",
    Mod.WORK_INJURED: "an injury keeps you from no activity",
    Mod.NO_FIRING: "Devices do not fire at the end of a turn, but can be activated",
    Mod.OVERRIDE_OUT_OF_TURN: "you may override out of turn",
    Mod.HAUL_DEVICES: "you may take a Device along on a move",
    Mod.TELEPORT_DEVICES: "you may take a Device along when you teleport yourself",
    Mod.USE_OFFLINE: "you may use Offline Systems, other than the Scanners",
    Mod.REMOTE_ACTIVATE: "you may activate Devices from anywhere",
    Mod.REMOTE_REPAIR: "you may repair from anywhere",
    Mod.REMOTE_RESEARCH: "you may research from anywhere",
    Mod.REMOTE_DRAW: "you may use the Computers from anywhere",
    Mod.REMOTE_HEAL: "you may heal from anywhere",
    Mod.IMMUNE: "you are never injured, and Bugs ignore you",
    Mod.NO_INJURIES: "you are never injured, but Bugs still hold you up",
    Mod.IGNORED: "Bugs never hit you or hold you up",
    Mod.THROUGH_BUGS: "you may move through Bugs and away from them",
    Mod.NO_TOOLS: "you cannot use or take Tools",
    Mod.NO_ARTIFACTS: "you cannot collect Artifacts",
    Mod.NO_DISCOUNTS: "you cannot use discounts",
    Mod.NO_OVERRIDES: "you cannot override",
    Mod.NO_POWERS: "you cannot use the powers of Roles and Relics",
    Mod.NO_SENSORS: "you cannot take face-up Skills",
    Mod.NO_ABILITIES: "Roles have no abilities, but keep their discounts",
    Mod.NO_RELICS: "Relics do nothing",
}
_ACTIVITIES = {
    Mod.REPAIR_ACTIONS: "repairing",
    Mod.RESEARCH_ACTIONS: "researching",
    Mod.DEPLOY_ACTIONS: "deploying",
    Mod.TELEPORT_ACTIONS: "teleporting",
    Mod.COMM_ACTIONS: "using the Comm System",
    Mod.HEAL_ACTIONS: "healing",
    Mod.MOVE_ACTIONS: "moving",
    Mod.KILL_ACTIONS: "killing Bugs",
    Mod.COLLECT_ACTIONS: "collecting",
    Mod.DRAW_ACTIONS: "using the Computers",
}
_EXTREMES = {
    Mod.KILL: "one action kills every Bug in your location",
    Mod.MOVE: "a move goes only 1 space",
    Mod.DEVICE_RANGE: "Devices do not fire",
    **{mod: _WORDS[mod].partition("{")[0] + "no Skills" for mod in COST_MODS},
}


def modifier_words(mod: Mod, amount: int) -> str:
    if abs(amount) == EVERY:
        return _EXTREMES.get(mod) or f"{_ACTIVITIES[mod]} is not allowed"
    if mod in _ACTIVITIES and amount == -MAX_CHANGE:
        return f"{_ACTIVITIES[mod]} costs no action"
    words = _WORDS.get(mod) or _ACTIVITIES[mod] + " costs {more} action{s}"
    return words.format(n=amount, more=f"{abs(amount)} {'more' if amount > 0 else 'less'}", s="s" * (abs(amount) > 1))
