"""The turn that the rulebook walks through, step by step."""

from advisor.games.loading import parse_position
from tests.games.dangerous_planet.scenes import Scene

TABLE = """
bugs = { A3n = 4 }
devices = { zapper = "A1f" }
shuttle = { collected = 10, swarm = 2 }
tunnels = { revealed = ["A1", "C1-C6", "D4-D6", "E1-E6"] }
alerts = { face_up = ["bugs 6 nest A", "bugs 3 nest D"], left = 18 }
crew = [{ role = "First Officer", hand = "CCSS" }, { role = "Soldier", hand = "ET" }]
"""


def test_the_example_of_play_replays_exactly():
    table = Scene(parse_position(TABLE, "reference")).play("teleport A1f")
    assert "A2n" not in table.moves("teleport")

    table = table.play("move A2n; tile artifacts 2 near")
    assert (table.artifacts, table.actions) == ({"A2n": 2}, 2)

    table = table.play("collect 2")
    assert (table.shuttle["collected"], table.shuttle["swarm"], table.hand("First Officer")) == (12, 3, "CC")

    table = table.play("teleport Soldier C1f")
    assert table.moves() == {"end"}

    table = table.play("end")
    assert (table.pending, table.bugs, table.injured) == ("override", {}, {"First Officer"})

    table = table.play("override")
    assert (table.turn, table.actions, table.pending) == ("Soldier", 4, "action")
    assert (table.bugs, table.artifacts, table.devices["zapper"]) == ({}, {}, "A1f")
    assert (table.at("First Officer"), table.hand("First Officer"), table.injured) == ("A2n", "", {"First Officer"})
    assert (table.at("Soldier"), table.hand("Soldier")) == ("C1f", "ET")
    assert (table.shuttle["hull"], table.alerts["left"], table.alerts["face_up"][0]) == (4, 17, "bugs 3 nest D")
