from pathlib import Path

import pytest

import advisor
from advisor.companion.opening import Request, open_game
from advisor.games import get_game
from advisor.games.dangerous_planet.codes import Deck
from advisor.games.dangerous_planet.scenario.doubted import Doubted
from advisor.games.dangerous_planet.scenario.spread import bugs_on

GAME = get_game("dangerous-planet")
SAMPLE = Path(advisor.__file__).parents[1] / "positions/dangerous-planet/middle-two-fronts.toml"


@pytest.fixture(autouse=True)
def no_catalog(monkeypatch, tmp_path):
    monkeypatch.setenv("ADVISOR_HOME", str(tmp_path))


def table(seen=(), catalog="reference", **keys):
    alerts = {"left": 38 - len(seen), "seen": list(seen)}
    return GAME.read({"crew": [{"role": "Soldier"}], "alerts": alerts, **keys}, catalog).with_doubt()


def next_alert(position):
    """The chance of each card, by its face."""
    position = position.apply("end")
    return {
        position.scenario.cards[move >> 8 & 255].face: odds for move, odds in position.engine.outcomes(position.state)
    }


def mean_bugs(position):
    return sum(bugs_on(face) * chance for face, chance in next_alert(position).items())


def test_an_owners_stand_ins_are_doubted_and_the_reference_and_a_dealt_game_are_not():
    assert isinstance(advisor.load(SAMPLE).scenario, Doubted)
    assert not isinstance(advisor.load(SAMPLE, catalog="reference").scenario, Doubted)
    assert not isinstance(advisor.new(seed=1).scenario, Doubted)


@pytest.mark.parametrize(
    ("mode", "catalog", "doubted"), [(None, None, True), (None, "reference", False), ("practice", None, False)]
)
def test_a_saved_game_doubts_as_it_did_when_it_began(mode, catalog, doubted):
    history, _ = open_game(Request(str(SAMPLE), mode, catalog=catalog), seed=1)
    again = type(history).open(history.log.path)
    assert [isinstance(each.position.scenario, Doubted) for each in (history, again)] == [doubted, doubted]


def test_the_spread_is_harder_than_the_stand_ins_and_koyashi_baru_far_harder():
    assert mean_bugs(table().with_doubt(False)) < 1.1 < 1.25 < mean_bugs(table()) < 1.6
    assert 0.25 < sum(chance for face, chance in next_alert(table()).items() if not bugs_on(face)) < 0.5
    assert mean_bugs(table(variants=["koyashi-baru"])) > 3 * mean_bugs(table())


def test_each_card_that_is_shown_narrows_the_spread():
    gentle, harsh = (table([f"bugs {count} nest {nest}" for nest in "BCDEF"]) for count in (1, 5))
    assert mean_bugs(gentle) < mean_bugs(table()) < mean_bugs(harsh)
    before = table()
    after = before.apply("end", "alert bugs 5 nest C", "accept")
    beliefs = [each.scenario.spread.belief(each.scenario.shown) for each in (before, after)]
    assert beliefs[1].harshness > beliefs[0].harshness
    assert beliefs[1].error / beliefs[1].harshness < beliefs[0].error / beliefs[0].harshness


def test_a_confirmed_card_has_its_exact_chance_and_a_confirmed_deck_has_no_other():
    chances = {face.text: chance for face, chance in next_alert(table(catalog={"yellow": ["hull -1 x5"]})).items()}
    assert chances["hull -1"] == pytest.approx(5 / 15, abs=0.03)
    known = table(catalog={"yellow": ["hull -1 x5", "bugs 1 nest A x10"]})
    assert sorted(next_alert(known).values()) == pytest.approx([1 / 3, 2 / 3])


def test_doubt_widens_the_interval():
    doubted = table()
    assert doubted.calibration.value_error > doubted.scenario.weights.calibration("untold").value_error
    assert (doubted.kind_of_box, doubted.with_doubt(False).kind_of_box) == ("untold", "reference")


def test_no_invented_card_is_offered_or_written():
    doubted = table().apply("end")
    assert doubted.moves() == GAME.read(doubted.document(), "reference").moves()
    assert len(next_alert(table())) > len(doubted.moves())
    assert table().document() == table().with_doubt(False).document()


def test_a_result_is_certain_only_if_it_rests_on_no_unconfirmed_card():
    case = Path(__file__).with_name("certain.toml")
    sure, doubted = (
        advisor.advise(advisor.load(case, catalog=catalog), simulations=2000, threads=1, seed=1).best
        for catalog in ("reference", None)
    )
    assert sure.certain
    assert not doubted.certain and doubted.interval[0] < 1


def test_the_tiles_still_hold_the_missing_artifacts():
    position = table(tunnels={"revealed": ["A1"]}, shuttle={"collected": 9}).apply("teleport A1f", "move A2n")
    cards = position.scenario.cards
    outcomes = [(cards[move >> 8 & 255], chance) for move, chance in position.engine.outcomes(position.state)]
    assert all(card.deck == Deck.TILES for card, _ in outcomes)
    piles = [(int(card.face.text.split()[1]), chance) for card, chance in outcomes if "artifacts" in card.face.text]
    assert sum(count * chance for count, chance in piles) == pytest.approx(9 / 26, abs=1e-4)
