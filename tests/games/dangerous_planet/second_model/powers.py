"""Tools, and the Role abilities and Relics that a player chooses to use."""

from tests.games.dangerous_planet.second_model import bugs, cards, crew, skills, walking
from tests.games.dangerous_planet.second_model.payments import payments
from tests.games.dangerous_planet.second_model.table import take
from tests.games.dangerous_planet.second_model.tunnels import SHUTTLE, tile_of


def injured_here(table):
    return [player.role for player in table.players_at(table.current.at) if player.injured]


def face_down_next_to(table, tiles):
    return {other for tile in tiles for other in table.tunnels.touching(tile)} - table.revealed


def tool_targets(table, name):
    you = table.current
    match name:
        case "grenade":
            return [location for location in table.tunnels.neighbours(you.at) if table.bugs[location]]
        case "medkit":
            return injured_here(table)
        case "probe":
            return face_down_next_to(table, [tile_of(you.at)])
        case "jump pack":
            return walking.destinations(table, you, 4)
        case "multitool":
            return [None]
    return []


def use_tool(table, tool, target):
    you = table.current
    skills.flip(table, tool)
    match tool[0]:
        case "grenade":
            bugs.kill(table, target)
            for player in sorted(table.players_at(target), key=lambda each: each.ability == "Crewman"):
                yield from crew.injure(table, player)
        case "medkit":
            table.player(target).injured = False
        case "probe":
            yield from cards.reveal(table, target)
        case "jump pack":
            yield from walking.walk(table, you, target)
        case "multitool":
            table.turn.multitool += 2


def lures(table):
    return [
        (stack, destination)
        for stack in table.tunnels.around(table.current.at, 3)
        if table.bugs[stack]
        for destination in table.tunnels.around(stack, 2, avoiding=SHUTTLE) - {stack}
    ]


def abilities(table):
    """The current player's own power, as (target, payment). Each costs 1 action."""
    you, fresh = table.current, not table.turn.ability_used
    match you.ability:
        case "Sympathizer":
            return [(lure, paid) for lure in lures(table) for paid in payments(table, you, "A")]
        case "Medical Officer":
            return [(role, "") for role in injured_here(table)]
        case "Scholar" if fresh:
            return [(skill, "") for skill in table.discards]
        case "Hacker" if fresh:
            return [(tile, "") for tile in face_down_next_to(table, [SHUTTLE, *table.revealed])]
    return []


def use_ability(table, target):
    match table.current.role:
        case "Sympathizer":
            bugs.shift(table, *target)
        case "Medical Officer":
            table.player(target).injured = False
        case "Scholar":
            table.turn.ability_used = True
            take(table.discards, target)
            yield from skills.receive(table, table.current, target)
        case "Hacker":
            table.turn.ability_used = True
            yield from cards.reveal(table, target)


def relics(table):
    """The Relic powers, as (relic, payment). Each costs 1 action."""
    you = table.current
    useful = {"self-heal": you.injured, "extra-draw": skills.can_draw(table)}
    usable = [relic for relic in useful if relic in table.working_relics and useful[relic]]
    return [(relic, paid) for relic in usable for paid in payments(table, you, "A")]


def use_relic(table, relic):
    if relic == "self-heal":
        table.current.injured = False
    else:
        yield from skills.draw(table, table.current, 2)
