import json
import re
import sys
from pathlib import Path

import pytest

from advisor.cards.values import count_confirmed
from advisor.games.dangerous_planet.catalog import load_catalog

PAGE = (Path(__file__).parents[2] / "docs" / "reference" / "catalog.md").read_text(encoding="utf-8")

ANNOTATED = """\
# From the 2019 printing
format = 1
Move = 3  # back of the Role card
"Yellow Alerts" = [
    # top of the pile
    "Ambush = 3 Bugs Nest a",  # torn
    "2b x2",
    "ambush",
]

# Roles
["First Officer"]
ability = "kill +1"  # check this
"""


def test_the_listing_gives_every_source_and_writes_nothing(shell):
    text = shell.cards("")
    assert re.search(r"stand-in +admiral.ability +draw \+1", text)
    assert re.search(r"rulebook +zapper.range +3", text)
    assert "yellow: 1 of 15 confirmed" in text
    assert max(map(len, text.splitlines()[:-1])) <= 80
    assert not shell.file.parent.exists()


def test_set_confirm_and_reset(shell):
    before = json.loads(shell.cards("--json"))["confirmed"]
    shell.cards("set move=3")
    shell.cards("set first officer ability 1 action: draw 2")
    change = json.loads(shell.cards("set yellow anomaly move -1 --json"))
    assert [(each["text"], each["source"]) for each in change["removed"]] == [("anomaly override +1", "stand-in")]
    assert change["confirmed"] == before + 3
    shell.cards("confirm tools Probe")
    shell.cards("confirm computers")
    assert shell.mine() == [
        ("computers.cost", "1 action", 1),
        ("computers.draw", "2", 1),
        ("first-officer.ability", "1 action: draw 2", 1),
        ("move", "3", 1),
        ("tools", "reveal touching", 1),
        ("yellow", "anomaly move -1", 1),
    ]
    assert shell.mine("--catalog reference") == []
    for what in ("rules", "first-officer", "tools", "yellow 'Anomaly Move -1'"):
        shell.cards(f"reset {what}")
    assert shell.mine() == []


def test_a_dry_run_shows_the_reading_and_saves_nothing(shell):
    assert "Read as:  Add 2 Bugs" in shell.cards("set orange 'Raid: Put two Bugs on Nest B.' --dry-run")
    (added,) = json.loads(shell.cards("set admiral.ability 'You may hold 2 more cards.' --dry-run --json"))["added"]
    assert (added["text"], bool(added["words"]), shell.file.exists()) == ("hand +2", True, False)


def test_confirming_everything_changes_no_card(shell):
    for topic in dict.fromkeys(value.topic for value in load_catalog.reference.listing):
        shell.cards(f"confirm {topic}")
    catalog, reference = load_catalog(), load_catalog("reference")
    assert count_confirmed(catalog.box.listing) == (count_confirmed(reference.box.listing)[1],) * 2
    for key, deck in reference.decks.items():
        assert sorted(entry.line for entry in catalog.decks[key]) == sorted(entry.line for entry in deck)
    assert [value.text for value in catalog.values.values()] == [value.text for value in reference.values.values()]


def test_a_new_text_corrects_a_tool_or_relic_of_that_name(shell):
    for line in (
        "tools 'Flare = draw 1 x2'",
        "tools 'flare = draw 2'",
        "relics 'Orb = move +1'",
        "relics 'Orb = hand +2'",
    ):
        shell.cards(f"set {line}")
    assert shell.mine() == [("relics", "hand +2", 1), ("tools", "draw 2", 2)]


@pytest.mark.skipif(sys.platform == "win32", reason="it reads the command as a POSIX shell would")
def test_the_command_given_for_a_value_sets_it(shell):
    shell.cards('set --catalog \'my box.toml\' tools "Bob\'s \\"$5\\" kit! = heal here"')
    catalog = load_catalog("my box.toml")
    cards = {card.name: card.value for card in (*catalog.roles.values(), *catalog.relics, *catalog.tools)}
    for value in (cards["Crewman"], catalog.value("track.swarm"), cards["self-heal"], cards['Bob\'s "$5" kit!']):
        (added, *_) = json.loads(shell.run(f"{value.command} --json"))["added"]
        assert (added["name"], added["text"], added["source"]) == (value.name, value.text, "mine")
    assert not shell.file.exists()


@pytest.mark.parametrize("saved", [str, lambda text: "\N{BYTE ORDER MARK}" + text.replace("\n", "\r\n")])
def test_edits_keep_the_owners_comments_and_spelling(shell, saved):
    shell.write(saved(ANNOTATED))
    for line in (
        "set move 4",
        "set yellow 1c",
        "reset yellow 2b",
        "set first-officer.hand 5",
        "set kills 2",
        "set red 1a",
    ):
        shell.cards(line)
    text = shell.file.read_text()
    assert re.findall("#.*", text) == re.findall("#.*", ANNOTATED)
    assert "Move = 4  # back" in text
    assert '"Ambush = 3 Bugs Nest a",  # torn' in text
    assert [each for each in shell.mine() if each[0] == "yellow"] == [
        ("yellow", "bugs 1 nest C", 1),
        ("yellow", "bugs 2 nest B", 1),
        ("yellow", "bugs 3 nest A", 2),
    ]


@pytest.mark.parametrize(
    "layout",
    [
        "admiral.hand = 5\nmove = 3\nadmiral.rank = 2",
        "admiral = { hand = 5, rank = 2 }",
        '"admiral hand" = 5\n[admiral]\nrank = 2',
    ],
)
def test_any_spelling_of_a_table_can_be_edited(shell, layout):
    shell.write(layout)
    for line in ("set admiral.actions 3", "set admiral.hand 7", "reset admiral.rank", "reset move"):
        shell.cards(line)
    assert shell.mine() == [("admiral.actions", "3", 1), ("admiral.hand", "7", 1)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("set mvoe 3", 'the nearest is "move"'),
        ("set admiral draw +2", "admiral.ability"),
        ("set move 0", "from 1 to 60"),
        ("set move", "missing"),
        ("set move 3 --jsno", "no such option"),
        ("set yellow '[/b] 3'", '"[/b] 3"'),
        ("set yellow 1a x12", "the box has 15"),
        ("reset yellow 6f", "unknown card"),
        ("reset ''", "name a topic"),
        ("set move 3 --catalog reference", "cannot be edited"),
        ("--game chess set move 3", "unknown game"),
        ("import missing.toml", "missing.toml"),
    ],
)
def test_a_refused_edit_leaves_the_file_alone(shell, line, message):
    shell.write(ANNOTATED)
    assert message in shell.cards(line, status=2)
    assert (shell.file.read_text(), list(shell.file.parent.iterdir())) == (ANNOTATED, [shell.file])


@pytest.mark.parametrize("content", [b"", ANNOTATED[:130].encode(), b"# caf\xe9", b"move = 0", b"#" * 70000])
def test_a_broken_file_gives_its_path_and_a_way_back(shell, content):
    shell.cards("set move 3")
    shell.cards("set move 4")
    shell.write(content)
    for line in ("cards", "cards set kills 2", "new"):
        message = shell.run(f"advisor {line}", status=2)
        assert str(shell.file) in message
        assert "advisor cards undo" in message
    assert shell.file.read_bytes() == content
    shell.cards("undo")
    assert shell.mine() == [("move", "3", 1)]
    assert Path(f"{shell.file}.bak").read_bytes() == content


def test_an_edit_that_cannot_be_backed_up_is_not_made(shell):
    shell.write(ANNOTATED)
    Path(f"{shell.file}.bak").mkdir()
    assert "cannot be written" in shell.cards("set move 5", status=2)
    assert shell.file.read_text() == ANNOTATED


def test_check_finds_totals_that_the_box_cannot_have(shell):
    assert json.loads(shell.cards("check --json"))["ok"]
    shell.cards("set red 1a x5")
    assert re.findall(r"(\w+): (\d+) of 6", shell.cards("check")) == [("red", "5")]
    assert "19 Artifacts" in shell.cards("set tiles artifacts 4 near")
    shell.cards("set spy.colour purple")
    message = shell.cards("check", status=2)
    assert "19 Artifacts on the tiles, and the box has 18" in message
    assert '"purple" has 4' in message


def test_one_owners_export_serves_another(shell):
    shell.write(ANNOTATED)
    theirs = shell.mine()
    shell.cards("export box.toml")
    assert "torn" not in Path("box.toml").read_text()
    assert "exists already" in shell.cards("export box.toml", status=2)
    assert shell.mine("--catalog box.toml") == theirs

    shell.write('move = 5  # measured\nyellow = ["2b", "1f"]')
    for _ in range(2):
        assert json.loads(shell.cards("import box.toml --json"))["kept"] == ["move"]
    assert set(shell.mine()) ^ set(theirs) == {("move", "3", 1), ("move", "5", 1), ("yellow", "bugs 1 nest F", 1)}
    before, crowded = set(shell.mine()), shell.cards("import -", stdin='yellow = ["6a x15"]')
    assert "no room" in crowded and "--replace" in crowded and before < set(shell.mine())
    shell.cards("undo")
    shell.cards("import box.toml --replace")
    assert shell.mine() == theirs
    shell.cards("undo")
    assert "# measured" in shell.file.read_text()


def test_the_examples_on_the_page_run(shell):
    shell.write(re.search("```toml\n(.*?)```", PAGE, re.DOTALL)[1])
    for line in re.search("```sh\n(.*?)```", PAGE, re.DOTALL)[1].splitlines():
        shell.run(line)
    assert load_catalog().alert("offline comm") in [card.face for card in load_catalog().alerts() if card.copies == 2]


def test_the_page_lists_exactly_the_keys():
    box, patterns = load_catalog.reference, {}
    for row in PAGE.split("## Values")[1].split("##")[0].splitlines():
        if row.startswith("| `"):
            keys, example = (re.findall("`(.+?)`", cell) for cell in row.split("|")[1:3])
            patterns |= {re.sub("[A-Z]+", "[a-z-]+", key): example[0] for key in keys}
    keys = list(load_catalog("reference").values)
    assert [key for key in keys if not any(re.fullmatch(pattern, key) for pattern in patterns)] == []
    for pattern, example in patterns.items():
        assert box.entered([key for key in keys if re.fullmatch(pattern, key)][-1], example) is not None
