"""The faults of ``docs/developers/faults.md`` that need this game's own tables."""

import random
from collections import Counter

import pytest

import advisor
from advisor.games.insecta.codes import INSECT_TOKENS, Deck
from advisor.games.insecta.engines import generate
from advisor.games.insecta.steps.notation import DRAWS

LAST_DAY = {"day": 4, "challenges": ["Leak", "Ford"]}  # with no Insect killed, it is far too late


def best(position, simulations=200):
    return advisor.advise(position, simulations=simulations, threads=1, seed=0).best


@pytest.mark.parametrize("seed", [0, 2, 3])
def test_every_card_is_in_one_place_and_no_insect_comes_from_nowhere(seed):
    position, choose = advisor.new("insecta", seed=seed, catalog="reference"), random.Random(seed).choice
    catalog = position.catalog
    shown = Counter(position.document()["challenges"])
    while position.result == "playing":
        move = position.referee.deal(position.state, seed)
        move = choose(position.legal) if move is None else move
        verb, _, name = position.step(move).partition(" ")
        shown[name] += verb in DRAWS
        position = position.after(move)
        keys = position.document()
        places = (name for key in ("challenges", "threats", "destiny", "discards") for name in keys.get(key, ()))
        assert Counter(name for name in places if name != "?") == +shown
        assert +shown <= Counter(catalog.names(sum(catalog.decks[: Deck.CHARACTERS])))
        assert len(keys["insects"]) + keys["killed"] <= min(INSECT_TOKENS, shown.total())
    assert shown.total() > 3


def test_a_seen_path_and_a_face_up_challenge_are_the_same_in_every_sample(table):
    assert table(seen={"G6": "mud"}).apply("explore G6").document()["explored"]["G6"] == "mud"
    position = table(seen={"B2": "mud"})
    for seed in range(5):
        faces = generate(position.catalog, position.now.entries, seed)
        assert all(faces[path] == face for path, face in position.now.entries)
    offered = table(challenges=["?", "Ford", "Leak"]).apply("explore G6", "found mud").moves()
    assert "challenge Swarm" in offered and not {"challenge Ford", "challenge Leak"} & set(offered)


def test_the_face_up_challenge_changes_the_advice(table):
    def answer(penalty):
        catalog = {"challenges": [f"Leak = 3 paths, pay 1 food, else {penalty}"]}
        return best(table(catalog, challenges=["Leak", "Ford"], tokens=3, water=2)).steps

    assert "pay" in answer("lose 2 water")
    assert "refuse" in answer("nothing")


def test_a_hopeless_table_still_survives(table):
    position = table(**LAST_DAY, tokens=3, water=1, backpack=["mud"])
    assert position.apply("refuse").result == "lost"
    plan = best(position)
    assert plan.win < 0.05
    assert "pay" in plan.steps


def test_a_hopeless_table_still_fills_the_boat(table):
    plan = best(table(**LAST_DAY).apply("distract mud", "explore G6", "found mud"))
    assert plan.win < 0.05
    assert plan.steps[0] == "shuttle mud"


def test_a_win_that_needs_its_steps_in_order_is_found_with_one_simulation(table):
    """The Insect stands on the last Path of row G. It must be moved off before that row can lure it back."""
    row = {"G2": "mud", "G3": "flower", "G4": "tipi", "G5": "food", "G6": "hill 1", "G7": "food", "E4": "peak"}
    keys = {"insecticide": True, "killed": 3, "insects": ["G1"], "destiny": ["Ineffective Insecticide"]}
    position = table(**keys, explored=row)
    plan = best(position, 1)
    assert plan.certain and plan.win == 1
    assert plan.steps[0] == "use Ineffective Insecticide" and "explore G1" in plan.steps
