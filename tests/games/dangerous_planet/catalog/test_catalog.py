import pickle
import random
import subprocess
import sys
from collections import Counter

import pytest

from advisor.base.errors import InputError
from advisor.games.dangerous_planet.catalog import load_catalog
from advisor.games.dangerous_planet.codes import Deck, Device, Do, Mod, System
from advisor.games.dangerous_planet.model.rules import Cost, DeviceRules
from advisor.games.dangerous_planet.phrases.effects import OPERATIONS

REFERENCE = load_catalog("reference")


def displaced(deck, *lines):
    after = load_catalog({deck: list(lines)}).decks[deck]
    left = Counter(entry.line for entry in after if entry.source != "mine")
    return sorted((Counter(entry.line for entry in REFERENCE.decks[deck]) - left).elements())


def test_the_reference_fills_the_box():
    assert [total for total in load_catalog.reference.totals() if total.found != total.expected] == []
    for layout in REFERENCE.layouts.values():
        assert (len(layout), sum(each if isinstance(each, int) else each["tiles"] for each in layout.values())) == (
            6,
            27,
        )


def test_the_reference_is_as_hard_as_when_win_rates_were_measured():
    def bugs(deck, koyashi_baru=False):
        ops = [op for card in REFERENCE.alerts(koyashi_baru) if card.deck == deck for op in card.face.ops]
        return sum(op.n * (6 if op.scope.name == "EACH_NEST" else 1) for op in ops if op.do == Do.BUGS)

    assert [bugs(Deck.YELLOW), bugs(Deck.ORANGE), bugs(Deck.RED), bugs(Deck.YELLOW, True)] == [16, 45, 48, 31]
    assert {(card.deck == Deck.RED, card.face.override) for card in REFERENCE.alerts()} == {
        (False, (3, 0, 0, 0, 0)),
        (True, None),
    }
    assert (REFERENCE["move"], REFERENCE["kills"], REFERENCE["computers.draw"], REFERENCE["max-swarm"]) == (2, 1, 2, 6)
    assert (REFERENCE["track.swarm"], REFERENCE["track.relics"]) == ({6, 12, 16}, {3, 8, 13})
    assert (REFERENCE["skills"], list(REFERENCE.targets.values())) == ((11, 11, 12, 11, 5), [13, 15, 17, 18])
    assert REFERENCE.repairs[System.SCANNERS] == Cost(2, (0, 1, 0, 1, 0))
    assert REFERENCE.devices[Device.RAILGUN] == DeviceRules(Cost(2, (1, 0, 0, 3, 0)), 9, 3)


def test_only_what_the_rules_give_is_marked_rulebook():
    given = {
        value.key: value.line
        for value in REFERENCE.box.listing
        if value.source == "rulebook" and value.topic != "devices"
    }
    numbers = {key for key in given if key.endswith((".actions", ".hand", ".discounts"))} - {"teleporter.actions"}
    assert len(numbers) == 3 * 21
    assert given.keys() - numbers == {
        *("yellow", "orange", "tiles", "tools", "repair.teleporter", "target.normal", "target.insane", "admiral.rank"),
        *("teleporter.actions", "counselor.colour", "medical-officer.colour", "diplomat.colour"),
        *("diplomat.ability", "science-officer.ability", "soldier.ability", "spy.ability"),
    }
    cards = [
        (each.line, each.copies)
        for each in REFERENCE.box.listing
        if each.source == "rulebook" and each.topic in REFERENCE.decks
    ]
    assert cards == [
        *(("bugs 1 nest A", 1), ("bugs 6 nest A", 1), ("artifacts 2 near", 1), ("advance", 1), ("alert", 1)),
        ("grenade = blast adjacent, single use", 1),
    ]


def test_the_reference_is_written_as_the_advisor_prints_it():
    box = load_catalog.reference
    assert [value for value in box.listing if box.canonical(value.key, value.text) != value.text] == []


def test_an_overlay_changes_values_and_their_sources():
    catalog = load_catalog(
        {
            "Move": "3",
            "repair": {"actions": 1, "comm": "3 actions + S"},
            "First Officer": {"ability": ["kill +1", "discount 1 command"], "rank": 9, "color": "Red"},
            "track.swarm": [5, 10],
            "layout": {"Star": {"a": 2, "B": {"from": "A1", "tiles": 1}}},
        }
    )
    officer = catalog.role("first_officer")
    assert (catalog["move"], catalog["track.swarm"], catalog.value("move").source) == (3, {5, 10}, "mine")
    assert [cost.actions for cost in catalog.repairs] == [1, 3, 1, 1, 1]
    assert (officer.role.trait.mods, officer.role.trait.discounts) == ({Mod.KILL: 1}, (2, 0, 0, 1, 0))
    assert (officer.colour, list(catalog.roles)[-1]) == ("red", "First Officer")
    assert catalog.layouts["star"] == {"A": 2, "B": {"from": "A1", "tiles": 1}}
    assert (REFERENCE["move"], REFERENCE.value("move").source) == (2, "stand-in")


def test_an_overlay_survives_a_round_trip():
    catalog = load_catalog({"yellow": ["Ambush = 3a x2"], "tools": ["Flare = draw 1 / by hand"], "spy": {"hand": 5}})
    read, unpickled = load_catalog(catalog.box.overlay()), pickle.loads(pickle.dumps(catalog))
    assert read.box.listing == unpickled.box.listing == catalog.box.listing


@pytest.mark.parametrize(
    ("deck", "line", "gone"),
    [
        ("yellow", "4 bugs nest A", "bugs 3 nest A"),
        ("yellow", "anomaly hand -1", "anomaly override +1"),
        ("yellow", "offline comm, override 2", "offline comm"),
        ("orange", "bugs 7 nest A", "bugs 4 nest E"),  # not the card that the rules show
        ("tiles", "artifacts 3 near, bugs 1 far", "artifacts 3 near"),
        ("tiles", "Cave-in = by hand", "nothing"),
        ("tools", "Boots = move 3", "jump pack = move 4"),
        ("tools", "Multitool = move 3", "multitool = discount 2 engineering"),
        ("relics", "Lens = device range +1", "device-range = device range +2"),
    ],
)
def test_a_real_card_displaces_the_most_similar_stand_in(deck, line, gone):
    assert displaced(deck, line) == [gone]


def test_decks_keep_their_size_whatever_the_order_of_entry():
    generator = random.Random(1)
    for count in (1, 6, 14, 15):
        lines = generator.choices(OPERATIONS.examples(), k=count)
        assert len(displaced("yellow", *lines)) == count
        assert displaced("yellow", *lines) == displaced("yellow", *reversed(lines))


def test_a_displaced_tool_or_relic_can_still_be_on_the_table():
    catalog = load_catalog({"tools": ["Boots = move 3", "Medkit = heal anyone"], "relics": ["Orb = move +2"]})
    tools, relics = ({card.name: card.value for card in cards} for cards in (catalog.tools, catalog.relics))
    assert [tools[name].copies for name in ("Boots", "jump pack", "Medkit")] == [1, 0, 2]
    assert tools["Medkit"].text == "heal anyone"
    assert (relics["extra-move"].copies, relics["Orb"].text) == (0, "move +2")


def test_an_alert_costs_3_command_unless_it_or_the_catalog_says_otherwise():
    catalog = load_catalog({"yellow": ["Ambush = 5a, override 4", "Swarm = 1b", "Swarm = 1c"]})
    for text, cost, canonical in [
        ("5b", (3, 0, 0, 0, 0), "bugs 5 nest B"),
        ("5a", (4, 0, 0, 0, 0), "bugs 5 nest A"),
        ("AMBUSH", (4, 0, 0, 0, 0), "bugs 5 nest A"),
        ("5a, override 3", (3, 0, 0, 0, 0), "bugs 5 nest A, override 3"),
        ("2 each", None, "bugs 2 each nest"),
        ("5b, no override", None, "bugs 5 nest B, no override"),
    ]:
        face = catalog.alert(text)
        assert (face.override, catalog.alert_text(face), catalog.alert(canonical)) == (cost, canonical, face)
    with pytest.raises(InputError, match='the nearest is "Ambush"'):
        catalog.alert("ambsh")
    with pytest.raises(InputError, match="several Alerts"):
        catalog.alert("swarm")


def test_a_bad_overlay_gives_all_of_its_faults_with_their_keys():
    with pytest.raises(InputError) as refusal:
        load_catalog(
            {
                "mvoe": 3,
                "kills": True,
                "skills": "11 C",
                "yellow": ["1a", "bugs 3 nest", "Advance = 2a"],
                "red": ["1a x4", "2a x3"],
                "orange": "1a",
                "tools": ["draw 1", "Science = draw 1"],
                "relics": ["Orb = move +1", "orb = hand +1"],
                "admiral": {"hand": 300},
                "computers": {"cost": "free"},
                "layout": {"loop": "A 1 from B1, B 1 from A1"},
                "max-swarm": 5,
                "Max Swarm": 6,
            }
        )
    assert list(dict.fromkeys(fault.key for fault in refusal.value.faults)) == [
        *("mvoe", "kills", "skills", "yellow, card 2", "yellow, card 3", "red", "orange", "tools, card 1"),
        *("tools, card 2", "relics", "admiral.hand", "computers.cost", "layout.loop", "Max Swarm"),
    ]
    assert 'the nearest is "move"' in str(refusal.value)


@pytest.mark.parametrize("header", [{"game": "insecta"}, {"format": 2}])
def test_another_games_or_a_later_catalog_is_refused_for_that_alone(header):
    with pytest.raises(InputError) as refusal:
        load_catalog({"novel": 1} | header)
    assert [fault.key for fault in refusal.value.faults] == list(header)


def test_loading_imports_no_heavy_library():
    program = (
        "import sys; from advisor.games.dangerous_planet.catalog import load_catalog;"
        "load_catalog({'red': ['Doom = 3 each']}).alert('doom');"
        "print(*{'rapidfuzz', 'tomlkit', 'prompt_toolkit', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout == "\n"
