"""What a plan does for each of the crew: their cards and health, and what they can do when their turn comes."""

from collections.abc import Iterator

from advisor.coaching.coach import Reason
from advisor.games.dangerous_planet.coach.outlook import Outlook
from advisor.games.dangerous_planet.codes import SHUTTLE, Act, Do, Phase, Scope, Skill, System
from advisor.games.dangerous_planet.model.names import SKILL_TITLES
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.model.tunnels import near, tile_of
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.view.descriptions import alert_name, deed, located, place, player
from advisor.text.sentences import count, listing, sentence

# By a deed's first word. A first hint names no player and no place.
_PREPARED = {
    "collect": "collect an Artifact",
    "explore": "explore",
    "kill": "kill Bugs",
    "heal": "heal",
    "repair": "repair a System",
    "research": "research an Anomaly",
    "deploy": "deploy a Device",
    "activate": "activate a Device",
    "draw": "draw Skills",
    "override": "override an Alert",
}
UNUSED = "Every action is worth using."
FOR_A_TEAM_MATE = 2.5  # added weight: an action spent on someone else is the one that needs explaining
A_ROUND_AWAY = 1.2  # less weight for the current player's own next turn, before which much will change
_WEIGHTS = {Act.REPAIR: 5.2, Act.RESEARCH: 4.6, Act.DEPLOY: 3.4, Act.ACTIVATE: 3}
_DULL = (Act.END, Act.TELEPORT, Act.GIVE, Act.TAKE, Act.USE, Act.POWER)


def crew_reasons(position: Position, plan: Outlook, other: Outlook) -> Iterator[Reason]:
    if plan.stop.result != "playing" or other.stop.result == "won":
        return
    for seat in range(len(position.snapshot.crew)):
        found = [*_openings(position, seat, plan, other)][:1] or [*_approach(position, seat, plan, other)]
        found += _belongings(position, seat, plan, other)
        touched = plan.acted.crew[seat] != position.snapshot.crew[seat] and seat != position.snapshot.turn
        for rank, reason in enumerate(sorted(found, key=lambda each: -each.weight)):
            yield reason._replace(weight=reason.weight + FOR_A_TEAM_MATE * (touched and not rank) - rank)
    yield from _drawing(position, plan, other)
    unused = other.acted.actions_left
    if other.moves and not other.unfinished and unused > (0 if plan.unfinished else plan.acted.actions_left):
        clause = f"{count(unused, 'action')} {'go' if unused > 1 else 'goes'} unused"
        yield Reason(clause, 4 + unused, UNUSED, "Count your actions.", averted=True)


def _openings(position: Position, seat: int, plan: Outlook, other: Outlook) -> Iterator[Reason]:
    """What the seat can do with the first action of its next turn, and could not otherwise; the best first."""
    if seat not in plan.starts or seat not in other.starts or (seat == position.snapshot.turn and plan.unfinished):
        return
    start, who = plan.starts[seat], player(position, seat)
    theirs = _options(other.starts[seat])
    options = {option: weight for option, weight in _options(start).items() if option not in theirs}
    if seat in plan.overrides and seat not in other.overrides:
        options[f"override {alert_name(position, plan.overrides[seat])}"] = 5.5
    at = start.snapshot.crew[seat].at
    moved = {position.snapshot.crew[seat].at, other.starts[seat].snapshot.crew[seat].at} != {at}
    later = A_ROUND_AWAY * (seat == position.snapshot.turn)
    pointer = f"Look at {who}" + (f", and at {located(position, at)}." if moved else "'s cards.")
    for option in sorted(options, key=lambda each: -options[each]):
        clause = f"{who} can {option} on their next turn"
        topic = f"Someone could be made ready to {_PREPARED[option.split()[0]]} on their next turn."
        yield Reason(clause, options[option] - later, topic, pointer, (position.scenario.tunnels.name(at),))
    if (more := start.snapshot.actions_left - other.starts[seat].snapshot.actions_left) > 0:
        clause = f"{who} has {count(more, 'more action')} on their next turn"
        yield Reason(clause, 4 + more, "Unused actions can pass to the next player.", f"Look at {who}'s turn.")


def _options(start: Position) -> dict[str, float]:
    """Each deed that is legal there, with its weight."""
    now, scenario = start.snapshot, start.scenario
    where = place(start, now.crew[now.turn].at)
    options: dict[str, float] = {}
    for move in (Move.unpack(move) for move in start.engine.legal(start.state) if move & 255 not in _DULL):
        match move.act:
            case Act.COLLECT:
                options[f"collect at {where}"] = 6
            case Act.MOVE if (tile := tile_of(move.target)) is not None and tile not in now.revealed:
                options[f"explore {scenario.tunnels.tile_names[tile]}"] = 4.5
            case Act.KILL:
                options[f"kill Bugs at {where}"] = 5
            case Act.HEAL:
                options["heal"] = 5
            case Act.REPAIR | Act.RESEARCH | Act.DEPLOY | Act.ACTIVATE:
                options[deed(start, move)] = _WEIGHTS[move.act]
            case Act.DRAW:
                options["draw Skills"] = 3.8
    return options


def _approach(position: Position, seat: int, plan: Outlook, other: Outlook) -> Iterator[Reason]:
    """A pawn that has moved, and stands nearer to something that is worth going to."""
    now, tunnels = plan.settled, position.scenario.tunnels
    at, otherwise = now.crew[seat].at, other.settled.crew[seat].at
    if at in (otherwise, position.snapshot.crew[seat].at) or (plan.unfinished and seat == position.snapshot.turn):
        return
    goals = {SHUTTLE: "the Shuttle"}
    face_down = ((tile, name) for tile, name in enumerate(tunnels.tile_names) if tile not in now.revealed)
    goals |= {near(tile): f"the face-down tile {name}" for tile, name in face_down}
    goals |= {there: f"the Bugs at {place(position, there)}" for there in now.bugs if tile_of(there) is not None}
    goals |= {there: f"the Artifacts at {place(position, there)}" for there in now.artifacts}
    nearer = [goal for goal in goals if tunnels.distance(at, goal) < tunnels.distance(otherwise, goal)]
    if System.TELEPORTER not in now.offline:  # then only what is within a step is any nearer
        nearer = [goal for goal in nearer if tunnels.distance(at, goal) <= position.rules.move * (goal != SHUTTLE)]
    if nearer:
        goal = min(nearer, key=lambda each: tunnels.distance(at, each))
        gap, who = tunnels.distance(at, goal), player(position, seat)
        how_far = f"{count(gap, 'location')} from" if gap else "at"
        clause = f"{who} ends the turn {how_far} {goals[goal]}"
        pointer = f"Look at {who}, and at {located(position, goal)}."
        yield Reason(
            clause, 3, "It matters where each of you stands when the turn ends.", pointer, (tunnels.name(goal),)
        )


def _belongings(position: Position, seat: int, plan: Outlook, other: Outlook) -> Iterator[Reason]:
    if plan.settled.outcome or other.settled.outcome:
        return
    was, ours, theirs = (each.crew[seat] for each in (position.snapshot, plan.settled, other.settled))
    who = player(position, seat)
    asked = position.engine.legal(position.state)[0] if position.phase == Phase.DISCARD else None
    is_discarding = asked is not None and Move.unpack(asked).target == seat
    if was.injured and theirs.injured and not ours.injured:
        yield Reason(f"{who} is healed", 6, "An injured player can do very little.", f"Look at {who}.")
    for skill in Skill:
        if ours.hand[skill] > theirs.hand[skill]:
            gained, cards = ours.hand[skill] > was.hand[skill], f"{ours.hand[skill]} {SKILL_TITLES[skill]}"
            clause = f"{who} {'then' if gained else 'still'} holds {cards}{_uses(position, skill)}"
            topic = "The right Skills in the right hands save actions later." if gained else "Skills are worth keeping."
            topic = "Discard what you are least likely to need." if is_discarding else topic
            weight = 3 + gained + (ours.hand[skill] - theirs.hand[skill]) / 4 + (skill == Skill.SCIENCE) / 2
            pointer = sentence(f"{who} {'could use more' if gained else 'should keep their'} {SKILL_TITLES[skill]}")
            yield Reason(clause, weight + 2 * is_discarding, topic, pointer)
    for tool in dict.fromkeys(ours.tools):
        if sum(each.kind == tool.kind for each in ours.tools) > sum(each.kind == tool.kind for each in theirs.tools):
            name = position.scenario.tool_names[tool.kind]
            clause = f"{who} {'keeps' if tool in was.tools else 'then holds'} the {name}"
            yield Reason(
                clause, 3, "A Tool is worth most in the right hands, at the right time.", f"Look at the {name}."
            )


def _uses(position: Position, skill: Skill) -> str:
    """What the Skill pays for at this table."""
    rules = position.rules
    uses = {
        "collecting": skill == Skill.SCIENCE,
        "overrides": skill == Skill.COMMAND,
        "Devices": any(device.cost.skills[skill] for device in rules.devices),
        "repairs": any(repair.skills[skill] for repair in rules.repairs),
        "research": any(anomaly.research.skills[skill] for anomaly in rules.anomalies),
    }
    named = [use for use, pays in uses.items() if pays]
    return f", for {listing(named[: 1 if skill in (Skill.SCIENCE, Skill.COMMAND) else 2])}" if named else ""


def _drawing(position: Position, plan: Outlook, other: Outlook) -> Iterator[Reason]:
    """Skills that are on their way to the current player, and not yet seen."""
    seat = position.snapshot.turn

    def coming(outlook: Outlook) -> int:
        mine = (op for op in outlook.stop.snapshot.agenda if op.scope == Scope.YOU or op[2:4] == (Scope.SEAT, seat))
        return 0 if outlook.ends_turn else sum(op.n for op in mine if op.do in (Do.DRAW, Do.PICK))

    if coming(plan) > coming(other) * bool(other.moves):
        hand = plan.stop.snapshot.crew[seat].hand
        is_full = sum(hand) + len(plan.stop.snapshot.crew[seat].tools) >= position.engine.hand_limit(
            plan.stop.state, seat
        )
        holding = "no Science" if not hand[Skill.SCIENCE] else count(sum(hand), "Skill")
        clause = f"{player(position, seat)}, who holds {holding}, draws {count(coming(plan), 'Skill')}"
        clause += " and keeps the best" * is_full
        if position.phase == Phase.PICK:
            yield Reason(
                clause, 4, "Take only a Skill that you have a use for.", "Compare the face-up Skills with the deck."
            )
        else:
            yield Reason(
                clause, 5, "You could use more Skills.", "Look at the Computers, in the Shuttle.", ("shuttle",)
            )
