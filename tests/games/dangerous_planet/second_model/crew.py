"""What happens to players: arriving, being injured, and putting Artifacts on the track."""

from collections import Counter

from tests.games.dangerous_planet.second_model import box, skills
from tests.games.dangerous_planet.second_model.table import GameOver, Question, take
from tests.games.dangerous_planet.second_model.tunnels import SHUTTLE


def can_be_injured(player):
    return not player.injured and player.ability != "Hologram"


def injure(table, player):
    if not can_be_injured(player):
        return
    if player.ability == "Crewman" and not table.turn.crewman_escaped:
        table.turn.crewman_escaped = True
        table.happened["escape"] += 1
        yield from arrive(table, player, SHUTTLE)
        yield from skills.discard_skills(table, player, player.hand.total())
        yield from skills.draw(table, player, 4)
        return
    if box.DODGE in table.anomalies and player.hand.total() >= 2:
        table.happened["dodge"] += 1
        if (yield Question("choose", [("choose", "first"), ("choose", "second")])) == ("choose", "first"):
            yield from skills.discard_skills(table, player, 2)
            return
    player.injured = True
    if player.carried:
        table.artifacts[player.at] += player.carried
        player.carried = 0
        table.happened["drop"] += 1


def arrive(table, player, location):
    player.at = location
    if location == SHUTTLE:
        delivered, player.carried = player.carried, 0
        yield from fill_track(table, delivered)


def collect(table, location, count):
    take(table.artifacts, location, count)
    if "get-to-the-shuttle" in table.variants:
        table.current.carried += count
        yield from arrive(table, table.current, table.current.at)
    else:
        yield from fill_track(table, count)


def raise_swarm(table):
    table.swarm = min(table.swarm + 1, box.TOP_SWARM)


def fill_track(table, count):
    spaces = range(table.collected + 1, table.collected + count + 1)
    table.collected += count
    everyone_home = all(player.at == SHUTTLE for player in table.crew)
    if table.collected >= table.target and (everyone_home or "get-to-the-shuttle" not in table.variants):
        raise GameOver("won")
    for space in spaces:
        if space in box.SWARM_SPACES:
            raise_swarm(table)
    for space in spaces:
        locked = Counter(("unlock", relic) for relic in box.RELICS if relic not in table.relics)
        if space in box.RELIC_SPACES and locked:
            _, relic = yield Question("relic", locked)
            table.relics.add(relic)
