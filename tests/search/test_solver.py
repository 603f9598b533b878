"""The search for a win prunes by candidates and by reach. Brute force over all legal moves does neither."""

from functools import cache
from random import Random
from time import perf_counter

import advisor
from advisor.ext.game import OVER
from advisor.ext.search.solver import Solver


def endgame(random):
    places = ["shuttle", "A1n", "A2f", "C1f"]
    roles = random.sample(["Soldier", "Admiral", "Telepath", "Counselor", "Science Officer", "Teleporter Chief"], 2)
    crew = [
        f'{{ role = "{role}", at = "{random.choice(places)}", hand = "{"".join(random.choices("SSCT", k=2))}",'
        f" tools = {random.choice([[], [], ['grenade'], ['jump pack']])} }}"
        for role in roles
    ]
    offline = [system for system in ("comm", "teleporter") if random.random() < 0.3]
    return advisor.loads(
        f"""
        actions_left = {random.randint(2, 3)}
        shuttle = {{ collected = {random.randint(13, 14)}, offline = {[*offline, "computers"]} }}
        tunnels = {{ revealed = ["A1-A2", "C1"] }}
        artifacts = {{ A2n = {random.randint(1, 2)}, C1n = 1 }}
        bugs = {{ {random.choice(["A2n", "C1n", "nestA"])} = 1 }}
        crew = [{", ".join(crew)}]
        """,
        catalog="reference",
    )


def brute_force(engine, start):
    @cache
    def wins(state):
        if engine.actor(state) == OVER:
            return engine.evaluate(state)[0] == 1
        steps = (engine.step(state, move) for move in engine.legal(state))
        return any(wins(after) for after, turn_ended in steps if not turn_ended)

    return wins(start)


def test_it_finds_a_win_when_and_only_when_there_is_one():
    random, answers = Random(1), []
    for _ in range(40):
        position = endgame(random)
        moves = Solver(position.engine, 10**6, 60, perf_counter).sure_win(position.state)
        assert bool(moves) == brute_force(position.engine, position.state), position.text()
        assert not moves or position.apply(*position.spell(moves)).result == "won"
        answers.append(bool(moves))
    assert 7 < sum(answers) < 33
