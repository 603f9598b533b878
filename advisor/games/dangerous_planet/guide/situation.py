"""What the script sees at one decision: the dangers, the ways to get about, and what cards and errands are worth."""

from collections.abc import Mapping
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple

from advisor.games.dangerous_planet.codes import (
    ARTIFACT_TOKENS,
    BUG_TOKENS,
    NOWHERE,
    SHUTTLE,
    Act,
    Device,
    Do,
    Mod,
    Scope,
    Skill,
    System,
)
from advisor.games.dangerous_planet.guide.danger import Front, Gun, Roads, Stakes, danger
from advisor.games.dangerous_planet.guide.habits import Habits
from advisor.games.dangerous_planet.model.rules import Power, Skills
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.model.tunnels import tile_of
from advisor.games.dangerous_planet.scenario.compiled import Scenario

SKILLS = range(len(Skill))
LONG_ENOUGH = 10  # turns for a repair to pay in full


class Leg(NamedTuple):
    """A part of an errand."""

    actions: float
    move: int | None = None  # its first step; None if there is nothing to do
    price: float = 0.0  # the worth of the cards that it uses up
    fleeting: bool = False  # it is wasted unless the errand is finished in this turn


class Errand(NamedTuple):
    """Something worth doing, with what it takes to get there."""

    rate: float  # its worth for each action
    move: int  # its first step


class Situation:
    def __init__(self, scenario: Scenario, roads: Roads, habits: Habits, state: bytes) -> None:
        self.scenario, self.rules, self.engine = scenario, scenario.rules, scenario.engine
        self.roads, self.habits, self.state = roads, habits, state
        self.now = self.engine.unpack(state)
        self.seat = self.now.turn
        self.next_seat = (self.seat + 1) % len(self.now.crew)
        self.me = self.now.crew[self.seat]
        self.legal = self.engine.legal(state)
        self.needed = self.rules.target - self.now.collected - sum(member.carried for member in self.now.crew)
        deck = sum(self.rules.alert_counts)
        self.turns_left = sum(self.now.alerts_left) + deck * (self.rules.alert_passes - self.now.alert_pass) // 2
        self._routes: dict[int, Leg | None] = {}
        self._dangers: dict[int, float] = {}

    def mod(self, mod: Mod, seat: int | None = None) -> int:
        return self.engine.modifier(self.state, self.seat if seat is None else seat, mod)

    def online(self, system: System) -> bool:
        return system not in self.now.offline

    def is_open(self, location: int) -> bool:
        return location == SHUTTLE or tile_of(location) in self.now.revealed

    @cached_property
    def _by_activity(self) -> dict[int, int]:
        """The engine lists the cheapest payment first."""
        return {move & 0xFFFFFFFF: move for move in reversed(self.legal)}

    def find(self, act: Act, what: int = 0, target: int = NOWHERE) -> int | None:
        return self._by_activity.get(act | what << 8 | target << 16 | NOWHERE << 24)

    @cached_property
    def uses(self) -> list[tuple[int, Move, Power]]:
        """The legal uses of Tools and powers."""
        moves = [(move, Move.unpack(move)) for move in self._by_activity.values() if move & 255 in (Act.USE, Act.POWER)]
        return [(move, parts, power) for move, parts in moves if (power := self.scenario.power(parts)).effect]

    # Danger.

    def gun(self, device: Device) -> Gun:
        rules = self.rules.devices[device]
        if device == Device.FORCE_FIELD:
            return Gun(device, 0, rules.strength - self.now.force_field_damage)
        kills = self.mod(Mod.DEVICE_KILLS) if device < Device.SHOCK_FIELD else 0
        return Gun(device, rules.range + self.mod(Mod.DEVICE_RANGE), rules.strength + kills)

    def can_be_injured(self, seat: int) -> bool:
        return not self.now.crew[seat].injured and max(self.mod(Mod.IMMUNE, seat), self.mod(Mod.NO_INJURIES, seat)) <= 0

    @cached_property
    def stakes(self) -> Stakes:
        now, habits = self.now, self.habits
        spare = ARTIFACT_TOKENS - self.rules.target - now.destroyed
        return Stakes(
            self.engine.speed(self.state),
            habits.hull / max(now.hull - 0.5, 0.5),
            habits.lost_artifact + habits.last_artifact / (max(spare, 0) + 1),
            habits.crowding * sum(now.bugs.values()) ** 2 / BUG_TOKENS,
        )

    @cached_property
    def fronts(self) -> dict[int, Front]:
        """By trunk. The current player is left out, who may yet go anywhere."""
        now, trunk = self.now, self.roads.trunk
        others = [each.at for seat, each in enumerate(now.crew) if seat != self.seat and self.can_be_injured(seat)]
        return {
            root: Front(
                {at: count for at, count in now.bugs.items() if trunk[at] == root},
                {at: count for at, count in now.artifacts.items() if trunk[at] == root},
                {at: self.gun(device) for device, at in now.devices.items() if trunk[at] == root},
                tuple(at for at in others if trunk[at] == root),
            )
            for root in set(trunk.values())
        }

    def front(self, location: int) -> Front:
        return self.fronts[self.roads.trunk[location]]

    def relief(self, location: int, **changes: Any) -> float:
        """By how much the danger falls if the front of this location is changed so."""
        root = self.roads.trunk[location]
        front = self.fronts[root]
        if not front.bugs and "bugs" not in changes:
            return 0.0
        if root not in self._dangers:
            self._dangers[root] = danger(self.roads, front, self.stakes, self.habits)
        return self._dangers[root] - danger(self.roads, front._replace(**changes), self.stakes, self.habits)

    # Getting about.

    @cached_property
    def stride(self) -> int:
        return max(1, self.rules.move + self.mod(Mod.MOVE))

    @cached_property
    def teleport_actions(self) -> int | None:
        if not self.online(System.TELEPORTER):
            return None
        return self.engine.price(self.state, Move(Act.TELEPORT, self.seat, SHUTTLE).pack()).actions

    @cached_property
    def jumps(self) -> dict[int, Leg]:
        """Where a Tool or a power takes the player."""
        return {
            parts.target: Leg(power.cost.actions, move, self.habits.tool)
            for move, parts, power in self.uses
            if power.effect[0].do in (Do.MOVE, Do.TELEPORT)
        }

    def route(self, end: int) -> Leg | None:
        """The quickest way to a revealed location, or one step onto a face-down tile."""
        if end not in self._routes:
            self._routes[end] = Leg(0) if end == self.me.at else self._find_route(end)
        return self._routes[end]

    def _find_route(self, end: int) -> Leg | None:
        legs = [self.jumps[end]] if end in self.jumps else []
        if (move := self.find(Act.MOVE, 0, end)) is not None:
            legs.append(Leg(1, move))
        if (move := self.find(Act.TELEPORT, self.seat, end)) is not None:
            legs.append(Leg(self.teleport_actions or 0, move))
        if legs or not self.is_open(end):
            return min(legs, key=lambda leg: leg.actions + leg.price, default=None)
        way = self.scenario.tunnels.way(self.me.at, end)[1:]
        steps = (self.find(Act.MOVE, 0, at) for at in reversed(way[: self.stride]))
        if (move := next((step for step in steps if step is not None), None)) is None:
            return None
        return Leg(ceil(len(way) / self.stride) + sum(self.now.bugs.get(at, 0) for at in way[:-1]), move)

    # The Shuttle.

    def system_worth(self, system: System) -> float:
        worth: float = getattr(self.habits, system.name.lower())
        return worth * min(1.0, self.turns_left / LONG_ENOUGH)

    @cached_property
    def failing(self) -> set[System]:
        """The Systems that the face-up Alerts will take Offline."""
        ops = [op for card in self.now.face_up_alerts if card is not None for op in self.rules.cards[card].effect]
        return {System(op.arg) for op in ops if op.do == Do.OFFLINE and op.scope == Scope.ONE}

    def anomaly_worth(self, anomaly: int) -> float:
        mods, habits = self.rules.anomalies[anomaly].trait.mods, self.habits
        worth = habits.swarm if mods.get(Mod.SWARM) else habits.slow if mods.get(Mod.MOVE) else habits.anomaly
        return worth * min(1.0, self.turns_left / LONG_ENOUGH)

    # Cards.

    def discounts(self, seat: int) -> Skills:
        return self.rules.crew[seat].trait.discounts

    @cached_property
    def skill_worths(self) -> list[float]:
        habits, now = self.habits, self.now
        worths = [habits.command, habits.engineering, habits.science, habits.tactical, habits.alien]
        if sum(member.hand[Skill.SCIENCE] for member in now.crew) > self.needed:
            worths[Skill.SCIENCE] = habits.command
        if all(device in now.devices or device in now.lost_devices for device in Device if device < Device.SHOCK_FIELD):
            worths[Skill.TACTICAL] = habits.alien
        jobs = [(self.rules.repairs[system], self.system_worth(system)) for system in now.offline | self.failing]
        jobs += [(self.rules.anomalies[anomaly].research, self.anomaly_worth(anomaly)) for anomaly in now.anomalies]
        return [
            worths[skill] + habits.wanted * max((worth for cost, worth in jobs if cost.skills[skill]), default=0.0)
            for skill in SKILLS
        ]

    def worth(self, skill: int, held: int) -> float:
        """Of one more card to a player who holds so many like it."""
        return self.skill_worths[skill] * self.habits.repeat**held

    def price(self, payment: Skills) -> float:
        return self.habits.spending * sum(self.skill_worths[skill] * count for skill, count in enumerate(payment))

    @cached_property
    def deck_worth(self) -> float:
        unseen = self.engine.unseen_skills(self.state)
        return sum(self.worth(skill, self.me.hand[skill]) * unseen[skill] for skill in SKILLS) / max(1, sum(unseen))

    def room(self, seat: int) -> int:
        member = self.now.crew[seat]
        return self.engine.hand_limit(self.state, seat) - sum(member.hand) - len(member.tools)

    def gather(self, cost: Skills, any_kind: bool = False) -> Leg | None:
        """Taking from the others what the current player lacks for this cost; None if they lack it too."""
        hand, discounts = self.me.hand, self.discounts(self.seat)
        due = [max(0, cost[skill] - discounts[skill] - self.now.discount[skill]) for skill in SKILLS]
        if not any(due):
            return Leg(0)
        lacking = [max(0, due[skill] - hand[skill]) for skill in SKILLS]
        if not any(lacking) or (any_kind and sum(hand) >= sum(due)):
            return Leg(0, None, self.price(tuple(due)))
        if self.mod(Mod.TWO_AS_ONE) > 0 and sum(hand) - sum(due) >= sum(lacking):
            return Leg(0, None, self.price(tuple(due)) + self.habits.alien * sum(lacking))
        for move, parts, power in self.uses:
            op = power.effect[0]
            if op.do == Do.DISCOUNT and op.n >= lacking[op.item] == sum(lacking):
                return Leg(power.cost.actions, move, self.habits.tool, fleeting=True)
            if op.do == Do.RECOVER and sum(lacking) == 1 and parts.target == lacking.index(1):
                return Leg(power.cost.actions, move, self.price(tuple(due)) / 2)
        return self._borrow(lacking, self.price(tuple(due)))

    def _borrow(self, lacking: list[int], price: float) -> Leg | None:
        crew, first = self.now.crew, None
        others = [(self.seat - back) % len(crew) for back in range(1, len(crew))]  # whose turn is furthest off first
        for skill in (skill for skill in SKILLS if lacking[skill]):
            lenders = [seat for seat in others if self.online(System.COMM) or crew[seat].at == self.me.at]
            if sum(crew[seat].hand[skill] for seat in lenders) < lacking[skill]:
                return None
            if first is None:
                first = self.find(Act.TAKE, skill, next(seat for seat in lenders if crew[seat].hand[skill]))
        free = self.online(System.COMM) and self.mod(Mod.FREE_COMMS) > self.now.free_comms_used
        return None if first is None else Leg(sum(lacking) - free, first, price)


def changed(counts: Mapping[int, int], location: int, by: int) -> dict[int, int]:
    return {**counts, location: max(0, counts.get(location, 0) + by)}


def errand(at: Situation, worth: float, *legs: Leg | None, ends: int | None = None) -> list[Errand]:
    """One errand of these legs in order, or none if it cannot be begun. ``ends`` is where it leaves the player."""
    actions, first = 0.0, None
    for leg in legs:
        if leg is None:
            return []
        actions, worth = actions + leg.actions, worth - leg.price
        first = leg.move if first is None else first
    if first is None:
        return []
    if actions > at.now.actions_left:
        if any(leg and leg.fleeting for leg in legs):
            return []
        worth *= at.habits.unfinished ** ceil((actions - at.now.actions_left) / at.rules.crew[at.seat].actions)
    elif actions == at.now.actions_left and ends is not None:
        worth += standing(at, ends)
    return [Errand(worth / (actions + at.habits.fixed_cost), first)] if worth > 0 else []


def standing(at: Situation, location: int) -> float:
    """The worth of ending the turn there: an injury, and the damage that it prevents."""
    if not at.can_be_injured(at.seat):
        return 0.0
    return at.relief(location, pawns=(*at.front(location).pawns, location))
