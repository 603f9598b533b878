"""Alerts and tiles: drawing them, overriding, and doing what they say."""

from collections import Counter

from tests.games.dangerous_planet.second_model import box, bugs, crew, skills
from tests.games.dangerous_planet.second_model.payments import payments
from tests.games.dangerous_planet.second_model.table import GameOver, Question, take
from tests.games.dangerous_planet.second_model.tunnels import far, near

FACE_UP = 2


def resolve(table, text, tile=None):
    for phrase in text.split(", "):
        match phrase.split():
            case ["bugs", count, "nest", letter]:
                if f"nest{letter}" in table.tunnels.nests:
                    bugs.place(table, f"nest{letter}", int(count))
            case ["bugs", count, "each", "nest"]:
                for nest in table.tunnels.nests:
                    bugs.place(table, nest, int(count))
            case ["bugs", count, "far"]:
                bugs.place(table, far(tile), int(count))
            case ["artifacts", count, side]:
                table.artifacts[near(tile) if side == "near" else far(tile)] += int(count)
            case ["offline", system]:
                table.offline.add(system)
            case ["injure", "current"]:
                yield from crew.injure(table, table.current)
            case ["discard", count]:
                yield from skills.discard_skills(table, table.current, int(count))
            case ["draw", count]:
                yield from skills.draw(table, table.current, int(count))
            case ["anomaly", *rule]:
                yield from skills.set_anomalies(table, {*table.anomalies, " ".join(rule)})
            case ["advance"]:
                yield from bugs.advance(table)
            case ["swarm", "+1"]:
                crew.raise_swarm(table)
            case ["hull", "-1"]:
                bugs.lose_hull(table)
            case ["alert"]:
                yield from forced_alert(table)
            case _:
                assert phrase == "nothing", phrase


def look_at(table, tile):
    if tile not in table.known_tiles:
        _, text = yield Question("tile", Counter({("tile", text): n for text, n in table.unseen_tiles.items()}))
        take(table.unseen_tiles, text)
        table.known_tiles[tile] = text


def reveal(table, tile):
    table.revealed.add(tile)
    yield from look_at(table, tile)
    yield from resolve(table, table.known_tiles.pop(tile), tile)


def next_unseen_alerts(table):
    """The cards that the first Alert which is not face up may be."""
    colour = table.alert_backs[len(table.face_up_alerts)]
    return [alert for alert in table.unseen_alerts if alert.colour == colour]


def alert_to_turn_up(table):
    return "scanners" not in table.offline and len(table.face_up_alerts) < min(FACE_UP, len(table.alert_backs))


def turn_up(table, alert):
    table.unseen_alerts.remove(alert)
    lay_out(table, known_by_place(table) | {len(table.face_up_alerts): alert})


def known_by_place(table):
    return dict(enumerate(table.face_up_alerts)) | table.known_alerts


def lay_out(table, known):
    """Those that are known to come first count as face up."""
    table.face_up_alerts, table.known_alerts = [], known
    while len(table.face_up_alerts) < FACE_UP and len(table.face_up_alerts) in known:
        table.face_up_alerts.append(known.pop(len(table.face_up_alerts)))


def look_ahead(table, count):
    for place, colour in enumerate(table.alert_backs[: count + FACE_UP * ("scanners" not in table.offline)]):
        if place not in known_by_place(table):
            possible = Counter(("alert", each) for each in table.unseen_alerts if each.colour == colour)
            _, alert = yield Question("alert", possible)
            table.unseen_alerts.remove(alert)
            lay_out(table, known_by_place(table) | {place: alert})


def bury_alert(table):
    if table.face_up_alerts:
        alike = table.alert_backs.count(table.alert_backs[0])
        known = known_by_place(table).items()
        lay_out(table, {(place - 1) % alike if place < alike else place: alert for place, alert in known})


def rebuild_if_empty(table):
    if table.alert_backs:
        return
    if "unending-bugs" not in table.variants or table.second_pass:
        raise GameOver("alerts")
    table.second_pass = True
    table.happened["second pass"] += 1
    table.alert_backs = box.alert_backs(table.variants)
    table.unseen_alerts = []
    for alert in box.alert_cards(table.variants):
        if any(f"anomaly {rule}" in alert.text for rule in table.anomalies):
            table.alert_backs.remove(alert.colour)
        else:
            table.unseen_alerts.append(alert)


def draw_alert(table):
    rebuild_if_empty(table)
    if not table.face_up_alerts:
        _, alert = yield Question("alert", Counter(("alert", each) for each in next_unseen_alerts(table)))
        turn_up(table, alert)
    del table.alert_backs[0]
    known = known_by_place(table)
    lay_out(table, {place - 1: alert for place, alert in known.items() if place})
    return known[0]


def forced_alert(table):
    """An Alert that nobody can override: one of the opening five, or a tile's."""
    alert = yield from draw_alert(table)
    yield from resolve(table, alert.text)


def overrides(table, alert):
    cost = "C" * (3 + ("override +1" in table.anomalies)) * (not table.rule("override cost free"))
    players = [player for player in table.crew if player is table.current or player.ability == "Diplomat"]
    paid = [("override", player.role, cards) for player in players for cards in payments(table, player, cost)]
    sides = "B" if alert.colour == "red" else "AB"
    whistles = [("use", ("whistle", side), None) for side in sides if table.current.tools["whistle", side]]
    return paid * (alert.colour != "red") + whistles


def turn_alerts(table):
    rebuild_if_empty(table)
    for _ in range(2 if table.second_pass else 1):
        alert = table.drawn = yield from draw_alert(table)
        step = yield Question("override", [("accept",), *overrides(table, alert)])
        table.drawn = None
        if step == ("accept",):
            yield from resolve(table, alert.text)
        elif step[0] == "use":
            skills.flip(table, step[1])
            table.happened["cancel"] += 1
        else:
            _, role, cards = step
            table.turn.bonuses = tuple(each for each in table.turn.bonuses if "override" not in each)
            skills.spend(table, table.player(role), cards)
