"""The advice in a game's last turn, against brute force: ``python -m tests.benchmarks.last_turns``.

The brute force tries every legal move and every card, and knows only that ``end`` loses. The advice is followed to
the end of the game, for every card that may come. Only tables that are neither surely won nor surely lost count, and
only those that brute force finishes within ``MOST_STATES``. A first argument sets the simulations.
"""

import sys
from functools import cache
from itertools import count, islice
from random import Random
from statistics import mean, stdev
from typing import NamedTuple

import advisor
from advisor.ext.game import CHANCE, OVER
from advisor.games import get_game
from advisor.games.dangerous_planet.codes import Act
from advisor.games.dangerous_planet.model.snapshot import Move

TABLES, SIMULATIONS, MOST_STATES = 200, 2000, 40_000
ROLES = ["Admiral", "Counselor", "Hacker", "Scholar", "Science Officer", "Soldier", "Telepath"]
END = Move(Act.END).pack()
PLACES = ["shuttle", "shuttle", "A1n", "A1f", "B1f"]


class TooLargeError(Exception):
    pass


class Result(NamedTuple):
    best: float
    followed: float
    shown: float


def last_turn(number):
    """A small map, so that brute force can finish. The Alerts have run out, or the next one takes the last Hull."""
    random = Random(number)
    crew = [
        {
            "role": role,
            "at": random.choice(PLACES),
            "hand": "".join(random.choices("SSCET", k=random.randint(0, 2))),
            "tools": random.choice([[], [], [], ["probe B"], ["grenade"], ["jump pack B"]]),
        }
        for role in random.sample(ROLES, 2)
    ]
    actions = random.choice([2, 3, 3, 4])
    offline = [system for system in ("teleporter", "comm") if random.random() < 0.25]
    if random.random() < (actions - 1) / 3:  # each draw multiplies the states
        offline.append("computers")
    fatal = {"left": random.randint(3, 12), "face_up": ["hull -1, no override", "?"]}
    table = {
        "variants": ["any-role"],
        "actions_left": actions,
        "shuttle": {
            "hull": 1,
            "collected": random.randint(13, 14),
            "destroyed": random.randint(1, 3),
            "offline": offline,
        },
        "skills": {"face_up": random.choices(["science", "command", "tactical", "engineering"], k=3)},
        "alerts": random.choice([{"left": 0}, fatal]),
        "tunnels": {"A": 3, "B": random.randint(1, 3), "revealed": ["A1", "B1"]},
        "artifacts": random.choice([{}, {"A1n": 1}, {"B1f": 1}]),
        "bugs": random.choice([{}, {}, {"A1f": 1}, {"B1n": 2}]),
        "crew": crew,
    }
    return get_game("dangerous-planet").read(table, "reference")


def chance_by(engine, choose):
    """A function from a state to its chance to win, where ``choose`` gives the states that a decision may lead to."""

    @cache
    def chance(state):
        if chance.cache_info().currsize > MOST_STATES:
            raise TooLargeError
        if (actor := engine.actor(state)) == OVER:
            return engine.evaluate(state)[0]
        if actor == CHANCE:
            return sum(odds * chance(engine.apply(state, card)) for card, odds in engine.outcomes(state))
        return max(map(chance, choose(state)), default=0.0)

    return chance


def rate(position, simulations):
    engine = position.engine
    best = chance_by(engine, lambda state: [engine.apply(state, move) for move in engine.legal(state) if move != END])
    try:
        if not 0.01 < best(position.state) < 0.99:
            return None
    except TooLargeError:
        return None

    @cache
    def plan(state):
        return advisor.advise(position.with_state(state), simulations=simulations, threads=1, seed=1, top=1).best

    def advised(state):
        return [position.with_state(state).apply(*plan(state).steps).state] if best(state) else []

    return Result(best(position.state), chance_by(engine, advised)(position.state), plan(position.state).win)


def main(simulations=SIMULATIONS):
    rated = list(islice(filter(None, (rate(last_turn(number), int(simulations)) for number in count())), TABLES))
    lost = [100 * (each.best - each.followed) for each in rated]
    wrong = [100 * abs(each.shown - each.best) for each in rated]
    print(f"{len(rated)} last turns, in which the best play wins {mean(each.best for each in rated):.1%}")
    print(f"points given up: mean {mean(lost):.2f} ± {1.96 * stdev(lost) / len(lost) ** 0.5:.2f}, most {max(lost):.2f}")
    print(f"points by which the odds shown are out: mean {mean(wrong):.2f}, most {max(wrong):.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
