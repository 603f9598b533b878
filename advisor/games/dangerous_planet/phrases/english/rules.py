"""Sentences that change a rule, such as "Repairs cost 1 less action", and those that name an activity.

A change is a BONUS or a DISCOUNT, whether it lasts or not. Its scope is NEXT if it is for one activity.
"""

from advisor.games.dangerous_planet.codes import EVERY, Do, Mod, Scope, Skill, System, Way, When
from advisor.games.dangerous_planet.model.rules import Op
from advisor.games.dangerous_planet.phrases.english.lowering import Item, Step
from advisor.games.dangerous_planet.phrases.english.scene import Scene, amount, change, is_every, is_general, need
from advisor.games.dangerous_planet.phrases.english.tree import Deed, Thing
from advisor.games.dangerous_planet.phrases.modifiers import MAX_CHANGE

# An activity by its verb, with what it may be done to.
_ACTIVITIES = {
    "move": ("move", ()),
    "kill": ("kill", ("bug",)),
    "teleport": ("teleport", ("player",)),
    "heal": ("heal", ("player", "injury")),
    "repair": ("repair", ("system",)),
    "research": ("research", ("anomaly",)),
    "remove": ("research", ("anomaly",)),
    "deploy": ("deploy", ("device",)),
    "collect": ("collect", ("artifact",)),
    "override": ("override", ("alert",)),
    "reveal": ("explore", ("tile",)),
    "activate": ("activate", ("device",)),
    "advance": ("advance", ("bug",)),
    "add": ("add", ("bug",)),
    "injure": ("injure", ()),
}
_USES = {"teleporter": "teleport", "comm": "comm", "computers": "draw", "medical": "heal", "sensors": "sensors"}
_BANS = {"collect": Mod.NO_ARTIFACTS, "override": Mod.NO_OVERRIDES, "tool": Mod.NO_TOOLS, "injure": Mod.NO_INJURIES}
_BANS |= {"discount": Mod.NO_DISCOUNTS, "ability": Mod.NO_ABILITIES, "relic": Mod.NO_RELICS, "sensors": Mod.NO_SENSORS}
_GAUGES = {
    "limit": Mod.HAND,
    "movement": Mod.MOVE,
    "action": Mod.ACTIONS,
    "swarm": Mod.SWARM,
    "range": Mod.DEVICE_RANGE,
}
PRICED_IN = {"override": "command", "collect": "science", "research": "science", "repair": "engineering"}
_ONE_ACTION = ("move", "kill", "teleport", "comm", "collect")
_SIGNS = {"raise": 1, "add": 1, "lower": -1, "lose": -1}


_FREE_POWERS = {
    "teleport yourself": [Step(Op(Do.TELEPORT), guards=[Op(Do.IF, 1, arg=System.TELEPORTER, item=When.ONLINE)])],
    "give": [
        Step(Op(Do.PASS, 1, scope, item=Way.GIVE), guards=[Op(Do.IF, 1, arg=System.COMM, item=when)])
        for scope, when in ((Scope.ANY, When.ONLINE), (Scope.HERE, When.OFFLINE))
    ],
}


def bonus(mod: Mod, n: int = 1, once: bool = False) -> Op:
    return Op(Do.BONUS, n, Scope.NEXT if once else Scope.YOU, item=mod)


def _mod(name: str) -> Mod:
    need(name.upper() in Mod.__members__, "the advisor has no rule of that kind")
    return Mod[name.upper()]


def is_card(thing: Thing | None) -> bool:
    return thing is not None and thing.kind in ("skill", "card")


def activity(scene: Scene, deed: Deed, theme: Thing | None = None) -> str:
    """What a clause such as "repair a System" is about. ``theme`` is what it is done to, if that stands elsewhere."""
    verb, theme = deed.verb or "", theme or deed.what
    if verb in ("use", "hold") and theme:
        name = _USES.get(theme.name or "") if theme.kind == "system" else theme.kind
        need(theme.ref in (None, "your", "their") and (theme.kind == "system" or is_general(theme, theme.kind or "")))
        need(verb == "use" or name == "tool")
        return name or ""
    if verb in ("give", "take", "trade", "draw") and (is_card(theme) or theme is None):
        system = deed.means or (deed.source if verb != "give" else None)
        if (
            verb == "give"
            and not system
            and (not deed.to or (is_general(deed.to, "player") and deed.to.has("other", "more", "any", "plural")))
        ):
            need(is_general(theme, "skill", "card"))
            return "give"
        need(system and system.kind == "system" and is_general(theme, "skill", "card"))
        name = _USES.get((system and system.name) or "", "")
        need(name == ("draw" if verb in ("draw", "take") else "comm"))
        return name
    name, kinds = _ACTIVITIES.get(verb, ("", ()))
    if theme:
        theme.allow("offline" if name == "repair" else "hidden" if name == "explore" else "present")
        theme.allow("injured" if name == "heal" else "present")
    if name == "heal" and (station := deed.where or deed.means):
        need(station.name == "medical" and station.kind)
    if name == "add" and (nest := deed.to or deed.where or (theme and theme.where)):
        need(is_general(nest, "nest", "board"))
    if name == "teleport" and theme and theme.says("ref") and scene.is_you(theme):
        return "teleport yourself"
    own = theme is not None and name in ("heal", "injure", "move") and scene.is_anyone(theme)
    need(name and (own or is_general(theme, *kinds)) and (theme or verb != "remove"))
    return name


class Rules:
    """Reads one clause. ``uses`` is for how many activities it holds, if it says."""

    def __init__(self, scene: Scene, uses: int | None = None, during: str = "") -> None:
        self.scene, self.uses, self.during = scene, uses, during
        self.powers: list[Item] = []  # of a rule that the engine has only as something to do for free

    def read(self, deed: Deed, who: Thing | None = None, negated: bool = False) -> list[Op]:
        who, negated = deed.who or who, negated or deed.has("not")
        deed.allow("lasting")
        need(self.scene.is_anyone(deed.beneficiary))
        need(not deed.says("limit") or deed.period == "turn")
        rules = Rules(self.scene, deed.limit or self.uses, self._occasion(deed) or self.during)
        if who and who.says("none") and who.kind != "it":
            negated = who.has("none")
        if who and who.parts and not negated and not who.says("either"):
            return [op for part in who.parts for op in rules._change(deed, part)]
        need(not (negated and deed.says("steps")))
        if parts := deed.steps or (deed.options if negated else []):
            deed.allow("may")
            return [op for part in parts for op in rules.read(part, who, negated)]
        need(deed.period in (None, "turn"))
        rules.powers = self.powers
        ops = (
            rules._bans(deed, who)
            if negated or deed.has("useless") or deed.verb == "disable"
            else rules._change(deed, who)
        )
        need(ops or self.powers, "the advisor has no rule of that kind")
        return ops

    def _occasion(self, deed: Deed) -> str:
        """The activity in "When you move, move 1 more space", or the set-up."""
        occasion = deed.occasion
        if (cost := deed.cost) and deed.verb in ("kill", "move"):  # a power that is a basic action done better
            need(len(cost) == 1 and (cost[0].kind, cost[0].count) == ("action", 1))
            return deed.verb or ""
        if occasion is None:
            return ""
        who = occasion.who
        if occasion.verb == "end" and who and who.kind == "turn" and deed.has("not"):
            need(is_general(who, "turn") and who.ref in (None, "your"))
            return "firing"
        if occasion.verb == "start":
            need(who and who.kind == "game")
            return "setup"
        self.uses = 1 if occasion.has("first") else self.uses
        occasion.allow("would")
        doer = who is None or who.kind in ("player", "alert") or who.kind == "it"
        need(not doer or (who and who.kind == "alert" and is_general(who, "alert")) or self.scene.is_anyone(who))
        return activity(self.scene, occasion, None if doer else who)

    def _bans(self, deed: Deed, who: Thing | None) -> list[Op]:
        deed.allow("may")
        verb, what = deed.verb, deed.what
        if who and who.kind in ("bug", "injury") and what and verb in ("injure", "damage", "kill", "block", "halt"):
            need(is_every(who, "bug", "injury"))
            need(self.scene.is_anyone(what) or (what.kind == "movement" and what.ref in (None, "your", "their")))
            stops = verb in ("block", "halt")
            return [bonus(Mod.THROUGH_BUGS if stops else Mod.IGNORED if who.kind == "bug" else Mod.NO_INJURIES)]
        if who and who.kind == "device" and verb in ("activate", "use") and is_every(who, "device"):
            need(not deed.where or deed.where.kind == "firing")
            return [bonus(Mod.NO_FIRING) if deed.where or self.during == "firing" else bonus(Mod.DEVICE_RANGE, -EVERY)]
        if verb == "move" and (distance := deed.distance):
            need(self.scene.is_anyone(who) and (distance.count, distance.has("more")) == (1, True))
        if (
            verb == "cost" and what and what.kind == "action" and is_general(what, "action")
        ):  # "no longer costs an action"
            return self._free(self._named(who))
        themes = [what] if what else [who] if who and (deed.has("passive") or verb == "be") else [None]
        need(themes == [who] or self.scene.is_anyone(who) or (who and who.says("none") and self.scene.is_crew(who)))
        ops = []
        for theme in (part for each in themes for part in (each and each.parts) or [each]):
            for each in filter(None, themes):
                each.allow("either")
            if verb == "injure" and (by := deed.by):
                need(is_general(by, "bug") and self.scene.is_anyone(theme))
                return [bonus(Mod.IGNORED)]
            need(
                theme is not who or not theme or theme.says("name", "ref", "deed") or is_every(theme, theme.kind or "")
            )
            is_named = verb in ("be", "gain", "disable", None)
            ops.append(self._ban(self._named(theme) if is_named else activity(self.scene, deed, theme)))
        return ops

    @staticmethod
    def _ban(name: str) -> Op:
        return bonus(_BANS[name]) if name in _BANS else bonus(_mod(f"{name}_actions"), EVERY)

    def _named(self, thing: Thing | None) -> str:
        """The activity that a noun stands for: "repairs", "using the Teleporter", "Tools"."""
        need(thing)
        assert thing
        need(
            thing.ref in (None, "your", "their")
            and (not thing.of or self.scene.is_anyone(thing.of) or thing.kind == "cost")
        )
        if thing.has("first", "next"):
            thing.allow("each_turn")
            self.uses = thing.count or 1
        else:
            thing.allow("each", "any")
            need(thing.count in (None, 1))
        thing.allow("priced")
        if thing.kind == "cost":
            return self._named(thing.of)
        self._single(thing)
        if inner := thing.deed:
            return activity(self.scene, inner)
        return (_USES.get(thing.name or "") if thing.kind == "system" else thing.name or thing.kind) or ""

    def _change(self, deed: Deed, who: Thing | None) -> list[Op]:
        verb, what = deed.verb, deed.what
        if what and what.parts and verb in ("gain", None) and not what.says("either"):
            return [op for part in what.parts for op in self._having(deed, who, part)]
        if verb == "cost" or (
            who and (who.kind in ("activity", "cost") or who.says("priced")) and verb in ("be", *_SIGNS)
        ):
            return self._price(deed, who)
        if what and (what.kind == "cost" or what.says("priced")) and verb in _SIGNS:
            return self._price(deed, what)
        if (
            who
            and who.kind in _GAUGES
            and verb in ("be", "count", "limit", "move", None, *_SIGNS)
            and not who.says("remaining", "unused")
        ):
            return self._gauge(deed, who, what or deed.worth)
        if what and what.kind in _GAUGES and not what.says("count") and verb in (None, "count", "limit", *_SIGNS):
            need(self.scene.is_anyone(who))
            return self._gauge(deed, what, deed.worth)
        if (to := deed.says("to", "source") and verb in _SIGNS and (deed.to or deed.source)) and to.kind in _GAUGES:
            return self._gauge(deed, to, what)
        if who and who.kind in ("bug", "device", "system", "alert", "activity", "movement"):
            return self._of_pieces(deed, who, what)
        if who and (is_card(who) or who.kind == "action"):
            return self._paying(deed, who) if is_card(who) else self._having(deed, None, who)
        need(self.scene.is_anyone(who))
        if verb in ("gain", "lose", "hold", "give", "start", "ignore", None) or (verb, self.during) in (("take", ""),):
            if had := what or deed.means:
                return self._having(deed, None, had)
        if self.during == "setup" and what:
            return self._having(deed, None, what)
        if verb in ("spend", "use", "discard", "count") and what and what.kind != "system":
            return self._paying(deed, what)
        return self._doing(deed)

    def _gauge(self, deed: Deed, gauge: Thing, by: Thing | None) -> list[Op]:
        """ "Hand size is reduced by 1", "Movement +1", "Treat the Swarm as 1 higher"."""
        need(gauge.kind in _GAUGES)
        mod = _GAUGES[gauge.kind or ""]
        gauge.allow("each")
        need(gauge.ref in (None, "your", "their", "current"))
        owner = gauge.of
        need(is_every(owner, "device") if mod == Mod.DEVICE_RANGE else self.scene.is_anyone(owner))
        deed.allow("at_least_one", "per_action")
        by = deed.distance or by or deed.means or deed.to
        need(by and by.kind in (None, "card", "location", "action"))
        assert by
        if deed.says("to") and deed.verb in ("lower", "limit", "add") and by is deed.to:
            need(mod == Mod.MOVE)
            return [bonus(Mod.MOVE, -EVERY) if by.count == 1 else bonus(Mod.MOVE_IS, by.count or 0)]
        sign = {"up": 1, "down": -1}.get(deed.way or "") or _SIGNS.get(deed.verb or "")
        need(deed.way in (None, "up", "down") and deed.verb in (None, "be", "count", "move", "gain", *_SIGNS))
        n = sign * amount(by) if sign else change(by)
        need(n, "say by how much it changes")
        return [bonus(mod, n or 0)]

    def _having(self, deed: Deed, who: Thing | None, what: Thing) -> list[Op]:
        """What a player has more or less of."""
        verb, kind = deed.verb, what.kind
        need(self.scene.is_anyone(who))
        if kind == "discount" and what.says("name"):
            what.allow("more")
            need(verb in ("gain", None))
            return [Op(Do.DISCOUNT, amount(what), item=Skill[(what.name or "").upper()])]
        if what.has("none") or verb == "ignore" or (verb == "lose" and not what.says("count")):
            if kind == "bug" and is_general(what, "bug") and self.during == "move":
                return [bonus(Mod.THROUGH_BUGS)]
            return [self._ban(self._named(what))]
        if kind == "tool" and (self.during == "setup" or verb == "start"):
            need(not deed.what or deed.what is what or deed.what.kind == "game")
            chosen = what.has("chosen") or verb == "choose"
            what.allow("more", "chosen" if chosen else "random")
            need(
                verb in ("start", "gain", "take", "draw", "choose")
                and (not deed.source or deed.source.kind == "supply")
            )
            in_all = verb == "start" and not (chosen or what.says("more")) and amount(what) > 1
            if not what.says("more"):
                self.scene.assume(
                    f"That is taken to {'include' if in_all else 'be beside'} the Tool that everyone is dealt."
                )
            return [bonus(Mod.CHOSEN_TOOLS if chosen else Mod.DEALT_TOOLS, amount(what) - in_all)]
        if verb == "start" and kind == "game" and deed.means:
            return self._having(deed, None, deed.means)
        if kind == "action" and what.has("remaining", "unused"):
            deed.allow("may")
            to = deed.to
            need(to and to.kind == "player" and to.has("next") and verb in ("give", "move", "send", "hold"))
            what.allow("any", "each")
            if what.says("count") and not what.has("up_to"):
                self.scene.assume("Fewer actions may be passed too.")
            need(what.ref in (None, "your", "their"))
            return [bonus(Mod.PASS_ACTIONS, what.count or self._most())]
        if kind == "activity":  # "You have 2 free teleports each turn"
            self.uses = what.count
            what.allow("each_turn")
            return self._free(self._uncounted(what))
        deed.allow("at_least_one", "may" if verb == "hold" else "lasting")
        mod = Mod.HAND if verb == "hold" and is_card(what) else _GAUGES.get(kind or "")
        if kind is None and (gauge := deed.to or what.of):
            return self._gauge(deed, gauge, what)
        n = -amount(what) if verb == "lose" else change(what)
        need(mod is not None and n and verb != "give", "say how many more or fewer than usual")
        if mod == Mod.ACTIONS and self.scene.card != "anomaly":
            need(deed.period == "turn" or (verb == "gain" and deed.says("who")))
        return [bonus(mod or Mod.MOVE, n or 0)]

    def _uncounted(self, thing: Thing) -> str:
        return activity(self.scene, thing.deed) if thing.deed else thing.name or ""

    def _most(self) -> int:
        self.scene.assume(f"The card sets no limit, and the advisor allows {MAX_CHANGE} in a turn.")
        return MAX_CHANGE

    def _of_pieces(self, deed: Deed, who: Thing, what: Thing | None) -> list[Op]:
        """What the Bugs, the Devices or a System do."""
        verb, kind, distance = deed.verb, who.kind, deed.distance
        if deed.has("passive") and verb not in _SIGNS:
            return self._doing(deed, who)
        deed.allow("at_least_one")
        if kind in ("activity", "movement"):  # "Each kill action removes 2 Bugs", "A move takes you 1 space"
            self.during = self._named(who).removesuffix("ment")
            if self.during == "move":
                need(verb in ("take", "give", "move", "send") and (what is None or self.scene.is_anyone(what)))
                return self._stride(deed)
            need(verb in ("kill", "remove", "take"))
            return self._kills(deed, what)
        need(who.name == "computers" if kind == "system" else is_every(who, kind or "") and who.says("plural", "each"))
        if kind == "bug" and verb == "ignore":
            need(what and self.scene.is_anyone(what))
            return [bonus(Mod.IGNORED)]
        if kind == "bug" and verb in ("advance", "move", "lower") and distance and self.during in ("", "advance"):
            sign = {"up": 1, "down": -1}.get(deed.way or "") or _SIGNS.get(verb or "")
            need(deed.way in (None, "up", "down", "forward"))
            n = sign * amount(distance) if sign else change(distance)
            return [bonus(Mod.SWARM, n)] if n else []
        if kind == "device" and self.during in ("", "activate"):
            deed.allow("may", "per_action")
            if verb in ("reach", "activate", "kill") and distance and (n := change(distance)):
                return [bonus(Mod.DEVICE_RANGE, n)]
            if verb == "kill" and what and what.kind in ("bug", None) and (n := change(what)):
                return [bonus(Mod.DEVICE_KILLS, n)]
            if what and verb in ("gain", "lose") and (what.kind or (deed.to and deed.to.kind)) == "range":
                n = -amount(what) if verb == "lose" else change(what)
                need(not deed.to or deed.to.ref in (None, "their", "that"))
                return [bonus(Mod.DEVICE_RANGE, n)] if n else []
        if what and (n := change(what)):
            if (
                kind == "system"
                and verb in ("give", "draw")
                and is_card(what)
                and (not deed.to or self.scene.is_anyone(deed.to))
            ):
                return [bonus(Mod.DRAW, n)]
            who.allow("adding")
            if kind == "alert" and verb == "add" and what.kind in ("bug", None):
                return [bonus(Mod.NEW_BUGS, n)]
        return []

    def _paying(self, deed: Deed, cards: Thing) -> list[Op]:
        """What may pay for what."""
        deed.allow("may")
        need(deed.verb in ("spend", "use", "discard", "count", "be") and cards.ref in (None, "your", "their"))
        worth, purpose, owner = deed.worth, deed.purpose, cards.of or deed.source
        if change(cards) is not None:  # "Spend 1 more Science to collect"
            name = activity(self.scene, purpose) if purpose else self._named(worth) if worth else self.during
            self._single(worth or (purpose and purpose.what))
            return self._surcharge(name, cards)
        if cards.kind == "cost" and deed.means and is_general(cards, "cost"):  # "Pay costs with ..."
            return self._sharing(deed.means, owner or deed.means.of)
        if owner or cards.says("where"):
            return self._sharing(cards, owner)
        cards.allow("any", "each", "chosen")
        need(is_card(cards))
        if purpose or self.during or (worth and worth.kind == "activity"):
            need((activity(self.scene, purpose) if purpose else self.during or self._named(worth)) == "repair")
            need(not worth or (worth.kind, worth.name) in (("skill", "engineering"), ("activity", "repair")))
            need(not cards.name and cards.count in (None, 1))
            return [bonus(Mod.REPAIR_WITH_ANY)]
        if not deed.has("wild"):
            need(worth and worth.kind in ("skill", "card", None) and worth.count in (None, 1))
            assert worth
            if worth.says("name"):
                need((cards.name, worth.name, cards.count or 1) == ("alien", "command", 1))
                return [bonus(Mod.ALIEN_AS_COMMAND)]
            need(worth.has("any", "chosen", "wild", "other"))
        if cards.count == 2 and not cards.name:
            return [bonus(Mod.MATCHING_AS_ONE if cards.has("alike") else Mod.TWO_AS_ONE)]
        need(cards.count in (None, 1))
        return [bonus(Mod(Mod.WILD_COMMAND + skill)) for skill in Skill if cards.name in (None, skill.name.lower())]

    def _sharing(self, cards: Thing, owner: Thing | None) -> list[Op]:
        """Paying with the cards or the discounts of other players."""
        hand = owner or cards.where
        while hand and hand.kind == "hand":
            hand = hand.of
        need(hand and hand.kind == "player" and not hand.says("ref"))
        assert hand
        hand.allow("other", "more", "any", "chosen")
        cards.allow("any", "each")
        area, single = self.scene.area(hand).scope, hand.count == 1 or (hand.says("any") and not hand.has("plural"))
        need(area in (Scope.ALL, Scope.HERE) and hand.count in (None, 1))
        if cards.kind == "discount":
            need(single, "the advisor borrows the discounts of one player at a time")
            return [bonus(Mod.SHARE_DISCOUNTS if area == Scope.HERE else Mod.SHARE_ANY_DISCOUNTS)]
        hand.allow("each")
        need(is_card(cards))
        return [bonus(Mod.SHARE_CARDS_HERE if area == Scope.HERE else Mod.SHARE_CARDS)]

    def _single(self, thing: Thing | None) -> None:
        """On a Tool, "a repair" is one."""
        if self.scene.card == "tool" and thing and thing.count == 1:
            self.uses = self.uses or 1

    def _price(self, deed: Deed, priced: Thing | None) -> list[Op]:
        purpose = deed.purpose
        dummy = priced is None or priced.kind == "it"
        need(dummy or not purpose or is_every(priced, (priced and priced.kind) or "") or self.scene.card == "tool")
        name = activity(self.scene, purpose, None if dummy else priced) if purpose else self._named(priced)
        need(not deed.to or self.scene.is_anyone(deed.to))
        deed.allow("at_least_one")
        self._needs_anyway(deed, name)
        if deed.says("free", "no_actions", "no_skills"):
            return self._waived(deed, name)
        what = deed.what if deed.what is not priced else None
        cost = what or deed.distance or deed.means
        need(cost)
        assert cost
        if what is None and deed.verb in _SIGNS:
            return self._surcharge(name, cost, _SIGNS[deed.verb or ""] * amount(cost))
        return [op for part in cost.parts or [cost] for op in self._surcharge(name, part)]

    def _surcharge(self, name: str, cost: Thing, n: int | None = None) -> list[Op]:
        n = n or change(cost)
        if cost.kind == "action":
            if cost.has("none") or cost.count == 0:
                return self._free(name)
            if n is None:
                need(name in _ONE_ACTION, "say how many actions more or fewer than usual")
                n = amount(cost) - 1
            return self._once(_mod(f"{name}_actions"), n)
        need(cost.kind in ("skill", "card", None))
        if cost.has("none"):
            need(cost.name in (None, PRICED_IN.get(name)))
            return self._once(_mod(f"{name}_cost"), -EVERY)
        if n is None and name == "override":
            n = amount(cost) - 3
        if self.uses and n and n < 0 and cost.name and name in ("action", "deploy", "device"):
            return [Op(Do.DISCOUNT, -n, Scope.NEXT, item=Skill[cost.name.upper()])]
        need(n and cost.name in (None, PRICED_IN.get(name)), "the advisor cannot change that part of the price")
        return self._once(_mod(f"{name}_cost"), n or 0)

    def _once(self, mod: Mod, n: int) -> list[Op]:
        need(self.uses in (None, 1), "the advisor can change the price of all such activities, or of one")
        return [bonus(mod, n, bool(self.uses))]

    def _free(self, name: str) -> list[Op]:
        if name in _FREE_POWERS:
            need(self.uses in (None, 1) and self.scene.card != "anomaly")
            self.powers += _FREE_POWERS[name]
            self.uses or self._most()
            return []
        if name in ("teleport", "comm"):
            return [bonus(_mod(f"free_{name}s"), self.uses or self._most())]
        return self._once(_mod(f"{name}_actions"), -MAX_CHANGE)

    def _waived(self, deed: Deed, name: str) -> list[Op]:
        free, has_cards = deed.has("free"), f"{name}_cost".upper() in Mod.__members__
        ops = self._free(name) if (deed.has("no_actions") or free) and name != "override" else []
        if deed.has("no_skills") or (free and has_cards):
            need(not deed.waived or deed.waived.name == PRICED_IN.get(name), "the advisor waives all Skills or none")
            ops += self._once(_mod(f"{name}_cost"), -EVERY)
        return ops

    def _doing(self, deed: Deed, theme: Thing | None = None) -> list[Op]:
        """An activity that is done in some better way."""
        need(is_every(theme, (theme and theme.kind) or "") or (theme and theme.says("name")))
        verb, what = deed.verb, deed.what
        deed.allow("may", "usual_price")
        if verb == "be" and deed.has("immune"):
            return [bonus(Mod.NO_INJURIES)]
        if verb in ("take", "send", "move", "hold") and what and what.kind == "device":
            need(deed.has("hauling") or self.during == "move")
            here = what.where or deed.source
            need(is_general(what, "device") and (not here or self.scene.place(here)[0].scope == Scope.HERE))
            return [bonus(Mod.HAUL_DEVICES)]
        if verb in ("move", "give") and deed.bearing in ("through", "away") and deed.goal:
            need(is_general(deed.goal.holding or deed.goal, "bug") and deed.goal.kind in ("bug", "location"))
            return [bonus(Mod.THROUGH_BUGS)]
        if verb == "move" and deed.says("distance"):
            return self._stride(deed)
        if (
            verb == "kill"
            and what
            and (self.during == "kill" or deed.has("per_action") or what.says("more", "fewer", "usual"))
        ):
            return self._kills(deed, what)
        if what and what.says("more", "fewer", "usual", "count") and verb in ("draw", "take", "gain", "add"):
            source = deed.source or deed.means
            if verb == "add" and self.during == "add" and what.kind in ("bug", None) and (n := change(what)):
                place = what.where or deed.to
                need(place is None or (place.kind in ("place", "nest") and place.ref == "that"))
                deed.allow("at_least_one")
                return [bonus(Mod.NEW_BUGS, n)] * (not deed.says("may"))
            if (self.during == "draw" or (source and source.kind and source.name == "computers")) and what.kind in (
                "skill",
                "card",
                None,
            ):
                deed.allow("per_action")
                n = change(what)
                need(n or deed.has("instead") or self.during != "draw")
                return [bonus(Mod.DRAW, n) if n else bonus(Mod.DRAW_IS, amount(what))]
        return self._perks(deed, self.during if verb == "be" else activity(self.scene, deed, theme))

    def _perks(self, deed: Deed, name: str) -> list[Op]:
        what = deed.what
        self._single(what)
        self.uses = self.uses or (deed.times if deed.period == "turn" else None)
        ops = self._waived(deed, name)
        if name == "collect" and self.uses and what and what.count == 1:  # the Science for one Artifact
            ops = [op._replace(n=-1) if op.item == Mod.COLLECT_COST else op for op in ops]
        if deed.has("anywhere") or (what and what.has("anywhere")):
            ops += [bonus(Mod.REMOTE_ACTIVATE)] if name == "activate" else self._once(_mod(f"remote_{name}"), 1)
        if name == "override" and deed.has("out_of_turn"):
            if not deed.has("without_discounts"):
                self.scene.assume("Out of turn it is paid in cards alone, as the rulebook says.")
            ops.append(bonus(Mod.OVERRIDE_OUT_OF_TURN))
        if name == "repair" and (means := deed.means):
            need(is_card(means) and means.has("any", "chosen") and not means.says("name", "count"))
            ops.append(bonus(Mod.REPAIR_WITH_ANY))
        if name == "deploy" and (place := deed.where or deed.to or (what and what.where)):
            place.allow("revealed")
            need(is_general(place, "location") and place.has("adjacent"))
            ops.append(bonus(Mod.DEPLOY_ADJACENT))
        if (worth := deed.worth) and change(worth):  # "... for 1 less Science"
            ops += self._surcharge(name, worth)
        self._needs_anyway(deed, name)
        need(
            not self.uses
            or all(op.scope == Scope.NEXT or op.item in (Mod.FREE_TELEPORTS, Mod.FREE_COMMS) for op in ops)
        )
        return ops

    @staticmethod
    def _needs_anyway(deed: Deed, name: str) -> None:
        """ "... while the Teleporter is Online"."""
        if deed.says("test") and (name := name.removesuffix(" yourself")) in _USES.values() and (test := deed.test):
            need(
                test.who and test.who.kind == "system" and _USES.get(test.who.name or "") == name and test.has("online")
            )

    def _stride(self, deed: Deed) -> list[Op]:
        distance = deed.distance
        need(distance and self.during in ("", "move") and not self.uses)
        assert distance
        deed.allow("may", "at_least_one")
        distance.allow("up_to")
        if n := change(distance):
            deed.allow("per_action")
            return [bonus(Mod.MOVE, n)]
        need(deed.has("per_action", "only", "instead") or self.during)
        return [bonus(Mod.MOVE, -EVERY) if distance.count == 1 else bonus(Mod.MOVE_IS, amount(distance))]

    def _kills(self, deed: Deed, bugs: Thing | None) -> list[Op]:
        if bugs and bugs.kind == "stack" and bugs.has("each") and not bugs.says("plural"):  # "the whole stack"
            return [bonus(Mod.KILL, EVERY)] * (self.during == "kill")
        need(bugs and bugs.kind in ("bug", None) and self.during in ("", "kill") and not self.uses)
        assert bugs
        deed.allow("may", "per_action", "instead")
        bugs.allow("up_to")
        if where := bugs.where or deed.where:
            need((where.kind, where.ref) == ("place", "that") or self.scene.place(where)[0].scope == Scope.HERE)
        n = change(bugs)
        return [bonus(Mod.KILL, n or EVERY) if n or amount(bugs) == EVERY else bonus(Mod.KILL_IS, amount(bugs))]
