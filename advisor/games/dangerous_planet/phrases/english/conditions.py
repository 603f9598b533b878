"""Conditions: "if", "unless", "otherwise" and "instead"."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from advisor.games.dangerous_planet.codes import Do, Per, Rank, Scope, Skill, When
from advisor.games.dangerous_planet.model.rules import Op
from advisor.games.dangerous_planet.phrases.english.lowering import Choice, Item, Step, plain
from advisor.games.dangerous_planet.phrases.english.scene import Scene, is_general, need
from advisor.games.dangerous_planet.phrases.english.tree import Deed, Thing

_OPPOSITES = {When.INJURED: When.UNINJURED, When.IN_TUNNELS: When.IN_SHUTTLE, When.OFFLINE: When.ONLINE}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_HARM = {Do.INJURE, Do.HEAL, Do.BLAST, Do.ADVANCE, Do.ALERT}
_TRAVEL = {Do.RETURN, Do.RETREAT, Do.MOVE, Do.TELEPORT, Do.SUMMON}
_BUGS = {Do.BUGS, Do.KILL, Do.BLAST, Do.ADVANCE, Do.PUSH, Do.LURE, Do.ALERT}
_CHANGED_BY = {
    **dict.fromkeys((When.INJURED, When.UNINJURED, Per.INJURED_PLAYER.name), _HARM),
    **dict.fromkeys((When.IN_TUNNELS, When.IN_SHUTTLE, Per.PLAYER_IN_TUNNELS.name), _TRAVEL),
    **dict.fromkeys((When.OFFLINE, When.ONLINE, Per.OFFLINE_SYSTEM.name), frozenset({Do.OFFLINE, Do.REPAIR, Do.ALERT})),
    **dict.fromkeys((When.SWARM, Per.SWARM.name), frozenset({Do.SWARM, Do.ALERT})),
    When.AMONG_BUGS: _BUGS | _TRAVEL,
    When.HULL: {Do.HULL, Do.ADVANCE, Do.ALERT},
    Per.DEVICE.name: {Do.DESTROY_DEVICE, Do.ADVANCE, Do.ALERT},
    Per.ANOMALY.name: {Do.RESEARCH, Do.ALERT},
    Per.RELIC.name: {Do.RELIC},
}


def condition(scene: Scene, test: Deed) -> Op:
    who, negated = test.who, test.has("not")
    test.allow("already")
    when, arg = When.SOME, 0
    kind = who.kind if who else "it"
    if test.says("offline", "online") and (kind == "it" or (who and who.says("name"))):
        systems = scene.select(who, kind="system") if who else scene.earlier(["system"])
        need(len(systems) == 1 and systems[0].scope == Scope.ONE, "ask that of one named System")
        when, arg = When.ONLINE if test.has("online") else When.OFFLINE, systems[0].arg
        test.allow("offline")
    elif kind == "swarm" or kind == "hull":
        when, arg = When[kind.upper()], test.level or 0
        if test.has("most" if kind == "swarm" else "least"):  # the engine asks it the other way round
            negated, arg = not negated, arg + (1 if kind == "swarm" else -1)
        else:
            need(test.has("least", "most"))
    elif who is None or scene.is_you(who):
        when = _own_state(scene, test)
    elif kind == "bug":
        test.allow("exists")
        need(scene.areas(who, test.where)[0].scope == Scope.HERE and is_general(who, "bug"))
        when, negated = When.AMONG_BUGS, negated != who.has("none")
    else:
        test.allow("exists", "present")
        need(not negated or test.says("exists", "present"), 'say "if no ..." or "if any ...", without "not"')
        negated = negated != who.has("none")
        who.allow("any", "some")
        need(who.count in (None, 1))
        if where := test.where:
            need(not who.says("where") and not test.says("injured", "offline"))
            who.adopt("where", where)
        stated = {
            "player": (Per.INJURED_PLAYER, test.says("injured")),
            "system": (Per.OFFLINE_SYSTEM, test.says("offline")),
        }
        per, said = stated.get(kind or "", (Per.PLAYER, False))
        arg = per if said and test.has("injured" if kind == "player" else "offline") else scene.counted(who)
    op = Op(Do.IF, 1, arg=arg, item=when)
    return opposite(op) if negated else op


def _own_state(scene: Scene, test: Deed) -> When:
    last = scene.earlier(["player"])
    need(test.who or not last or last[0].scope == Scope.YOU, "the advisor can ask that only of the current player")
    scene.has_actor = True
    if where := test.where:
        area, scene.is_placed = scene.areas_of_players(where)[0].scope, True
        need(area in (Scope.TUNNELS, Scope.SHUTTLE))
        return When.IN_TUNNELS if area == Scope.TUNNELS else When.IN_SHUTTLE
    if test.says("among_bugs"):
        test.allow("among_bugs")
        return When.AMONG_BUGS
    need(test.has("injured", "uninjured"))
    return When.INJURED if test.says("injured") else When.UNINJURED


def opposite(test: Op) -> Op:
    if test.do == Do.IF and test.item in _OPPOSITES:
        return test._replace(item=_OPPOSITES[When(test.item)])
    return test._replace(do=Do.UNLESS if test.do == Do.IF else Do.IF)


def changes(step: Step, guard: Op) -> bool:
    """Whether the step may change what the guard asks."""
    if guard.do == Do.PER or guard.item == When.SOME:
        return step.op.do in _CHANGED_BY.get(Per(guard.item if guard.do == Do.PER else guard.arg).name, ())
    other_system = step.target and step.target.scope == Scope.ONE and step.target.arg != guard.arg
    return step.op.do in _CHANGED_BY[When(guard.item)] and not (
        other_system and guard.item in (When.OFFLINE, When.ONLINE)
    )


def guarded(items: Sequence[Item], guard: Op) -> list[Item]:
    return in_order(
        [
            replace(step, guards=[guard, *(each for each in step.guards if each != guard or guard.do == Do.PER)])
            for step in plain(items)
        ]
    )


def in_order(steps: Sequence[Step]) -> list[Item]:
    """Each step asks the question anew, so one that may change the answer must come last."""
    changing = [step for step in steps if changes(step, step.guards[0])]
    need(len(changing) < 2, "the advisor cannot follow several effects that each change the condition")
    return [*(step for step in steps if all(step is not each for each in changing)), *changing]


def go_on(scene: Scene, earlier: list[Item], deed: Deed, read: Callable[[], list[Item]]) -> list[Item]:
    """The items so far with those of a further sentence, whose condition may refer to them."""
    test = deed.test
    if not (test and earlier):
        return earlier + read()
    *before, last = earlier
    if test.says("done") and isinstance(last, Step) and last.guards and test.has("not", "done") and test.says("not"):
        deed.drop("test")
        return _branches(earlier, last.guards[0], guarded(read(), opposite(last.guards[0])))
    if test.says("done", "failed") or _is_lack(scene, test, last):
        need(
            not test.says("done", "failed", "verb")
            or not test.who
            or ((test.who.kind in ("it", "player") and test.who.ref != "current") or scene.is_you(test.who))
        )
        deed.drop("test")
        deed.allow("instead")
        return [*before, _sequel(scene, test, last, plain(read()))]
    if deed.verb == "nothing":  # "If you are in the Shuttle, nothing happens"
        deed.adopt("instead", True)
    if not (deed.has("instead") or test.says("already")):
        return earlier + read()
    guard = condition(scene, test)
    deed.drop("test")
    scene.is_sequel = True
    items = guarded(read(), guard)
    need(
        isinstance(last, Step) and not last.guards and (len(earlier) == 1 or test.says("already")),
        "it is not clear what this replaces",
    )
    assert isinstance(last, Step)
    is_idle = (last.op.do, guard.item) in ((Do.OFFLINE, When.OFFLINE), (Do.INJURE, When.INJURED)) and changes(
        last, guard
    )
    if test.says("already") and (is_idle or not deed.says("instead")):  # it is asked before the rest happens
        return [*items, *earlier]
    need(not test.says("already") or changes(last, guard), "it is not clear what this replaces")
    return _branches([*before, *guarded([last], opposite(guard))], opposite(guard), items)


def _branches(earlier: list[Item], guard: Op, others: list[Item]) -> list[Item]:
    own = [item for item in earlier if isinstance(item, Step) and item.guards[:1] == [guard]]
    return [*earlier[: len(earlier) - len(own)], *in_order([*own, *plain(others)])]


def _is_lack(scene: Scene, test: Deed, last: Item) -> bool:
    """Whether the test is "if there is none" of what the last step acts on."""
    if not isinstance(last, Step) or not last.target:
        return False
    target, who, what = last.target, test.who, test.what
    if test.verb == "hold":
        kinds = {Do.DISCARD: ("skill", "card"), Do.DISCARD_AT_RANDOM: ("skill", "card"), Do.LOSE_TOOL: ("tool",)}
        fits = (
            last.op.do in kinds
            and last.op.n <= 1
            and (what is None or is_general(what, *kinds[last.op.do]) or _same_skill(what, last))
        )
        return fits and (test.has("none", "not") or bool(what and what.has("none")))
    lacks = (test.says("none"), test.says("not"), bool(who and who.says("none"))).count(True) == 1
    if last.op.do == Do.OFFLINE and who and who.kind == "system" and not who.says("name") and target.rank == Rank.ANY:
        lacks = (who.has("each") and test.has("offline")) or (lacks and (who.has("online") or test.has("online")))
    elif not (test.says("exists", "present") and lacks):
        return False
    elif who and who.kind != "it" and not who.says("name"):
        lacks = (
            target.scope == Scope.ALL
            and who.kind == {"stack": "bug"}.get(target.kind, target.kind)
            and not who.says("where")
        )
    elif who:
        lacks = target.scope == Scope.ONE and scene.select(who, kind="device")[0].arg == target.arg
    if lacks:
        test.allow("none", "not", "exists", "present", "already")
        need(not who or not who.says("kind") or who.has("none", "each", "any", "present") or who.kind)
    return lacks


def _same_skill(cards: Thing, step: Step) -> bool:
    return cards.kind == "skill" and step.op.item < len(Skill) and cards.name == Skill(step.op.item).name.lower()


def _sequel(scene: Scene, test: Deed, last: Item, steps: list[Step]) -> Choice:
    """After "if you do", "if you do not" or "if you cannot"."""
    offered = isinstance(last, Choice) and not last.second
    first = last.first if isinstance(last, Choice) else [last]
    is_payment = first[0].op.do in (Do.DISCARD, Do.DISCARD_AT_RANDOM, Do.LOSE_TOOL)
    done, declined = test.has("done"), test.has("not")
    need(
        offered or (isinstance(last, Step) and (is_payment or not done)),
        'only a payment or a "may" can be followed by this',
    )
    test.allow("failed")
    if done and declined and not offered:
        scene.assume("The payment is taken to be a choice.")
    for step in first:
        if step.target and step.target.kind == "player":
            step.target.singly = True
    if done and not declined:
        return Choice([*first, *steps], [], forced=not offered)
    return Choice(first, steps, forced=not (offered or done))
