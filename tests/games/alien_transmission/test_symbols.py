import json
from itertools import combinations
from xml.etree import ElementTree

from advisor.games.alien_transmission.symbols import as_text, difference, make_deck


def test_a_deck_has_twelve_symbols_that_differ_from_every_side():
    deck = make_deck(3)
    assert len(deck) == 12 and all(0.2 <= "".join(symbol).count("#") / 900 <= 0.8 for symbol in deck)
    assert min(difference(*pair) for pair in combinations(deck, 2)) >= 0.5
    assert difference(deck[0], tuple(map("".join, zip(*deck[0][::-1], strict=True)))) == 0
    assert as_text(deck, blocks=False).isascii() and max(map(len, as_text(deck, True).splitlines())) <= 80


def test_the_seed_makes_the_deck_and_the_sheet_has_four_of_each(run, tmp_path):
    decks = [json.loads(run("symbols", "--seed", seed, "--json")[1])["symbols"] for seed in (1, 1, 2)]
    assert decks[0] == decks[1] != decks[2]
    assert run("symbols", "--seed", 1, "--svg", tmp_path / "deck.svg")[0] == 0
    paths = [each.get("d") for each in ElementTree.parse(tmp_path / "deck.svg").iterfind(".//{*}path")]
    assert (len(paths), len(set(paths))) == (48, 12)
    assert run("symbols", "--svg", tmp_path / "notes.txt")[0] == 2
