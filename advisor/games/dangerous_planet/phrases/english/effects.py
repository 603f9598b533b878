"""What happens once: clauses with their choices and conditions, each handed to the reader for its verb and object."""

from collections.abc import Callable, Sequence
from functools import partial

from advisor.games.dangerous_planet.codes import MAX_OPS, Do, Rank, Scope
from advisor.games.dangerous_planet.model.rules import Op
from advisor.games.dangerous_planet.phrases.english.conditions import condition, go_on, guarded, opposite
from advisor.games.dangerous_planet.phrases.english.lowering import Choice, Item, Step, Target, plain, steps_of
from advisor.games.dangerous_planet.phrases.english.scene import Scene, given, need
from advisor.games.dangerous_planet.phrases.english.tree import Deed, Flag, Thing

# A second time, these cannot fall on the same thing.
_SPENDING = {Do.INJURE, Do.HEAL, Do.OFFLINE, Do.REPAIR, Do.REVEAL, Do.LOOK, Do.RESEARCH, Do.RESTORE_DEVICE}
_SPENDING |= {Do.DESTROY_DEVICE, Do.DESTROY_ARTIFACT}
_ACTIVITIES = ("repair", "research", "activate", "heal", "kill", "collect", "deploy", "teleport", "reveal")


class Clause:
    """One verb with one object. ``theme`` is the object, or the subject of a verb that has none."""

    def __init__(self, scene: Scene, deed: Deed, verb: str, who: Thing | None, theme: Thing | None, kind: str) -> None:
        self.scene, self.deed, self.verb, self.kind = scene, deed, verb, kind
        self._theme = theme
        self.who = None if who is theme else who  # until it has been taken

    @property
    def theme(self) -> Thing:
        return given(self._theme)

    @property
    def has_theme(self) -> bool:
        return self._theme is not None

    def take_who(self) -> Thing | None:
        who, self.who = self.who, None
        return who

    def unpaid(self, despite: str = "") -> None:
        """An effect costs nothing but what the card itself does, and needs no System."""
        self.deed.allow("free", "no_actions")
        if despite and (system := self.deed.despite):
            need((system.kind, system.name) == ("system", despite))

    def players(self) -> list[Target]:
        """Those who do it."""
        if (who := self.take_who()) is None:
            return [Target("player", Scope.YOU)]
        need(who.parts or who.kind in ("player", "it"))
        return self.scene.select(who, subject=True, kind="player")

    def targets(self, *implied: Flag) -> list[Target]:
        """Those of the theme. With none, it is the current player."""
        if not self.has_theme:
            return self.players()
        if not self.theme.says("where") and self.kind != "player" and (place := self.deed.where):
            self.theme.adopt("where", place)
        return self.scene.select(self.theme, *implied, subject=self.theme is not self.deed.what, kind=self.kind)

    def steps(self, do: Do, targets: Sequence[Target], n: int = 0, item: int = 0, up_to: bool = False) -> list[Item]:
        chosen = [each for each in targets if each.rank == Rank.ANY]
        need(do in _SPENDING or len({(each.scope, each.arg) for each in chosen}) == len(chosen),
             "the advisor cannot keep the same one from being chosen twice")  # fmt: skip
        steps = [Step(Op(do, n, item=item), target, [Op(Do.UP_TO, 1)] * up_to) for target in targets]
        if any(target.alternative for target in targets):
            need(len(steps) == 2, "the advisor offers two options, and no more")
            return [Choice(steps[:1], steps[1:])]
        # To use a card is the choice of its first target.
        return [
            Choice([step], []) if target.optional and (at or not self.scene.is_used) else step
            for at, (step, target) in enumerate(zip(steps, targets, strict=True))
        ]

    def repeated(self, op: Op, times: int, up_to: bool = False) -> list[Item]:
        need(1 <= times <= MAX_OPS, f"an effect happens 1 to {MAX_OPS} times on one card")
        return [Choice([Step(op)], []) if up_to and (at or not self.scene.is_used) else Step(op) for at in range(times)]


Reader = Callable[[Clause], list[Item]]
READERS: dict[tuple[str, str], list[Reader]] = {}


def reads(verbs: str, *kinds: str) -> Callable[[Reader], Reader]:
    """For these verbs and kinds of theme, where "-" is no verb, or no theme."""

    def register(reader: Reader) -> Reader:
        for key in ((verb, kind) for verb in verbs.split() for kind in kinds):
            READERS.setdefault(key, []).append(reader)
        return reader

    return register


def happenings(scene: Scene, deed: Deed, who: Thing | None = None, chosen: bool = False) -> list[Item]:
    """``chosen`` is for the whole effect of a Tool or a power, which nobody has to use."""
    who = deed.who or who
    may = deed.has("may") and not (chosen and (who is None or who.kind != "player" or scene.is_you(who)))
    guard = condition(scene, test) if (test := deed.test) else None
    if test and not test.says("who", "offline", "online") and who and who.kind == "player":  # "... if injured"
        need(scene.is_you(who), "the advisor can ask that only of the current player")
    deed.allow("if_able")
    if scene.is_escape:
        deed.allow("dying")
    if not chosen:
        deed.allow("must")
    if deed.options and deed.options[-1].says("test"):  # "..., or, if it is already Offline, ..."
        first, other = deed.options[0], deed.options[-1]
        need(len(deed.options) == 2 and other.test and other.test.says("already", "failed"))
        other.adopt("instead", True)
        items = go_on(scene, happenings(scene, first, who), other, lambda: happenings(scene, other, who))
    elif deed.options:
        need(len(deed.options) == 2, "the advisor offers two options, and no more")
        first, other = deed.options
        options = plain(happenings(scene, first, who)), plain(_after(scene, first, other, who))
        items = [_choice(scene, who, *options)]
    elif deed.steps:
        items = _sequence(scene, deed.steps, who)
    else:
        items = _simple(scene, deed, who)
    if deed.verb == "injure" and deed.says("purpose", "passive") and chosen and (purpose := deed.purpose):
        items += happenings(scene, purpose, who)  # "Become injured to kill 3 Bugs"
    if deed.verb in ("spend", "discard") and (purpose := deed.purpose):  # "Spend 1 Science to look at a tile"
        need(may or scene.card != "alert", "that reads as a Relic or a Tool, and not as an Alert")
        gains = [item for item in happenings(scene, purpose, who) if item != Step(Op(Do.NOTHING))]
        items = [Choice(plain(items + gains), [], forced=not may)] if gains or may else items
        may = False
    if per := deed.per:
        items = guarded(items, Op(Do.PER, 1, item=scene.counted(per)))
    if (unless := deed.unless) and unless.says("who") and unless.verb in ("spend", "discard"):
        payer = given(unless.who)
        is_clear = unless.says("together") or payer.says("each") or payer.kind == "it" or not payer.says("plural")
        need(not may and is_clear, 'say whether each player pays, or all of them "together"')
        items = [_choice(scene, who, plain(happenings(scene, unless)), plain(items))]
    elif unless:
        items = guarded(items, opposite(condition(scene, unless)))
    if may:
        items = [_choice(scene, who, plain(items), [])]
    return guarded(items, guard) if guard else items


def _choice(scene: Scene, who: Thing | None, first: list[Step], second: list[Step]) -> Choice:
    for player in scene.selected(who):
        player.singly = True
    return Choice(first, second)


def _after(scene: Scene, last: Deed, deed: Deed, who: Thing | None) -> list[Item]:
    """A clause without a subject is no order to you if it may go on with the subject of the last."""
    items, subjects = happenings(scene, deed, who), scene.selected(last.peek("who"))
    if not (who or deed.says("who")) and subjects and subjects[0].kind == "player" and subjects[0].scope != Scope.YOU:
        need(all(not step.target or step.target.scope != Scope.YOU for step in steps_of(items)), "say who does that")
    return items


def _sequence(scene: Scene, steps: Sequence[Deed], who: Thing | None) -> list[Item]:
    """A clause without a verb has that of the one before: "Add 2 Bugs to Nest A and 1 to Nest B"."""
    items, last = [], steps[0]
    for step in steps:
        if not step.says("verb", "steps", "options") and last.says("verb") and step is not last:
            step.adopt("verb", last.verb)
            if last.says("who") and last.says("what"):
                step.adopt("who", last.who)
        items += _after(scene, last, step, who) if step.says("passive") else happenings(scene, step, who)
        last = step
    return items


def _simple(scene: Scene, deed: Deed, who: Thing | None) -> list[Item]:
    verb, theme = deed.verb or "-", deed.what or who
    is_bare = (
        theme and theme.kind is None and not (theme.parts or theme.says("where", "end") or deed.says("to", "where"))
    )
    need(verb != "-" or not is_bare, 'say what this number counts; copies are written as "x2"')
    if (
        theme
        and deed.says("worth")
        and theme.kind in ("card", "tool", "it")
        and theme.ref in ("this", None)
        and not theme.says("count")
    ):
        theme, who = None, None if theme is who else who  # "Use this card as 2 Science"
    elif who and verb == "count" and who.kind in ("card", "tool", "it") and who.ref in ("this", None):
        who = None
    if not (theme and theme.parts) or len({part.kind for part in theme.parts}) == 1 == all(map(_is_named, theme.parts)):
        return _read(scene, deed, verb, who, theme)
    last = theme.parts[-1]
    need(last.kind != "same" and (last.says("count") or theme.parts[0].peek("count") in (None, 1)))
    for part in theme.parts[:-1]:  # "2 Bugs and 1 Artifact on the far space"
        if last.says("where") and not part.says("where", "end") and part.kind != "player":
            part.adopt("where", last.where)
    parts = [_read(scene, deed, verb, part if theme is who else who, part) for part in theme.parts]
    if not theme.has("either"):
        return [item for items in parts for item in items]
    need(len(parts) == 2, "the advisor offers two options, and no more")
    last.allow("chosen")
    return [_choice(scene, who, plain(parts[0]), plain(parts[1]))]


def _is_named(thing: Thing) -> bool:
    """Whether it is one of several that can be selected together."""
    return thing.kind in ("player", "system", "nest", "device", "path")


def _read(scene: Scene, deed: Deed, verb: str, who: Thing | None, theme: Thing | None) -> list[Item]:
    kind = (theme.parts[0].kind if theme.parts else theme.kind) if theme else "-"
    if kind in (None, "it", "same"):
        is_one = theme is not None and theme.kind == "it" and not theme.says("plural")
        kinds = {kind for each, kind in READERS if each == verb} - ({"player"} if is_one or kind is None else set())
        earlier = scene.earlier(kinds if kind else kinds & {"bug", "artifact", "skill"})
        rivals = kinds - {"player"} if who is None else kinds & scene.spoken_of  # what else "them" could be
        is_you = kind == "it" and theme and scene.is_you(theme) and not rivals
        need(earlier or is_you or is_one or kind != "it", 'say who or what "they" are')
        kind = earlier[0].kind if earlier else "player" if is_you else "-"
    scene.spoken_of |= {"bug", "stack"} if kind in ("bug", "stack") else set()

    if scene.card in ("role", "relic") and verb in _ACTIVITIES and (what := deed.what) and what.kind != "it":
        is_counted = what.says("each", "count", "some", "any", "ref") or not what.says("plural")
        need(is_counted, 'say "all" if it does them all at once, or else "a"')

    def read(reader: Reader) -> list[Item]:
        clause = Clause(scene, deed, verb, who, theme, kind or "")
        items = reader(clause)
        if doer := clause.who:
            need(scene.is_you(doer) or (doer.kind, kind) == ("drone", "tile") or _is_table(scene, doer, items))
        return items

    readers = READERS.get((verb, "tile" if kind == "hidden" else kind or ""), ())
    return scene.first_of([partial(read, reader) for reader in readers], deed, who)


def _is_table(scene: Scene, doer: Thing, items: Sequence[Item]) -> bool:
    """Whether it is "the crew" that moves the pieces, which makes no difference."""
    shared = all(step.target and step.target.scope != Scope.HERE for step in steps_of(items))
    is_crew = doer.says("collective") or (doer.says("plural") and not doer.says("each"))
    return shared and is_crew and not scene.is_used and scene.is_crew(doer)
