import pytest
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from advisor.cards.selection import select
from advisor.cards.walk import Walk
from advisor.games.dangerous_planet.catalog import load_catalog
from advisor.games.owners_catalog import OwnersCatalog
from advisor.terminal.catalog.prompt import PhraseCompleter, converse

END_OF_INPUT = "\x04"


def test_a_piped_deck_is_read_as_people_save_it(shell):
    shell.cards("walk red", stdin="\N{BYTE ORDER MARK}# reds\r\n 2 Each X2\r\n\r\n9a\r\nundo\r\nDoom = by hand\r\n")
    assert shell.mine() == [("red", "bugs 2 each nest, no override", 2), ("red", "by hand, no override", 1)]


def test_piped_faults_come_together_and_nothing_is_saved(shell):
    message = shell.cards("walk red", stdin="1a\nbugz\n2a x5\n3a\n", status=2)
    assert "line 2: red: unknown effect" in message
    assert "line 4: this line is one too many" in message
    assert not shell.file.exists()


def test_a_full_deck_says_how_to_start_again(shell):
    shell.cards("confirm red")
    assert "advisor cards reset red" in shell.cards("walk red", stdin="1a", status=2)


def test_values_are_set_confirmed_or_skipped(shell):
    shell.cards("walk spy", stdin="\nok\n")
    shell.cards("walk track", stdin="5 10\n")
    assert shell.mine() == [("spy.rank", "7", 1), ("track.swarm", "5 10", 1)]


def test_at_the_keyboard_a_slip_is_asked_again_and_one_undo_takes_back_the_walk(shell):
    owner, said = OwnersCatalog("dangerous-planet", None), []
    walk = Walk(owner.reference, select(owner.reference, "yellow"))
    with create_pipe_input() as keys:
        keys.send_text(f"3a\rbugs 2 nest\r2b\rxyz\r9f\rundo\r{END_OF_INPUT}")
        converse(owner, owner.reference, walk, said.append, PromptSession(input=keys, output=DummyOutput()))
    assert shell.mine() == [("yellow", "bugs 2 nest B", 1), ("yellow", "bugs 3 nest A", 1)]
    assert sum("unknown effect" in text.plain for text in said) == 2
    shell.cards("undo")
    assert shell.mine() == []


def test_pasted_cards_are_entered_one_by_one_and_a_slip_comes_back_for_mending(shell):
    owner, said = OwnersCatalog("dangerous-planet", None), []
    walk = Walk(owner.reference, select(owner.reference, "red"))
    cards = "Breach: The Shuttle takes 1 damage.\rSwarm: Add 3 Bugs to Nest E. Advance the Bugz.\r2b"
    with create_pipe_input() as keys:
        keys.send_text(f"\x1b[200~{cards}\x1b[201~\r\x7fs\r{END_OF_INPUT}")
        converse(owner, owner.reference, walk, said.append, PromptSession(input=keys, output=DummyOutput()))
    texts = [text.removesuffix(", no override") for _, text, _ in shell.mine()]
    assert texts == ["bugs 2 nest B", "bugs 3 nest E, advance", "hull -1"]
    assert sum("Read as:" in text.plain for text in said) == 3


@pytest.mark.parametrize(
    ("key", "typed", "offers"),
    [
        ("yellow", "Ambush = 2a, Offline te", ["offline teleporter"]),
        ("yellow", "bugs 12 each n", ["bugs 12 each nest"]),
        ("yellow", "discard 2 sci", ["discard 2 science"]),
        ("red", "anomaly hand -2", ["anomaly hand -2"]),
        ("tools", "jum", ["jump pack = move 4"]),
        ("spy.ability", "move +1; after dep", ["after deploy:"]),
    ],
)
def test_completion_offers_the_phrase_being_typed(key, typed, offers):
    completer = PhraseCompleter(load_catalog.reference.completions(key))
    assert [each.text for each in completer.get_completions(Document(typed), CompleteEvent())][:1] == offers
