"""Going on foot."""

from tests.games.dangerous_planet.second_model import cards, crew
from tests.games.dangerous_planet.second_model.tunnels import SHUTTLE, is_nest, tile_of


def face_down(table, location):
    return location != SHUTTLE and tile_of(location) not in table.revealed


def stride(table):
    if "move only 1" in table.anomalies:
        return 1
    return (
        (3 if table.rule("move is 3") else 2) + ("extra-move" in table.working_relics) - ("move -1" in table.anomalies)
    )


def destinations(table, player, distance):
    def may_step(origin, to):
        held = table.bugs[origin] and player.ability != "Hologram" and "through bugs" not in table.anomalies
        leaves_face_down_tile = face_down(table, origin) and tile_of(to) != tile_of(origin)
        return not (held or is_nest(to) or leaves_face_down_tile)

    reached = {player.at}
    for _ in range(distance):
        reached |= {to for origin in reached for to in table.tunnels.neighbours(origin) if may_step(origin, to)}
    return reached - {player.at}


def walk(table, player, location):
    yield from crew.arrive(table, player, location)
    if face_down(table, location):
        yield from cards.reveal(table, tile_of(location))
