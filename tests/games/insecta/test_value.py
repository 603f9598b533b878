"""The learned value, and the boxes that it learns from."""

from pathlib import Path
from random import Random

import advisor
from advisor.cards.edits import entries
from advisor.games.insecta.catalog import load_catalog
from advisor.games.insecta.game import Insecta
from advisor.games.insecta.value.curriculum import training_box

HARDER = Path(__file__).with_name("cases") / "harder.catalog.toml"


def opening_win(catalog):
    return advisor.advise(advisor.new("insecta", seed=3, catalog=catalog), simulations=20, threads=1, seed=0).best.win


def test_the_odds_follow_the_box():
    deadly = {"challenges": [f"Gorge {n} = 3 paths, pay 2 mushroom, else lose 2 water" for n in range(15)]}
    usual = opening_win("reference")
    assert opening_win(HARDER) < usual - 0.15 and opening_win(deadly) < usual - 0.15


def test_a_card_counts_by_what_it_does_and_not_by_its_name(table):
    def features(name, text):
        position = table({"gear": [f"{name} = {text}"]}, crew=[{"gear": name}])
        return position.engine.describe(position.state)[0]

    assert features("Flask", "gain 2 water") == features("Urn", "gain 2 water") != features("Urn", "gain 1 water")
    assert features("Urn", "gain 2 water")[-4:] == bytes(4)  # none is cut off


def test_training_boxes_differ_and_keep_what_the_owner_entered():
    own = load_catalog({"start": {"water": 7}, "gear": ["Net = kill insect"]}).box
    boxes = [entries(training_box(own, Random(seed))) for seed in range(12)]
    assert all(entries(own).items() <= box.items() for box in boxes) and len(set(map(repr, boxes))) > 4
    assert Insecta().capabilities.training.table(1, "reference").pending == "action"
