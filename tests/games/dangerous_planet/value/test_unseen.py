"""What the network is told of the cards that nobody has seen, and the invented ones that it learns from."""

import re
from random import Random

from advisor.games.dangerous_planet.catalog import load_catalog
from advisor.games.dangerous_planet.value.invented import invent_box
from tests.games.dangerous_planet.scenes import GAME, scene

REFERENCE = load_catalog("reference")


def test_tiles_that_draw_alerts_make_a_box_harder_than_tiles_that_advance_the_bugs():
    """Both count as the same harm, but each Alert that is drawn also takes a turn from the game."""
    lines, progress = [card.line for card in REFERENCE.decks["tiles"]], {}
    for text in ("alert", "advance"):
        box = load_catalog({"tiles": [line for line in lines if "artifacts" in line] + [text] * 6 + ["nothing"] * 10})
        tables = [GAME.new(seed=seed, catalog=box, difficulty="insane") for seed in range(5)]
        progress[text] = sum(table.engine.evaluate(table.state)[1] for table in tables) / len(tables)
    assert progress["alert"] < progress["advance"] - 0.01


def test_alerts_that_were_looked_at_change_the_inputs_of_a_table_that_is_otherwise_the_same():
    start = scene("Admiral").play("move C1n; tile look 2 alerts").position
    harsh = start.apply("alert bugs 3 nest A", "alert bugs 3 nest D")
    mild = start.apply("alert offline comm", "alert offline sensors")
    assert start.engine.describe(harsh.state)[0] != start.engine.describe(mild.state)[0]


def test_invented_tiles_hold_all_the_artifacts_in_piles_that_vary():
    boxes = [invent_box(REFERENCE, Random(seed))["tiles"] for seed in range(20)]
    piles = {tuple(sorted(map(int, re.findall(r"artifacts (\d+)", " ".join(tiles))))) for tiles in boxes}
    assert {len(tiles) for tiles in boxes} == {27} and set(map(sum, piles)) == {18}
    assert len(piles) > 5
