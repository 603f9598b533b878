import json

import pytest

from advisor.games.alien_transmission.codes import NOT_YET, SEATS, Phase
from advisor.games.alien_transmission.model import Snapshot
from advisor.games.alien_transmission.referee import play_round, take_seats

ARENA = ("arena", "--game", "alien-transmission", "--workers", 1, "--seed", 4, "--json")


def test_a_seat_is_asked_with_nothing_that_it_could_not_see_and_all_agree_on_the_board(table):
    start = table()
    engine, asked = start.engine, []

    def player(state):
        asked.append((Snapshot.of(engine, state), engine.phase(state)))
        return engine.legal(state)[0]

    seats, truth = take_seats(engine, start.snapshot, dict.fromkeys(range(SEATS), player), 1), start.state
    assert len({tuple(seat.numbering) for seat in seats.values()}) == SEATS
    for _ in range(8):
        truth = play_round(engine, truth, seats, 7)
        views = [Snapshot.of(engine, seat.state) for seat in seats.values()]
        assert all(view.board == Snapshot.of(engine, truth).board for view in views)
        assert len({view.history[-1].message for view in views}) > 1
        assert len({seat.say(view.history[-1].message) for seat, view in zip(seats.values(), views, strict=True)}) == 1
    assert sum(phase == Phase.ACT for _, phase in asked) > 24
    for view, _ in asked:
        assert len(view.drawn) == (view.seat == view.lookout)
        assert all(
            play == NOT_YET or not any(view.board.population[2 * at :][:2]) for at, play in enumerate(view.plays)
        )


@pytest.mark.long
def test_advisors_come_to_understand_each_other_and_a_lone_one_learns_the_code(run):
    agents = [word for name in ("advisor", "open", "lone", "silent", "random") for word in ("--agent", name)]
    status, text = run(*ARENA, "--games", 24, "--simulations", 1, *agents)
    rows = {row["name"]: row for row in json.loads(text)["agents"]}
    wins = {name: row["wins"] for name, row in rows.items()}
    assert status == 0 and wins["random"] < wins["silent"] <= 12 < wins["open"]
    assert wins["advisor"] > (wins["silent"] + wins["open"]) / 2
    assert rows["silent"]["guesses"][2]["chance"] < 0.15 and rows["advisor"]["guesses"][2]["chance"] > 0.75
    guesses = [part["chance"] for part in rows["lone"]["guesses"]]
    assert guesses[0] < guesses[1] < guesses[2]


def test_a_run_resumes_from_its_records_and_is_charted(run, tmp_path):
    budgets = ("--simulations", 1, "--simulations", 2, "--plot", tmp_path / "run.svg")
    options = ("--agent", "Lone", "--games", 1, "--records", tmp_path / "run.jsonl", *budgets)
    first = run(*ARENA, *options)
    assert first[0] == 0 and run(*ARENA, *options) == first
    assert run(*ARENA, "--agent", "uct")[0] == 2
