"""``advisor cards read``, the same dress in the other commands, and merging another owner's box."""

import json
import re
from pathlib import Path

import pytest

from advisor.cards import edits
from advisor.cards.proof import Choice, Proof
from advisor.cards.schema import Schema
from advisor.cards.values import Part, Reading
from advisor.games import GAMES, get_game
from advisor.terminal.catalog.proofreading import converse
from advisor.text.layout import plain_text

BOX = get_game("dangerous-planet").load_catalog.reference
TEXT = """\
RED ALERTS
Breach: The Shuttle takes 1 damage. x2
Add 3 Bugs to Nest A.
Quake: Shuffle the tiles about. x2

Tiles
Empty tunnel x4
"""
READ = [("red", "bugs 3 nest A, no override", 1), ("red", "hull -1, no override", 2), ("tiles", "nothing", 4)]


def test_nothing_is_saved_unasked_and_one_undo_takes_it_all_back(shell):
    data = json.loads(shell.cards("read - --json", stdin=TEXT))
    assert sorted((each["key"], each["text"], each["copies"]) for each in data["added"]) == READ
    assert [(each["topic"], each["text"][:8]) for each in data["unread"]] == [("red", "2x Quake")]
    assert data == json.loads(shell.cards("read - --json --dry-run --yes", stdin=TEXT))
    assert not data["saved"] and data["added"][0]["set_aside"] == [] and not shell.file.exists()
    table = shell.cards("read - --yes", stdin=TEXT)
    assert table.index("Quake") < table.index("Breach") and shell.mine() == READ
    assert "already" in shell.cards("read - --yes", stdin=TEXT) and shell.mine() == READ
    shell.cards("undo")
    assert shell.mine() == []


def test_a_corrected_text_replaces_what_the_first_gave(shell):
    shell.cards("read - --yes", stdin=TEXT)
    shell.cards("set red Quake = by hand x2")
    corrected = TEXT.replace("1 damage", "2 damage").replace("Nest A", "Nest B").replace("x4", "x3")
    assert "takes out your earlier red: Breach = hull -1" in shell.cards("read - --yes", stdin=corrected)
    texts = [(text.removesuffix(", no override"), copies) for _, text, copies in shell.mine()]
    assert texts == [("bugs 3 nest B", 1), ("by hand", 2), ("hull -2", 2), ("nothing", 3)]


def test_a_card_that_is_renamed_in_a_corrected_text_is_not_doubled(shell):
    for name in ("Raid", "Foray"):
        shell.cards("read - --yes", stdin=f"Red\n{name}: 1a\nSwarm: 2a\nHorde: 3a")
    assert [copies for *_, copies in shell.mine()] == [1, 1, 1]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Red\n" + "Raid: 1a\nSwarm: 2a\n" * 2, "the text has 2 cards more than once"),
        ("Red\n" + "\nAdd 1 Bug to Nest A.\nAdd 2 Bugs to Nest B.\n" * 3, "are taken as one card"),
    ],
)
def test_a_layout_that_may_mean_something_else_is_remarked_on(text, note):
    assert note in " ".join(Proof(BOX, text, {}).notes())


def test_a_heading_within_a_deck_makes_anomalies():
    rows = Proof(BOX, "Yellow\nRaid: 1a\n\nAnomalies\nHum: Moving costs 1 more action.\n\nRed\nRush: 2a", {}).rows
    assert [row.reading.text.split()[0] for row in rows] == ["bugs", "anomaly", "bugs"]


def test_a_stray_number_is_no_effect_and_a_wrapped_cost_is_joined():
    text = "Yellow\nRaid: Add 2 Bugs to Nest A. 3\nHum: Anomaly. Moving costs 1 more action. Research: 2\nScience"
    stray, wrapped = Proof(BOX, text, {}).rows
    assert "what this number counts" in stray.reason and wrapped.reading.text.endswith("research 2 science")


@pytest.mark.parametrize("cost", ["[Override: 2 Command]", "(override 2)", "Overide: 2 Command"])
def test_a_card_by_hand_keeps_a_cost_that_stands_among_unknown_words(cost):
    proof = Proof(BOX, f"Yellow\nChoir: The drone sings {cost}", {})
    assert proof.by_hand(proof.rows[0]) == "Choir = by hand, override 2"


def test_a_role_as_printed_keeps_what_the_rulebook_says_of_it():
    printed = "You may move through Bugs."
    for box in (Proof(BOX, f"Roles\nHologram: {printed}", {}).after, edits.enter(BOX, "hologram.ability", printed)):
        assert set(box.values["hologram.ability"][0].split("; ")) == {"no tools", "no artifacts", "through bugs"}
    assert edits.enter(BOX, "hologram.ability", "immune").values["hologram.ability"][0] == "immune"


def test_a_deck_may_come_in_parts_or_anew(shell):
    for text in ("Red\n1a x2\n2a", "Red\n3a\n4a"):
        shell.cards("read - --yes", stdin=text)
    assert "no room" in json.loads(shell.cards("read - --yes --json", stdin="Red\n5a\n6a"))["unread"][0]["reason"]
    assert sum(copies for *_, copies in shell.mine()) == 6
    shell.cards("read - --yes --replace", stdin="Red\n6a")
    assert shell.mine() == [("red", "bugs 6 nest A, no override", 1)]


@pytest.mark.parametrize("game", GAMES)
def test_the_shipped_cards_of_every_game_are_read_back(game):
    box = get_game(game).load_catalog.reference
    cards = {deck: [each for each in box.listing if each.key == deck] for deck in box.decks}
    text = "".join(
        f"## {deck.upper()}\n" + "".join(f"- {each.line} ({each.copies} copies)\n" for each in values)
        for deck, values in cards.items()
    )
    proof = Proof(box, text, {})
    assert [row.reason for row in proof.rows if row.reason] == []
    assert {deck: sorted(each.line for each in own) for deck, own in proof.after.own.decks.items()} == {
        deck: sorted(each.line for each in box.deck(deck)) for deck in box.decks
    }


def test_the_other_games_take_titles_full_stops_flavour_and_values(shell):
    text = 'Challenge cards\n\nFORD\n2 paths. Pay 1 wood.\n"Wet."\nElse lose 1 water.\n\nLimits\nWater: 8\nDays = 3'
    added = json.loads(shell.cards("read - --yes --json --game insecta", stdin=text))["added"]
    assert [(each["key"], each["text"], each["set_aside"]) for each in added] == [
        ("challenges", "2 paths, pay 1 wood, else lose 1 water", ["Wet."]),
        ("limit.water", "8", []),
        ("limit.days", "3", []),
    ]
    box = get_game("insecta").load_catalog.reference
    proof = Proof(box, 'Gear\nFLASK\nGain 1 water.\n"Lose no food. Ever."\nLook.', {})
    assert proof.rows[0].stories == ('"Lose no food. Ever."',)
    assert proof.choosing(0, Choice(flavour=proof.rows[0].stories)).rows[0].reading.text == "gain 1 water, look"
    text = "Threats\nName,Family,Effect,Qty\nFlu,Pandemic,Halve each outer.,2\nActions\n1. Muster: Build 3."
    shell.cards("read - --yes --game alien-transmission", stdin=text)
    mine = shell.mine("--game alien-transmission")
    assert mine == [("actions", "build 3", 1), ("threats", "pandemic: halve each outer", 2)]


@pytest.mark.parametrize(
    ("line", "name", "copies"),
    [
        ("Add a Bug to Nest C\t3", None, 3),
        ("Add a Bug to Nest C 2x", None, 2),
        ("3x Add a Bug to Nest C", None, 3),
        ("#1 Add a Bug to Nest C", None, 1),
        ("1. Add a Bug to Nest C (x2)", None, 2),
        ("- Raid: Add a Bug to Nest C. 2 copies", "Raid", 2),
        ("\N{BULLET} **Raid** (x2): Add a Bug to Nest C.", "Raid", 2),
        ("Raid\tAdd a Bug to Nest C", "Raid", 1),
        ('"Add a Bug to Nest C."', None, 1),
        ('Raid,"Add a Bug to Nest C.",2', "Raid", 2),
    ],
)
def test_one_dress_serves_set_walk_and_the_file(shell, line, name, copies):
    (walked,) = json.loads(shell.cards("walk yellow --json", stdin=line))["added"]
    assert (walked["name"], walked["text"], walked["copies"]) == (name, "bugs 1 nest C", copies)
    assert json.loads(shell.cards(f"set yellow '{line}' --json --catalog other.toml"))["added"] == [walked]
    assert BOX.with_overlay({"yellow": [line]}).own == edits.enter(BOX, "yellow", line).own


@pytest.mark.parametrize("name", ["1. Raid", "#1 Raid", "- Raid", "3x Raid", "Raid (x2)", "R2 Unit", '"Raid"', "A | B"])
def test_a_stored_name_that_looks_like_dress_stays(name):
    overlay = {"yellow": [f"{name} = bugs 1 nest C"]}
    assert BOX.with_overlay(overlay).overlay()["yellow"] == overlay["yellow"]


class Storied(Schema):
    """A game whose cards begin with a sentence that may be a rule."""

    def printed(self, section, title, text, known=()):
        if text.startswith("It rains."):
            return Reading(text, parts=(Part(0, 9, "this may be a rule", story=True),))
        return Reading(text, title, text, assumed=("It costs 1.", *["It is far."] * ("3" in text)))


def test_flavour_is_set_aside_only_at_the_owners_word_and_a_common_default_is_said_once():
    actions = get_game("alien-transmission").load_catalog.reference
    box = type(actions)(Storied(**{key: getattr(actions.schema, key) for key in Schema.__dataclass_fields__}), {})
    vars(box.schema)["shipped"] = actions.schema.shipped
    proof = Proof(box, "Actions\n## A\nbuild 1\n## B\nbuild 3\n## C\nIt rains. build 2", {})
    assert [(row.name, row.state) for row in proof.in_order] == [("C", "story"), ("B", "doubtful"), ("A", "read")]
    assert next(proof.notes()) == "actions, 2 cards: It costs 1."
    reading = proof.choosing(2, Choice(flavour=proof.rows[2].stories)).rows[2].reading
    assert (reading.text, reading.set_aside) == ("build 2", ("It rains.",))


def talk(text, *answers):
    said, answers = [], list(answers)

    def ask(_prompt, line):
        if isinstance(answer := answers.pop(0), str):
            return answer.format(line)
        raise answer

    proof, agreed = converse(Proof(BOX, text, {}), said.append, ask)
    assert not answers
    return list(map(str, proof.after.own.decks.get("red", ()))), agreed, plain_text(*said)


def test_each_card_is_mended_entered_by_hand_or_left_out_with_a_key():
    text = "2a\nRed\nQuake: Shuffle the tiles. x2\nAdd 1 Bgu to Nest B.\n3a"
    cards, agreed, _ = talk(text, "", "d", "rde", "1", "d", "red", "", "h", "m", "1b", "4", "o", "y")
    texts = ["bugs 2 nest A", "Quake = by hand", "Quake = by hand", "bugs 1 nest B"]
    assert agreed and cards == [f"{each}, no override" for each in texts]


def test_a_card_can_be_put_back_as_it_was_pasted():
    assert talk("Red\nQuake: Add 2 Bugs to Nest A.", "1", "h", "1", "p", "y")[0] == [
        "Quake = bugs 2 nest A, no override"
    ]


def test_ctrl_c_warns_before_it_drops_anything():
    assert talk(TEXT, "3", "h", KeyboardInterrupt(), "y")[1]
    _, agreed, said = talk(TEXT, KeyboardInterrupt(), EOFError())
    assert not agreed and "Nothing is saved yet" in said


def test_a_pasted_text_stays_text(shell):
    assert "[/b]\\x1b[2J" in shell.cards("read - --dry-run", stdin="Red\n[/b]\x1b[2J")


@pytest.mark.parametrize(("content", "message"), [(b" ", "no cards"), (b"caf\xe9", "UTF-8"), (b"a" * 600_000, "limit")])
def test_a_file_that_is_no_box_is_refused(shell, content, message):
    Path("box.txt").write_bytes(content)
    assert message in shell.cards("read box.txt --yes", status=2)


def test_an_import_doubles_nothing_and_shows_each_clash(shell):
    shell.write('yellow = ["Ambush = bugs 2 nest A"]\ntiles = ["Dead End = nothing x4"]\nred = ["1a x6"]')
    before = shell.mine()
    theirs = 'yellow = ["Ambush = bugs 3 nest A"]\ntiles = ["nothing x4"]\nred = ["2a"]'
    clashes = json.loads(shell.cards("import - --json", stdin=theirs))["clashes"]
    assert [(each["key"], each["mine"]) for each in clashes] == [("yellow", "Ambush = bugs 2 nest A"), ("red", "")]
    assert "Ambush = bugs 3 nest A" in shell.cards("import -", stdin=theirs) and shell.mine() == before


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Orange\nRockfall: Turn a tile face down. Cannot be overridden.", "by hand, no override"),
        ("Red\nCollapse: Remove a tile from the game. Override: 5 Command.", "by hand, override 5"),
        (
            "Orange\nAnomaly - Murk: Tiles are turned face down. Research: 3 Science.",
            "anomaly by hand, research 3 science",
        ),
        ("Orange\nRockfall: Turn a tile face down. Cannot be overriden.", "by hand, no override"),
        ("Tools\nWinch: Lift 2 tiles. Single use.", "by hand, single use"),
        ("Roles\nSpy: Hand size 5. Discounts: 2 Tactical. 1 action: Lift 2 tiles.", "5; 2 tactical; by hand"),
    ],
)
def test_a_card_by_hand_keeps_its_costs_and_its_kind(text, kept):
    proof = Proof(BOX, text, {})
    reading = proof.choosing(0, Choice(proof.by_hand(proof.rows[0]))).rows[0].reading
    assert reading.understood and (reading.text or "; ".join(text for _, text in reading.values)) == kept


def test_a_pasted_card_without_a_count_corrects_every_copy_of_its_name():
    box = get_game("alien-transmission").load_catalog.reference
    after = Proof(box, "Threats\nRim Plague = pandemic: kill 1 each outer unless quarantined", {}).after
    assert len(after.deck("threats")) == len(box.deck("threats"))


def test_an_imported_card_gives_its_name_to_the_same_one_without():
    mine, other = (edits.enter(BOX, "red", line) for line in ("6a x2", "Brood = 6a"))
    assert sorted(card.name for card in edits.merge(mine, other)[0].own.decks["red"]) == ["", "Brood"]


def test_a_mended_card_may_repeat_its_name():
    proof = Proof(BOX, "Orange\nSTAMPEDE\nAll Bugs wobble.", {})
    reading = proof.choosing(0, Choice("STAMPEDE:\nSTAMPEDE: All Bugs advance twice.")).rows[0].reading
    assert (reading.name, reading.text) == ("STAMPEDE", "advance, advance")


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Orange\nQuake: Shuffle the tiles. Override: 4 Comand.", "4 Comand"),
        ("Orange\nQuake: Shuffle the tiles. Override: 1 Command per player.", "per player"),
        ("Orange\nHush: Anomaly: Nobody may speak. Research: 2 actions, 3 Sciense. Override: 2 Command.", "3 Sciense"),
        ("Roles\nSpy: Rank 7. Discounts: 2 Alien Langauge. Shuffle the tiles.", "Langauge"),
    ],
)
def test_a_card_by_hand_stays_unread_until_its_cost_is_mended(text, left):
    proof = Proof(BOX, text, {})
    (row,) = proof.choosing(0, Choice(proof.by_hand(proof.rows[0]))).rows
    assert not row.is_read and left in row.reason and not re.search("Shuffle|speak", row.card.text)


@pytest.mark.parametrize("between", ["", "\n", "\n\n"])
def test_a_text_that_is_pasted_twice_counts_once(between):
    text = "Yellow\nHum: Add 1 Bug to Nest A.\nBuzz: Add 2 Bugs to Nest B."
    twice = Proof(BOX, text + between + text, {})
    assert twice.after.own == Proof(BOX, text, {}).after.own and "counted once" in next(twice.notes())


def test_a_card_that_another_deck_has_is_remarked_on():
    box = Proof(BOX, "Orange\nHum: Add 1 Bug to Nest A.", {}).after
    assert "yellow: you have Hum under orange too." in Proof(box, "Yellow\nHum: Add 1 Bug to Nest A.", {}).notes()
