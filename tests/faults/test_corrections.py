"""A correction is either made or refused. None is acknowledged and then ignored."""

import random

import pytest

from advisor import InputError
from advisor.companion.opening import begin
from advisor.companion.saved.history import History
from advisor.companion.saved.log import last_game
from advisor.companion.session import Session
from advisor.search.budget import Budget

RED = 'game = "alien-transmission"\nseat = "red"'


def test_every_correction_that_is_taken_changes_the_table(start):
    choose, position, taken, refused = random.Random(1).choice, start, 0, 0
    for _ in range(4):
        with Session(history := begin(position, "reference", None), Budget(simulations=1), "reference") as session:
            for key, example in history.companion.fields.examples.items():
                for _ in range(2):  # the second time, it is so already
                    before = history.now.document
                    try:
                        session.submit(f"set {key} {example}", session.version)
                    except InputError as error:
                        refused += "leave the table as it is" in str(error)
                        assert history.now.document == before
                    else:
                        taken += 1
                        assert history.now.document != before, key
        for _ in range(3):
            position = position.apply(choose(position.moves()))
    assert taken > 20 and refused > 20


@pytest.mark.parametrize(
    ("table", "entries", "reason"),
    [
        ('[[crew]]\nrole = "Spy"', ["end", "set actions 2"], "actions are over"),
        ('[[crew]]\nrole = "Spy"', ["end", "set hull 3", "amend 2 set actions_left 2"], "actions are over"),
        ('[[crew]]\nrole = "Spy"', ["set hull 3", "amend 1 set swarm 1"], "as it is"),
        ('[[crew]]\nrole = "Spy"', ["set bugs A1f 3 B1f 1"], "given twice"),
        ('[[crew]]\nrole = "Spy"', ["end", "set hull 0", "set swarm 2", "set hull 3"], '"undo 2" brings back'),
        ('game = "insecta"', ["explore B7", "set water 0", "set water 3"], '"undo" brings back'),
        (RED, ["receive 1", "grow inner", "threat armada", "set seat green"], "would no longer fit"),
        (RED, ["receive 1", "set seat open"], "would no longer fit"),
        ('[[crew]]\nrole = "Spy"', ["set hull 3", "card move 3", "card move 3"], "has it so already"),
        ('game = "insecta"', ["set exhausted Charbonneau"], "nobody in the crew"),
        ('game = "insecta"', ["set crew Sacagawea", "set exhausted Sacagawea, Charbonneau"], "nobody in the crew"),
        ('game = "insecta"', ["set boat mud, rock"], "rock|boat takes only"),
        ('game = "insecta"', ["set fire no"], "as it is"),
        ('game = "alien-transmission"', ["set language 3 = none"], "as it is"),
    ],
)
def test_a_correction_that_cannot_hold_is_refused(run, tmp_path, table, entries, reason):
    (tmp_path / "table.toml").write_text(table)
    said = " ".join(run("play", "table.toml", typed=entries).out.split())
    assert said.count("Not entered") == 1 and any(words in said for words in reason.split("|"))
    assert len(History.open(last_game()).timeline) == len(entries)


def test_a_change_of_crew_drops_only_what_those_who_left_had_exhausted(run, tmp_path):
    (tmp_path / "table.toml").write_text('game = "insecta"')
    entries = ["set crew Sacagawea, Charbonneau", "set exhausted Sacagawea, Charbonneau", "set crew Sacagawea"]
    assert "Not entered" not in run("play", "table.toml", typed=entries).out
    assert History.open(last_game()).now.document["exhausted"] == ["Sacagawea"]


def test_a_correction_that_changes_a_second_thing_says_so(run, tmp_path):
    (tmp_path / "table.toml").write_text('game = "alien-transmission"')
    said = " ".join(run("play", "table.toml", typed=["set deck 16", "set planet 2 fallen"]).out.split())
    assert said.count("That changed:") == 1 and "(16)" in said
