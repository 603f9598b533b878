"""A card, put together from the trees of its sentences."""

from dataclasses import dataclass, field

from advisor.games.dangerous_planet.codes import NOWHERE, Do, Event, Mod, Scope, Skill, When
from advisor.games.dangerous_planet.model.names import cost_text
from advisor.games.dangerous_planet.model.rules import ESCAPES, Cost, Effect, Op, Power, Skills, Trait, Trigger
from advisor.games.dangerous_planet.phrases.abilities import BY_HAND, SINGLE_USE, clause_texts, sides_text
from advisor.games.dangerous_planet.phrases.compounds import NOTHING, effect_text
from advisor.games.dangerous_planet.phrases.english import bugs, crew, pieces, prices  # noqa: F401 (they register their readers)
from advisor.games.dangerous_planet.phrases.english.activities import activity
from advisor.games.dangerous_planet.phrases.english.conditions import condition, go_on, guarded
from advisor.games.dangerous_planet.phrases.english.effects import happenings
from advisor.games.dangerous_planet.phrases.english.lowering import Choice, Item, Step, Target, lower, plain, steps_of
from advisor.games.dangerous_planet.phrases.english.rules import read_rules
from advisor.games.dangerous_planet.phrases.english.scene import Scene, change, is_every, is_general, need
from advisor.games.dangerous_planet.phrases.english.tree import Deed, Thing
from advisor.games.dangerous_planet.phrases.faces import USUAL_OVERRIDE, override_text
from advisor.games.dangerous_planet.phrases.modifiers import TABLE_MODS

# What a sentence is tried as, in this order.
WAYS = {
    "alert": ("effect", "bonus"),
    "tile": ("effect", "bonus"),
    "tool": ("effect", "bonus", "trigger"),
    "anomaly": ("rule", "trigger", "effect"),
    "relic": ("rule", "trigger", "effect", "bonus"),
    "role": ("rule", "trigger", "effect", "bonus"),
}


_APART = 'this may be an ability of its own; if it goes on from the last sentence, begin it with "Then"'
_TWO_NUMBERS = "it gives two numbers of Artifacts"
_HOW_LONG = 'this changes a rule, so say for how long: "this turn", or "Anomaly:" on an Alert'


def cost_of(things: list[Thing], loose: list[Step] | None = None) -> Cost:
    """Cards of any kind, and Tools, cannot be part of a cost. They go into ``loose``, if that is given."""
    actions, skills = 0, [0] * len(Skill)
    for thing in (part for each in things for part in each.parts or [each]):
        count = 1 if thing.count is None else thing.count
        if thing.kind == "action":
            actions += count
        elif thing.kind == "skill" and thing.name:
            skills[Skill[thing.name.upper()]] += count
        else:
            need(loose is not None and thing.kind in ("skill", "card", "tool"), "name the Skills that it costs")
            thing.allow("any", "chosen")
            paid = [Op(Do.LOSE_TOOL)] * count if thing.kind == "tool" else [Op(Do.DISCARD, count, item=NOWHERE)]
            (loose if loose is not None else []).extend(map(Step, paid))
    return Cost(actions, tuple(skills))


@dataclass
class _Clause:
    """A power, a trigger, a Tool's side, or what an Alert or a tile does."""

    items: list[Item] = field(default_factory=list)
    cost: Cost | None = None
    paid: list[Step] = field(default_factory=list)  # the rest of the cost
    event: Event | None = None
    anyone: bool = False
    optional: bool = False
    period: str | None = None  # in which it works once
    is_said: bool = False
    in_shuttle: bool = False
    singly: bool = False  # the event is counted for each Artifact or Bug

    @property
    def has_head(self) -> bool:
        return self.cost is not None or self.event is not None or self.period is not None

    def meaning(self) -> Power | Trigger:
        items = [item for item in self.items if item != Step(Op(Do.NOTHING))]
        items = guarded(items, Op(Do.IF, 1, item=When.IN_SHUTTLE)) if self.in_shuttle else items
        effect = lower([Choice([*self.paid, *plain(items)], [], forced=True)] if self.paid else items)
        a_turn, a_game = self.period == "turn", self.period == "game"
        if self.event is None:
            return Power(self.cost or Cost(), effect, a_turn, once_a_game=a_game)
        return Trigger(self.event, effect or (Op(Do.NOTHING),), self.anyone, a_turn, self.optional, a_game)


class Card:
    """``kind`` is "anomaly" for an Alert that is one."""

    def __init__(self, kind: str) -> None:
        self.kind, self.ways, self.scene = kind, WAYS[kind], Scene(kind)
        self.now = _Clause()  # what an Alert or a tile does at once
        self.clauses: list[_Clause] = []
        self.rules: list[Op] = []
        self.sides: dict[str, _Clause] = {}
        self.side = "both"
        self.is_single = self.is_by_hand = self.is_free = False
        self.artifacts: int | None = None  # if a tile gives their number by itself
        self.costs: dict[str, Cost | None] = {}  # of the override and the research

    def turn_to(self, side: str) -> None:
        if side == "b" and "both" in self.sides:  # only the second side has a label
            self.sides["a"] = self.sides.pop("both")
        need(side not in self.sides and "both" not in self.sides, "this side is given twice")
        self.side = side
        self.scene.forget()

    def take(self, deed: Deed, way: str) -> None:
        self._riders(deed, way)
        deed.allow("then")
        if deed.says("verb", "steps", "options", "what"):
            {"rule": self._rule, "trigger": self._trigger}.get(way, lambda it: self._effect(it, way == "bonus"))(deed)
        elif deed.says("cost", "limit") and self.scene.is_used:
            self._head(deed, self._open())

    def take_phrases(self, items: list[Effect]) -> None:
        """A sentence that is phrases already."""
        need(all(item[0].do != Do.EITHER for item in items))
        clause = self._open()
        clause.items += (Step(op, guards=guards) for *guards, op in items)
        clause.is_said = True

    def _riders(self, deed: Deed, way: str) -> None:
        kind = self.kind
        if kind in ("alert", "anomaly"):
            if things := deed.override or (deed.either_cost if kind == "alert" else []):
                self._cost("override", Cost(0, _override(things)))
            deed.allow("typed")
            self.is_by_hand |= deed.has("manual")
            if deed.has("no_override"):
                self._cost("override", None)
        if kind == "anomaly":
            deed.allow("anomaly")
            if things := deed.research or deed.either_cost:
                self._cost("research", cost_of(things))
        if kind == "tile":
            deed.allow("no_override")  # no Alert that a tile causes can be
            self.artifacts = self.artifacts if deed.artifacts is None else deed.artifacts
        for flag, mod in (("by_hand", Mod.NO_FIRING), ("without_discounts", Mod.OVERRIDE_OUT_OF_TURN)):
            if not deed.says("verb") and any(op.item == mod for op in self.rules):  # a reminder of that rule
                deed.allow(flag)  # type: ignore[arg-type]
        if self.scene.is_used and (way != "rule" or not deed.says("verb")):  # as every power and Tool may be
            deed.allow("when_injured")
        if self.scene.is_used and not deed.says("verb"):
            deed.allow("on_turn")
        if self.scene.is_used and deed.says("where_only"):
            self._open().in_shuttle = deed.has("where_only")
        if deed.says("tied", "redeploy"):  # reminders of what the last sentence does anyway
            steps = steps_of(self._open().items)
            need(deed.has("tied") or (deed.has("redeploy") and any(step.op.do == Do.RESTORE_DEVICE for step in steps)))
            need(any(step.target for step in steps))
        if kind == "relic":
            deed.allow("often")
            self.is_free |= not deed.says("verb") and deed.has("costless")
        if kind == "tool":
            deed.allow("twice", "costless")
            if deed.says("limit") and (deed.limit, deed.period) == (1, "game"):
                deed.adopt("single", True)
                deed.drop("limit")
            self.is_single |= any([deed.has("single"), deed.has("used_up") and self.side != "b"])
            if deed.says("same") and "a" in self.sides and deed.has("same"):
                self.sides[self.side] = self.sides["a"]

    def _cost(self, activity: str, cost: Cost | None) -> None:
        need(self.costs.setdefault(activity, cost) == cost, f"the card has one {activity} cost")

    def _open(self) -> _Clause:
        """The clause that a further sentence goes on with."""
        if self.kind == "tool":
            return self.sides.setdefault(self.side, _Clause())
        return self.clauses[-1] if self.clauses else self._new() if self.scene.is_used else self.now

    def _new(self) -> _Clause:
        if self.kind == "tool":
            need(not self._open().is_said, 'a side of a Tool has one cost; write "A:" and "B:" before two sides')
            return self._open()
        if not self.clauses or self.clauses[-1].is_said:
            self.clauses.append(_Clause())
            self.scene.forget()
        return self.clauses[-1]

    def _head(self, deed: Deed, clause: _Clause) -> None:
        """Takes the cost and the limit off the sentence."""
        if deed.says("cost", "costless"):
            need(clause.cost is None and clause.event is None, "it has one cost")
            deed.allow("costless")
            clause.cost = cost_of(deed.cost, clause.paid)
            self.scene.is_paid = clause.cost.actions > 0
        if deed.says("limit"):
            need(deed.limit == 1 and clause.period is None, "the advisor can limit that only to once")
            clause.period = deed.period
        deed.drop("cost", "limit")

    def _effect(self, deed: Deed, as_bonus: bool) -> None:
        scene, body, who = self.scene, deed, None
        need(not (deed.says("passive") and deed.verb in ("spend", "use") and scene.card != "tool"))
        if scene.is_used and deed.verb in ("spend", "use", "discard") and deed.what and deed.says("purpose"):
            need(scene.is_anyone(deed.who) and (not deed.source or deed.source.kind == "hand"))
            deed.adopt("cost", *deed.cost, deed.what)
            body = deed.purpose or deed
            if where := deed.where or (deed.who and deed.who.where) or deed.what.where:
                need(where.kind == "shuttle")
                body.adopt("where_only", True)
        if (
            scene.is_used and deed.verb in ("be", "cost") and deed.who and deed.who.says("deed")
        ):  # "Healing ... is free"
            need(deed.has("free", "no_actions") and deed.who.kind == "activity")
            deed.adopt("costless", True)
            body = deed.who.deed or deed
        starts = scene.is_used and (deed.says("cost", "limit", "costless") or (deed.says("may") and not self.clauses))
        clause = self._new() if starts and (self.kind != "tool" or deed.says("cost")) else self._open()
        if self.kind in ("role", "relic") and clause.is_said and deed.says("who") and not deed.says("test"):
            refers = any(
                node.peek("ref") in ("that", "you", "he") or node.peek("kind") == "it" for node in deed.nodes()
            )
            need(refers or scene.is_escape or deed.says("then"), _APART)
        if self.kind == "anomaly" and (deed.has("at_once") or not self.clauses):
            clause = self.now
            if not deed.says("at_once") and self.rules:
                scene.assume("What does not say that it lasts happens once, when the card is drawn.")
        if scene.is_used:
            clause.in_shuttle |= body.has("where_only")
            self._head(deed, clause)
            deed.allow("on_turn")
            is_each = deed.says("may") and deed.who is not None and deed.who.says("each")
            need(not (is_each and clause.period == "game"), "the advisor counts one use for the whole crew")
            if self.kind == "relic" and deed.who and not deed.who.says("each") and scene.is_anyone(deed.who):
                scene.bind(deed.who)
            if deed.says("free", "no_actions") and clause.cost is None and not clause.is_said:
                is_own = not deed.who or self.kind == "tool" or clause.period or scene.is_you(deed.who)
                need(is_own, "a Role's rule applies only to its own player")
                clause.optional = self.kind != "tool"
        else:
            deed.allow("at_once")
        chosen = scene.is_used and not clause.is_said and clause.event is None
        if as_bonus:
            ops = read_rules(scene, body, [])
            is_own = scene.is_paid and body.verb in ("repair", "deploy", "research", "collect")
            need(not is_own, "the advisor cannot tell the card's action from those of the activity")
            lasts = any([body.has("this_turn"), deed.has("this_turn")]) or all(op.scope == Scope.NEXT for op in ops)
            need(lasts, _HOW_LONG * (self.kind not in ("role", "relic")))
            clause.items += _for_this_turn(ops)
        else:
            items = go_on(scene, clause.items, deed, lambda: happenings(scene, body, who, chosen))
            if body is not deed:
                deed.allow("may")
                items = guarded(items, condition(scene, deed.test)) if deed.test else items
            clause.items = _placed_once(clause.items, items)
        clause.is_said = True

    def _rule(self, deed: Deed) -> None:
        scene, power = self.scene, list[Item]()
        ops = read_rules(scene, deed, power)
        if power:
            self.clauses.insert(0, _Clause(power, Cost(), period="turn" if deed.limit else None, is_said=True))
        each_turn = [op for op in ops if op.scope == Scope.NEXT or (deed.says("on_turn") and op.item in TABLE_MODS)]
        deed.allow("on_turn")
        items = _for_this_turn(each_turn)
        if deed.says("test") and not deed.was_read("test") and (test := deed.test):
            need(
                [(op.do, op.item) for op in ops] == [(Do.BONUS, Mod.ACTIONS)], "a lasting rule cannot have a condition"
            )
            items, ops = guarded([Step(Op(Do.ACTIONS, ops[0].n))], condition(scene, test)), []
        if items:
            self.clauses.insert(0, _Clause(items, event=Event.TURN, is_said=True))
        self.rules += (op for op in ops if op not in each_turn)

    def _trigger(self, deed: Deed) -> None:
        scene, occasion, clause = self.scene, deed.occasion, self._new()
        deed.allow("lasting")
        if self.kind != "tool":
            deed.allow("always")
        if occasion:
            guards = self._event(occasion, clause, deed)
        else:
            need(deed.period == "turn" and not deed.says("limit") and self.kind == "anomaly")
            scene.assume('"Each turn" is taken to be at its end, when Alerts come.')
            clause.event, guards = Event.TURN_END, []
        need(self.kind != "tool" or clause.event in ESCAPES, "a Tool can wait only for an injury")
        if clause.event in ESCAPES:
            scene.is_escape = True
            scene.mention([Target("injury")])
            deed.allow("instead")
            clause.optional = deed.has("may") or deed.says("cost") or self.kind == "tool"
            clause.items += _payments(deed.cost)
            deed.drop("cost")
        if clause.event in (*ESCAPES, Event.INJURED, Event.TELEPORT) and self.kind != "tool":
            named = (node for each in (deed.who, deed.what, deed.to) if each for node in each.nodes())
            need(all(node.peek("ref") != "current" for node in named), 'that may be another player; say "they"')
        self._head(deed, clause)
        items = happenings(scene, deed, chosen=clause.optional)
        for guard in guards:
            items = guarded(items, guard)
        clause.items += items
        clause.is_said = True

    def _event(self, occasion: Deed, clause: _Clause, deed: Deed) -> list[Op]:
        """Sets the clause's event, and returns the conditions that come with it."""
        scene, who, verb = self.scene, occasion.who, occasion.verb
        clause.period = "turn" if occasion.has("first") else None
        turn = next((each for each in (who, occasion.what) if each and each.kind == "turn"), None)
        if verb in ("start", "end") and turn:
            if occasion.has("advancing"):
                scene.assume("That is taken to be their advance at the end of each turn.")
            clause.event = Event.TURN if verb == "start" else Event.TURN_END
            owner, ref = turn.of or (who if who is not turn else None), turn.ref
            everyone = turn.has("each", "any") or turn.count == 1
            clause.anyone = self.kind == "role" and not (scene.is_you(owner) if owner else ref or not everyone)
            need(ref != "this" and (not owner or scene.is_you(owner) or scene.is_crew(owner)))
            where = occasion.where or turn.where
            areas = [scene.areas_of_players(where)[0].scope] if where else []
            if ref == "their" and deed.who and deed.who.kind == "player" and is_every(deed.who, "player"):
                areas += [scene.area(deed.who).scope]  # "Each player ... at the end of their turn" is one at a time
                scene.bind(deed.who)
            need(set(areas) <= {Scope.ALL, Scope.TUNNELS, Scope.SHUTTLE})
            return [Op(Do.IF, 1, item=When[f"IN_{area.name}"]) for area in areas if area != Scope.ALL]
        passive = occasion.has("passive")
        doer, theme = (occasion.by, who) if passive else (who, occasion.what)
        name = activity(scene, occasion, theme)
        if name == "injure":
            need(scene.is_anyone(theme) and is_general(doer, "bug"))
            before = occasion.has("would") or deed.says("instead") or deed.verb in ("ignore", "cancel")
            clause.event = (Event.BUG_INJURY if doer else Event.INJURY) if before else Event.INJURED
            need(before or not (doer or occasion.says("if")))
            occasion.allow("if")
            return []
        need(name.upper() in Event.__members__, "no effect can be tied to that; the end of each turn may come close")
        clause.event = Event[name.upper()]
        is_own = scene.is_you(doer) if doer else not passive
        need(is_own or doer is None or (scene.is_crew(doer) and (doer.says("collective") or not doer.says("each"))))
        clause.anyone = self.kind == "role" and not is_own
        scene.has_actor = not clause.anyone
        if name == "deploy" and not clause.anyone:
            scene.mention([Target("device", Scope.HERE)])
        clause.singly = name in ("kill", "collect") and theme is not None and not theme.says("plural", "some")
        return []

    def text(self) -> str:
        """In phrases. It may yet lack something."""
        if self.kind == "tool":
            meanings = (self.sides[side].meaning() for side in sorted(self.sides) if self.sides[side].is_said)
            sides = tuple(
                Power(Cost(), it.effect, instead_of=it.event) if isinstance(it, Trigger) else it for it in meanings
            )
            return sides_text(sides * (1 if self.is_single else 2) if len(sides) == 1 else sides) if sides else ""
        lasting = self._lasting()
        if self.kind in ("relic", "role"):
            return "; ".join(clause_texts(lasting, ", "))
        parts = [f"artifacts {self.artifacts} near"] * self._has_loose_artifacts + [
            effect_text(self.now.meaning().effect)
        ]
        clauses = clause_texts(lasting, " then ")
        if self.is_by_hand:
            need(not (clauses or any(parts)), 'to say what it is like, write "by hand, like ..."')
            parts = ["anomaly " * (self.kind == "anomaly") + BY_HAND]
        elif clauses:
            parts.append(f"anomaly {' and '.join(clauses)}")
        parts = [part for part in parts if part] or [NOTHING] * (self.now.is_said or self.artifacts == 0)
        if research := self.costs.get("research"):
            parts.append(f"research {cost_text(research)}")
        if "override" in self.costs:
            parts.append(override_text(cost.skills if (cost := self.costs["override"]) else None))
        return ", ".join(parts)

    @property
    def _placed(self) -> int:
        return sum(step.op.n for step in steps_of(self.now.items) if step.op.do == Do.ARTIFACTS)

    @property
    def _has_loose_artifacts(self) -> bool:
        return bool(self.artifacts) and not self._placed

    def _lasting(self) -> Trait:
        mods: dict[Mod, int] = {}
        discounts = [0] * len(Skill)
        for op in self.rules:
            if op.do == Do.DISCOUNT:
                discounts[op.item] += op.n
            else:
                need(mods.setdefault(Mod(op.item), op.n) == op.n, "this changes the same rule as an earlier sentence")
        if {Mod.NO_INJURIES, Mod.IGNORED} <= mods.keys():
            mods = {mod: n for mod, n in mods.items() if mod not in (Mod.NO_INJURIES, Mod.IGNORED)} | {Mod.IMMUNE: 1}
        meanings = [clause.meaning() for clause in self.clauses if clause.is_said]
        powers = tuple(each for each in meanings if isinstance(each, Power))
        return Trait(mods, tuple(discounts), powers, tuple(each for each in meanings if isinstance(each, Trigger)))

    def lack(self) -> str | None:
        """What a further sentence would have to supply."""
        if any(not (clause.has_head or clause.optional or self.is_free) for clause in self.clauses):
            return 'say what this costs or when it happens, as in "1 action: ..." or "Once per turn, ..."'
        if any(clause.singly and not clause.period for clause in self.clauses):
            return (
                'the advisor does this once an action, not for each Artifact or Bug; say "one or more" if that is meant'
            )
        if not all(clause.is_said for clause in (*self.clauses, *self.sides.values())):
            return "the effect is missing"
        if set(self.sides) in ({"a"}, {"b"}) and not self.is_single:
            return f'one side is missing; give "A:" and "B:", or add "{SINGLE_USE}"'
        if self._placed and self.artifacts not in (None, self._placed):
            return _TWO_NUMBERS
        if self.kind == "anomaly" and not (self.rules or self.clauses or self.is_by_hand):
            return "an Anomaly needs something that lasts"
        if self.scene.has_idle_choice([clause.items for clause in (self.now, *self.clauses, *self.sides.values())]):
            return "something is chosen, and nothing is done with it"
        return None

    @property
    def assumed(self) -> list[str]:
        research, more = self.costs.get("research"), [pieces.ON_THE_NEAR] * self._has_loose_artifacts
        if research and not research.actions:
            more.append("The card names no action for its research, so none is spent.")
        if self.kind == "tool" and "both" in self.sides and not self.is_single:
            more.append("The card has one text, so both of its sides are alike.")
        is_placed = self.scene.is_placed or any(each.in_shuttle for each in (*self.clauses, *self.sides.values()))
        return [each for each in self.scene.assumed if not (is_placed and each.startswith(pieces.WHERE_YOU_ARE))] + more


def _for_this_turn(changes: list[Op]) -> list[Item]:
    """A discount is for one activity anyway, and has no scope that says so."""
    return [Step(op._replace(scope=Scope.YOU) if op.do == Do.DISCOUNT else op) for op in changes]


def _placed_once(earlier: list[Item], items: list[Item]) -> list[Item]:
    """A tile may show its Artifacts, and then say so."""

    def place(item: Item) -> Scope | None:
        return item.target.scope if isinstance(item, Step) and item.op.do == Do.ARTIFACTS and item.target else None

    shown = {place(item): item.op.n for item in earlier if isinstance(item, Step) and place(item) is not None}
    again = [item for item in items[len(earlier) :] if isinstance(item, Step) and place(item) in shown]
    need(all(item.op.n == shown[place(item)] for item in again), _TWO_NUMBERS)
    return [item for item in items if all(item is not each for each in again)]


def _override(things: list[Thing]) -> Skills:
    if not things[0].says("kind"):  # "Override: 4", "Costs 1 more Command to override"
        more = change(things[0])
        return (max(0, USUAL_OVERRIDE[0] + more) if more else things[0].count or 0, *USUAL_OVERRIDE[1:])
    cost = cost_of(things)
    need(not cost.actions, "an override costs Skills, and no action")
    return cost.skills


def _payments(things: list[Thing]) -> list[Step]:
    loose: list[Step] = []
    cost = cost_of(things, loose)
    need(not cost.actions)
    return [*(Step(Op(Do.DISCARD, count, item=skill)) for skill, count in enumerate(cost.skills) if count), *loose]
