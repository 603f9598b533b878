from random import Random

import pytest

from advisor.games.alien_transmission.scripted import KINDS, MEANINGS, Code, Table, meaning

RIM_FEVER = "pandemic: halve each outer unless quarantined"


@pytest.mark.parametrize("kind", KINDS)
def test_each_code_tells_every_meaning_apart_and_only_a_plain_one_does_so_by_its_symbols_alone(kind):
    for seed in range(12):
        messages = Code(kind, Random(seed)).messages.values()
        assert len(set(map(tuple, messages))) == len(MEANINGS)
        assert (len(set(map(frozenset, messages))) == len(MEANINGS)) == (kind == "plain")


def test_senders_and_receivers_slip_one_time_in_ten():
    code, random = Code("repeated", Random(1)), Random(2)
    right = code.messages[meaning(RIM_FEVER)]
    assert 75 < sum(code.say(RIM_FEVER, random) != right for _ in range(1000)) < 125
    assert 20 < sum(code.hear(right, random) != [("pandemic", "outer")] for _ in range(400)) < 55


def test_the_deck_and_the_messages_do_not_depend_on_the_advisor(table):
    def rounds(choice):
        game = Table(table(seat="green", deck=12), "ordered", 3)
        game.play(lambda position: [position.engine.legal(position.state)[choice]])
        history = game.position.document()["history"]
        return [(past["threat"], past["sent"]) for past in history if past["lookout"] != "green"]

    assert rounds(0)[:3] == rounds(-1)[:3] != []
