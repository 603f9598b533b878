import json
from pathlib import Path
from random import Random

import pytest

import advisor
from advisor import InputError

GAME = ("--game", "alien-transmission")
SAMPLES = sorted((Path(__file__).parents[3] / "positions" / "alien-transmission").glob("*.toml"))


@pytest.mark.parametrize("seat", ["open", "red", "yellow"])
@pytest.mark.parametrize("variants", [[], ["all-sectors-standing"]])
def test_every_state_reads_back_and_goes_on_with_the_same_deck(table, seat, variants):
    random, position = Random(seat), table(seat=seat, variants=variants, deck=12, symbols="fish, crown")
    while position.result == "playing":
        engine = position.engine
        move = engine.deal(position.state, 5)
        if move is None:
            move = random.choice(engine.legal(position.state)[:2])
        position = position.apply(*position.spell([move]))
        again = advisor.loads(position.text(), catalog="reference")
        assert (again, again.result, again.moves()) == (position, position.result, position.moves())
        assert engine.deal(again.state, 5) == engine.deal(position.state, 5)


def test_a_threat_that_the_catalog_lacks_is_accepted_and_kept(table):
    position = table(seat="red", round={"sent": "1", "actions": ["red rally inner"]})
    others = (f"{colour} build inner" for colour in ("green", "yellow", "blue"))
    after = position.apply("THREAT Dissent:  kill 1 each planets unless calmed", *others)
    assert after.document()["history"][0]["threat"] == "dissent: kill 1 each planet unless calmed"
    assert advisor.loads(after.text(), catalog="reference") == after
    assert after.snapshot.board.population == [2, 2, 3, 2, 2, 2, 2, 2]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"p2": "4 infiltrated"}, "5 tokens"),
        ({"p2": "-1"}, "population of 0 to 4"),
        ({"p2": "fallen fortified"}, "no fortification"),
        ({"p2": "1 infiltrated infiltrated"}, "at most one"),
        ({"p9": "1"}, "unknown planet"),
        ({"ships": {"red": 5}}, "at most 4"),
        ({"seat": "gren"}, 'nearest is "green"'),
        ({"deck": 13}, "12, 16, 20"),
        ({"deck": 12, "left": 12, "seen": ["Armada"]}, "too small"),
        ({"lokout": "red"}, 'nearest is "lookout"'),
        ({"symbols": ["fish", "Fish"]}, "two symbols"),
        ({"symbols": ["red"]}, "cannot name"),
        ({"history": [{"sent": "1"}]}, "history 1.threat: is needed"),
        ({"history": [{"sent": "1 to yellow", "threat": "Armada"}]}, "Yellow is the lookout"),
        ({"history": [{"sent": "13", "threat": "Armada"}]}, "unknown symbol"),
        ({"round": {"threats": ["Armadda"]}}, 'nearest is "Armada"'),
        ({"round": {"threats": ["Armada"], "actions": ["red reclaim inner"]}}, "costs 4 ships"),
        ({"round": {"threats": ["Armada"], "actions": ["red grow 8"]}}, "not Red's"),
        ({"round": {"threats": ["plague: kill 1 each inner"]}}, "unknown family"),
        ({"lost": True}, "only for a game of"),
    ],
)
def test_a_bad_file_names_its_fault(table, keys, message):
    with pytest.raises(InputError, match=message):
        table(**keys)


def test_the_file_in_the_docs_is_read():
    page = (Path(__file__).parents[3] / "docs" / "reference" / "alien-transmission.md").read_text(encoding="utf-8")
    position = advisor.loads(page.split("```toml")[1].split("```")[0], catalog="reference")
    assert (position.pending, position.document()["planets"]["5"]) == ("action", "fallen")


@pytest.mark.parametrize(
    "name", ["Red Alert", "Reveal", "Threat to All", "Inner 2", "Send-Off (Left)", "None", "Wait: Go"]
)
def test_a_cards_name_survives_being_printed_in_a_step_and_read_back(table, name):
    catalog = {"actions": [f"{name} = calm", "Alert = guard"], "threats": [f"{name} = lull: nothing"]}
    for seat in ("open", "red"):
        position = table(catalog, seat=seat, lookout="red", symbols="threat, receive, été", language={"été 1": name})
        position = position.apply(f"threat {name}")
        while not position.snapshot.history:
            moves = position.engine.legal(position.state) or [
                move for move, _ in position.engine.outcomes(position.state)
            ]
            assert [position.read_step(position.step(move))[1] for move in moves] == moves
            position = position.apply(max(position.moves(), key=lambda step: name.lower() in step))
        assert advisor.loads(position.text(), catalog=catalog).state == position.state


def test_faults_come_all_at_once(table):
    with pytest.raises(InputError) as caught:
        table(p1="9", seat="pink", storm=-1)
    assert {fault.key for fault in caught.value.faults} == {"planets.1", "seat", "storm"}


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_the_samples_are_advised_and_their_plans_can_be_applied(run, path):
    status, text = run("advise", path, "--simulations", 200, "--threads", 1, "--seed", 1, "--json")
    assert status == 0
    for plan in json.loads(text)["plans"]:
        assert run("apply", path, *plan["steps"])[0] == 0
    assert "Inner planet" in run("show", path)[1]


@pytest.mark.parametrize("options", [("--seat", "pink"), ("--seat", "3"), ("--hull", "2"), ("--difficulty", "insane")])
def test_new_refuses_what_this_game_lacks(run, options):
    assert run("new", *GAME, *options)[0] == 2


def test_the_owners_cards_replace_stand_ins_and_change_the_advice(run, table):
    def best():
        position = table(None, seat="yellow", p6="fallen", round={"threats": ["Core Riots"], "sent": "none"}, left=2)
        return advisor.advise(position, simulations=300, threads=1, seed=1).best.steps

    assert best() == ("yellow rally inner",)
    assert run("cards", "set", "actions", "Parade = calm, grow 1", *GAME)[0] == 0
    assert run("cards", "set", "actions", "Rally = build 1", *GAME)[0] == 0
    assert best() == ("yellow parade inner",)
    assert "mine Parade = grow 1, calm" in run("cards", "list", "actions", *GAME)[1]
    status, text = run("cards", "set", "threats", "Comet = invasion: kil 2 each outer", *GAME)
    assert (status, 'nearest is "kill N"' in text) == (2, True)


def test_the_owner_can_reseat_the_sectors(table):
    catalog = {"sectors": "yellow 1 7, green 3 8, red 2 5, blue 4 6"}
    position = table(catalog, p3="1", p8="4", round={"threats": ["Static"]})
    after = position.apply("yellow send population left", *(f"{c} build inner" for c in ("green", "red", "blue")))
    assert (after.document()["planets"]["3"], after.document()["lookout"]) == ("3", "green")


def test_a_history_outlives_the_stand_ins_that_it_names(table):
    catalog = {"actions": ["Zap = purge", "Rally = grow 1"], "threats": ["Comet = lull: nothing x2"]}
    past = {"threat": "Static", "actions": ["red send ships left", "blue rally inner"]}
    kept = table(catalog, seat="red", history=[past]).document()["history"][0]
    assert (kept["threat"], kept["actions"]) == ("Static", ["blue rally inner"])
