"""Heeding the face-up Alerts: what one would cost, and getting the Command to override it."""

from collections.abc import Iterator

from advisor.games.dangerous_planet.codes import FIRST_NEST, Act, Do, Mod, Scope, Skill, System
from advisor.games.dangerous_planet.guide.danger import danger
from advisor.games.dangerous_planet.guide.situation import Errand, Leg, Situation, changed, errand
from advisor.games.dangerous_planet.model.rules import Op, Skills
from advisor.games.dangerous_planet.model.tunnels import nest_far


def alert_harm(at: Situation, card: int) -> float:
    return sum(_harm(at, op) for op in at.rules.cards[card].effect)


def _harm(at: Situation, op: Op) -> float:
    habits = at.habits
    match op.do:
        case Do.BUGS if op.scope in (Scope.NEST, Scope.EACH_NEST):
            ends = [place for place in at.roads.home if place >= FIRST_NEST and not at.roads.beyond[place]]
            nests = [place for place in ends if op.scope == Scope.EACH_NEST or place == nest_far(op.arg)]
            return habits.new_bug * sum(-at.relief(to, bugs=changed(at.front(to).bugs, to, op.n)) for to in nests)
        case Do.BUGS:
            return op.n * habits.injury
        case Do.OFFLINE if op.scope == Scope.ONE:
            return min(at.system_worth(System(op.arg)), habits.breakdown) if at.online(System(op.arg)) else 0.0
        case Do.INJURE:
            return habits.injury * (op.scope != Scope.YOU or at.can_be_injured(at.seat))
        case Do.DISCARD:
            return habits.command * min(op.n, sum(at.me.hand))
        case Do.ADVANCE:
            now = sum(danger(at.roads, front, at.stakes, habits) for front in at.fronts.values())
            sooner = at.stakes._replace(speed=2 * at.stakes.speed)
            return sum(danger(at.roads, front, sooner, habits) for front in at.fronts.values()) - now
        case Do.ANOMALY:
            return at.anomaly_worth(op.item)
        case Do.SWARM:
            return op.n * habits.swarm
        case Do.HULL:
            return -op.n * at.stakes.hull
        case Do.DESTROY_ARTIFACT:
            return at.stakes.artifact * bool(at.now.artifacts)
        case Do.DESTROY_DEVICE:
            return habits.lost_device * bool(at.now.devices)
        case Do.OFFLINE | Do.ALERT | Do.BY_HAND if not op.n:
            return habits.breakdown
    return 0.0


def preparing(at: Situation) -> Iterator[Errand]:
    own, following = at.now.face_up_alerts
    if own is not None and (cost := _override_cost(at, own, at.seat)):
        yield from errand(at, alert_harm(at, own), at.gather(cost))
    if following is not None and at.next_seat != at.seat and (cost := _override_cost(at, following, at.next_seat)):
        hand, discounts = at.now.crew[at.next_seat].hand, at.discounts(at.next_seat)
        lacking = cost[Skill.COMMAND] - discounts[Skill.COMMAND] - hand[Skill.COMMAND]
        if lacking == 1 and alert_harm(at, following) > at.price(cost):
            yield from errand(at, at.habits.favour, Leg(1, at.find(Act.GIVE, Skill.COMMAND, at.next_seat)))


def _override_cost(at: Situation, card: int, seat: int) -> Skills | None:
    if (cost := at.rules.cards[card].override) is None or at.mod(Mod.NO_OVERRIDES, seat) > 0:
        return None
    return (max(0, cost[Skill.COMMAND] + at.mod(Mod.OVERRIDE_COST, seat)), *cost[Skill.COMMAND + 1 :])
