"""Sentences that change what an activity costs, what may pay for it, or where and when it can be done."""

from advisor.games.dangerous_planet.codes import EVERY, Do, Mod, Scope, Skill, System, Way, When
from advisor.games.dangerous_planet.model.rules import Op
from advisor.games.dangerous_planet.phrases.english.activities import PRICED_IN, USES, activity, named
from advisor.games.dangerous_planet.phrases.english.lowering import Step
from advisor.games.dangerous_planet.phrases.english.rules import SIGNS, Rule, bonus, changes, modifier
from advisor.games.dangerous_planet.phrases.english.scene import (
    amount,
    change,
    floored,
    given,
    is_every,
    is_general,
    need,
)
from advisor.games.dangerous_planet.phrases.english.tree import Thing
from advisor.games.dangerous_planet.phrases.modifiers import MAX_CHANGE

_DEVICE_COST = 'the advisor changes only the Skill that a Device needs most of; say "1 fewer Skill" if that will do'
_ONE_BUG = 'one action may kill several Bugs; say "Once per turn, kill 1 Bug", or "Your first kill action"'
_ONE_ACTION = ("move", "kill", "teleport", "comm", "collect")
# Parts of an activity, which the engine cannot price apart from the rest.
_AS_POWERS = {
    "teleport yourself": [(Op(Do.TELEPORT), System.TELEPORTER, When.ONLINE)],
    "give": [
        (Op(Do.PASS, 1, Scope.ANY, item=Way.GIVE), System.COMM, When.ONLINE),
        (Op(Do.PASS, 1, Scope.HERE, item=Way.GIVE), System.COMM, When.OFFLINE),
    ],
}


def _counted(rule: Rule, thing: Thing | None) -> None:
    """ "Your first two teleports" are two, and on a Tool "a repair" is one."""
    thing = thing.of if thing and thing.peek("kind") == "cost" else thing
    inner = thing.peek("deed") if thing else None  # "the cost to research an Anomaly"
    one = inner.peek("what") if inner else thing
    if thing and (thing.has("first", "next") or (rule.scene.card == "tool" and one and one.peek("count") == 1)):
        need(not one or one.peek("kind") != "bug", _ONE_BUG)
        thing.allow("each_turn")
        rule.uses = thing.count or 1


def _once(rule: Rule, name: str, n: int) -> list[Op]:
    need(rule.take_uses() in (None, 1), "the advisor can change the price of all such activities, or of one")
    return [bonus(modifier(name), n, bool(rule.uses))]


def _free(rule: Rule, name: str) -> list[Op]:
    """Of its actions."""
    if name in _AS_POWERS:
        need((rule.take_uses() or rule.most()) in (1, MAX_CHANGE) and rule.scene.card in ("role", "relic"))
        rule.power += (Step(op, guards=[Op(Do.IF, 1, arg=arg, item=when)]) for op, arg, when in _AS_POWERS[name])
        return []
    if name in ("teleport", "comm"):
        return [bonus(modifier(f"free_{name}s"), rule.take_uses() or rule.most())]
    return _once(rule, f"{name}_actions", -MAX_CHANGE)


def _waived(rule: Rule, name: str) -> list[Op]:
    deed = rule.deed
    if deed.says("test") and (test := given(deed.test)).says("online"):  # the System is needed anyway
        need(test.has("online") and named(rule.scene, given(test.who)) == name.split()[0])
    free = deed.has("free")
    ops = _free(rule, name) if (deed.has("no_actions") or free) and name != "override" else []
    if deed.has("no_skills") or (free and f"{name}_cost".upper() in Mod.__members__):
        need(not deed.waived or deed.waived.name == PRICED_IN.get(name), "the advisor waives all Skills or none")
        ops += _once(rule, f"{name}_cost", -EVERY)
    return ops


def _surcharge(rule: Rule, name: str, cost: Thing, n: int | None = None) -> list[Op]:
    cost.allow("only")
    n, is_none = n or change(cost), cost.has("none") or cost.count == 0
    n = n and floored(rule.deed, n, 0)
    if cost.kind == "action":
        need(n or is_none or name in _ONE_ACTION)
        return _free(rule, name) if is_none else _once(rule, f"{name}_actions", n or amount(cost) - 1)
    need(cost.kind in ("skill", "card", None))
    if n and n < 0 and cost.name and name == "action" and rule.take_uses() == 1:
        return [Op(Do.DISCOUNT, -n, Scope.NEXT, item=Skill[cost.name.upper()])]
    need(
        cost.name in (None, PRICED_IN.get(name)),
        _DEVICE_COST if name in ("deploy", "device") else "the advisor cannot change that part of the price",
    )
    need(n or is_none or name != "override", 'Alerts differ in their costs; say "1 more", or "instead of 3"')
    return _once(rule, f"{name}_cost", -EVERY if is_none else given(n or None))


@changes("cost be raise lower", "*")
def _price(rule: Rule) -> list[Op]:
    """ "Repairs cost 1 less action", "Devices cost 1 more Tactical to deploy", "Reduce the override cost by 1"."""
    deed, scene = rule.deed, rule.scene
    is_order = deed.verb in SIGNS and scene.is_anyone(rule.who)
    priced = given(deed.what if is_order else rule.who)
    _counted(rule, priced)
    if purpose := deed.purpose:
        need(priced.kind == "it" or rule.uses or priced.says("name") or is_every(priced, priced.kind or ""))
    name = activity(scene, purpose, None if priced.kind == "it" else priced) if purpose else named(scene, priced)
    need(scene.is_anyone(deed.to))
    if deed.says("free", "no_actions", "no_skills"):
        return _waived(rule, name)
    if deed.verb in SIGNS:
        by = given(deed.distance or deed.means)
        need(priced.kind == "cost" or priced.says("priced"))
        return _surcharge(rule, name, by, SIGNS[deed.verb or ""] * amount(by))
    cost = given(deed.what)
    return _waived(rule, name) + [op for part in cost.parts or [cost] for op in _surcharge(rule, name, part)]


@changes("cost use", "*", denied=True)
def _no_longer_costs(rule: Rule) -> list[Op]:
    _counted(rule, rule.who)
    need(is_general(given(rule.deed.what), "action") and rule.scene.is_anyone(rule.deed.to))
    return _free(rule, named(rule.scene, given(rule.who)))


@changes("gain")
def _free_uses(rule: Rule) -> list[Op]:
    """ "You have 2 free teleports each turn"."""
    uses = given(rule.deed.what)
    need(uses.kind == "activity" and uses.has("gratis") and (uses.has("each_turn") or rule.deed.period))
    rule.uses = uses.count
    return _free(rule, named(rule.scene, uses))


@changes("spend discard")
def _pay_more(rule: Rule) -> list[Op]:
    """ "Spend 1 more Science to collect", "Pay 1 less Engineering for a repair"."""
    deed, cost = rule.deed, given(rule.deed.what)
    need(change(cost))
    deed.allow("must")
    if purpose := deed.purpose:
        _counted(rule, purpose.what)
        return _surcharge(rule, activity(rule.scene, purpose), cost)
    if paid := deed.worth or deed.beneficiary:
        _counted(rule, paid)
        return _surcharge(rule, named(rule.scene, paid), cost)
    return _surcharge(rule, given(next(filter(rule.during, [*PRICED_IN, *USES.values(), "deploy"]), None)), cost)


@changes("*", "*")
def _privilege(rule: Rule) -> list[Op]:
    """An activity that is done for less, from anywhere, out of turn or in some other new way."""
    deed, scene = rule.deed, rule.scene
    theme = deed.what or (rule.who if deed.says("passive") else None)
    need(
        scene.is_anyone(rule.who)
        if theme is not rule.who
        else is_every(theme, (theme and theme.kind) or "") or given(theme).says("name")
    )
    deed.allow("may", "usual_price")
    _counted(rule, theme)
    rule.uses = rule.uses or (deed.times if deed.period == "turn" else None)
    name = activity(scene, deed, theme)
    need(name != "kill" or not theme or theme.says("plural"), _ONE_BUG)
    ops = _waived(rule, name)
    if name == "collect" and rule.uses and theme and theme.count == 1:  # the Science for one Artifact
        ops = [op._replace(n=-1) if op.item == Mod.COLLECT_COST else op for op in ops]
    if deed.has("anywhere") or (theme and theme.has("anywhere")):
        if name == "activate":
            deed.allow("by_hand")
        ops += [bonus(Mod.REMOTE_ACTIVATE)] if name == "activate" else _once(rule, f"remote_{name}", 1)
    if name == "override" and deed.has("out_of_turn"):
        if not deed.has("without_discounts"):
            scene.assume("Out of turn it is paid in cards alone, as the rulebook says.")
        ops.append(bonus(Mod.OVERRIDE_OUT_OF_TURN))
    if name == "repair" and (means := deed.means):
        need(is_general(means, "skill", "card") and means.has("any", "chosen") and not means.says("count"))
        ops.append(bonus(Mod.REPAIR_WITH_ANY))
    if name == "deploy" and (place := deed.where or deed.to or (theme and theme.where)):
        place.allow("revealed")
        deed.allow("with_self")
        need(is_general(place, "location") and (place.has("adjacent") or scene.is_own_place(given(place.beside))))
        ops.append(bonus(Mod.DEPLOY_ADJACENT))
    if (worth := deed.worth) and change(worth):  # "... for 1 less Science"
        ops += _surcharge(rule, name, worth)
    need(not rule.uses or all(op.scope == Scope.NEXT or op.item in (Mod.FREE_TELEPORTS, Mod.FREE_COMMS) for op in ops))
    return ops


def _cards(rule: Rule) -> Thing:
    """What is spent, whether it is the object or the subject."""
    cards = given(rule.deed.what or rule.who)
    need(cards is rule.who or rule.scene.is_anyone(rule.who))
    need(cards.ref in (None, "your", "their"))
    rule.deed.allow("may")
    cards.allow("any", "each", "chosen")
    return cards


@changes("spend use discard count", "*")
def _any_repairs(rule: Rule) -> list[Op]:
    cards, worth, purpose = _cards(rule), rule.deed.worth, rule.deed.purpose
    paid = worth if worth and worth.kind == "activity" else None
    need(
        rule.during("repair")
        or (activity(rule.scene, purpose) if purpose else named(rule.scene, given(paid))) == "repair"
    )
    if worth and not paid:
        need(worth.kind == "skill" and worth.count in (None, 1) and (worth.name == "engineering" or worth.has("any")))
    return [bonus(Mod.REPAIR_WITH_ANY)] * is_general(cards, "skill", "card")


@changes("spend use discard count be", "*")
def _wild(rule: Rule) -> list[Op]:
    cards = _cards(rule)
    need(cards.kind in ("skill", "card"))
    if not rule.deed.has("wild"):
        worth = given(rule.deed.worth)
        need(worth.kind in ("skill", "card", None) and worth.count in (None, 1))
        if worth.name:
            names = [cards.name] if cards.name else [each.name for each in Skill if each.name.lower() != worth.name]
            return [bonus(modifier(f"{name}_as_{worth.name}")) for name in names] * (cards.count in (None, 1))
        need(worth.has("any", "chosen", "wild", "other"))
    if cards.count == 2 and not cards.name:
        return [bonus(Mod.MATCHING_AS_ONE if cards.has("alike") else Mod.TWO_AS_ONE)]
    need(cards.count in (None, 1))
    return [bonus(Mod(Mod.WILD_COMMAND + skill)) for skill in Skill if cards.name in (None, skill.name.lower())]


@changes("spend use", "*")
def _borrowing(rule: Rule) -> list[Op]:
    """Paying with the cards or the discounts of other players."""
    cards = _cards(rule)
    if cards.kind == "cost":
        cards = given(rule.deed.means)
    owner = given(cards.of or rule.deed.source or cards.where)
    owner = given(owner.of) if owner.kind == "hand" else owner
    owner.allow("other", "more", "chosen")
    area = rule.scene.area(owner).scope
    need(is_general(owner, "player") and area in (Scope.ALL, Scope.HERE))
    if cards.kind == "discount":
        need(not owner.says("plural"), "the advisor borrows the discounts of one player at a time")
        return [bonus(Mod.SHARE_DISCOUNTS if area == Scope.HERE else Mod.SHARE_ANY_DISCOUNTS)]
    owner.allow("each")
    return [bonus(Mod.SHARE_CARDS_HERE if area == Scope.HERE else Mod.SHARE_CARDS)] * (cards.kind in ("skill", "card"))
