"""Seats the advisor beside each scripted table of Alien Transmission, and prints a line of JSON a game.

``python tests/benchmarks/scripted_tables.py GAMES SIMULATIONS SEED [KIND...]`` plays, and ``--compare OLD NEW`` sums up
two such outputs, game by game.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean, stdev

import advisor
from advisor.arena.agents import agent_class
from advisor.games.alien_transmission import scripted
from advisor.search.budget import Budget, Clock

SEATS = ("yellow", "red", "blue", "green")
LESSONS = 16  # rounds, after which the guesses count


def play(kind, simulations, seed):
    start = advisor.new("alien-transmission", crew=SEATS[seed % 4], setup=True, seed=0, catalog="reference")
    table, agent = scripted.Table(start, kind, seed), agent_class("advisor")(start, seed)
    shown = []

    def choose(position):
        choice = agent.choose(position.state, Clock(Budget(simulations=simulations)))
        shown.append(round(choice.win, 4))
        return choice.moves

    table.play(choose)
    late = [guess.chance for guess in table.guesses if guess.round > LESSONS]
    won = table.position.result == "won"
    return {"kind": kind, "code": table.code.name, "seed": seed, "won": won, "late": late, "shown": shown}


def mean(values):
    return f"{100 * fmean(values):5.1f} +- {196 * stdev(values) / len(values) ** 0.5:3.1f}"


def compare(*paths):
    old, new = ([json.loads(line) for line in Path(path).read_text().splitlines()] for path in paths)
    before, groups = {(game["kind"], game["seed"]): game for game in old}, defaultdict(list)
    for game in new:
        for name in (game["kind"], f"{game['kind']}: {game['code']}"):
            groups[name].append((before[game["kind"], game["seed"]], game))
    print(f"{'':36}games  {'wins, old':13}{'new':13}{'gain':13}{'truth, old':13}new")
    for name, pairs in sorted(groups.items()):
        sides = list(zip(*pairs, strict=True))
        wins = [[game["won"] for game in side] for side in sides] + [[new["won"] - old["won"] for old, new in pairs]]
        truths = [[fmean(game["late"]) for game in side if game["late"]] for side in sides]
        print(f"{name:36}{len(pairs):5}", *map(mean, wins + truths))


if __name__ == "__main__":
    if sys.argv[1] == "--compare":
        compare(*sys.argv[2:])
    else:
        games, simulations, first = map(int, sys.argv[1:4])
        for kind in sys.argv[4:] or scripted.KINDS:
            for seed in range(first, first + games):
                print(json.dumps(play(kind, simulations, seed)), flush=True)
