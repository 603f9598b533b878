"""The chances that the engine gives to hidden cards agree with all that the table shows, and its deals are fair."""

from collections import Counter
from itertools import combinations, product

import pytest

from advisor.games.dangerous_planet.codes import NOWHERE, Act
from advisor.games.dangerous_planet.model.snapshot import Move
from tests.games.dangerous_planet.scenes import Scene, scene, who
from tests.games.dangerous_planet.second_model import box

ALL_BUT_F = ["A1-A6", "B4-B6", "C1-C6", "D4-D6", "E1-E6"]


def card_of(table, move):
    return table.position.step(move).split(" ", 1)[1]


def chances(table):
    found = Counter()
    for move, chance in table.position.engine.outcomes(table.position.state):
        found[card_of(table, move)] += chance
    return dict(found)


def shares(cards):
    counts = Counter(cards)
    return pytest.approx({card: count / counts.total() for card, count in counts.items()}, abs=1e-5)


def artifacts_on(tile):
    return int(tile.split()[1]) if tile.startswith("artifacts") else 0


def last_three_tiles(collected, **keys):
    """F4 is being revealed, and F5 and F6 are face down."""
    shuttle = {"collected": collected} | keys.pop("shuttle", {})
    return scene(who("Admiral", "E3f"), revealed=ALL_BUT_F, difficulty="insane", shuttle=shuttle, **keys).play(
        "move F4n"
    )


def brute_force(missing, tiles=box.TILES):
    """Each tile of each three from the box that hold the missing Artifacts."""
    trios = combinations(tiles.elements(), 3)
    return shares(tile for trio in trios if sum(map(artifacts_on, trio)) == missing for tile in trio)


@pytest.mark.parametrize("missing", range(1, 9))
def test_the_face_down_tiles_hold_exactly_the_missing_artifacts(missing):
    assert chances(last_three_tiles(18 - missing)) == brute_force(missing)


def test_artifacts_on_the_board_carried_and_destroyed_are_not_missing():
    crew = who("Admiral", "E3f", carrying=2)
    keys = {"shuttle": {"collected": 9, "destroyed": 3}, "artifacts": {"A1n": 4}, "variants": ["get-to-the-shuttle"]}
    assert chances(scene(crew, revealed=ALL_BUT_F, **keys).play("move F4n")) == brute_force(0)


def test_tiles_that_were_seen_do_not_come_again():
    seen = ["artifacts 3 near", "artifacts 2 near", "alert", "alert"]
    assert chances(last_three_tiles(14, tunnels={"seen": seen})) == brute_force(4, box.TILES - Counter(seen))


def test_the_tiles_come_as_close_as_they_can_to_an_impossible_count_and_the_position_says_so():
    table = last_three_tiles(2)
    assert chances(table) == brute_force(8)
    assert any("Artifacts" in note for note in table.position.notes)
    assert not last_three_tiles(10).position.notes


@pytest.mark.parametrize(
    ("left", "colour"), [(33, box.YELLOW), (24, box.YELLOW), (23, box.ORANGE), (7, box.ORANGE), (6, box.RED)]
)
def test_an_unknown_alert_has_the_colour_that_the_count_implies(left, colour):
    assert chances(scene("Admiral", alerts={"left": left}).play("end")) == shares(colour)


def test_an_alert_that_is_face_up_seen_or_in_play_does_not_come_again():
    alerts = {"left": 20, "face_up": ["?", "advance"], "seen": ["bugs 6 nest A"]}
    table = scene("Admiral", alerts=alerts, shuttle={"anomalies": ["move -1"]}).play("end")
    assert chances(table) == shares(set(box.ORANGE) - {"advance", "bugs 6 nest A", "anomaly move -1"})


def test_an_unknown_skill_is_any_that_is_not_in_sight():
    cards = {"face_up": ["alien", "alien", "?"], "discard": "CCCT"}
    table = scene(who("Admiral", hand="AS"), who("Soldier", hand="AAE"), skills=cards).play("draw; pick top")
    assert chances(table) == shares(Counter(command=8, engineering=10, science=11, tactical=10))


def test_a_relic_is_any_that_is_still_locked():
    table = scene(who("Admiral", "A1n", "S"), artifacts={"A1n": 1}, shuttle={"collected": 7, "relics": ["self-heal"]})
    assert chances(table.play("collect 1")) == shares(set(box.RELICS) - {"self-heal"})


def test_a_card_that_the_catalog_lacks_or_thinks_used_up_is_accepted():
    table = scene("Admiral", alerts={"left": 20, "seen": ["bugs 6 nest A"]}).play("end")
    assert table.play("alert bugs 6 nest A; accept").bugs == {"nestA": 6}
    assert table.play("alert bugs 9 nest F; accept").bugs == {"nestF": 9}


REVEALS = {
    "skill": lambda: scene(who("Admiral", hand="AAAS")).play("draw; pick top"),
    "alert": lambda: scene("Admiral", alerts={"left": 20}).play("end"),
    "tile": lambda: last_three_tiles(14),
    "first tile": lambda: scene("Admiral", revealed=[]).play("move A1n"),
    "relic": lambda: scene("Admiral").play("move C1n; tile relic"),
}


@pytest.mark.parametrize("reveal", REVEALS)
def test_over_many_seeds_each_card_is_dealt_as_often_as_its_chance(reveal):
    position, deals = REVEALS[reveal]().position, 6000
    dealt = Counter(position.engine.deal(position.state, seed) for seed in range(deals))
    expected = dict(position.engine.outcomes(position.state))
    assert dealt.keys() == expected.keys()
    for move, chance in expected.items():
        assert abs(dealt[move] - deals * chance) < 4.5 * (deals * chance * (1 - chance)) ** 0.5, Move.unpack(move)


def test_one_seed_deals_a_run_of_cards_as_a_shuffled_deck_would():
    table, deals = scene("Soldier", skills={"face_up": ["command"] * 3}).play("draw; pick top"), 6000
    engine = table.position.engine
    pairs = Counter()
    for seed in range(deals):
        first = engine.deal(table.position.state, seed)
        state = engine.apply(table.position.state, first)
        state = engine.apply(state, Move(Act.PICK, NOWHERE).pack())
        pairs[Move.unpack(first).what, Move.unpack(engine.deal(state, seed)).what] += 1
    deck = 8, 11, 12, 11, 5
    for first, second in product(range(5), repeat=2):
        expected = deals * deck[first] * (deck[second] - (first == second)) / (47 * 46)
        assert abs(pairs[first, second] - expected) < 4.5 * expected**0.5


def test_dealing_fills_the_unknown_places_anew_for_each_seed_and_leaves_the_known_cards_alone():
    keys = {"skills": {"face_up": ["alien", "?", "?"]}, "alerts": {"left": 20, "face_up": ["advance", "?"]}}
    table = scene(who("Admiral", hand="CS"), artifacts={"A2n": 2}, **keys)
    position = table.position

    def dealt(seed):
        return Scene(position.with_state(position.engine.deal_all(position.state, seed)))

    worlds = [dealt(seed) for seed in range(40)]
    for world in worlds:
        assert (world.alerts["face_up"][0], world.alerts["left"]) == ("advance", 20)
        assert world.alerts["face_up"][1] in set(box.ORANGE) - {"advance"}
        assert "alien" in world.skills["face_up"]
        assert "?" not in world.skills["face_up"]
        assert all(world.file[key] == table.file[key] for key in ("crew", "tunnels", "artifacts"))
    assert len({world.alerts["face_up"][1] for world in worlds}) > 8
    assert len({tuple(world.skills["face_up"]) for world in worlds}) > 5
    assert dealt(7).file == worlds[7].file
