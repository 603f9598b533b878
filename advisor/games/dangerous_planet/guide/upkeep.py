"""Errands that keep the crew going: Skills, repairs, research, healing and favours."""

from collections.abc import Iterator

from advisor.games.dangerous_planet.codes import SHUTTLE, Act, Do, Mod, Scope, Skill, System
from advisor.games.dangerous_planet.guide.mission import frontier
from advisor.games.dangerous_planet.guide.situation import SKILLS, Errand, Leg, Situation, errand
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.model.tunnels import near


def mending(at: Situation) -> Iterator[Errand]:
    if at.me.injured:
        return
    jobs = [(Act.REPAIR, int(system), at.system_worth(system)) for system in sorted(at.now.offline)]
    jobs += [(Act.RESEARCH, anomaly, at.anomaly_worth(anomaly)) for anomaly in at.now.anomalies]
    for act, what, worth in jobs:
        cost = at.engine.price(at.state, Move(act, what).pack())
        cards = at.gather(cost.skills, any_kind=act == Act.REPAIR and at.mod(Mod.REPAIR_WITH_ANY) > 0)
        yield from errand(at, worth, cards, at.route(SHUTTLE), Leg(cost.actions, at.find(act, what)))


def standing_by(at: Situation) -> Iterator[Errand]:
    """Before the Teleporter fails, someone must be home to repair it, and the sooner their turn the better."""
    crew = at.now.crew
    if System.TELEPORTER not in at.failing or at.teleport_actions is None or at.now.actions_left > 1:
        return
    for turns in range(1, len(crew) + 1):
        seat = (at.seat + turns) % len(crew)
        cost, discounts = at.rules.repairs[System.TELEPORTER].skills, at.discounts(seat)
        lacking = sum(max(0, cost[skill] - discounts[skill] - crew[seat].hand[skill]) for skill in SKILLS)
        if crew[seat].at == SHUTTLE and not lacking:
            return
        worth = at.habits.readiness / (turns**0.5 + lacking / 2 + crew[seat].injured / 2)
        yield from errand(at, worth, Leg(1, at.find(Act.TELEPORT, seat, SHUTTLE)))


def drawing(at: Situation) -> Iterator[Errand]:
    hand = at.me.hand
    held = sorted(at.worth(skill, index) for skill in SKILLS for index in range(hand[skill]))
    displaced = [0.0] * at.room(at.seat) + held

    def gain(cards: list[float]) -> float:
        return sum(max(0.05, new - old) for new, old in zip(sorted(cards, reverse=True), displaced, strict=False))

    for move, parts, power in at.uses:
        op, leg = power.effect[0], Leg(power.cost.actions, move, at.price(parts.payment))
        if op.do in (Do.DRAW, Do.PICK):
            yield from errand(at, gain([at.deck_worth] * op.n), leg)
        elif op.do == Do.RECOVER and parts.target in SKILLS:
            yield from errand(at, gain([at.worth(parts.target, hand[parts.target])]), leg)
    if at.me.injured or not at.online(System.COMPUTERS) or (route := at.route(SHUTTLE)) is None:
        return
    each = max(1, at.rules.computers_draw + at.mod(Mod.DRAW))
    shown = at.now.face_up_skills if at.online(System.SENSORS) else ()
    offers = [at.worth(skill, hand[skill] + index) for skill, count in enumerate(shown) for index in range(count)]
    for draws in (1, 2):
        best = sorted(offers + [at.deck_worth] * each * draws, reverse=True)[: each * draws]
        yield from errand(at, gain(best), route, Leg(draws * at.rules.computers.actions, at.find(Act.DRAW)))


def healing(at: Situation) -> Iterator[Errand]:
    health = at.habits.health
    if at.me.injured:
        yield from errand(at, health, at.route(SHUTTLE), Leg(at.rules.heal.actions, at.find(Act.HEAL)))
    for move, parts, power in at.uses:
        op = power.effect[0]
        if op.do == Do.HEAL:
            own = op.scope == Scope.YOU or parts.target == at.seat
            price = at.price(parts.payment) + at.habits.tool * (parts.act == Act.USE)
            yield from errand(at, health if own else 2 * at.habits.favour, Leg(power.cost.actions, move, price))


def helping(at: Situation) -> Iterator[Errand]:
    """No action is wasted: a spare one puts a team-mate where their turn starts, or hands them a card."""
    crew, favour = at.now.crew, at.habits.favour
    if 0 < at.now.actions_left <= at.mod(Mod.PASS_ACTIONS):
        yield from errand(at, at.habits.passed_action, Leg(1, at.find(Act.END)))
    for turns in range(1, len(crew)):
        seat = (at.seat + turns) % len(crew)
        member, worth = crew[seat], favour / turns**0.5
        science = member.hand[Skill.SCIENCE] + at.discounts(seat)[Skill.SCIENCE]
        collects = science and not member.injured and at.mod(Mod.NO_ARTIFACTS, seat) <= 0
        if member.injured or (at.room(seat) >= 4 and not (collects and at.now.artifacts)):
            places = [SHUTTLE]
        elif collects and at.now.artifacts:
            places = sorted(at.now.artifacts, key=lambda place: -at.now.artifacts[place])
        else:
            places = [at.roads.home[near(tile)][1] for tile in frontier(at)]
        safe = [place for place in places if place == SHUTTLE or not _in_reach(at, place, turns)]
        if safe and member.at not in places and at.teleport_actions is not None:
            yield from errand(at, worth, Leg(at.teleport_actions, at.find(Act.TELEPORT, seat, safe[0])))
        if at.room(seat) > 0 and at.room(at.seat) <= 1:
            for skill in (skill for skill in SKILLS if at.discounts(seat)[skill] > at.discounts(at.seat)[skill]):
                yield from errand(at, worth / 2, Leg(1, at.find(Act.GIVE, skill, seat)))


def _in_reach(at: Situation, place: int, turns: int) -> bool:
    return any(place in at.roads.home[start][: turns * at.stakes.speed + 1] for start in at.now.bugs)
