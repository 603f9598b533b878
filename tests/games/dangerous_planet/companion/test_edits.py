import random

import pytest

import advisor
from advisor.base.errors import InputError
from advisor.games import get_game
from advisor.games.dangerous_planet.fields import FIELDS

TABLE = """
variants = ["get-to-the-shuttle"]
tunnels = { revealed = ["A1-A4"] }
bugs = { A5f = 2, A2n = 1 }
devices = { blaster = "A1n", frozen = "A2n" }
shuttle = { offline = ["sensors"] }
crew = [{ role = "Admiral" }, { role = "Soldier", hand = "S" }, { role = "First Officer", injured = true }]
"""


@pytest.fixture(scope="module")
def table():
    return advisor.loads(TABLE, catalog="reference")


def after(position, text):
    return get_game(position.game).read(get_game().companion.edit(position, text), "reference")


@pytest.mark.parametrize(
    ("text", "path", "value"),
    [
        ("bugs A5f 3", ["bugs"], {"A2n": 1, "A5f": 3}),
        ("Bugs 4 b2 near, nest c 1", ["bugs"], {"A2n": 4, "A5f": 2, "nestC": 1}),
        ("bugs.A5f = 0", ["bugs"], {"A2n": 1}),
        ("bugs a2n 0", ["devices"], {"blaster": "A1n"}),
        ("shuttle.hull 2", ["shuttle", "hull"], 2),
        ("shuttle hull 2", ["shuttle", "hull"], 2),
        ("actions_left 1", ["actions_left"], 1),
        ("at sol c1f", ["tunnels", "revealed"], ["A1", "A2", "A3", "A4", "C1"]),
        ("First Officer at A3f", ["crew", 2, "at"], "A3f"),
        ("injured fo no", ["crew", 2, "injured"], False),
        ("injured adm", ["crew", 0, "injured"], True),
        ("hand sol none", ["crew", 1, "hand"], []),
        ("tools sol jump pack med b", ["crew", 1, "tools"], ["jump pack", "medkit B"]),
        ("offline tel comm", ["shuttle", "offline"], ["comm", "sensors", "teleporter"]),
        ("online Internal Sensors", ["shuttle", "offline"], []),
        ("blaster lost", ["devices", "destroyed"], ["blaster"]),
        ("device force a3n 2", ["devices", "force_field"], {"at": "A3n", "damage": 2}),
        ("alerts ?; 2b 2e", ["alerts", "face_up"], ["?", "bugs 2 nest B, bugs 2 nest E"]),
        ("turn sol", ["turn"], "Soldier"),
        ('alerts.seen ["advance"]', ["alerts", "seen"], ["advance"]),
        ("pending.next_actions 2", ["pending", "next_actions"], 2),
    ],
)
def test_set(table, text, path, value):
    found = after(table, text).document()
    for key in path:
        found = found[key]
    assert found == value


@pytest.mark.parametrize("key", FIELDS.examples)
def test_every_example_works(table, key):
    start = (
        after(table, "offline comm") if key == "online" else after(table, "injured sol") if key == "healed" else table
    )
    assert after(start, f"{key} {FIELDS.examples[key]}") != start


def test_any_words_give_a_position_or_a_message(table):
    words = [
        *FIELDS.examples,
        *" ".join(FIELDS.examples.values()).split(),
        "none",
        "?",
        "=",
        ".",
        ",",
        "99",
        "-1",
        "crew.1",
        "\u00b2",
    ]
    choose, accepted = random.Random(1), 0
    for _ in range(600):
        key = choose.choice([*FIELDS.examples])
        typed = [key, *FIELDS.examples[key].split()]
        at = choose.randrange(len(typed) + 1)
        typed[at : at + choose.randrange(2)] = choose.choices(words, k=choose.randrange(2))
        text = " ".join(typed)
        try:
            position = after(table, text)
        except InputError:
            continue
        assert not position.engine.faults(position.state)
        accepted += 1
    assert 100 < accepted < 500


@pytest.mark.parametrize("text", ["turn Soldier", "drawn none", "drawn hull +1"])
def test_a_turn_is_not_changed_while_a_tile_is_being_turned(table, text):
    exploring = table.apply("move C1n")
    assert exploring.pending == "tile"
    with pytest.raises(InputError, match="undo"):
        after(exploring, text)


def test_the_drawn_alert_can_only_be_changed_for_another(table):
    drawn = after(table, "hand Admiral CCCSS").apply("end", "alert hull +1")
    assert after(drawn, "drawn swarm +1").document()["alerts"]["drawn"] == "swarm +1"
    with pytest.raises(InputError, match="undo"):
        after(drawn, "drawn none")
    with pytest.raises(InputError, match="no Alert has been entered"):
        after(table.apply("end"), "drawn hull +1")
