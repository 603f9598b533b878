"""A new owner enters their cards, and the advice changes."""

import json

YELLOW = """\
2a
1b x2
3c
2d 1e
3f
1 each
off teleporter
off computers
injure, 1a
discard 1 everyone
reveal path c
anomaly hand -1
Breach = hull -1, override 2
Tremor = by hand
"""

# The last Artifact is ten locations away, and one of the three actions must collect it.
FAR_ARTIFACT = """
actions_left = 3
shuttle = { collected = 14, offline = ["teleporter"] }
tunnels = { revealed = ["A1-A6", "C1-C6", "E1-E6"] }
artifacts = { A5f = 1 }
crew = [{ role = "Admiral", hand = "S" }]
"""

# The Admiral's discounts pay 2 Command, and no more.
LAST_HULL = """
shuttle = { hull = 1 }
alerts = { left = 30, drawn = "hull -1" }
crew = [{ role = "Admiral" }, { role = "Soldier" }]
"""


def best_plan(shell, position):
    advice = shell.run("advisor advise - --simulations 300 --threads 1 --seed 1 --json", stdin=position)
    steps = json.loads(advice)["plans"][0]["steps"]
    after = json.loads(shell.run(f"advisor apply - '{'; '.join(steps)}' --json", stdin=position))
    return steps, after["result"]


def test_a_move_distance_and_an_ability_open_a_win(shell):
    assert best_plan(shell, FAR_ARTIFACT)[1] == "playing"
    shell.cards("set move 3")
    assert best_plan(shell, FAR_ARTIFACT)[1] == "playing"
    shell.cards("set admiral.ability once a turn: move 4")
    steps, result = best_plan(shell, FAR_ARTIFACT)
    assert result == "won"
    assert any(step.startswith("ability move") for step in steps)


def test_fifteen_yellow_alerts_are_the_deck_and_set_the_price_of_an_override(shell):
    assert best_plan(shell, LAST_HULL) == (["accept"], "lost")
    shell.cards("walk yellow", stdin=YELLOW)
    assert "yellow: 15 of 15 confirmed" in shell.cards("list yellow")
    assert best_plan(shell, LAST_HULL) == (["override"], "playing")

    awaiting = shell.run("advisor apply - end", stdin='crew = [{ role = "Admiral" }]')
    possible = json.loads(shell.run("advisor moves - --json", stdin=awaiting))["moves"]
    assert "alert reveal path C" in possible
    assert "alert offline sensors" not in possible
