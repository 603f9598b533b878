"""However a box is laid out, it is cut into the same cards."""

import csv
import io
import random
import textwrap
import time
from pathlib import Path

import pytest

from advisor.cards.layout import cut
from advisor.cards.proof import Proof
from advisor.games import get_game

BOX = get_game("dangerous-planet").load_catalog.reference
ALERTS = [
    "Add 2 Bugs to Nest A.",
    "The Teleporter goes Offline. Add 1 Bug to Nest D.",
    "Add 3 Bugs to Nest E, then advance all Bugs on that path.",
    "The current player is injured unless they discard 1 Engineering.",
    "The Shuttle takes 1 damage. Each player discards 1 Skill card.",
]
TEXTS = {
    "yellow": ALERTS,
    "orange": ALERTS,
    "tiles": ["Place 2 Artifacts on the near location.", "Nothing happens.", "Advance all Bugs on this path."],
    "tools": ["Side A: Gain 2 actions.\nSide B: Gain 1 action.", "Side A: Draw 2 Skills.\nSide B: Draw 1 Skill."],
}
NAMES = ["Ambush", "Things in the Dark", "Cave-In", "Red Alert", "Bob's Last Stand", "Teleporter Offline", "Tremor"]
HEADINGS = {
    "yellow": ["Yellow Alerts", "Level 1 Alerts (Yellow)", "Yellow alert cards (15)", "Alerts - Yellow"],
    "orange": ["Orange Alerts", "Level II", "Orange deck", "17 Orange Alerts"],
    "tiles": ["Tunnel tiles", "Tiles (27 total)", "The Tunnel Tiles"],
    "tools": ["Tools", "Tool cards", "Tools - 9 cards"],
}
DRESS = ["{}", "{}:", "## {}", "=== {} ===", "**{}**", "[{}]", "{}\n-----", "--- {} ---"]
MARKS = ["", "{}. ", "{}) ", "- ", "* ", "\N{BULLET} ", "#{} ", "Y{} "]
COUNTS = [" x{}", " {}x", " (x{})", " \N{MULTIPLICATION SIGN}{}", " ({} copies)", " - {} copies", " [Qty: {}]"]


def lines_of(chooser):
    """A way to write a deck as text."""
    mark, count, width = chooser.choice(MARKS), chooser.choice(COUNTS), chooser.choice([30, 45, 200])
    gap, case = chooser.choice(["\n", "\n\n"]), chooser.choice([str, str.upper, "**{}**".format])
    form = chooser.choice(["{name}{count}\n{text}", "{name}\n{text}\nQty: {copies}", "{name}{count}: {text}"])
    form = chooser.choice([form, form, "{copies}x {name}\n{text}", "{name}: {text}{count}"])

    def card(number, name, text, copies):
        shown = form.format(
            name=case(name).replace(" ", "\0"), text=text, copies=copies, count=count.format(copies) * (copies > 1)
        )
        lines = (mark.format(number) + shown).replace(count.format(copies), count.format(copies).replace(" ", "\0"))
        wrapped = (
            textwrap.fill(line, width, break_on_hyphens=False, break_long_words=False) for line in lines.splitlines()
        )
        return "\n".join(wrapped).replace("\0", " ")

    return lambda cards: gap.join(card(number, *each) for number, each in enumerate(cards, 1))


def rows_of(chooser):
    separator, headed = chooser.choice("\t,;|"), chooser.random() < 0.7
    order = chooser.sample(range(3), 3) if headed else range(3)

    def deck(cards):
        rows = [[row[at] for at in order] for row in [("Name", "Effect", "Qty")] * headed + cards]
        if separator == "|":
            return "\n".join("| " + " | ".join(str(cell).replace("\n", "<br>") for cell in row) + " |" for row in rows)
        csv.writer(written := io.StringIO(), delimiter=separator).writerows(rows)
        return written.getvalue()

    return deck


def cards_of(text):
    proof = Proof(BOX, text, {})
    assert [(row.card, row.reason) for row in proof.rows if not row.is_read] == []
    return [(row.card.section, row.name.casefold(), row.reading.text, row.card.copies or 1) for row in proof.rows]


@pytest.mark.parametrize("seed", range(150))
def test_every_layout_gives_the_same_cards(seed):
    chooser = random.Random(seed)
    write, dress = chooser.choice([lines_of, lines_of, rows_of])(chooser), chooser.choice(DRESS)
    case, text, expected = chooser.choice([str, str.upper]), chooser.choice(["", "Dangerous Planet: my cards\n\n"]), []
    for deck in chooser.sample(list(TEXTS), 3):
        cards = [(name, chooser.choice(TEXTS[deck]), chooser.choice([1, 1, 2])) for name in chooser.sample(NAMES, 4)]
        text += (
            dress.format(case(chooser.choice(HEADINGS[deck]))) + chooser.choice(["\n", "\n\n"]) + write(cards) + "\n\n"
        )
        expected += [(deck, name.casefold(), BOX.reading(deck, words).text, copies) for name, words, copies in cards]
    assert cards_of(text) == expected, text


def shown(card):
    return card.section or "?", card.title, card.text, f"(x{card.copies})" * (card.copies not in (None, 1))


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Alerts\nYellow\n2a\noffline comm\nRed\n3a x2", ["yellow 2a", "yellow offline comm", "red 3a|(x2)"]),
        ("Tiles\n3x Artifact near\n2 Artifacts near", ["tiles Artifact near|(x3)", "tiles 2 Artifacts near"]),
        ("Red\nSTORM\nThe Teleporter goes Off-\nline.\n-- page 2 --", ["red STORM|The Teleporter goes Offline."]),
        ("Red\nAdd 1 Bug to Nest A\nAdvance the Bugs", ["red Add 1 Bug to Nest A", "red Advance the Bugs"]),
        (
            "Red\n1\tA\t2a\n2\tB\t3a\nTiles\n3\tnothing\n2\t1an",
            ["red A|2a", "red B|3a", "tiles nothing|(x3)", "tiles 1an|(x2)"],
        ),
        ("Deck,Name,Text,Override\nRed,Doom,2a,4 Command\n,Woe,3a,", ["red Doom|2a|Override: 4 Command", "red Woe|3a"]),
        ("Red\nName\tText\tFlavour\nDoom\t2a\tRun.", ['red Doom|2a|Flavour: "Run."']),
        ("Roles\nColour,Name,Hand size\nred,SPY,7", ["roles Spy|Colour: red|Hand size: 7"]),
        ("Roles\nSPY\nRed\n\nActions: 4\nThe Soldier - Kill.", ["roles Spy|Red|Actions: 4", "roles Soldier|Kill."]),
        ("Back of a Role card\nMOVE\nTwo.\n\nKILL\nOne.", ["activities MOVE|Two.|KILL|One."]),
        ("## Red\n### Doom\n\n*Run.*\n\n2a\n\nQty: 2\n## Promos\n3a", ["red Doom|*Run.*|2a|(x2)", "? Promos", "? 3a"]),
        (
            "Tiles\n4 - Empty\n2 - Artifact far\nRed\n1 - 2a\n2 - 3a",
            ["tiles Empty|(x4)", "tiles Artifact far|(x2)", "red 2a", "red 3a"],
        ),
        (
            "Tiles\nShuffle the tiles\nEmpty tunnel x4\nDraw 1 Skill.",
            ["tiles Shuffle the tiles", "tiles Empty tunnel|(x4)", "tiles Draw 1 Skill."],
        ),
        ("Tiles\nBad tiles (2):\n- injure\n- advance", ["tiles Bad tiles (2):", "tiles injure", "tiles advance"]),
        (
            "Tiles\nEmpty - 8 tiles\n1 Artifact far [3]\n2 tiles: Draw 1",
            ["tiles Empty|(x8)", "tiles 1 Artifact far|(x3)", "tiles Draw 1|(x2)"],
        ),
        (
            'Red\n2x "Doom" -- Add 1 Bug to Nest A.\n  Override (3)\n1x 2a',
            ["red Doom - Add 1 Bug to Nest A.|Override (3)|(x2)", "red 2a"],
        ),
        ("Red\nAdvance the Bugs\tOverride: 4 Command", ["red Advance the Bugs|Override: 4 Command"]),
        (
            "Red\n1a\n\nRoles\nSpy\nActions:\n4\n\nSKILL CARDS\n2a",
            ["red 1a", "roles Spy|Actions:|4", "? SKILL CARDS", "? 2a"],
        ),
        ("Red\nQty | Name | Text | Flavour\n2 | Doom | 2a |", ["red Doom|2a|(x2)"]),
        ("Level\tTitle\tText\tQty\n3\tDoom\t2a\t2.0", ["red Doom|2a|(x2)"]),
        ("Deck,Name,Text\nAlert - Red (Anomaly),Fog,move -1", ["red Fog|Anomaly|move -1"]),
        ("Tab: Tools\nName,Text,Cost box\nAxe,Heal.,1 action", ["tools Axe|Heal.|Cost: 1 action"]),
        ("Key: {C} Command, {A} action\nRed\n2a. Override {C}{C}", ["red 2a. Override [Command][Command]"]),
        ("key: [C] command  [A] action\nRed\n2a. Override [C]", ["red 2a. Override [command]"]),
        ("Name,Lvl,Text\nDoom,Red,2a\nWoe,Yellow,1a", ["red Doom|2a", "yellow Woe|1a"]),
        ("COMPUTERS\n1 action: Draw 1 Skill.", ["systems Computers|1 action: Draw 1 Skill."]),
        ("Roles\nSpy: Hand size 5.\nRed\nDoom: Advance.", ["roles Spy|Hand size 5.", "red Doom: Advance."]),
        ("Roles\nSpy: Hand size 5.\nRed\n\nSoldier: Hand 6.", ["roles Spy|Hand size 5.|Red", "roles Soldier|Hand 6."]),
        ("Red\n\nDOOM   [2 copies]\nNest A: 2 Bugs\nNest B: 1 Bug", ["red DOOM|Nest A: 2 Bugs|Nest B: 1 Bug|(x2)"]),
        ("[red ones]\nDOOM\n2a\n[have 2 of this]\n\nyellow pile\n\n1a", ["red DOOM|2a|(x2)", "yellow 1a"]),
        ("Red\n2a\n\nRELIC\nORB\n1 action: draw 1", ["red 2a", "relics ORB|1 action: draw 1"]),
        ("Red\nAnomaly\nFOG\nPlayers cannot heal.", ["red FOG|Anomaly|Players cannot heal."]),
        ("Tools\nAXE SIDE A\nHeal.\nAXE SIDE B\nDraw 1.", ["tools AXE|Side A:|Heal.|Side B:|Draw 1."]),
        (
            "Roles\n\n-- Blue --\n\n1 SPY\nHand 7\n\nSoldier\nHand 6\n\n-- Red --\n\nCyborg\nHand 7",
            ["roles Spy|Blue|Hand 7", "roles Soldier|Blue|Hand 6", "roles Cyborg|Red|Hand 7"],
        ),
    ],
)
def test_a_layout(text, cards):
    assert [
        "|".join(filter(None, shown(card))).replace("\n", "|").replace("|", " ", 1) for card in cut(BOX.schema, text)
    ] == cards


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Add 2 Bugs to Nest A.", "no heading"),
        ("Alerts\nAdd 2 Bugs to Nest A.", "no heading"),
        ("Red Alerts (each costs 5 to override)", "more than a deck"),
        ("Tiles\nCACHE x2\nArtifact near x3", "two counts"),
        ("Red\nAdd 2 Bugs to Nest A. Override: Command x3", "may count Skills"),
        ("Red\nName,Text,Qty\nDoom,2a,lots", "no count"),
        ("Red\nName,Text,Qty\nWoe,1a,1\nDoom,2a,3b,1", "cells"),
        ("Roles\nAdmiral: Once per turn, draw 1 Skill.\nMedic: 1 action: Heal any player.", "start with its name"),
        ("Roles\nAdmiral\nRank 1.\nCheif Engineer\nHand size 7.", "start with its name"),
        ("Roles\nAdmiral\nRank 1.\n\nMedic\nHand size 7.", "start with its name"),
        ("Red\n2a x0", "from 1 to 6"),
        ("Red\n2a x6\n3a", "the box has 6"),
    ],
)
def test_what_is_in_doubt_is_listed_and_not_guessed(text, reason):
    assert reason in Proof(BOX, text, {}).rows[-1].reason


@pytest.mark.parametrize("piece", ["Add 2 Bugs to\n", '"a\n', "a,b\t", "- ", "Red\n2a\n\nTiles\n", "(x2) ", "A\tB\n"])
def test_a_long_text_takes_time_in_proportion(piece):
    start = time.process_time()
    Proof(BOX, "Yellow\n2a\n" + piece * (100_000 // len(piece)), {})
    assert time.process_time() - start < 30


@pytest.mark.parametrize("game", ["dangerous-planet", "insecta"])
def test_no_text_gives_a_traceback(game):
    box, chooser = get_game(game).load_catalog.reference, random.Random(1)
    pieces = [
        *box.schema.parts,
        *MARKS,
        *COUNTS,
        *DRESS,
        *NAMES[:2],
        *ALERTS[:2],
        *'\t\t\n\n\n\n,,;|"" =:*(\0\xb2\u0663',
    ]
    pieces += ["Name", "Qty", "Deck", "Text", "Spy", "Override", "12", "0", "   ", "9" * 5000]
    for _ in range(300):
        text = "".join(
            each.format(chooser.randrange(4)) for each in chooser.choices(pieces, k=chooser.randrange(1, 30))
        )
        list(Proof(box, f"?\n{text}", {}).notes())
        box.reading(chooser.choice(list(box.schema.parts)), text)


@pytest.mark.parametrize(("name", "least"), [("typed", 91), ("spreadsheet", 69), ("scanned", 64)])
def test_no_fewer_cards_of_a_model_written_box_are_read(name, least):
    proof = Proof(BOX, (Path(__file__).with_name("boxes") / f"{name}.txt").read_text(encoding="utf-8"), {})
    assert sum(row.card.copies or 1 for row in proof.rows if row.is_read) >= least


def test_a_line_that_repeats_its_decks_heading_joins_and_loses_no_cards():
    red = Proof(BOX, "Red Alerts\nBREACH\nThe Shuttle takes 1 damage.\nRED ALERT\nAdd 3 Bugs to each Nest.", {})
    assert [row.reading.text.partition(",")[0] for row in red.rows] == ["hull -1", "bugs 3 each nest"]
    tiles = Proof(BOX, "Tunnel tiles\n- Cache: 2 Artifacts (near).\n- Tunnel\n- Tunnel\n- Den: 1 Bug (far).", {})
    assert len(tiles.rows) == 4
