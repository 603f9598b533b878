import shlex

import pytest

import advisor
from advisor.cli import main
from advisor.games.dangerous_planet.steps.stand_ins import stand_ins_used

TABLE = """
shuttle = {{ offline = ["comm"], relics = ["extra-kill"] }}
tunnels = {{ revealed = ["A1-A3"] }}
bugs = {{ A1f = 3 }}

[[crew]]
role = "{role}"
hand = "EE"
tools = ["jump pack"]
"""


def used(role, steps, catalog="reference"):
    position = advisor.loads(TABLE.format(role=role), catalog=catalog)
    return stand_ins_used(position, position.read_plan(steps.split("; ")))


@pytest.mark.parametrize(
    ("role", "steps", "keys"),
    [
        ("Soldier", "move A1n; teleport A1f; kill", []),
        ("Soldier", "move A1f", ["move"]),
        ("Soldier", "use jump pack A1f", ["tools", "tool-use.actions"]),
        ("Admiral", "teleport A1f; kill", ["kills", "relics"]),
        ("Admiral", "draw", ["computers.cost", "computers.draw", "admiral.ability"]),
        ("Admiral", "repair comm", ["repair.comm", "repair.actions"]),
        ("Teleporter Chief", "move A1n", []),
        ("Teleporter Chief", "teleport A2n; teleport A3n", ["teleporter-chief.ability"]),
        ("Sympathizer", "ability lure A1f A2f", ["sympathizer.ability"]),
    ],
)
def test_only_what_the_plan_uses_is_named(role, steps, keys):
    assert [value.key for value in used(role, steps)] == keys


def test_each_command_makes_its_value_the_owners(tmp_path, monkeypatch):
    monkeypatch.setenv("ADVISOR_HOME", str(tmp_path))
    plan = ("Admiral", "repair comm; use jump pack A1f; kill", None)
    values = used(*plan)
    assert len(values) == 6
    for value in values:
        assert main(shlex.split(value.command)[1:]) == 0
    assert used(*plan) == []
