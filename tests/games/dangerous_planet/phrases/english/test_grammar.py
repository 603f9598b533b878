import random
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from advisor.games.dangerous_planet.catalog import load_catalog
from advisor.games.dangerous_planet.phrases.english import grammar
from advisor.games.dangerous_planet.phrases.english.tree import Deed, Flag, Thing
from advisor.games.dangerous_planet.phrases.plain import plain_words
from advisor.games.dangerous_planet.phrases.reading import parse_phrases, read_card

from .changes import changed

STARTS = ("sentence", "cost", "thing", "test")
CHANGES_TRIED = 250
# Changes that leave the meaning as it was.
SAID_ANYWAY = [
    r"(?i)(research|Hull marker|While in the Shuttle).* in the Shuttle",
    r"(?i)draw a random Tool",
    r"(?i)(kill.* Bug|collect.* Artifacts|(take|carry) \w+ Device) in your location|in your location are collected",
    r"any other player (to your location|.*including yourself)|(?=.*yourself).*a other player",
    r"every player at the Shuttle may",
    r"must not",  # as "may not" does
    r"Artifacts (near|far): (\d)\nArtifacts \1: \2",  # a column that is given twice
]


def samples():
    for line in Path(__file__).with_name("texts.txt").read_text(encoding="utf-8").splitlines():
        if re.fullmatch(r"\[\w+\]", line):
            kind = line[1:-1]
        elif line and not line.startswith("#"):
            yield kind, *line.replace("\\n", "\n").split(" => ")


def outcome(kind, text):
    reading = read_card(kind, text)
    return (reading.name, reading.text) if reading.understood else "!"


def test_each_sample_is_read_rightly_or_refused():
    wrong = {}
    for kind, text, expected in samples():
        name, _, phrases = expected.rpartition(" = ")
        if outcome(kind, text) != ("!" if expected == "!" else (name, parse_phrases(kind, phrases)[0])):
            wrong[text] = outcome(kind, text)
        elif expected != "!":
            assert plain_words(kind, parse_phrases(kind, phrases)[1]).endswith(".")
    assert wrong == {}


def is_no_change(kind, change, text, new):
    """Whether the new text says what the old one does."""
    is_chosen = kind in ("tool", "relic", "role") and not re.search(
        r"(?i)\b(when|(?<!even )if |at the (start|end))", text
    )
    if change == "may" and is_chosen and "may" in new:  # nobody has to use a Tool or a power
        return True
    return any(re.search(pattern, new) for pattern in SAID_ANYWAY)


@pytest.mark.parametrize("seed", range(3))
def test_a_changed_number_quantity_place_may_or_not_changes_the_reading_or_is_refused(seed):
    def meaning(kind, text):
        reading = read_card(kind, text)
        return (reading.name, reading.text, reading.assumed, reading.set_aside) if reading.understood else "!"

    accepted = [(kind, text) for kind, text, expected in samples() if expected != "!"]
    changes = [(kind, change, text, new) for kind, text in accepted for change, new in changed(text)]
    chosen = random.Random(seed).sample(changes, CHANGES_TRIED)
    assert len({change for _, change, _, _ in chosen}) == 5
    unchanged = [each for each in chosen if meaning(each[0], each[2]) == meaning(each[0], each[3])]
    assert [each[3] for each in unchanged if not is_no_change(*each)] == []


@pytest.mark.parametrize("word", ["not", "never", "other", "half", "except", "only", "random", "unless"])
def test_a_qualifier_is_never_passed_over(word):
    """Wherever it is put in, the text is refused or means something else."""
    for kind, text in [
        ("alert", "Each player discards 2 Skill cards"),
        ("alert", "Add 2 Bugs to each Nest"),
        ("tool", "Heal any player"),
        ("relic", "Devices kill 1 extra Bug"),
    ]:
        words = text.split()
        for at in range(len(words) + 1):
            assert outcome(kind, " ".join([*words[:at], word, *words[at:]])) != outcome(kind, text)


def test_the_examples_in_the_manual_are_read_as_it_says():
    docs = Path(__file__).parents[5] / "docs"
    read, refused = (docs / "reference" / "english.md").read_text(encoding="utf-8").split("## What is refused")
    examples = re.findall(r"(?m)^\| ([a-z]+) \| `(.+?)` \| `(.+?)`", read)
    assert len(examples) > 10 and [row for row in examples if outcome(*row[:2]) != ("", row[2])] == []
    assert {outcome(*row) for row in re.findall(r"(?m)^\| ([a-z]+) \| `(.+?)`", refused)} == {"!"}
    cards = re.findall(r"(?m)^\| `(\S+)` \| `(.+?)`", (docs / "your-cards.md").read_text(encoding="utf-8"))
    assert len(cards) > 10 and [row for row in cards if not load_catalog.reference.reading(*row).understood] == []


def test_case_spacing_and_typeset_punctuation_do_not_matter():
    plain = "Queen's Call - Add 2 Bugs to the current player's location. Can't be overridden."
    for text in (
        plain.upper(),
        plain.replace(" ", "\N{NO-BREAK SPACE} "),
        plain.replace("'", "\u2019").replace("-", "\u2014"),
    ):
        assert outcome("alert", text)[1] == "bugs 2 here, no override"


def test_the_part_at_fault_is_named_and_the_rest_is_kept():
    line = "Static: The Comm System goes Offline. Add 1 Bug to Nest D, then wobble the Shuttle. Override: 4 Command."
    reading = read_card("alert", line)
    assert [(part["text"], part["problem"]) for part in reading.to_json()["parts"]] == [
        ("The Comm System goes Offline", None),
        ("Add 1 Bug to Nest D", None),
        ("wobble the Shuttle", 'the word "wobble" is not known'),
        ("Override: 4 Command", None),
    ]
    assert (reading.name, reading.understood, reading.retry) == ("Static", False, (line, line.index(". Override")))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("The Teleportr goes Offline.", 'the nearest is "teleporter"'),
        ("Add 2 Bugs to the nearest Nest.", "say what it is nearest to"),
        ("Advance all Bugs on that path.", "not clear which path"),
        ("Add 2 Bugs to Nest A and the Teleporter goes Offline unless you discard 1 Command.", "it could mean"),
        ("Add 41 Bugs to Nest A.", "from 1 to 40"),
        ("Add a Bug to Nest A, " * 8, "at most 40 words"),
        ("Advance the Bugs. " * 50, "longer than 800 characters"),
        ("Each player in the tunnels is injured. " * 13, "at most 12 parts"),
    ],
)
def test_a_refusal_gives_its_reason(text, reason):
    assert reason in " ".join(map(str, read_card("alert", text).faults))


def test_every_name_and_field_in_the_grammar_is_defined_and_used():
    parts = [part for lines in grammar.productions().values() for line in lines for part in grammar.parts_of(line)]
    assert {part.value for part in parts if part.kind == "name"} ^ set(grammar.productions()) <= set(STARTS)
    tags = {tag for part in parts if part.kind == "tags" for tag in part.value}
    assert {name for name, value in tags if value is True} <= set(get_args(Flag))
    fields = {name for name, value in tags if value is not True} | {part.field for part in parts if part.field}
    assert fields <= {*vars(Deed), *vars(Thing)}


def test_phrases_and_short_forms_do_not_load_the_parser():
    program = (
        "import sys; from advisor.games.dangerous_planet.catalog import load_catalog;"
        "catalog = load_catalog({'red': ['Doom = 3 each'], 'tiles': ['2an 1bf'], 'tools': ['Flare = by hand']});"
        "catalog.alert('off tel, 2b'); print(any('.english' in name for name in sys.modules))"
    )
    assert (
        subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout == "False\n"
    )


@pytest.mark.parametrize(
    ("text", "is_silent"),
    [
        ("1 action: Repair a System.", True),
        ("While in the Shuttle, 1 action: Repair a System.", False),
        ("1 action: Repair a System without spending Skills. You must be at the Shuttle.", False),
        ("1 action: Repair a System from any location.", False),
    ],
)
def test_a_default_is_said_only_where_the_card_is_silent(text, is_silent):
    reading = read_card("relic", text)
    assert reading.understood and bool(reading.assumed) == is_silent
