"""The odds shown on tables that are lost by force within two turns: ``python -m tests.benchmarks.lost_tables``.

Each table is lost by counting, without any search. Two turns have at most 10 actions. These Roles, with no Tools, need
two of them for each pile of Artifacts, and kill at most 2 Bugs with one. A first argument sets the simulations.
"""

import sys
from collections import defaultdict
from random import Random

import advisor
from advisor.games import get_game

TABLES, SIMULATIONS, LIMIT = 200, 2000, 0.02
ROLES = ["Admiral", "Counselor", "Diplomat", "Janitor", "Medical Officer", "Scholar", "Science Officer", "Spy"]
NO_DEVICES = {"destroyed": ["zapper", "blaster", "railgun", "shock_field", "stasis_field", "force_field"]}
MILD = ["bugs 1 nest A", "bugs 2 nest C", "offline comm", "injure current", "discard 2", "?"]
TRUNKS = "ACE"


def place(trunk, depth):
    return f"{trunk}{(depth + 1) // 2}{'fn'[depth % 2]}"


def hull(random, turns, table):
    """A face-up Alert takes the last markers, or Bugs do: 33 of them, with no Device to stop them."""
    shuttle = table["shuttle"]
    shuttle["hull"] = random.randint(1, 2)
    if random.random() < 0.5:
        table["alerts"]["face_up"][turns - 1] = f"hull -{shuttle['hull']}, no override"
    else:
        nearest = (turns - 1) * shuttle["swarm"] + 1
        table["bugs"] = {place(trunk, random.randint(nearest, turns * shuttle["swarm"])): 11 for trunk in TRUNKS}
        table["devices"] = NO_DEVICES


def artifacts(random, turns, table):
    """On Insane, 11 Bugs reach two piles in each trunk. Saving a trunk takes 4 actions or more."""
    swarm = table["shuttle"]["swarm"] = random.randint(2, 3)
    table["difficulty"], table["devices"], table["bugs"], table["artifacts"] = "insane", NO_DEVICES, {}, {}
    table["tunnels"]["revealed"] = [f"{trunk}1-{trunk}6" for trunk in TRUNKS]
    for trunk in TRUNKS:
        depth = random.randint(3, 5)
        table["artifacts"] |= {place(trunk, depth): 1, place(trunk, depth + 1): 1}
        table["bugs"][place(trunk, depth + turns * swarm)] = 11


def bugs(random, turns, table):
    """The supply is nearly empty, its Bugs are far from the crew, and a face-up Alert wants 24 more."""
    table["shuttle"]["swarm"], table["devices"] = 1, NO_DEVICES
    table["bugs"] = {f"nest{nest}": 6 for nest in "ABCDE"} | {"nestF": random.randint(7, 10)}
    table["alerts"]["face_up"][turns - 1] = "bugs 4 each nest, no override"


def alerts(random, turns, table):
    table["alerts"] = {"left": turns - 1, "face_up": ["bugs 2 each nest, no override"][: turns - 1]}


LOSSES = (hull, artifacts, bugs, alerts)


def lost_table(number):
    random, loss, turns = Random(number), LOSSES[number % 4], 1 + number // 4 % 2
    actions = random.randint(2, 4)
    out_of_reach = min(15, 3 * ((actions + 5 * (turns - 1)) // 2) + 1)  # a tile has at most 3
    table = {
        "variants": ["any-role"],
        "actions_left": actions,
        "shuttle": {"swarm": random.randint(1, 3), "collected": random.randint(0, min(8, 15 - out_of_reach))},
        "alerts": {"left": random.randint(15, 32), "face_up": random.sample(MILD, 2)},
        "tunnels": {"revealed": [f"{trunk}1-{trunk}{random.randint(2, 3)}" for trunk in TRUNKS]},
        "crew": [
            {"role": role, "hand": "".join(random.choices("CEST", k=random.randint(0, 3)))}
            for role in random.sample(ROLES, random.randint(2, 4))
        ],
    }
    loss(random, turns, table)
    return get_game("dangerous-planet").read(table, "reference")


def shown(number, simulations=SIMULATIONS):
    """The best odds of any plan."""
    advice = advisor.advise(lost_table(number), simulations=simulations, threads=1, seed=number)
    return max(plan.win for plan in advice.plans)


def main(simulations=SIMULATIONS):
    by_loss = defaultdict(list)
    for number in range(TABLES):
        by_loss[LOSSES[number % 4].__name__].append(shown(number, int(simulations)))
    for loss, odds in by_loss.items():
        print(
            f"{loss:10} highest {max(odds):6.2%}, above {LIMIT:.0%}: {sum(win > LIMIT for win in odds)} of {len(odds)}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
