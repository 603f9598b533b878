"""Whether plans are clean, and priced alike under two seeds: ``python -m tests.benchmarks.plans idle|prices``.

The tables come from games on invented boxes, with a crew that has free teleports and many Tools.
"""

import argparse
from collections import Counter
from contextlib import suppress
from itertools import combinations, count, islice
from math import hypot
from random import Random

import advisor
from advisor.arena.match import Setup
from advisor.arena.statistics import wilson
from advisor.ext.game import OVER
from advisor.games import get_game
from advisor.search import Analysis

SETUP = Setup("dangerous-planet", 2611, box="known")
CREW = ("Teleporter Chief", "Spy", "Crewman", "Science Officer")
USED = ("free_teleports_used", "free_comms_used")  # of a document's `pending`


def decisions(share):
    """This share of the tables at which a plan starts."""
    random = Random(1)
    for number in count():
        box = {**SETUP.invented_box(number), "teleporter-chief.ability": "free teleports 2"}
        position = get_game(SETUP.game).new(seed=number, catalog=box, crew=CREW, difficulty="insane")
        engine, state = position.engine, position.state
        while engine.actor(state) != OVER:
            here = position.with_state(state)
            if here.pending == "action" and random.random() < share:
                yield here
            analysis = Analysis(here, threads=1, seed=0)
            analysis.think(simulations=60)
            state = engine.deal_all(here.after(*analysis.best_moves()).state, number)


def idle_steps(position, steps):
    """A shorter plan that is no worse, by brute force on steps and position files; None if there is none."""
    end = position.apply(*steps).document()
    shorter = [[*steps[:at], *steps[at + 1 :]] for at in range(len(steps))]
    for first, last in combinations(range(len(steps)), 2):
        before, between, after = steps[:first], steps[first + 1 : last], steps[last + 1 :]
        shorter.append([*before, *between, *after])
        shorter += [[*before, step, *between, *after] for step in _moves_after(position, before, steps[first])]
        shorter += [
            [*before, *between, step, *after] for step in _moves_after(position, [*before, *between], steps[last])
        ]
    length = len(position.read_plan(steps))
    for plan in shorter:
        with suppress(advisor.InputError):
            if _is_no_worse(position.apply(*plan).document(), end) and len(position.read_plan(plan)) < length:
                return plan
    return None


def _moves_after(position, steps, like):
    """Those with the same verb, or that also move a pawn."""
    verbs = {"move", "teleport"} if like.split()[0] in ("move", "teleport") else {like.split()[0]}
    with suppress(advisor.InputError):
        return [step for step in position.apply(*steps).moves() if step.split()[0] in verbs]
    return []


def _is_no_worse(table, other):
    def sides(member):
        return Counter(side for tool in member["tools"] for side in {tool, tool.removesuffix(" B") + " B"})

    def rest(document):
        crew = [{**member, "tools": None} for member in document["crew"]]
        pending = {key: value for key, value in document.get("pending", {}).items() if key not in USED}
        return {**document, "actions_left": None, "spent": None, "crew": crew, "pending": pending}

    pairs = zip(table["crew"], other["crew"], strict=True)
    return (
        rest(table) == rest(other)
        and all(sides(ours) >= sides(theirs) for ours, theirs in pairs)
        and table["actions_left"] >= other["actions_left"]
        and all(table.get("pending", {}).get(key, 0) <= other.get("pending", {}).get(key, 0) for key in USED)
    )


def idle(tables, simulations):
    found = 0
    for position in islice(decisions(0.5), tables):
        steps = advisor.search.advise(position, simulations=simulations, threads=1, seed=1, top=1).best.steps
        if shorter := idle_steps(position, steps):
            found += 1
            print(steps, "could be", shorter)
    print(f"{found} of {tables} plans have an idle step")


def prices(tables, simulations):
    """The plan is the second or the third of a short search, so it is one that a player might hold."""
    close = held = 0
    for position in islice(decisions(0.03), tables):
        steps = advisor.advise(position, simulations=500, threads=1, seed=0).plans[-1].steps
        one, other = (
            advisor.advise(position, simulations=simulations, seed=seed, plan=steps).own_plan for seed in (1, 2)
        )
        apart = abs(one.actions_lost - other.actions_lost)
        close += apart <= 1
        held += apart <= max(0.1, 2 * hypot(one.actions_error, other.actions_error))
        print(*(f"{plan.actions_lost:5.2f} ± {plan.actions_error:.2f}" for plan in (one, other)), sep="   ")
    for name, times in (("within 1 action", close), ("within two standard errors, or 0.1", held)):
        print(name, "{:.1%} ({:.1%} to {:.1%})".format(*wilson(times / tables, tables)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("idle", "prices"))
    parser.add_argument("--tables", type=int, default=2000)
    parser.add_argument("--simulations", type=int, help="The default is the default thinking time.")
    options = parser.parse_args()
    {"idle": idle, "prices": prices}[options.part](options.tables, options.simulations)
