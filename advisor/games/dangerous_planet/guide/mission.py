"""Errands that win the game: exploring, collecting, and carrying Artifacts home."""

from collections.abc import Iterator

from advisor.games.dangerous_planet.codes import SHUTTLE, Act, Do, Mod, Skill
from advisor.games.dangerous_planet.guide.situation import Errand, Leg, Situation, changed, errand
from advisor.games.dangerous_planet.model.tunnels import far, near

VICTORY = 1000.0
TURNS_AN_ARTIFACT = 1.5  # a comfortable pace


def time_pressure(at: Situation) -> float:
    return 1 + at.habits.time_pressure * min(2.0, TURNS_AN_ARTIFACT * at.needed / max(1, at.turns_left)) ** 2


def collecting(at: Situation) -> Iterator[Errand]:
    if at.me.injured or at.mod(Mod.NO_ARTIFACTS) > 0:
        return
    best = max(at.discounts(seat)[Skill.SCIENCE] for seat in range(len(at.now.crew)))
    for location, pile in at.now.artifacts.items():
        clearing = kill_leg(at, location, at.now.bugs.get(location, 0))
        for count in range(1, min(pile, at.needed) + 1):
            cost = [0] * len(Skill)
            cost[Skill.SCIENCE] = max(0, count + at.mod(Mod.COLLECT_COST))
            if (cards := at.gather(tuple(cost))) is None:
                break
            front = at.front(location)
            saved = at.relief(
                location, artifacts=changed(front.artifacts, location, -count), bugs={**front.bugs, location: 0}
            )
            worth = count * at.habits.artifact * time_pressure(at) + max(0.0, saved) + VICTORY * (count == at.needed)
            stirs = sum(at.now.collected < space <= at.now.collected + count for space in at.rules.swarm_spaces)
            worth -= at.habits.stirring * stirs * at.turns_left / (1 + at.needed * TURNS_AN_ARTIFACT)
            worth -= at.habits.specialist * max(0, min(count, best) - at.discounts(at.seat)[Skill.SCIENCE])
            taking = Leg(1, at.find(Act.COLLECT, count) if at.me.at == location else None)
            yield from errand(at, worth, cards, at.route(location), clearing, taking, ends=location)


def kill_leg(at: Situation, location: int, bugs: int) -> Leg:
    actions = -(-bugs // max(1, at.rules.kills + at.mod(Mod.KILL)))
    return Leg(actions, at.find(Act.KILL) if bugs and at.me.at == location else None)


def frontier(at: Situation) -> list[int]:
    """The face-down tiles that can be walked onto."""
    revealed = at.now.revealed
    parents = enumerate(at.rules.tile_parents)
    return [tile for tile, parent in parents if tile not in revealed and (parent < 0 or parent in revealed)]


def tile_worth(at: Situation) -> float:
    lying = sum(at.now.artifacts.values())
    return at.habits.tile * time_pressure(at) * at.habits.backlog**lying * (1.0 if lying < at.needed else 0.1)


def exploring(at: Situation) -> Iterator[Errand]:
    worth, left = tile_worth(at), at.now.actions_left
    for tile in frontier(at):
        edge = at.roads.home[near(tile)][1]
        goal = near(tile) if at.stride == 1 or near(tile) in at.now.bugs else far(tile)
        legs = [at.route(goal)] if at.route(goal) else [at.route(edge), Leg(1)]
        if (first := legs[0]) is None or first.move is None:
            continue
        actions = first.actions + len(legs) - 1
        gain = worth - _risk(at, tile, left - actions)
        ahead = max((steps for steps in at.roads.beyond[far(tile)].values()), default=2) // 2 - 1
        if bugs := at.now.bugs.get(goal, 0):
            killed = min(bugs, int(left - actions) * max(1, at.rules.kills + at.mod(Mod.KILL)))
            if killed > 0:
                relief = at.relief(goal, bugs=changed(at.front(goal).bugs, goal, -killed))
                yield from errand(at, gain + relief, *legs, Leg(kill_leg(at, goal, killed).actions))
        elif (more := min(ahead, int(left - actions), 2)) > 0 and at.stride > 1:
            yield from errand(at, gain * (1 + more), *legs, Leg(more))
        yield from errand(at, gain, *legs, ends=goal)
    for move, parts, power in at.uses:
        if power.effect[0].do == Do.REVEAL and parts.target in at.roads.home:
            gain = worth - _risk(at, parts.target // 2, left - power.cost.actions - 1)
            yield from errand(at, gain, Leg(power.cost.actions, move, at.price(parts.payment)))


def _risk(at: Situation, tile: int, actions_after: float) -> float:
    """Of turning up an Artifact in the way of Bugs."""
    location = near(tile)
    exposed = -at.relief(location, artifacts=changed(at.front(location).artifacts, location, 1))
    science = at.me.hand[Skill.SCIENCE] + at.discounts(at.seat)[Skill.SCIENCE]
    ready = actions_after >= 1 and science and not at.me.injured and at.mod(Mod.NO_ARTIFACTS) <= 0
    return max(0.0, exposed) * at.habits.exposure * (at.habits.covered if ready else 1.0)


def going_home(at: Situation) -> Iterator[Errand]:
    """Get To The Shuttle: Artifacts count once they are there, and so must the whole crew be."""
    if not at.rules.carry_artifacts:
        return
    for seat, member in enumerate(at.now.crew):
        worth = VICTORY if at.needed <= 0 else member.carried * at.habits.favour
        if seat == at.seat:
            delivery = at.find(Act.DELIVER)
            yield from errand(at, worth, at.route(SHUTTLE) if delivery is None else Leg(1, delivery))
        else:
            yield from errand(at, worth, Leg(1, at.find(Act.TELEPORT, seat, SHUTTLE)))
