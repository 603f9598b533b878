"""Prints how CPU time and peak memory grow with a job ten times as large: ``python -m tests.benchmarks.growth``.

Arguments choose the jobs by the start of their names. Each job is a process of its own, on one thread. Linux only.
"""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from advisor.games import GAMES
from tests.long_games import repeated, short_game

SAMPLES = {"alien-transmission": "lookout-middle", "dangerous-planet": "middle-two-fronts", "insecta": "middle"}
SIMULATIONS, DEALS, ENTRIES = 40_000, 20, 100
SEARCH = ("--threads", "1", "--seed", "1", "--catalog", "reference", "--simulations")
# The peak that wait4 gives would start from this process's own.
PROGRAM = "import advisor.cli; status = advisor.cli.main(); print(open('/proc/self/status').read()); exit(status)"


def jobs(game, folder):
    """By name, functions from a scale to a command's arguments and its input."""
    sample = Path(__file__).parents[2] / "positions" / game / f"{SAMPLES[game]}.toml"
    text = short_game(game, ENTRIES)
    setting = {"alien-transmission": "left 20", "dangerous-planet": "hull 3", "insecta": "meat 2"}[game]

    def saved(command, scale):
        (path := folder / "game.jsonl").write_text(repeated(text, scale), encoding="utf-8")
        return [command, path, *SEARCH, 20]

    arena = ["arena", "--game", game, "--agent", "random", "--workers", 1, "--seed", 1, "--games"]
    return {
        "advise": lambda scale: (["advise", sample, *SEARCH, SIMULATIONS * scale], ""),
        "think": lambda scale: (["play", sample, *SEARCH, SIMULATIONS // 4], "more\n" * scale + "ok\nundo\nmore\n"),
        "arena": lambda scale: ([*arena, DEALS * scale], ""),
        "resume": lambda scale: (saved("play", scale), "log\n"),
        "append": lambda scale: (saved("play", scale), f"set {setting}\n" * 10 * scale),
        "undo": lambda scale: (saved("play", scale), "undo\n" * 10 * scale),
        "review": lambda scale: (saved("review", scale), ""),
    }


def measure(arguments, typed, folder):
    """CPU seconds, and peak resident megabytes."""
    command = [sys.executable, "-c", PROGRAM, *map(str, arguments)]
    (folder / "typed").write_text(typed)
    with (folder / "typed").open() as source, (folder / "output").open("w") as output:
        process = subprocess.Popen(command, stdin=source, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
    shown = (folder / "output").read_text()
    assert status == 0 and "Not entered" not in shown, shown[-2000:]
    return usage.ru_utime + usage.ru_stime, int(re.findall(r"VmHWM:\s*(\d+)", shown)[-1]) / 1024


def main(*chosen):
    with TemporaryDirectory() as name:
        os.environ["ADVISOR_HOME"], folder = name, Path(name)
        for game in GAMES:
            for job, make in jobs(game, folder).items():
                if job.startswith(chosen or ""):
                    (time, memory), (long, large) = (measure(*make(scale), folder) for scale in (1, 10))
                    print(f"{game:19}{job:7}{time:5.1f} to {long:4.1f} s ({long / time:.1f}x)", end="  ")
                    print(f"{memory:3.0f} to {large:3.0f} MB ({large / memory:.1f}x)", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
