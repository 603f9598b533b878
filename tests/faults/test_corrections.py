"""A correction is either made or refused. None is acknowledged and then ignored."""

import random

import pytest

from advisor import InputError
from advisor.cards.edits import enter
from advisor.companion.opening import begin
from advisor.companion.saved.history import History
from advisor.companion.saved.log import last_game
from advisor.companion.session import Session
from advisor.games.owners_catalog import OwnersCatalog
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
        ('[[crew]]\nrole = "Spy"', ["set collected +1"], "give the new number"),
        ('[[crew]]\nrole = "Spy"', ["set alerts 4e; 3a", "set drawn 4e"], "still lies face up"),
        ('game = "insecta"', ["set water +1"], "give the new number"),
        ('game = "insecta"', ["set seen none"], "name the Path"),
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


SPY = '[[crew]]\nrole = "Spy"'


def played(run, tmp_path, table, *entries):
    """What was said, and the saved game as it opens afterwards."""
    (tmp_path / "table.toml").write_text(table)
    said = " ".join(run("play", "table.toml", typed=entries).out.split())
    assert "Not entered" not in said
    return said, History.open(last_game())


def test_a_correction_keeps_what_it_does_not_name(run, tmp_path):
    history = played(run, tmp_path, SPY, "set device force A1n 2", "set device force A1f")[1]
    assert history.now.document["devices"]["force_field"] == {"at": "A1f", "damage": 2}
    history = played(run, tmp_path, 'game = "insecta"', "set challenges Ford", "set challenges none")[1]
    assert history.now.document["challenges"] == ["?"]


@pytest.mark.parametrize(
    ("game", "table", "deck", "text", "on_the_table"),
    [
        ("insecta", 'game = "insecta"', "challenges", "3 paths, pay 2 wood, else lose 1 water", "challenges {}"),
        ("insecta", 'game = "insecta"', "threats", "monster, pay 1 wood", "threats {}"),
        ("dangerous-planet", SPY, "relics", "move +1", "relics {}"),
    ],
)
def test_a_new_card_displaces_no_stand_in_that_is_on_the_table(run, tmp_path, game, table, deck, text, on_the_table):
    reference = OwnersCatalog(game, "reference").read()
    (name,) = {card.name for card in reference.deck(deck)} - {
        card.name for card in enter(reference, deck, f"Mine = {text}").deck(deck)
    }
    box = played(run, tmp_path, table, "set " + on_the_table.format(name), f"card {deck} Mine = {text}")[1].now.box
    sources = {card.name: card.source for card in box.deck(deck)}
    assert (sources[name], sources["Mine"]) == ("stand-in", "mine") and len(box.deck(deck)) == len(reference.deck(deck))


def test_a_card_entry_is_amended_as_one(run, tmp_path):
    said, history = played(run, tmp_path, SPY, "card move 3", "amend 1 card move 4")
    assert OwnersCatalog("dangerous-planet", None).read().own.values == {"move": "4"} and "still has" not in said
    assert history.now.entry.kind == "card" and history.now.box.own.values == {"move": "4"}


@pytest.mark.parametrize("card", ["move 3", "yellow Ambush = bugs 3 nest A"])
def test_undoing_a_card_says_that_the_catalog_keeps_it(run, tmp_path, card):
    assert f'Your catalog still has "{card}"' in played(run, tmp_path, SPY, f"card {card}", "undo")[0]


def test_undoing_an_amendment_names_what_changes(run, tmp_path):
    said = played(run, tmp_path, SPY, "set hull 3", "set swarm 2", "amend 1 none", "undo")[0]
    assert "Brought back: [1] set hull 3" in said and "Taken back" not in said


def test_back_in_the_set_up_takes_back_one_answer_and_leaves_the_one_that_it_replaced(run):
    said = run("play", "--join", typed=["adm sci", "hull 3", "swarm 2", "hull 2", "back", "start"]).out
    shuttle = History.open(last_game()).now.document["shuttle"]
    assert (shuttle["hull"], shuttle["swarm"]) == (3, 2) and 'now "2", in place of "3"' in said
