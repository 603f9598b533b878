"""What a card's nouns refer to, given what it has mentioned so far."""

from collections.abc import Callable, Collection, Iterable, Sequence
from copy import copy
from dataclasses import replace
from typing import TypeVar, cast

from advisor.base.errors import InputError
from advisor.games.dangerous_planet.codes import EVERY, MAX_NESTS, MAX_OPS, Device, Per, Rank, Scope, System
from advisor.games.dangerous_planet.phrases.english.lowering import NO_PHRASE, SOUGHT, Item, Target, steps_of
from advisor.games.dangerous_planet.phrases.english.tree import Deed, Flag, Thing, UnreadError

T = TypeVar("T")

PLACES = ("location", "tile", "hidden", "nest", "path", "stack", "shuttle")
EACH_OR_ONE = 'say "each" if that is for every one of them, or else name one'
_RANKS = {
    ("nearest", "shuttle"): Rank.NEAREST,
    ("farthest", "shuttle"): Rank.FARTHEST,
    ("nearest", "you"): Rank.NEAREST_YOU,
    ("farthest", "you"): Rank.FARTHEST_FROM_YOU,
    ("nearest", "nest"): Rank.NEAREST_NEST,
    ("nearest", "bug"): Rank.NEAREST_BUG,
}
_COUNTED = {"swarm": Per.SWARM, "anomaly": Per.ANOMALY, "device": Per.DEVICE, "relic": Per.RELIC, "player": Per.PLAYER}


def need(condition: object, reason: str = "") -> None:
    if not condition:
        raise InputError(reason) if reason else UnreadError(NO_PHRASE)


def given(value: T | None, reason: str = "") -> T:
    need(value is not None, reason)
    return cast(T, value)


def vagueness(error: InputError) -> tuple[bool, bool]:
    """For choosing the reason that says most."""
    return isinstance(error, UnreadError), "follow" not in str(error)


def is_general(thing: Thing | None, *kinds: str) -> bool:
    """Whether it means any such thing, as in "repair a System" or "repair Systems"."""
    if thing is None:
        return True
    thing.allow("any", "some", "present")
    return not thing.says("name") and thing.kind in (*kinds, None) and thing.count in (None, 1)


def is_every(thing: Thing | None, *kinds: str) -> bool:
    """The same for a subject, which may be "all Devices", and must not be "one Device"."""
    if thing is not None:
        thing.allow("each")
    return thing is None or (is_general(thing, *kinds) and (thing.count is None or thing.says("article")))


def amount(thing: Thing) -> int:
    """EVERY for "all" or a bare plural."""
    if not thing.says("count") and (thing.has("each") or thing.has("plural")):
        return EVERY
    need(thing.count != 0, "an amount of 0 does nothing")
    return thing.count or 1


def change(thing: Thing) -> int | None:
    """Of "2 more", "1 fewer" or "3 instead of 2"; None for a plain amount."""
    if thing.says("usual"):
        return (thing.count or 0) - (thing.usual or 0)
    sign = thing.has("more") - thing.has("fewer")
    return sign * (1 if thing.count is None else thing.count) if sign else None


def is_loose_plural(place: Thing) -> bool:
    """As in "2 Bugs in the Nests", which may be 2 in each or 2 in all."""
    return (
        place.peek("kind") in ("nest", "path") and place.says("plural") and not place.says("each", "letters", "count")
    )


def floored(deed: Deed, n: int, floor: int) -> int:
    """``n`` is a change of something that the engine lets fall to ``floor``."""
    reason = f"the advisor lets that fall to {floor}; leave the minimum out if it makes no difference in your box"
    need(deed.floor in (None, floor) or (n > 0 and deed.floor in (0, 1)), reason)
    return n


class Scene:
    def __init__(self, card: str) -> None:
        self.card = card  # its kind
        self.is_used = card in ("tool", "relic", "role")  # by a player's own choice
        self.has_actor = card != "alert"  # whether "they" can be the current player without more ado
        self.is_sequel = False  # whether it is done instead of something
        self.is_escape = False  # whether it takes the place of an injury
        self.is_placed = False  # whether it says where you must be
        self.is_paid = False  # whether the clause costs an action
        self.assumed: list[str] = []
        self.chosen: list[Target] = []  # by a sentence that does nothing else
        self.piles: list[Target] = []  # where the Bugs are that were last spoken of as a whole
        self.spoken_of: set[str] = set()  # the kinds on the whole card, with "player" for any but the current one
        self._mentioned: list[list[Target]] = []
        self._selected: dict[Thing, list[Target]] = {}

    def assume(self, sentence: str) -> None:
        self.assumed += [sentence] * (sentence not in self.assumed)

    def first_of(self, readers: Iterable[Callable[[], T]], deed: Deed, who: Thing | None) -> T:
        """The first reading that leaves the fewest words unread. Those that are not taken leave no trace."""
        nodes = [*deed.nodes(), *(who.nodes() if who else ())]

        def saved() -> list[Callable[[], None]]:
            state = {name: copy(value) for name, value in vars(self).items()}
            return [lambda: vars(self).update(copy(state)), *(node.saved() for node in nodes)]

        results, errors = [], list[InputError]([UnreadError(NO_PHRASE)])
        for reader in readers:
            before = saved()
            try:
                results.append((reader(), saved(), sum(node.unread for node in nodes)))
            except InputError as error:
                errors.append(error)
            for restore in before:
                restore()
        if not results:
            raise min(errors, key=vagueness)
        result, after, _ = min(results, key=lambda each: each[2])
        for restore in after:
            restore()
        return result

    def forget(self) -> None:
        """For a new clause or side."""
        self._mentioned, self.is_paid, self.has_actor = [], False, True

    def bind(self, thing: Thing) -> None:
        """Takes the thing to be the current player."""
        self._selected[thing] = self.mention([Target("player", Scope.YOU)])

    def has_idle_choice(self, effects: Iterable[Sequence[Item]]) -> bool:
        targets = [step.target for items in effects for step in steps_of(items) if step.target]
        return any(each not in targets and all(each is not used.via for used in targets) for each in self.chosen)

    def mention(self, targets: list[Target]) -> list[Target]:
        self._mentioned.append(targets)
        self.spoken_of |= {each.kind for each in targets if each.scope != Scope.YOU}
        return targets

    def earlier(self, kinds: Collection[str]) -> list[Target]:
        """The last thing of these kinds that the card has spoken of; none if there is none."""
        return next((each for each in reversed(self._mentioned) if each[0].kind in kinds), [])

    def is_you(self, thing: Thing) -> bool:
        """On a Role card that is its owner, and on any other the current player."""
        if thing in self._selected:
            return self._selected[thing][0].scope == Scope.YOU and len(self._selected[thing]) == 1
        if (thing.kind == "it" and thing.says("plural")) or (
            thing.kind == "player" and not thing.says("count", "each", "plural", "any", "rank")
        ):
            ref = "that" if thing.kind == "it" else thing.ref
            if ref in ("you", "he" if self.card == "role" else "current"):
                return True
            if ref in (None, "that", "he") and not thing.says("next", "where", "other", "injured"):
                if last := self.earlier(["player"]):
                    return last[0].scope == Scope.YOU
                return self.has_actor and (bool(ref) or self.card == "tile") and "player" not in self.spoken_of
        return False

    def is_anyone(self, thing: Thing | None) -> bool:
        """For the subject of a lasting rule: whether it is all whom this card's rules apply to."""
        return thing is None or self.is_you(thing) or (self.card != "role" and self.is_crew(thing))

    @staticmethod
    def is_crew(thing: Thing) -> bool:
        thing.allow("collective")
        return not thing.says("ref") and is_every(thing, "player")

    def counted(self, thing: Thing) -> Per:
        """What "for each" counts."""
        thing.allow("present")
        need(not (thing.says("where") and thing.says("injured", "offline")))
        if thing.kind == "system" and thing.has("offline"):
            return Per.OFFLINE_SYSTEM
        if thing.kind == "player" and thing.has("injured"):
            return Per.INJURED_PLAYER
        if thing.says("where"):
            area = self.area(thing).scope
            need(area in (Scope.TUNNELS, Scope.ALL) and thing.kind in ("player", "device"))
            if (thing.kind, area) == ("player", Scope.TUNNELS):
                return Per.PLAYER_IN_TUNNELS
        need(thing.kind in _COUNTED and (thing.kind != "swarm" or thing.ref in (None, "current")))
        return _COUNTED[thing.kind or ""]

    def select(self, thing: Thing, *implied: Flag, subject: bool = False, kind: str = "") -> list[Target]:
        """``implied`` are the states that the deed asks for anyway. ``kind`` is what to take the thing for."""
        thing.allow(*implied)
        if not self._mentioned or thing.says("destroyed"):  # or else the card itself may have changed that
            thing.allow("already")
        if thing not in self._selected:
            self._selected[thing] = self.mention(self._select(thing, implied, subject, kind or thing.kind or ""))
        return self._selected[thing]

    def place(self, thing: Thing) -> list[Target]:
        return self.select(thing, kind="place" if thing.kind == "it" else "")

    def area(self, thing: Thing) -> Target:
        areas = self.areas(thing)
        need(len(areas) == 1, "name one place here, or make a sentence for each")
        return areas[0]

    def areas(self, thing: Thing, where: Thing | None = None) -> list[Target]:
        """Where the thing is to be looked for, as scopes."""
        if where := thing.where or where:
            need(not (thing.says("count", "rank") and is_loose_plural(where)), EACH_OR_ONE)
            return self.areas_of_players(where) if thing.kind == "player" else list(map(self.within, self.place(where)))
        if (reach := thing.reach) is not None:
            return [Target("", Scope.BY_BUGS if thing.has("by_bugs") else Scope.WITHIN, reach)]
        if thing.has("adjacent") or (thing.beside and self.is_own_place(thing.beside)):
            return [Target("", Scope.WITHIN, 1) if thing.has("with_self") else Target("", Scope.ADJACENT)]
        need(not thing.says("beside"))
        thing.allow("anywhere")
        return [Target("")]

    def areas_of_players(self, where: Thing) -> list[Target]:
        if where.kind in ("tunnel", "tile") and where.says("count", "any") and not where.says("chosen"):
            where.allow("revealed")  # "in a tunnel" is no choice of one
            need(is_general(where, "tunnel", "tile"))
            return [Target("", Scope.TUNNELS)]
        return list(map(self.within, self.place(where)))

    def selected(self, thing: Thing | None) -> list[Target]:
        return self._selected.get(thing, []) if thing else []

    def within(self, place: Target) -> Target:
        if place.rank is None:
            return replace(place, scope=Scope.HERE) if place.scope == Scope.YOU else place
        if place.rank == Rank.EACH and place.kind != "nest":
            need(place.kind in ("location", "tile", "path"))
            return replace(
                place,
                rank=None,
                scope=Scope.TUNNELS if place.scope == Scope.ALL and place.kind != "location" else place.scope,
            )
        return Target(place.kind, Scope.THIS_PATH if place.kind == "path" else Scope.THERE, via=place)

    def is_own_place(self, thing: Thing) -> bool:
        return self.is_you(thing) or (thing.kind in ("location", "tile", "same") and thing.ref in ("your", "this"))

    def _select(self, thing: Thing, implied: Sequence[Flag], subject: bool, kind: str) -> list[Target]:
        if thing.parts:
            return self._several(thing, implied, subject, kind)
        if kind == "same":  # "an adjacent one"
            kind = (self.earlier(PLACES) or [Target("location")])[0].kind
        if kind in ("it", "player") and self.is_you(thing):
            return [Target("player", Scope.YOU)]
        if kind == "location" and thing.has("next"):
            return [Target(kind, Scope.ADJACENT, rank=Rank.ANY)]
        if kind == "player" and thing.has("next"):
            return [Target(kind, Scope.NEXT)]
        if thing.kind == "it" or (thing.ref in ("that", "he") and not thing.says("of", "end")):
            return self._referred(kind)
        if named := self._named(thing, kind) or self._relative(thing, kind):
            return named
        need(not thing.ref)
        need(not thing.has("random"), f"the advisor cannot pick a {kind.title()} at random")
        return self._chosen(thing, kind, subject)

    def _several(self, thing: Thing, implied: Sequence[Flag], subject: bool, kind: str) -> list[Target]:
        targets = [each for part in thing.parts for each in self.select(part, *implied, subject=subject, kind=kind)]
        if not thing.has("either"):
            return targets
        need(len(targets) == 2, "the advisor offers two options, and no more")
        need(
            {each.scope for each in targets} != {Scope.YOU, Scope.HERE}
            or any(each.rank is not None for each in targets)
        )
        own, other = sorted(targets, key=lambda each: each.rank is not None)
        if (
            own.rank is None and other.rank == Rank.ANY and own.scope in (Scope.YOU, Scope.HERE)
        ):  # "yourself or a player in your location"
            wider = {Scope.OTHERS: Scope.ALL, Scope.OTHERS_HERE: Scope.HERE, Scope.ADJACENT: Scope.WITHIN}
            scope = wider.get(other.scope, other.scope)
            if scope in (Scope.ALL, Scope.HERE, Scope.WITHIN):
                return [replace(other, scope=scope, arg=1 if other.scope == Scope.ADJACENT else other.arg)]
        return [targets[0], replace(targets[1], alternative=True)]

    def _referred(self, kind: str) -> list[Target]:
        kinds = {"place": PLACES, "location": PLACES, "it": ["player"], "tile": ["tile", "hidden"]}.get(kind, [kind])
        found = self.earlier([*kinds, "nest", "path"] if kind in ("nest", "path", "tunnel") else kinds)
        need(found, f"it is not clear {'what' if kind in ('-', '') else f'which {kinds[0]}'} is meant")
        return [self.on_path(each, kind) for each in found] if kind in ("nest", "path", "tunnel") else found

    @staticmethod
    def on_path(target: Target, kind: str) -> Target:
        """The Nest or the path of a Nest, a path or a tile."""
        kind = "nest" if kind == "nest" else "path"
        need(target.kind in PLACES or target.kind == "tunnel")
        if target.kind == kind:
            return target
        if target.rank == Rank.EACH and target.scope == Scope.ALL:
            return replace(target, kind=kind)
        if target.rank is None and target.scope in (Scope.NEST, Scope.PATH):
            return replace(target, kind=kind, scope=Scope[kind.upper()])
        return Target(kind, Scope[f"THIS_{kind.upper()}"], via=target if target.rank is not None else target.via)

    def _named(self, thing: Thing, kind: str) -> list[Target]:
        """Those that have a letter or a name, or are all but some that do."""
        if kind in ("shuttle", "board") or (kind == "tunnel" and thing.has("plural") and not thing.says("count")):
            thing.allow("each")
            need(thing.ref in (None, "your"))
            return [Target(kind, {"shuttle": Scope.SHUTTLE, "board": Scope.ALL}.get(kind, Scope.TUNNELS))]
        if kind not in ("nest", "path", "system", "device"):
            return []
        scope = Scope[kind.upper()] if kind in ("nest", "path") else Scope.ONE
        numbers = thing.letters
        if thing.says("without") and thing.peek("without").peek("name") == "medical":  # which is never Offline anyway
            need(given(thing.without).kind == kind and given(thing.without).name)
            thing.drop("without")
        if name := thing.name:
            need(name != "medical", "the Medical Station is always available")
            numbers = [given((System if kind == "system" else Device).__members__.get(name.upper()))]
        if numbers:
            need(len(set(numbers)) == len(numbers) and (not thing.has("each") or len(numbers) > 1))
            thing.allow("chosen")
        elif thing.says("without") or (kind == "nest" and thing.has("other")):
            spared = self.select(thing.without) if thing.without else self.earlier([kind])
            need(spared and all(each.scope == scope for each in spared) and amount(thing) == EVERY and kind != "device")
            every = range(len(System) if kind == "system" else MAX_NESTS)
            numbers = [each for each in every if all(each != other.arg for other in spared)]
        either = bool(numbers) and thing.has("either")
        need(not either or len(numbers) == 2, "the advisor offers two options, and no more")
        return [Target(kind, scope, number, alternative=either and at > 0) for at, number in enumerate(numbers)]

    def _relative(self, thing: Thing, kind: str) -> list[Target]:
        """A place that is given by a player, by this tile, or by another place."""
        own = thing.ref in ("this", "your", "their", "current")
        if thing.ref == "their":
            players = self.earlier(["player"])
            need(not players or players[0].scope == Scope.YOU, "it is not clear whose place is meant")
        if kind in ("nest", "path", "tunnel"):
            if own or (kind == "nest" and self.card == "tile" and thing.has("adjacent", "next")):
                return [self.on_path(Target("tile", Scope.THERE), kind)]
            if not thing.says("rank") and (of := thing.of or (thing.where if kind == "nest" else None)):
                thing.allow("chosen", "each")
                need(is_general(thing, kind) and thing.ref in (None, "that"))
                bare = of.kind in ("path", "tunnel") and self.card == "tile" and not of.says("ref", "letters", "count")
                places = [Target("tile", Scope.THERE)] if bare else self.place(of)
                if thing.says("each", "plural") and places[0].scope in (
                    Scope.THERE,
                    Scope.THIS_PATH,
                ):  # where paths join
                    need(kind == "nest" and len(places) == 1 and not places[0].via)
                    return [Target(kind, Scope.THERE, rank=Rank.EACH)]
                return [self.on_path(each, kind) for each in places]
        elif kind in ("location", "tile"):
            return self._spot(thing, kind, own)
        return []

    def _spot(self, thing: Thing, kind: str, own: bool) -> list[Target]:
        on_tile = thing.says("where") and thing.peek("where").peek("ref") == "this"
        whole = thing.of or (thing.where if thing.says("end") or (on_tile and thing.says("each")) else None)
        ends = (
            [thing.end]
            if thing.end
            else ["near", "far"]
            if whole and whole.kind == "tile" and thing.has("each")
            else []
        )
        if kind == "location" and thing.says("rank") and not thing.says("where", "reach") and self.card == "tile":
            rank = self._rank(thing, kind)
            need(rank in (Rank.NEAREST, Rank.FARTHEST, Rank.NEAREST_NEST))
            ends = ["near" if rank == Rank.NEAREST else "far"]
        if ends:
            earlier = self.earlier(["tile", "hidden"]) if thing.ref == "that" else []
            tile = (self.place(whole) if whole else earlier or [Target("tile", Scope.THERE)])[0]
            need(tile.kind in ("tile", "hidden") and thing.ref in (None, "that"), "say which tile that is on")
            return [
                Target("location", Scope[end.upper()], via=tile if tile.rank is not None else tile.via) for end in ends
            ]
        if whole:  # "the current player's location", "the location of the farthest Device"
            need(thing.ref in (None, "that", "current"))
            found = self.select(whole)
            own = found[0].scope == Scope.YOU
            if not own:
                need(kind == "location")
                return found
        return [Target(kind, Scope.HERE if kind == "location" else Scope.THERE)] if own else []

    def _chosen(self, thing: Thing, kind: str, subject: bool) -> list[Target]:
        """Those that the players choose, the one that ranks first, or all of them."""
        kind = "path" if kind == "tunnel" else "hidden" if kind == "tile" and thing.has("hidden") else kind
        if kind in ("tile", "location"):
            thing.allow("revealed")
        if kind == "location" and (held := thing.holding):
            need(is_general(held, "player", "artifact", "device", "bug", "stack"))
            kind = "stack" if held.kind == "bug" else held.kind or ""
        areas, rank = self._filters(thing, kind), self._rank(thing, kind)
        if rank == Rank.NEAREST_NEST and (origin := thing.origin) and origin.says("letters"):
            need(areas[0].scope in (Scope.ALL, Scope.PATH))
            if areas[0].scope == Scope.ALL:
                need(kind != "player", 'the advisor looks only along that Nest\'s path; say "farthest on path A"')
                self.assume("Only those on that Nest's path count.")
            areas, rank = [self.on_path(each, "path") for each in self.select(origin)], Rank.FARTHEST
        chosen, count = thing.has("chosen"), thing.count
        need(rank is None or not thing.says("uninjured"), "the advisor cannot rank the uninjured alone")
        thing.allow("collective", "present")
        vague = thing.has("any") and count is None and not chosen
        if rank is not None:
            need(count in (None, 1))
        elif count == MAX_NESTS and kind == "nest" and thing.has("each"):
            rank, count = Rank.EACH, None
        elif amount(thing) == EVERY or (vague and areas[0].scope != Scope.ALL and (subject or not self.is_used)):
            need(not chosen)
            rank = Rank.EACH
        else:
            if not (count or vague or chosen or thing.says("other") or areas[0].scope != Scope.ALL):
                found = self.earlier([kind])  # "the Device"
                need(found, f'say which {thing.kind}: "each", or "one of your choice"' * (kind in SOUGHT))
                return found
            if not (chosen or self.is_used or thing.says("any")):
                self.assume(f"The card does not say which {kind.replace('hidden', 'tile')}, so the players choose.")
            rank = Rank.ANY
        need((count or 1) <= MAX_OPS and count != 0, f"a card can single out 1 to {MAX_OPS} things")
        optional = rank == Rank.ANY and thing.has("up_to")
        if rank == Rank.ANY and (via := areas[0].via) and (via.kind, via.rank, via.via) == ("location", Rank.ANY, None):
            areas = areas if via in self.chosen else [Target("", via.scope, via.arg)]  # one choice settles both
        return [
            Target(kind, area.scope, area.arg, rank, area.via, optional=optional, alternative=area.alternative)
            for area in areas
            for _ in range(count or 1)
        ]

    def _filters(self, thing: Thing, kind: str) -> list[Target]:
        if kind == "hidden" and (thing.has("adjacent") or thing.says("beside")):
            if (beside := thing.beside) and not self.is_own_place(beside):
                parts = beside.parts or [beside]
                need(parts[0].has("revealed") and is_general(parts[0], "tile", "same"))
                need(all(part.kind == "shuttle" and beside.has("either") for part in parts[1:]))
                return [Target("", Scope.FRONTIER)]
            return [Target("", Scope.TOUCHING)]
        areas = self.areas(thing)
        filters = [Scope.EMPTY] * (kind in ("nest", "path", "tile", "location") and thing.has("empty"))
        if kind == "nest" and filters and not thing.has("by_path"):
            self.assume("A Nest is taken to be empty when no Bugs are on its path.")
        if kind == "player":
            other, including = thing.has("other", "more", "different"), thing.has("with_self")
            filters += [Scope.OTHERS] * (other and not including)
            need(
                not filters or all(each.scope == Scope.YOU for each in self.earlier(["player"])),
                "the advisor can leave out only the current player, and not those whom the card has just named",
            )
            is_implied = thing.was_read("injured") and not thing.says("rank")
            filters += [Scope.INJURED] * (thing.has("injured") and not is_implied)
        if filters == [Scope.OTHERS] and areas[0].scope == Scope.HERE:
            return [Target("", Scope.OTHERS_HERE)]
        need(kind == "player" or areas[0].scope != Scope.SHUTTLE, "only players are in the Shuttle")
        if kind not in ("player", "location") and areas[0].scope == Scope.TUNNELS:
            areas = [Target("")]  # nothing else can be in the Shuttle
        need(len(filters) + (areas[0].scope != Scope.ALL) <= 1, "the advisor can narrow a choice in only one way")
        return [Target("", filters[0])] if filters else areas

    def _rank(self, thing: Thing, kind: str) -> Rank | None:
        rank = thing.rank
        if rank in ("largest", "smallest"):
            most, measure = rank == "largest", thing.measure
            if measure and measure.kind in ("path", "tunnel") and kind == "nest":
                return Rank.FARTHEST if most else Rank.NEAREST
            measures = {"player": ("card", "hand"), "artifact": ("artifact",)}.get(kind, ("bug",))
            need(
                measure.kind in measures if measure else kind in ("stack", "artifact"),
                "the advisor cannot compare by that",
            )
            if measure and (where := measure.where):
                on_path = where.kind in ("path", "tunnel") and kind == "nest"
                need((on_path or where.kind in ("it", "place", "hand")) and where.ref in (None, "that", "their"))
            else:
                on_path = False
            if kind == "nest" and not on_path:
                return Rank.MOST_BUGS if most else Rank.FEWEST_BUGS
            return Rank.LARGEST if most else Rank.SMALLEST
        if rank is None:
            return None
        if origin := thing.origin:
            mark = "you" if self.is_own_place(origin) else origin.kind
            need(mark != "bug" or is_general(origin, "bug"))
            need(
                mark != "nest"
                or origin.says("letters")
                or (is_general(origin, "nest") and origin.ref in (None, "that"))
            )
        elif rank == "farthest" or (kind in ("tile", "hidden") and thing.says("where") and not self.has_actor):
            mark = "shuttle"
            self.assume(f'"{rank.title()}" is counted from the Shuttle.')
        else:
            need(self.has_actor, "say what it is nearest to: the Shuttle, the current player or a Nest")
            mark = "you"
            self.assume('"Nearest" is counted from the current player.')
        need((rank, mark) in _RANKS)
        return _RANKS[rank, mark or ""]
