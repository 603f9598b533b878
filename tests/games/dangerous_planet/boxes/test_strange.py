from collections import Counter
from statistics import fmean

import pytest

from advisor.gamekit.playing import RandomAgent
from advisor.games import get_game
from advisor.games.dangerous_planet.catalog import load_catalog
from advisor.games.dangerous_planet.codes import Deck, Do
from advisor.games.dangerous_planet.scenario.doubted import cards_shown
from advisor.games.dangerous_planet.scenario.spread import bugs_on
from advisor.search.budget import Budget, Clock

GAME = get_game("dangerous-planet")


def bugs_in(catalog):
    return sum(card.copies * bugs_on(card.face) for card in catalog.alerts())


@pytest.fixture(scope="module")
def boxes():
    return [load_catalog(GAME.capabilities.invented_boxes.invent(seed)) for seed in range(25)]


def test_a_strange_box_is_whole_and_within_the_stated_spread(boxes):
    harshness = [bugs_in(box) / bugs_in(load_catalog("reference")) for box in boxes]
    assert 0.78 < min(harshness) < 1 < 1.5 < max(harshness) < 1.75
    for box in boxes:
        assert all(card.value.confirmed for card in (*box.alerts(), *box.alerts(True), *box.tiles))
        assert all(card.value.confirmed for card in (*box.tools, *box.relics) if card.value.copies)
        assert not any("by hand" in value.text for value in box.box.listing)
        assert sum(card.copies * op.n for card in box.tiles for op in card.face.ops if op.do == Do.ARTIFACTS) == 18
    assert 0.3 < fmean(not bugs_on(card.face) for box in boxes for card in box.alerts()) < 0.45


def test_the_rulebook_holds_in_every_box_and_the_guesses_vary(boxes):
    reference = load_catalog("reference")
    kept = ("ruling.", "layout.", "target.", ".colour", ".rank", "comm.actions")
    for key, value in reference.values.items():
        texts = {box.values[key].text for box in boxes}
        if value.source == "rulebook" or any(part in key for part in kept):
            assert texts == {value.text}, key
        else:
            assert len(texts) > 1, key
    for box in boxes:
        for deck, cards in reference.decks.items():
            assert {card.line for card in cards if card.source == "rulebook"} <= {card.line for card in box.decks[deck]}
        assert "dealt tools 1" in box["crewman.ability"].text
        assert "no tools" in box["hologram.ability"].text and "no artifacts" in box["hologram.ability"].text


def test_a_seed_gives_one_box_and_it_plays_to_an_end(boxes):
    invent = GAME.capabilities.invented_boxes.invent
    assert invent(1) == invent(1) != invent(2)
    for seed, box in enumerate(boxes):
        start = GAME.new(seed=seed, catalog=box)
        assert start.with_state(start.engine.play_greedily(start.state, seed)).result != "playing"


@pytest.mark.parametrize("variants", [[], ["koyashi-baru", "unending-bugs"]])
def test_an_untold_table_deals_the_box_and_tells_only_what_it_has_shown(variants):
    box, tables = GAME.capabilities.invented_boxes.invent(3), []
    start = GAME.new(seed=3, catalog="reference", setup=True, variants=variants)
    end, _ = GAME.capabilities.invented_boxes.play_untold(
        start, box, 3, lambda at: tables.append(at) or RandomAgent(at, 1), Clock(Budget())
    )
    catalog, real = load_catalog(box), Counter()
    for card in (*catalog.alerts(bool(variants)), *catalog.tiles):
        real[card.deck, card.face] += card.copies
    shown = Counter(
        {
            (end.scenario.cards[n].deck, end.scenario.cards[n].face): count
            for n, count in cards_shown(end.snapshot).items()
        }
    )
    assert end.result != "playing" and shown <= real
    assert sum(count for (deck, _), count in shown.items() if deck != Deck.TILES) >= 5
    foreseen = {(card.deck, card.face) for card in start.with_doubt().scenario.cards}
    for table in tables:
        new = {n for n, card in enumerate(table.scenario.cards) if (card.deck, card.face) not in foreseen}
        assert new <= cards_shown(table.snapshot).keys()
