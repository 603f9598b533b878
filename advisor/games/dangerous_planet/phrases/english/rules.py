"""Sentences that change a rule: what is banned, what there is more or less of, and what a player may newly do.

A change is a BONUS or a DISCOUNT, whether it lasts or not. Its scope is NEXT if it is for one activity.
"""

from collections.abc import Callable
from functools import partial

from advisor.games.dangerous_planet.codes import EVERY, Do, Mod, Scope, Skill
from advisor.games.dangerous_planet.model.rules import Op
from advisor.games.dangerous_planet.phrases.english.activities import activity, named
from advisor.games.dangerous_planet.phrases.english.lowering import Item
from advisor.games.dangerous_planet.phrases.english.scene import (
    Scene,
    amount,
    change,
    floored,
    given,
    is_every,
    is_general,
    need,
)
from advisor.games.dangerous_planet.phrases.english.tree import Deed, Thing
from advisor.games.dangerous_planet.phrases.modifiers import MAX_CHANGE

SIGNS = {"raise": 1, "add": 1, "lower": -1, "lose": -1}
_WAYS = {"up": 1, "down": -1}
_BANS = {"collect": Mod.NO_ARTIFACTS, "override": Mod.NO_OVERRIDES, "tool": Mod.NO_TOOLS, "injure": Mod.NO_INJURIES}
_BANS |= {"discount": Mod.NO_DISCOUNTS, "ability": Mod.NO_ABILITIES, "relic": Mod.NO_RELICS, "sensors": Mod.NO_SENSORS}
_GAUGES = {"limit": Mod.HAND, "movement": Mod.MOVE, "action": Mod.ACTIONS, "swarm": Mod.SWARM}
_GAUGES |= {"range": Mod.DEVICE_RANGE}


def bonus(mod: Mod, n: int = 1, once: bool = False) -> Op:
    return Op(Do.BONUS, n, Scope.NEXT if once else Scope.YOU, item=mod)


def modifier(name: str) -> Mod:
    return given(Mod.__members__.get(name.upper()), "the advisor has no rule of that kind")


class Rule:
    """One clause, with what governs it. Its reader must take up the activity and the limit, if it has them."""

    def __init__(self, scene: Scene, deed: Deed, who: Thing | None, during: str, uses: int | None) -> None:
        self.scene, self.deed, self.who = scene, deed, who
        self._during, self.uses = during, uses  # as in "When you move, ..." and "Once per turn, ..."
        self.is_limit_taken = False
        self.power: list[Item] = []  # for what the engine has only as something to do for free

    def during(self, name: str) -> bool:
        """Whether the clause is tied to this activity."""
        is_tied = self._during == name
        self._during = "" if is_tied else self._during
        return is_tied

    def take_uses(self) -> int | None:
        self.is_limit_taken = True
        return self.uses

    def most(self) -> int:
        self.scene.assume(f"The card sets no limit, and the advisor allows {MAX_CHANGE} in a turn.")
        return MAX_CHANGE

    @property
    def is_whole(self) -> bool:
        return not self._during and (self.uses is None or self.is_limit_taken)


Reader = Callable[[Rule], list[Op]]
_READERS: list[tuple[list[str], str, bool, Reader]] = []


def changes(verbs: str, who: str = "player", denied: bool = False) -> Callable[[Reader], Reader]:
    """For these verbs and this kind of subject. "-" is no verb, and with "*" the reader looks to that itself."""

    def register(reader: Reader) -> Reader:
        _READERS.append((verbs.split(), who, denied, reader))
        return reader

    return register


def read_rules(
    scene: Scene, deed: Deed, powers: list[Item], outer: Rule | None = None, denied: bool = False
) -> list[Op]:
    who = deed.who or (outer.who if outer else None)
    deed.allow("lasting")
    need(scene.is_anyone(deed.beneficiary) and deed.period in (None, "turn"))
    denied = denied or deed.has("not", "useless") or bool(who and who.has("none")) or deed.verb == "disable"
    during, uses = _occasion(scene, deed)
    governed = (
        Rule(scene, deed, who, during or outer._during, uses or outer.uses)
        if outer
        else Rule(scene, deed, who, during, uses)
    )
    if parts := deed.options if denied else deed.steps:
        deed.allow("may")
        return [op for part in parts for op in read_rules(scene, part, powers, governed, denied)]

    def read(kind: str, reader: Reader, who: Thing | None) -> list[Op]:
        rule = Rule(scene, deed, who, governed._during, governed.uses)
        need(kind == "*" or (scene.is_anyone(who) if kind == "player" else who and is_every(who, kind)))
        ops = reader(rule)
        need((ops or rule.power) and rule.is_whole)
        powers.extend(rule.power)
        return ops

    fitting = [each for each in _READERS if {deed.verb or "-", "*"} & set(each[0]) and each[2] == denied]
    subjects = who.parts if who and who.parts and who.has("either") == (denied and who.says("either")) else [who]
    attempts = ([partial(read, kind, reader, each) for _, kind, _, reader in fitting] for each in subjects)
    return [op for each in attempts for op in scene.first_of(each, deed, who)]


def _occasion(scene: Scene, deed: Deed) -> tuple[str, int | None]:
    """The activity that the clause is tied to, and how often in a turn it holds."""
    if cost := deed.cost:  # a power that is a basic action done better
        need([(each.kind, each.count) for each in cost] == [("action", 1)] and deed.verb in ("kill", "move"))
        return deed.verb or "", deed.limit
    if not (occasion := deed.occasion):
        return "", deed.limit
    who = occasion.who
    if occasion.verb in ("start", "end"):
        need(is_every(who, "game" if occasion.verb == "start" else "turn") and given(who).ref in (None, "your"))
        return "setup" if occasion.verb == "start" else "firing", None
    occasion.allow("would")
    is_doer = who is None or who.kind in ("player", "alert", "it")
    need(not is_doer or (who and who.kind == "it") or scene.is_anyone(who) or is_general(who, "alert"))
    return activity(scene, occasion, None if is_doer else who), 1 if occasion.has("first") else deed.limit


# Bans


def _ban(name: str) -> Op:
    need(name != "move", "the advisor cannot forbid walking")
    return bonus(_BANS[name]) if name in _BANS else bonus(modifier(f"{name}_actions"), EVERY)


@changes("*", "*", denied=True)
def _forbidden(rule: Rule) -> list[Op]:
    """ "Players cannot use Tools", "Systems cannot be repaired", "Discounts have no effect"."""
    deed, scene, who = rule.deed, rule.scene, rule.who
    deed.allow("may")
    theme = deed.what or (who if deed.says("passive") or deed.verb in ("be", "disable") else None)
    need(
        scene.is_anyone(who)
        if theme is not who
        else not who or who.says("ref") or is_every(who, who.kind or "") or who.says("name")
    )
    need(theme or not deed.says("passive") or deed.verb == "injure")
    if theme:
        theme.allow("either")
    themes = theme.parts if theme and theme.parts else [theme]
    is_named = deed.verb in ("be", "gain", "disable", None)
    return [_ban(named(scene, given(each)) if is_named else activity(scene, deed, each)) for each in themes]


@changes("- gain ignore lose")
def _done_without(rule: Rule) -> list[Op]:
    """ "No Tools", "Ignore all discounts"."""
    what = given(rule.deed.what)
    need(not what.says("count") and what.has("none") == (rule.deed.verb in (None, "gain")))
    if what.kind == "bug" and rule.during("move"):
        return [bonus(Mod.THROUGH_BUGS)]
    return [_ban(named(rule.scene, what))]


@changes("block halt", "bug", denied=True)
@changes("ignore", "bug")
def _harmless_bugs(rule: Rule) -> list[Op]:
    what, stops = given(rule.deed.what), rule.deed.verb in ("block", "halt")
    need((stops and what.kind == "movement" and what.ref != "that") or rule.scene.is_anyone(what))
    return [bonus(Mod.THROUGH_BUGS if stops else Mod.IGNORED)]


@changes("act")
def _unhindered(rule: Rule) -> list[Op]:
    test = rule.deed.test
    is_said = rule.deed.has("when_injured") or bool(test and test.has("injured") and rule.scene.is_anyone(test.who))
    return [bonus(Mod.WORK_INJURED)] * is_said


@changes("be")
def _immune(rule: Rule) -> list[Op]:
    return [bonus(Mod.NO_INJURIES)] * rule.deed.has("immune")


@changes("skip")
def _no_firing(rule: Rule) -> list[Op]:
    return [bonus(Mod.NO_FIRING)] * (given(rule.deed.what).kind == "firing")


@changes("activate use", "device", denied=True)
def _silent_devices(rule: Rule) -> list[Op]:
    step = rule.deed.where
    is_by_hand_left = rule.during("firing") or (step and step.kind == "firing")
    need(is_by_hand_left or not step)
    return [bonus(Mod.NO_FIRING) if is_by_hand_left else bonus(Mod.DEVICE_RANGE, -EVERY)]


# More and less


def _by(mod: Mod, deed: Deed, by: Thing) -> Op:
    """Of "by 2", "2 higher" or "2 more". One card or action fewer always leaves some."""
    need(deed.way in (None, *_WAYS))
    sign = _WAYS.get(deed.way or "") or SIGNS.get(deed.verb or "")
    n = given(sign * amount(by) if sign else change(by), "")
    keeps_one = mod in (Mod.MOVE, Mod.SWARM) or (mod in (Mod.HAND, Mod.ACTIONS) and (n, deed.floor) == (-1, 1))
    return bonus(mod, floored(deed, n, int(keeps_one)))


@changes("- be count limit move gain raise add lower lose", "*")
def _gauge(rule: Rule) -> list[Op]:
    """ "Hand size is reduced by 1", "Add 1 to your movement", "Treat the Swarm as 1 higher", "You have +1 action"."""
    deed, scene = rule.deed, rule.scene
    things = [each for each in (rule.who, deed.what, deed.to, deed.source) if each]
    gauge = given(next((each for each in things if each.peek("kind") in _GAUGES), None))
    mod, owner = _GAUGES[gauge.kind or ""], gauge.of or (rule.who if rule.who is not gauge else None)
    need(is_every(owner, "device") if mod == Mod.DEVICE_RANGE else scene.is_anyone(owner))
    need(gauge.ref in (None, "your", "their", "current") and (mod != Mod.SWARM or not owner))
    gauge.allow("each")
    others = (deed.distance, deed.worth, deed.means, *(each for each in things if each not in (gauge, rule.who)))
    by = gauge if gauge.says("count") else given(next(filter(None, others), None))
    need(by is gauge or by.kind in (None, {Mod.HAND: "card", Mod.ACTIONS: "action"}.get(mod, "location")))
    if mod == Mod.MOVE:
        deed.allow("per_action")
    if by is deed.to:
        by.allow("only")
        need(mod == Mod.MOVE and deed.verb in ("lower", "limit"))
        return [_stride(by)]
    if mod == Mod.ACTIONS and by is gauge and scene.card != "anomaly":  # else it is an effect that happens once
        need(
            deed.period == "turn"
            or gauge.has("each_turn")
            or deed.says("on_turn")
            or (deed.verb == "gain" and rule.who)
        )
    return [_by(mod, deed, by)]


@changes("hold")
def _larger_hand(rule: Rule) -> list[Op]:
    cards = given(rule.deed.what)
    rule.deed.allow("may")
    return [_by(Mod.HAND, rule.deed, cards)] * (cards.kind in ("skill", "card"))


@changes("- gain")
def _discounts(rule: Rule) -> list[Op]:
    what = given(rule.deed.what)
    need(not rule.deed.period)
    for each in what.parts or [what]:
        each.allow("more")
        need(each.kind in ("discount", "skill") and each.name and (what.parts or [what])[-1].kind == "discount")
    return [Op(Do.DISCOUNT, amount(each), item=Skill[given(each.name).upper()]) for each in what.parts or [what]]


@changes("start gain take draw choose")
def _first_tools(rule: Rule) -> list[Op]:
    deed, starts = rule.deed, rule.deed.verb == "start"
    tools = given(deed.means if starts else deed.what)
    need(is_general(deed.what, "game") if starts else rule.during("setup"))
    need(tools.kind == "tool" and (not deed.source or deed.source.kind == "supply"))
    chosen = tools.has("chosen") or deed.verb == "choose"
    tools.allow("chosen" if chosen else "random", "remaining", "unused")
    in_all = starts and not (chosen or tools.says("more")) and amount(tools) > 1
    if not tools.has("more"):
        rule.scene.assume(f"That is taken to {'include' if in_all else 'be beside'} the Tool that everyone is dealt.")
    return [bonus(Mod.CHOSEN_TOOLS if chosen else Mod.DEALT_TOOLS, amount(tools) - in_all)]


@changes("give move send hold", "*")
def _passed_actions(rule: Rule) -> list[Op]:
    deed = rule.deed
    actions, to = given(deed.what or rule.who), given(deed.to)
    need(actions is rule.who or rule.scene.is_anyone(rule.who))
    need(actions.kind == "action" and actions.has("remaining", "unused") and actions.ref != "that")
    need(to.kind == "player" and to.has("next"))
    deed.allow("may")
    rule.during("firing")
    actions.allow("any", "each")
    if actions.says("count") and not actions.has("up_to"):
        rule.scene.assume("Fewer actions may be passed too.")
    return [bonus(Mod.PASS_ACTIONS, actions.count or rule.most())]


@changes("advance move lower", "bug")
def _faster_bugs(rule: Rule) -> list[Op]:
    rule.during("advance")
    need(not rule.deed.where or rule.deed.where.kind == "advance")
    if rule.deed.way == "forward":
        rule.deed.drop("way")
    return [_by(Mod.SWARM, rule.deed, given(rule.deed.distance))]


@changes("add", "alert")
@changes("add")
def _more_bugs(rule: Rule) -> list[Op]:
    bugs, who = given(rule.deed.what), rule.who
    place = bugs.where or rule.deed.to
    need(bugs.kind in ("bug", None) and (rule.during("add") or (who and who.kind == "alert")))
    need(place is None or (place.kind in ("place", "nest") and place.ref == "that"))
    if who:
        who.allow("adding")
    return [bonus(Mod.NEW_BUGS, floored(rule.deed, given(change(bugs)), 0))]


@changes("kill reach activate", "device")
def _stronger_devices(rule: Rule) -> list[Op]:
    deed = rule.deed
    need(given(rule.who).says("plural", "each"))
    rule.during("activate")
    deed.allow("per_action")
    if deed.verb == "kill" and (bugs := deed.what):
        given(rule.who).allow("killing")
        return [_by(Mod.DEVICE_KILLS, deed, bugs)] * (bugs.kind in ("bug", None))
    return [_by(Mod.DEVICE_RANGE, deed, given(deed.distance))]


# The basic actions, done better or worse


def _doer(rule: Rule, name: str) -> bool:
    """Whether the clause is said to be about this activity. Its subject is a player, or else the activity itself."""
    is_subject = bool(rule.who) and not rule.scene.is_anyone(rule.who)
    need(not is_subject or named(rule.scene, given(rule.who)).removesuffix("ment") == name)
    if rule.deed.has("may") and name != "move":  # a move may be shorter anyway
        rule.scene.assume('The card says "may", and the advisor always does so.')
    return any([is_subject, rule.during(name), rule.deed.has("per_action", "instead")])


def _stride(distance: Thing) -> Op:
    return bonus(Mod.MOVE, -EVERY) if distance.count == 1 else bonus(Mod.MOVE_IS, amount(distance))


@changes("move take give send", "*")
def _longer_move(rule: Rule) -> list[Op]:
    deed, distance = rule.deed, given(rule.deed.distance)
    is_said = any([_doer(rule, "move"), deed.has("only"), distance.has("only")])
    need(
        (deed.verb == "move" or not rule.scene.is_anyone(rule.who)) and (not deed.what or rule.scene.is_you(deed.what))
    )
    distance.allow("up_to")
    return [_stride(distance)] * is_said if change(distance) is None else [_by(Mod.MOVE, deed, distance)]


@changes("kill remove take", "*")
def _more_kills(rule: Rule) -> list[Op]:
    deed, bugs = rule.deed, given(rule.deed.what)
    is_said = _doer(rule, "kill")
    if where := bugs.where or deed.where:
        need(
            (where.kind in ("place", "location") and where.ref == "that")
            or rule.scene.place(where)[0].scope == Scope.HERE
        )
    need(bugs.kind in ("bug", "same", None) or (bugs.kind == "stack" and bugs.has("each") and not bugs.says("plural")))
    bugs.allow("only")
    if change(bugs) is None and not is_said:
        return []
    if bugs.has("up_to"):
        rule.scene.assume("The advisor always kills as many as it may.")
    n = change(bugs) or (EVERY if amount(bugs) == EVERY else 0)
    return [bonus(Mod.KILL, n) if n else bonus(Mod.KILL_IS, amount(bugs))]


@changes("draw take gain give", "*")
def _more_skills(rule: Rule) -> list[Op]:
    deed, cards = rule.deed, given(rule.deed.what)
    source = deed.source or deed.means
    is_tied = rule.during("draw") or (source and named(rule.scene, source) == "draw")
    is_subject = not rule.scene.is_anyone(rule.who)
    need(
        cards.kind in ("skill", "card", None)
        and (is_tied or is_subject)
        and (not deed.to or rule.scene.is_anyone(deed.to))
    )
    is_whole = _doer(rule, "draw")
    cards.allow("only")
    return [bonus(Mod.DRAW, n)] if (n := change(cards)) else [bonus(Mod.DRAW_IS, amount(cards))] * is_whole


@changes("take send move hold")
def _hauling(rule: Rule) -> list[Op]:
    deed, device = rule.deed, given(rule.deed.what)
    here = device.where or deed.source
    deed.allow("may")
    need(is_general(device, "device") and (not here or rule.scene.place(here)[0].scope == Scope.HERE))
    mods = [Mod.HAUL_DEVICES] * any([rule.during("move"), deed.has("hauling")])
    return [*map(bonus, mods + [Mod.TELEPORT_DEVICES] * bool(deed.occasion and deed.occasion.has("by_teleport")))]


@changes("use")
def _offline_systems(rule: Rule) -> list[Op]:
    systems = given(rule.deed.what)
    rule.deed.allow("may", "online")
    return [bonus(Mod.USE_OFFLINE)] * (systems.has("offline") and is_general(systems, "system"))


@changes("move give")
def _through_bugs(rule: Rule) -> list[Op]:
    deed, goal = rule.deed, given(rule.deed.goal)
    deed.allow("may")
    need(deed.bearing in ("through", "away") and (not goal.holding or is_general(goal, "location")))
    return [bonus(Mod.THROUGH_BUGS)] * is_general(goal.holding or goal, "bug", "stack")
