"""The course of a game: set-up, and turn after turn."""

from tests.games.dangerous_planet.second_model import actions, box, bugs, cards, devices, skills
from tests.games.dangerous_planet.second_model.table import LOOK, Question, Turn


def play(table, *, from_set_up=False):
    if from_set_up:
        yield from set_up(table)
    while True:
        yield from take_turn(table)
        start_turn(table, (table.turn.seat + 1) % len(table.crew))


def set_up(table):
    """What follows the deal."""
    for player in table.crew:
        assert player.hand.total() == 5
        assert player.tools.total() == {"Hologram": 0, "Crewman": 2}.get(player.role, 1)
    for player in table.crew:
        yield from skills.discard_skills(table, player, 1)
    if spy := table.player("Spy"):
        for _ in range(3):
            held = [name for player in table.crew for name, _ in player.tools.elements()]
            if left := [("choose", name) for name, copies in box.TOOLS.items() if held.count(name) < copies]:
                _, name = yield Question("choose", left)
                spy.tools[name, "A"] += 1
    for player in table.crew:
        yield from skills.keep_hand_limit(table, player)
    for _ in range(5):
        yield from cards.forced_alert(table)
    start_turn(table, 0)


def start_turn(table, seat):
    table.turn = Turn(seat, box.ROLES[table.crew[seat].role].actions + table.turn.passed_on)


def take_turn(table):
    while not table.turn.over:
        yield LOOK
        offers = actions.legal(table)
        step = yield Question("action", offers)
        if step == ("end",):
            break
        actions.pay(table, step, offers[step])
        yield from actions.perform(table, step)
    if table.current.ability == "First Officer":
        table.turn.passed_on = min(table.turn.actions, 2)
    table.turn.actions = 0
    if not table.rule("no firing"):
        yield from devices.fire(table, table.devices)
    yield from bugs.advance(table)
    if box.SPORES in table.anomalies and "nestC" in table.tunnels.nests:
        bugs.place(table, "nestC", 1)
    yield from cards.turn_alerts(table)
