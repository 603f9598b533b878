import random

import pytest

import advisor
from advisor.games import get_game
from advisor.games.dangerous_planet.codes import Phase
from advisor.games.dangerous_planet.view.descriptions import instruction
from advisor.games.dangerous_planet.view.narration import narrate


def told(steps, crew=({"role": "Soldier"},), alert="nothing", **keys):
    document = {"crew": list(crew), "tunnels": {"revealed": ["A1-A6", "C1-C3"]}, "alerts": {"face_up": [alert]}, **keys}
    position = get_game().read(document, "reference")
    events = narrate(position, position.read_plan(steps))
    return [f"{each.stage}: {each.text}" + " (harm)" * (each.kind == "harm") for each in events]


def test_devices_then_bugs_then_the_alert():
    assert told(
        ["end", "accept"],
        alert="offline comm, bugs 2 nest D",
        shuttle={"swarm": 2},
        devices={"zapper": "A2f"},
        bugs={"A3n": 1, "A4n": 4, "nestC": 3},
    ) == [
        "Devices: Zapper: kill 1 Bug at A3n and 2 at A4n.",
        "Bugs: Move 2 Bugs from A4n to A3n.",
        "Bugs: Move 3 Bugs from nestC to C6f.",
        "Alert: Flip the Comm System to Offline; place 2 Bugs at nestD.",
    ]


def test_one_stack_is_one_sentence_whatever_it_hits():
    assert told(
        ["end"],
        crew=[{"role": "Soldier", "at": "A3n"}],
        shuttle={"swarm": 3},
        artifacts={"A2f": 2},
        devices={"force_field": {"at": "A2n", "damage": 3}},
        bugs={"A3f": 5},
    ) == [
        "Bugs: 5 Bugs from A3f injure the Soldier, destroy 2 Artifacts at A2f and destroy the Force Field; "
        "1 stops at A2n. (harm)"
    ]


def test_pushing_and_freezing():
    assert told(["end"], devices={"shock_field": "A4n", "stasis_field": "C1n"}, bugs={"A5n": 2, "C2n": 3}) == [
        "Devices: Shock Field: move 2 Bugs from A5n to A6n.",
        "Devices: Stasis Field: freeze 3 Bugs at C2n.",
        "Bugs: Take the Stasis marker off C2n.",
        "Bugs: Move 2 Bugs from A6n to A5f.",
    ]


def test_the_end_of_the_game_is_told_last():
    assert told(["end"], crew=[{"role": "Soldier", "at": "C1n"}], shuttle={"hull": 2}, bugs={"A1n": 4}) == [
        "Bugs: 4 Bugs from A1n take 2 Hull markers. (harm)",
        "Result: The game is lost: the Shuttle is destroyed. (harm)",
    ]


def test_what_an_action_sets_off():
    crew = [{"role": "Scholar", "at": "A2n", "tools": ["grenade"]}, {"role": "Spy", "at": "A2f"}]
    keys = {"crew": crew, "shuttle": {"collected": 5}, "artifacts": {"A2n": 1}, "bugs": {"A2f": 3}}
    assert told(["collect 1"], **keys) == ["Then: The track reaches 6; the Swarm rises to 2."]
    assert told(["use grenade A2f"], **keys) == ["Then: Kill 3 Bugs at A2f; the Spy is injured. (harm)"]
    assert told(["move A1f"], **keys) == []


@pytest.mark.parametrize("seed", range(12))
def test_every_state_and_move_of_a_random_game_can_be_put_in_words(seed):
    rng = random.Random(seed)
    position = advisor.new(crew=1 + seed % 7, setup=True, seed=seed, catalog="reference")
    while position.phase != Phase.OVER:
        move = position.engine.deal(position.state, seed)
        if move is None:
            move = rng.choice(position.engine.candidates(position.state))
            assert instruction(position, move)[0].isupper()
        happenings = narrate(position, [move])
        before, position = position.snapshot, position.after(move)
        if position.snapshot.hull < before.hull or position.snapshot.destroyed > before.destroyed:
            assert any(happening.kind == "harm" for happening in happenings)
        if rng.random() < 0.02 or position.phase == Phase.OVER:
            shown = advisor.show(position)
            assert shown.isascii() and max(map(len, shown.splitlines())) <= 80
    assert happenings[-1].stage == "Result"
