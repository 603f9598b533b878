"""Insecta's wins and odds on boxes that its network never met.

    python tests/benchmarks/insecta_boxes.py play FOLDER [--boxes N] [--seed K] [--simulations N]
    python tests/benchmarks/insecta_boxes.py report FOLDER [OTHER_FOLDER]

Training invents whole decks. These boxes are made another way: the shipped cards are edited one by one, as an owner
would correct them. They use only the phrases of version 0.1, and `play` uses only the command line, so an installed
0.1 plays the same deals into a folder of its own.
"""

import argparse
import contextlib
import io
import json
import re
from pathlib import Path
from random import Random

from advisor.arena.statistics import calibration, paired_difference, wilson
from advisor.cli import main

GAMES_A_BOX = 4
GOODS = ("wood", "food", "mud", "flower", "mushroom", "any")
VALUES = {
    "start.water": (3, 3, 4, 4, 6),
    "start.meat": (2, 2, 4),
    "start.backpack": ("food", "food, food", "wood, wood, food", "mud, food, food, food"),
    "start.column": (1, 4),
    "limit.days": (3, 3, 3, 5),
    "limit.soft": (4, 5),
    "limit.water": (6, 7),
    "night.always": ("threat, lose 1 any", "insect west", "threat, threat"),
    "night.exposed": ("lose 2 water", "lose 1 any", "threat"),
    "action.shelter": ("pay 2 wood, shelter", "pay 1 wood, pay 1 mud, shelter"),
    "action.backtrack": ("pay 2 water, gain 1 any, token", "pay 1 any, gain 1 food, token"),
    "rules.shore": ("on",),
    "rules.tipi": ("no tipi touches skull", "at most 1 tipi in each row"),
    "threats": (["Prowler = monster, pay 3 any, nightly lose 1 water"], ["Stalker = lose 2 water"]),
    "destiny": (["Hardy's Punishment = gain 1 meat"], ["Spring = move 1 insect"], ["Crate = gain 1 food"]),
}
EDITS = (
    lambda text, random: re.sub(r"(\d) paths", lambda found: f"{int(found[1]) + random.choice((-1, 1))} paths", text),
    lambda text, random: re.sub(r"pay 1 \w+", f"pay 1 {random.choice(GOODS)}", text),
    lambda text, random: text.replace("pay 1", "pay 2"),
    lambda text, random: text.replace("else lose 1", "else lose 2"),
    lambda text, random: re.sub("then [^,]+, ", "", text),
    lambda text, random: text + random.choice((", ranidae", ", insect west", ", lose 1 food")),
)


def run(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        assert main([*map(str, arguments), "--json"]) == 0
    return json.loads(printed.getvalue())


def changed_box(seed, challenges):
    random = Random(f"changed box {seed}")
    box = {key: random.choice(some) for key, some in VALUES.items() if random.random() < 0.35}
    edited = random.sample(challenges, random.randint(0, len(challenges)))
    box["challenges"] = [f"{card['name']} = {random.choice(EDITS)(card['text'], random)}" for card in edited]
    return 'game = "insecta"\n' + "".join(f"{key} = {json.dumps(value)}\n" for key, value in box.items())


def play(options):
    options.folder.mkdir(parents=True, exist_ok=True)
    challenges = run("cards", "--game", "insecta", "--catalog", "reference", "list", "challenges")["values"]
    for seed in range(options.seed, options.seed + options.boxes):
        catalog = options.folder / f"{seed}.toml"
        catalog.write_text(changed_box(seed, challenges), encoding="utf-8")
        table = ("--game", "insecta", "--catalog", catalog, "--crew", 1 + seed % 4, "--seed", seed)
        effort = ("--agent", "advisor", "--simulations", options.simulations, "--games", GAMES_A_BOX, "--workers", 1)
        run("arena", *table, *effort, "--records", catalog.with_suffix(".jsonl"))


def read(folder):
    """The games by their deals."""
    lines = (line for file in folder.glob("*.jsonl") for line in file.read_text(encoding="utf-8").splitlines()[1:])
    return {game["seed"]: game for game in map(json.loads, lines)}


def shown(estimate):
    return f"{estimate.value:.1%} ({estimate.low:.1%} to {estimate.high:.1%})"


def report(options):
    runs = [read(folder) for folder in options.folders]
    deals = sorted(set.intersection(*map(set, runs)))
    for folder, games in zip(options.folders, runs, strict=True):
        wins = sum(each["won"] for each in games.values())
        print(f"{folder}: {len(games)} games, won {shown(wilson(wins / len(games), len(games)))}")
        for row in calibration((each["forecasts"], each["won"]) for each in games.values()):
            print(f"  shown {row.shown:5.1%} in {row.games:3} games, won {shown(row.won)}")
    for other in runs[1:]:
        wins = [[games[deal]["won"] for deal in deals] for games in (runs[0], other)]
        print(f"The first leads by {shown(paired_difference(*wins))} on {len(deals)} shared deals")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    playing, reporting = commands.add_parser("play"), commands.add_parser("report")
    playing.add_argument("folder", type=Path)
    for option, default in (("--boxes", 100), ("--seed", 1000), ("--simulations", 30)):
        playing.add_argument(option, type=int, default=default)
    reporting.add_argument("folders", type=Path, nargs="+")
    playing.set_defaults(command=play)
    reporting.set_defaults(command=report)
    chosen = parser.parse_args()
    chosen.command(chosen)
