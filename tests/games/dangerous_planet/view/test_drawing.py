import advisor
from advisor.games import view_of

TABLE = """
turn = "Soldier"
actions_left = 3
shuttle = { hull = 2, swarm = 2, collected = 7, destroyed = 1, offline = ["comm"], anomalies = ["swarm +1"] }
skills = { face_up = ["science", "alien"] }
alerts = { left = 19, face_up = ["?", "advance"] }
tunnels = { revealed = ["A1-A4", "C1-C5", "E1-E3"] }
bugs = { A6f = 3 }
artifacts = { A4n = 2 }
devices = { force_field = { at = "C1n", damage = 1 }, destroyed = ["blaster"] }
crew = [
    { role = "First Officer", injured = true },
    { role = "Soldier", at = "C5f", hand = "CCS", tools = ["medkit B"] },
]
"""


def shown(table):
    return " ".join(advisor.show(advisor.loads(table, catalog="reference")).split())


def test_everything_on_the_table_is_shown():
    text = shown(TABLE)
    for phrase in [
        "Soldier's turn: 3 actions left",
        "Artifacts 7/15 Hull 2/4 Swarm 2/6 (speed 3) Destroyed 1/4 Alerts left 19",
        "Shuttle FO!",
        "Soldier at C5f: 2 Command, 1 Science, medkit B",
        "For>",
        "The Force Field has 1 damage.",
        "Blaster (lost)",
        "Comm System (offline)",
        "1 Science, 1 Alien Language, ?",
        "Alerts ?; then the Bugs advance",
    ]:
        assert phrase in text


def test_threats_look_past_an_unknown_alert():
    assert "Next turn 3 Bugs (by then at A5n) destroy 2 Artifacts at A4n" in shown(TABLE)


def test_a_turn_that_ends_on_an_unknown_alert_is_counted():
    position = advisor.loads(TABLE.replace('["?", "advance"]', '["draw alert", "?"]'), catalog="reference")
    threats = view_of(position).forecast(position).keys
    assert (threats[0]["turns_ahead"], threats[0]["turn"]) == (1, "First Officer")


def test_threats_look_past_a_skill_that_an_alert_gives():
    table = 'bugs = { A1n = 3 }\nalerts = { face_up = ["draw 1", "?"] }\ncrew = [{ role = "Spy" }]'
    assert "This turn 3 Bugs from A1n injure the Spy" in shown(table)


def test_a_quiet_table_says_so():
    assert shown('crew = [{ role = "Spy" }]').endswith("nothing is hit in 4 turns.")
