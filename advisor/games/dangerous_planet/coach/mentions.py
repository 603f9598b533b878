"""How a reason and a hint refer to a step, and what a plan costs that its steps do not say."""

from collections.abc import Iterator

from advisor.coaching.coach import Mention
from advisor.games.dangerous_planet.coach.outlook import Outlook
from advisor.games.dangerous_planet.codes import NOWHERE, SHUTTLE, Act, Device, Skill
from advisor.games.dangerous_planet.model.names import DEVICE_TITLES, SKILL_TITLES, Noun
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.model.tunnels import near
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.scenario.compiled import tool_of
from advisor.games.dangerous_planet.steps.notation import OBJECTS
from advisor.games.dangerous_planet.view import descriptions
from advisor.games.dangerous_planet.view.descriptions import located, place, player
from advisor.text.sentences import count

_NAMES = {
    Act.COLLECT: "collecting",
    Act.DELIVER: "the delivery",
    Act.HEAL: "healing",
    Act.RESEARCH: "the research",
    Act.ACTIVATE: "the extra shot",
    Act.OVERRIDE: "the override",
    Act.ACCEPT: "accepting the Alert",
}


def mention(start: Position, here: Position, packed: int) -> Mention:
    """Places are told by the landmarks of the table in sight."""
    move, now, tunnels = Move.unpack(packed), here.snapshot, here.scenario.tunnels
    at, name = now.crew[now.turn].at, _NAMES.get(move.act, "that choice")

    def there(name: str, location: int, *more: str) -> Mention:
        return Mention(name, (*more, located(start, location)), (tunnels.name(location),))

    if tiles := here.after(packed).snapshot.revealed - now.revealed:
        tile, location = tunnels.tile_names[min(tiles)], tunnels.name(near(min(tiles)))
        return Mention(f"exploring {tile}", (f"the face-down tile {tile}",), (location,))
    match move.act:
        case Act.MOVE:
            return there(f"the walk to {place(here, move.target)}", move.target)
        case Act.TELEPORT:
            other = [player(here, move.what)] * (move.what != now.turn)
            return there(f"the teleport to {place(here, move.target)}", move.target, *other)
        case Act.KILL:
            return there(f"the kill at {place(here, at)}", at)
        case Act.COLLECT | Act.DELIVER | Act.HEAL:
            return there(name, at)
        case Act.DRAW:
            return Mention("the draw", ("the Computers",), (tunnels.name(SHUTTLE),))
        case Act.GIVE | Act.TAKE:
            card = descriptions.mention(here, Noun.CARD, move.what)
            holder = now.turn if move.act == Act.GIVE else move.target
            return Mention(f"passing {card}", (f"what {player(here, holder)} could pass on",))
        case Act.REPAIR | Act.RESEARCH | Act.ACTIVATE | Act.DEPLOY:
            thing = descriptions.mention(here, OBJECTS[move.act], move.what)
            thing = f"the Anomaly {thing}" if move.act == Act.RESEARCH else thing
            return Mention({Act.DEPLOY: thing, Act.REPAIR: f"repairing {thing}"}.get(move.act, name), (thing,))
        case Act.USE | Act.POWER:
            if move.act == Act.USE:
                name = descriptions.mention(here, Noun.CARD, move.what)
                name = f"side B of {name}" if tool_of(move.what).flipped else name
            else:
                kind, owner = here.scenario.power_owner(move.what)
                name = (
                    f"{player(here, now.turn)}'s ability"
                    if kind == "ability"
                    else f"the {here.scenario.relic_names[owner]} Relic"
                )
            return Mention(name, (name,))
        case Act.FIRE:
            name = f"this aim of the {DEVICE_TITLES[Device(move.what)]}"
            return Mention(name) if move.target == NOWHERE else there(name, move.target)
        case Act.PICK:
            skill = "top Skill" if move.what == NOWHERE else f"face-up {SKILL_TITLES[Skill(move.what)]}"
            return Mention(f"taking the {skill}", ("the face-up Skills and the deck",))
        case Act.DISCARD:
            return Mention(f"discarding {descriptions.mention(here, Noun.CARD, move.what)}", ("what is worth keeping",))
        case Act.HIT:
            return Mention(f"letting the Bug hit {descriptions.victim(here, move)}")
    return Mention(name)


def sacrifices(position: Position, plan: Outlook, idle: Outlook) -> Iterator[str]:
    now, acted = position.snapshot, plan.acted
    if acted.swarm > now.swarm:
        yield f"raises the Swarm to {acted.swarm}"
    stop = plan.stop.snapshot
    used = (tool_of(move.what).kind for move in map(Move.unpack, plan.moves) if move.act == Act.USE)
    for kind in dict.fromkeys(used):
        if stop.spent_tools.get(kind, 0) > now.spent_tools.get(kind, 0):
            yield f"uses up the {position.scenario.tool_names[kind]}"
    if plan.put_off:
        saved = {"game": "game", "hull": "Hull"}.get(plan.put_off[0].harm, "Artifacts")
        yield f"leaves the danger for later in the turn, with {count(stop.actions_left, 'action')} to save the {saved}"
    anyway = {(blow.harm, blow.what) for blow in idle.blows if not blow.ahead}
    for harm, what in (each for each in plan.unasked if each not in anyway and not stop.outcome):
        if harm == "injury":
            yield f"gets {player(position, what)} injured"
        elif harm == "device":
            yield f"costs the {DEVICE_TITLES[Device(what)]}"
    if (lost := plan.unasked.count(("hull", 0))) and not stop.outcome:
        yield f"{'still ' * (('hull', 0) in anyway)}costs {count(lost, 'Hull marker')}"
