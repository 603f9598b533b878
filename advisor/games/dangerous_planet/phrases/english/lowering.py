"""What a card does, as steps on targets, and how that becomes the engine's operations.

A target is shared by all the steps that speak of it. Where one step alone does, its operation names the target itself,
as ``injure anyone`` does. Otherwise a ``find`` goes before them.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from advisor.base.errors import InputError
from advisor.games.dangerous_planet.codes import EVERY, Do, Rank, Scope
from advisor.games.dangerous_planet.codes import Thing as Sought
from advisor.games.dangerous_planet.model.rules import Effect, Op
from advisor.games.dangerous_planet.phrases.compounds import IN_FOCUS, ON_THIS_PATH, link
from advisor.games.dangerous_planet.phrases.effects import has_phrase
from advisor.games.dangerous_planet.phrases.finds import WHERE, find_op

NO_PHRASE = "the advisor finds no effect in these words; try others"
SOUGHT = {
    "nest": Sought.NEST,
    "path": Sought.NEST,
    "tile": Sought.TILE,
    "hidden": Sought.FACE_DOWN_TILE,
    "location": Sought.LOCATION,
    "stack": Sought.STACK,
    "device": Sought.DEVICE,
    "artifact": Sought.ARTIFACT,
    "player": Sought.PLAYER,
}
_MOVING = (Do.RETURN, Do.RETREAT, Do.SUMMON, Do.MOVE, Do.TELEPORT)
_IN_ONE_LOCATION = (Scope.HERE, Scope.WITHIN, Scope.ADJACENT)


@dataclass(eq=False)
class Target:
    kind: str
    scope: Scope = Scope.ALL
    arg: int = 0
    rank: Rank | None = None  # which of those within the scope; with none, the scope itself names it
    via: "Target | None" = None  # what "there" and "this path" refer to, if not the tile
    singly: bool = False  # each of these players chooses alone
    optional: bool = False
    alternative: bool = False  # to the target before it


@dataclass
class Step:
    op: Op
    target: Target | None = None
    guards: list[Op] = field(default_factory=list)  # the outermost first


@dataclass
class Choice:
    first: list[Step]
    second: list[Step]
    forced: bool = False  # the first is done if it can be


Item = Step | Choice


def steps_of(items: Sequence[Item]) -> list[Step]:
    return [step for item in items for step in ([item] if isinstance(item, Step) else item.first + item.second)]


def plain(items: Sequence[Item]) -> list[Step]:
    if any(isinstance(item, Choice) for item in items):
        raise InputError("the advisor cannot follow a choice within a choice or a condition")
    return steps_of(items)


def lower(items: Sequence[Item]) -> Effect:
    items = list(_with_blasts(items))
    lowering = _Lowering(steps_of(items))
    for item in items:
        lowering.add(item)
    return link(lowering.items)


def _with_blasts(items: Sequence[Item]) -> Iterator[Item]:
    """To kill every Bug in a location and injure all who are there is one operation."""
    last: Item | None = None
    for item in items:
        match last, item:
            case Step(Op(Do.KILL, n), Target(rank=Rank.ANY) as at, []), Step(Op(Do.INJURE), Target() as who, []) if (
                n == EVERY and who.via is at and who.rank == Rank.EACH
            ):
                last = Step(Op(Do.BLAST), at)
            case _:
                yield from [last] if last else []
                last = item
    yield from [last] if last else []


class _Lowering:
    def __init__(self, steps: Sequence[Step]) -> None:
        self.items: list[Effect] = []
        self._found: list[Target] = []
        targets = [step.target for step in steps if step.target]
        self._uses = Counter([*targets, *(target.via for target in targets)])
        self._moved = {step.target for step in steps[:-1] if step.op.do in _MOVING}

    def add(self, item: Item) -> None:
        if isinstance(item, Step):
            self.items.append(self._ops(item)[0])
            return
        first, second = ([self._ops(step) for step in each] for each in (item.first, item.second))
        if any(focus != self._found[-1:] for _, focus in first + second if focus is not None):
            raise InputError("a choice can single out only one thing")
        one, other = (tuple(op for ops, _ in each for op in ops) or (Op(Do.NOTHING),) for each in (first, second))
        self.items.append((Op(Do.EITHER, len(one + other), arg=item.forced, item=len(one)), *one, *other))

    def _ops(self, step: Step) -> tuple[Effect, list[Target] | None]:
        """With the focus that they need, if they need one."""
        ops: Effect = (self._aimed(step.op, step.target) if step.target else step.op,)
        if ops[0].do not in (Do.NOTHING, Do.BONUS) and not has_phrase(ops[0]):
            raise InputError(NO_PHRASE)
        focus = self._found[-1:] if ops[0].scope in IN_FOCUS + ON_THIS_PATH else None
        for guard in reversed(step.guards):
            ops = (guard._replace(n=len(ops)), *ops)
        return ops, focus

    def _aimed(self, op: Op, target: Target) -> Op:
        direct = self._direct(op, target)
        if direct and has_phrase(aimed := op._replace(scope=direct[0], arg=direct[1])):
            self._focus(target)
        elif has_phrase(aimed := op._replace(scope=Scope.THIS_PATH if target.kind == "path" else Scope.THERE)):
            self._find(target)
        else:
            raise InputError(NO_PHRASE)
        return aimed

    def _direct(self, op: Op, target: Target) -> tuple[Scope, int] | None:
        scope, shared = target.scope, self._uses[target] > 1
        if target.rank is None:
            return scope, target.arg
        if target.rank == Rank.EACH:
            if scope in (
                Scope.TOUCHING,
                Scope.FRONTIER,
                Scope.WITHIN,
                Scope.ADJACENT,
                Scope.BY_BUGS,
            ):  # each of these means one
                return None
            if target.singly or (shared and target in self._moved and scope not in (Scope.ALL, Scope.OTHERS)):
                return None
            if target.kind == "nest" and scope == Scope.ALL:
                return Scope.EACH_NEST, 0
            if target.kind in ("nest", "path") and scope != Scope.ALL:
                return None
            return Scope.ALL_HERE if (target.kind, scope) == ("player", Scope.HERE) else scope, target.arg
        if target.rank != Rank.ANY or shared or target.kind in ("nest", "path", "tile"):
            return None
        if target.kind in ("stack", "location") or op.do == Do.COLLECT:
            return (
                (Scope.WITHIN, EVERY)
                if scope == Scope.ALL
                else (scope, target.arg)
                if scope in _IN_ONE_LOCATION
                else None
            )
        if scope in (Scope.TOUCHING, Scope.FRONTIER) or (target.kind, scope) == ("player", Scope.HERE):
            return scope, 0
        return (Scope.ANY, 0) if scope == Scope.ALL else None

    def _focus(self, target: Target) -> None:
        if target.via:
            self._find(target.via)
        elif self._found and target.scope in IN_FOCUS + ON_THIS_PATH:
            raise InputError("put what happens on this tile before the sentence that singles something out")

    def _find(self, target: Target) -> None:
        if self._found[-1:] == [target]:
            return
        if target in self._found:
            raise InputError("the advisor can keep in mind only the last thing that a card singles out")
        if target.rank is None or target.kind not in SOUGHT or all(target.scope != at.meaning for at in WHERE.phrases):
            raise InputError(NO_PHRASE)
        self._focus(target)
        self.items.append((find_op(SOUGHT[target.kind], target.rank, target.scope, target.arg),))
        self._found.append(target)
