"""Errands against the Bugs: killing them, and deploying and firing Devices."""

from collections.abc import Iterator

from advisor.games.dangerous_planet.codes import SHUTTLE, Act, Device, Do, Mod, Scope
from advisor.games.dangerous_planet.guide.mission import kill_leg
from advisor.games.dangerous_planet.guide.situation import Errand, Leg, Situation, changed, errand, standing
from advisor.games.dangerous_planet.model.snapshot import Move

FULL_GAME = 30  # turns


def killing(at: Situation) -> Iterator[Errand]:
    each = max(1, at.rules.kills + at.mod(Mod.KILL))
    for location, bugs in at.now.bugs.items():
        if not at.is_open(location) or (route := at.route(location)) is None:
            continue
        front, spare = at.front(location), int(at.now.actions_left - route.actions)
        for actions in range(1, min(spare, -(-bugs // each)) + 1):
            left = changed(front.bugs, location, -actions * each)
            stays = actions == spare and at.can_be_injured(at.seat)
            worth = at.relief(location, bugs=left, pawns=front.pawns + (location,) * stays)
            yield from errand(at, worth, route, kill_leg(at, location, actions * each))


def blasting(at: Situation) -> Iterator[Errand]:
    """Walks up to a stack with a Grenade; `using` throws it."""
    ops = [at.rules.tools[tool.kind].sides[tool.flipped].effect[:1] for tool in at.me.tools]
    if not any(op.do == Do.BLAST and op.scope == Scope.ADJACENT for first in ops for op in first):
        return
    for location in at.now.bugs:
        spot = at.roads.home[location][1]
        if at.is_open(spot) and location not in at.front(location).pawns:
            worth = at.relief(location, bugs={**at.front(location).bugs, location: 0})
            route = at.route(spot)
            if route and route.actions <= at.now.actions_left:
                yield from errand(at, worth - at.habits.grenade, route)


def using(at: Situation) -> Iterator[Errand]:
    """Tools and powers that kill or move Bugs."""
    for move, parts, power in at.uses:
        op, target = power.effect[0], at.me.at if power.effect[0].scope == Scope.HERE else parts.target
        if op.do not in (Do.BLAST, Do.KILL, Do.LURE) or target not in at.now.bugs:
            continue
        front, count = at.front(target), at.now.bugs[target]
        bugs = changed(front.bugs, target, -op.n if op.do == Do.KILL else -count)
        if op.do == Do.LURE:
            if parts.second not in at.roads.beyond[target]:
                continue
            bugs = changed(bugs, parts.second, count)
        hurt = sum(member.at == target for member in at.now.crew) if op.do == Do.BLAST else 0
        price = at.price(parts.payment) + at.habits.grenade * (parts.act == Act.USE) + hurt * at.habits.injury
        yield from errand(at, at.relief(target, bugs=bugs), Leg(power.cost.actions, move, price))


def activating(at: Situation) -> Iterator[Errand]:
    remote = at.mod(Mod.REMOTE_ACTIVATE) > 0
    for device, origin in at.now.devices.items():
        if device >= Device.SHOCK_FIELD or not (remote or (not at.me.injured and origin not in at.now.bugs)):
            continue
        route, gun, ahead = Leg(0) if remote else at.route(origin), at.gun(device), at.roads.beyond[origin]
        if route is None:
            continue
        bugs = dict(at.front(origin).bugs)
        targets = sorted((steps, place) for place in bugs if (steps := ahead.get(place, 0)) and steps <= gun.range)
        queue = [place for _, place in targets for _ in range(bugs[place])]
        for volleys in range(1, int(at.now.actions_left - route.actions) + 1):
            if not queue:
                break
            for place in queue[: gun.strength]:
                bugs[place] -= 1
            queue = queue[gun.strength :]
            firing = Leg(volleys, at.find(Act.ACTIVATE, device))
            yield from errand(at, at.relief(origin, bugs=bugs), route, firing)


def deploying(at: Situation) -> Iterator[Errand]:
    if at.me.injured:
        return
    taken = {*at.now.devices.values(), *at.now.bugs}
    for device in Device:
        if device in at.now.devices or device in at.now.lost_devices:
            continue
        cost = at.engine.price(at.state, Move(Act.DEPLOY, device).pack())
        if (cards := at.gather(cost.skills)) is None or cards.actions + cost.actions > at.now.actions_left:
            continue
        gun = at.gun(device)
        for site in _sites(at) - taken:
            guns = at.front(site).guns
            lasting = getattr(at.habits, device.name.lower()) * min(1.0, at.turns_left / FULL_GAME)
            lasting *= at.roads.traffic[site] * (1 + at.habits.forward * at.roads.depth[site])
            lasting *= at.habits.overlap ** sum(other.device != Device.FORCE_FIELD for other in guns.values())
            worth = lasting + at.relief(site, guns={**guns, site: gun})
            building = Leg(cost.actions, at.find(Act.DEPLOY, device) if at.me.at == site else None)
            yield from errand(at, worth, cards, at.route(site), building, ends=site)


def _sites(at: Situation) -> set[int]:
    """Here, the mouths, the outermost place before each fork, and in the way of each stack."""
    roads = at.roads
    sites = {at.me.at, *roads.trunk.values()}
    for root in set(roads.trunk.values()) - {SHUTTLE}:
        shared = [place for place in roads.beyond[root] if roads.traffic[place] == roads.traffic[root]]
        sites.add(max(filter(at.is_open, shared), key=roads.depth.__getitem__, default=root))
    for location in at.now.bugs:
        for way in (roads.home[location][1:], roads.home[location][at.stakes.speed + 1 :]):
            sites.add(next(filter(at.is_open, way), SHUTTLE))
    return {site for site in sites if site != SHUTTLE and at.is_open(site)}


def sheltering(at: Situation) -> Iterator[Errand]:
    """Where to end the turn, and where to leave the others: out of harm's way, or in it to save something."""
    threatened = {place for start in at.now.bugs for place in at.roads.home[start][: at.stakes.speed + 1]}
    posts = [place for place in threatened if at.is_open(place)]
    if at.now.actions_left == 1 and threatened:
        for place in (SHUTTLE, *posts):
            yield from errand(at, standing(at, place) - standing(at, at.me.at), _step(at, place))
    for seat, member in enumerate(at.now.crew):
        if seat == at.seat or not threatened or at.teleport_actions is None or not at.can_be_injured(seat):
            continue
        pawns = list(at.front(member.at).pawns)
        pawns.remove(member.at)
        leaving = at.relief(member.at, pawns=tuple(pawns))
        for place in (SHUTTLE, *posts):
            if at.roads.trunk[place] == at.roads.trunk[member.at]:
                worth = at.relief(place, pawns=(*pawns, place))
            else:
                worth = leaving + at.relief(place, pawns=(*at.front(place).pawns, place))
            yield from errand(at, worth, Leg(at.teleport_actions, at.find(Act.TELEPORT, seat, place)))


def _step(at: Situation, place: int) -> Leg | None:
    route = at.route(place)
    return route if route and route.actions == 1 else None
