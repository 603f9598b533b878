"""What the current player may do with their actions, and what each step does."""

from typing import NamedTuple

from tests.games.dangerous_planet.second_model import box, bugs, crew, devices, powers, skills, walking
from tests.games.dangerous_planet.second_model.payments import payments
from tests.games.dangerous_planet.second_model.table import take
from tests.games.dangerous_planet.second_model.tunnels import SHUTTLE, far, near


class Cost(NamedTuple):
    actions: int = 1
    cards: str = ""
    free_use: str | None = None  # "teleport" or "comm", when a Role's free use pays
    engineering: bool = False  # whether the activity uses up a Multitool's discount


def legal(table):
    """Every legal step, with its cost."""
    you = table.current
    offers = [*_always(table), *_passes(table)]
    if not table.among_bugs(you) or "through bugs" in table.anomalies:
        offers += _clear_of_bugs(table)
    if _able(table):
        offers += _in_shuttle(table)
    if _able(table) and you.at != SHUTTLE:
        offers += _in_tunnels(table)
    return {step: cost for step, cost in offers if cost.actions <= table.turn.actions}


def _able(table):
    return (table.rule("ignore injury") or not table.current.injured) and not table.among_bugs(table.current)


def _in_reach(table, activity):
    return table.current.at == SHUTTLE or table.rule(f"remote {activity}")


def _one_action(table, activity):
    return Cost(1 - table.rule(f"{activity} actions -1"))


def _can_teleport(table):
    return table.usable("teleporter") and "no teleports" not in table.anomalies


def _teleport_cost(table):
    free = table.current.ability == "Teleporter Chief" and table.turn.free_teleports < 2
    usual = _one_action(table, "teleport")
    return Cost(0, free_use="teleport") if free and usual.actions else usual


def _comm_cost(table):
    free = table.current.ability == "Ensign" and table.turn.free_comms < 1
    return Cost(0, free_use="comm") if free else Cost()


def _paid(table, step, price, *, repair=False):
    price = price._replace(skills="") if table.rule(f"{step[0]} cost free") else price
    for cards in payments(table, table.current, price.skills, repair=repair):
        yield (*step, cards), Cost(price.actions, cards, engineering="E" in price.skills)


def _always(table):
    you = table.current
    yield ("end",), Cost(0)
    if table.bugs[you.at]:
        yield ("kill",), Cost(1 + ("kill actions +1" in table.anomalies))
    if _can_teleport(table):
        cost = _teleport_cost(table)
        for location in (SHUTTLE, *map(near, table.revealed), *map(far, table.revealed)):
            yield from ((("teleport", player.role, location), cost) for player in table.crew if player.at != location)
            hauled = table.rule("haul devices by teleport") and table.device_at(you.at)
            if hauled and location != SHUTTLE and not table.device_at(location):
                yield ("teleport", you.role, location, hauled), cost
    for tool in you.tools if you.ability != "Hologram" else ():
        yield from ((("use", tool, target), Cost(0)) for target in powers.tool_targets(table, tool[0]))
    for target, cards in powers.abilities(table):
        yield ("ability", target, cards), Cost(1, cards)
    for relic, cards in powers.relics(table):
        yield ("relic", relic, cards), Cost(1, cards)
    for device, location in table.devices.items():
        if device != "force field" and (you.ability == "Weapons Officer" or (location == you.at and _able(table))):
            yield ("activate", device), Cost()


def _passes(table):
    you = table.current
    for other in table.crew:
        if other is you:
            continue
        by_hand = [Cost()] if other.at == you.at and _able(table) else []
        by_comm = [_comm_cost(table)] if table.usable("comm") and _able(table) else []
        by_teleporter = [_teleport_cost(table)] if _can_teleport(table) else []
        for verb, giver, taker in ("give", you, other), ("take", other, you):
            tools = [] if taker.ability == "Hologram" else giver.tools
            for pile, ways in (giver.hand, by_hand + by_comm), (tools, by_hand + by_teleporter):
                if ways:
                    cheapest = min(ways, key=lambda way: way.actions)
                    yield from (((verb, other.role, card), cheapest) for card in pile)


def _clear_of_bugs(table):
    you = table.current
    hauled = table.device_at(you.at) if you.ability == "Chief Engineer" else None
    for location in walking.destinations(table, you, walking.stride(table)):
        yield ("move", location, None), _one_action(table, "move")
        if hauled and location != SHUTTLE and not table.device_at(location):
            yield ("move", location, hauled), _one_action(table, "move")
    if you.injured and _in_reach(table, "heal") and not table.among_bugs(you):
        yield ("heal",), Cost()


def _in_shuttle(table):
    if table.usable("computers") and skills.picks(table) and _in_reach(table, "draw"):
        yield ("draw",), Cost()
    for system in table.offline if _in_reach(table, "repair") else ():
        actions, cost = box.REPAIRS[system]
        price = box.Price(actions - (table.current.ability == "Chief Engineer"), cost)
        yield from _paid(table, ("repair", system), price, repair=True)
    for anomaly in table.anomalies if _in_reach(table, "research") and not table.rule("no research") else ():
        yield from _paid(table, ("research", anomaly), box.RESEARCH)


def _in_tunnels(table):
    you = table.current
    if you.ability != "Hologram":
        for count in range(1, table.artifacts[you.at] + 1):
            yield from _paid(table, ("collect", count), box.Price(1, "S" * count))
    if not table.device_at(you.at):
        for device, price in box.DEVICES.items():
            if device not in table.devices and device not in table.lost_devices:
                yield from _paid(table, ("deploy", device), price)


def pay(table, step, cost):
    passes_tool = step[0] in ("give", "take") and not isinstance(step[2], str)
    teleported = passes_tool and (not cost.actions or table.player(step[1]).at != table.current.at)
    activity = "teleport" if teleported else step[0]
    table.turn.bonuses = tuple(each for each in table.turn.bonuses if activity not in each.split())
    table.turn.actions -= cost.actions
    table.turn.free_teleports += cost.free_use == "teleport"
    table.turn.free_comms += cost.free_use == "comm"
    if cost.engineering:
        table.turn.multitool = 0
    skills.spend(table, table.current, cost.cards)


def perform(table, step):
    you = table.current
    match step:
        case "move", location, hauled:
            if hauled:
                table.devices[hauled] = location
                table.happened["haul"] += 1
            yield from walking.walk(table, you, location)
        case "teleport", role, location, *hauled:
            table.devices |= dict.fromkeys(hauled, location)
            yield from crew.arrive(table, table.player(role), location)
        case ("kill",):
            more = table.rule("kill is 2") + (you.ability == "Cyborg") + ("extra-kill" in table.working_relics)
            bugs.kill(table, you.at, box.BUGS if you.ability == "Soldier" else 1 + more)
        case "collect", count, _:
            yield from crew.collect(table, you.at, count)
        case ("draw",):
            yield from skills.use_computers(table, you)
        case "give" | "take" as verb, role, card:
            giver, taker = (you, table.player(role)) if verb == "give" else (table.player(role), you)
            take(skills.pile_for(giver, card), card)
            yield from skills.receive(table, taker, card)
        case ("heal",):
            you.injured = False
        case "repair", system, _:
            table.offline.remove(system)
        case "research", anomaly, _:
            scientist = next((each for each in table.crew if each.ability == "Science Officer"), None)
            yield from skills.set_anomalies(table, table.anomalies - {anomaly})
            if scientist:
                yield from skills.draw(table, scientist, 2)
        case "deploy", device, _:
            table.devices[device] = you.at
            if you.ability == "Tactical Officer":
                yield from skills.draw(table, you, 1)
        case "activate", "shock field":
            yield from devices.shock(table)
        case "activate", device:
            yield from devices.fire(table, [device])
        case "use", tool, target:
            yield from powers.use_tool(table, tool, target)
        case "ability", target, _:
            yield from powers.use_ability(table, target)
        case "relic", relic, _:
            yield from powers.use_relic(table, relic)
        case _:
            raise AssertionError(step)
