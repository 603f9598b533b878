"""Role cards, System cards and the back of a Role card, and what is set aside as flavour."""

import pytest

from advisor.games.dangerous_planet.catalog import load_catalog

BOX = load_catalog.reference


@pytest.mark.parametrize(
    ("section", "text", "values"),
    [
        (
            "roles",
            "Soldier: Rank 7, green. Hand size 5, 3 actions. Discounts: 2 Tactical. Drill: You may move through Bugs.",
            {
                "soldier.rank": "7",
                "soldier.colour": "green",
                "soldier.hand": "5",
                "soldier.actions": "3",
                "soldier.discounts": "2 tactical",
                "soldier.ability": "through bugs",
            },
        ),
        (
            "systems",
            "Computers: Online: 2 actions: Draw 3 Skill cards. Offline: Repair for 1 action, 2 Engineering.",
            {"computers.draw": "3", "computers.cost": "2 actions", "repair.computers": "1 action + 2 engineering"},
        ),
        (
            "systems",
            "Comm System: From anywhere. 1 action: Give or take up to 2 Skill cards.",
            {"comm.cards": "2", "comm.actions": "1"},
        ),
        (
            "systems",
            "Internal Sensors: Keep 3 Skill cards face-up. Offline: Discard the face-up Skills.",
            {"ruling.sensors-offline": "discard"},
        ),
        ("activities", "Move up to 3 locations. Kill 2 Bugs in your location.", {"move": "3", "kills": "2"}),
        (
            "devices",
            "Zapper: Cost: 1 action, 2 Tactical. Range 4.",
            {"zapper.cost": "1 action + 2 tactical", "zapper.range": "4"},
        ),
    ],
)
def test_a_card_gives_its_values(section, text, values):
    reading = BOX.reading(section, text)
    assert (reading.faults, dict(reading.values)) == ([], values)


@pytest.mark.parametrize(
    ("section", "text"),
    [
        ("systems", "Computers: From anywhere. 1 action: Draw 1 Skill card."),
        ("systems", "Computers: 1 action: Draw 1 Skill card. 2 actions: Draw 3 Skill cards."),
        ("systems", "External Scanners: Keep the next 3 Alerts face-up."),
        ("systems", "Teleporter: 1 action: Teleport a player to any location. Cannot be used while injured."),
        ("systems", "Comm System: 1 action: Give up to 2 Skill cards to a player, or take 1 from them."),
        ("activities", "Kill 1 Bug in an adjacent location."),
        ("activities", "Collect Artifacts in your location for 2 Science each."),
    ],
)
def test_a_rule_that_the_engine_plays_otherwise_is_refused(section, text):
    assert not BOX.reading(section, text).understood


@pytest.mark.parametrize(
    "sentence", ["The walls are moving.", '"Who left the hatch open?"', "Flavour: Draw your own conclusions."]
)
def test_flavour_is_set_aside_and_shown(sentence):
    reading = BOX.reading("tiles", f"Draw 1 Skill. {sentence}")
    assert reading.text == "draw 1" and "Set aside as flavour" in reading.words


@pytest.mark.parametrize(
    "sentence",
    [
        "Do it twice.",
        "Then reshuffle.",
        "Ignored on Novice.",
        "Nobody is allowed to talk.",
        "You may not dawdle.",
        "If it glows, choose one.",
        "Toll: {A}",
        "The Bugs dance.",
        '"Discard 1 Skill or dance."',
    ],
)
def test_what_might_be_a_rule_is_never_set_aside_unasked(sentence):
    reading = BOX.reading("tiles", f"Draw 1 Skill. {sentence}")
    assert not reading.understood and not reading.set_aside
