"""Runs the fuzzers on a sanitized build, prints what they did, and fails if they found anything."""

import argparse
import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

import atheris

FOLDER = Path("fuzzing")
TARGETS = ("positions", "catalogs", "effects", "english", "steps", "saved-games", "requests")
RUNS = 600
MOST_CRASHES = 5


def environment():
    """libFuzzer looks for a custom mutator as it is loaded, so that has to be there as early as the sanitizer."""
    libraries = (Path(atheris.path(), "asan_with_fuzzer.so"), find_spec("atheris.custom_mutator").origin)
    return os.environ | {
        "LD_PRELOAD": ":".join(map(str, libraries)),
        "ASAN_OPTIONS": "detect_leaks=0:malloc_context_size=0:quarantine_size_mb=16:handle_sigill=1",
        "PYTHONHASHSEED": "0",
        "OPENBLAS_NUM_THREADS": "1",
    }


def fuzz(names, seconds, seed):
    """The counts of outcomes, and the CPU seconds. After a crash, another process takes the time that is left."""
    folder, counts, spent = FOLDER / "+".join(names), Counter(), 0.0
    if not seconds:
        shutil.rmtree(folder, ignore_errors=True)  # an earlier corpus would make it another run
    folder.mkdir(exist_ok=True)
    for crashes in range(MOST_CRASHES):
        (tally := folder / "counts.json").write_text('{"seconds": 0, "counts": {}}')
        limits = (seconds and max(1, seconds - spent), RUNS, seed + crashes)
        with (log := folder / "log").open("wb") as output:
            status = subprocess.call(
                [sys.executable, "-m", "tests.fuzz.worker", folder, ",".join(names), *map(str, limits)],
                env=environment() | {"ADVISOR_HOME": str(folder / "home")},
                stdout=output,
                stderr=output,
            )
        done = json.loads(tally.read_text())
        counts, spent = counts + Counter(done["counts"]), spent + done["seconds"]
        if status:
            finding = FOLDER / "findings" / f"{folder.name}-crash-{crashes}.txt"
            lines = log.read_text(errors="replace").splitlines(keepends=True)
            finding.write_text("".join(line for line in lines if not line.startswith("#")))
            if (folder / "input").exists():
                shutil.copy(folder / "input", finding.with_suffix(".input"))
        if not (status and seconds):
            break
    return counts, spent


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"of {', '.join(TARGETS)}; by default all")
    parser.add_argument("--seconds", type=float, default=0, help=f"of CPU for each; by default {RUNS} inputs in all")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    targets = options.targets or TARGETS
    shutil.rmtree(findings := FOLDER / "findings", ignore_errors=True)
    findings.mkdir(parents=True)
    idle = []
    for names in [[name] for name in targets] if options.seconds else [targets]:
        counts, spent = fuzz(names, options.seconds, options.seed)
        for name in names:
            tried = sum(count for label, count in counts.items() if label.startswith(name))
            taken = sum(count for label, count in counts.items() if label.startswith(name) and "accepted" in label)
            print(f"{name}: {tried:,} inputs, {taken:,} accepted")
            idle += [name] * (not taken)
        print(f"{spent:.0f} s of CPU")
    for finding in (found := sorted(findings.glob("*.txt"))):
        print(f"\n{finding.resolve()}\n{finding.read_text()}")
    if found or idle:
        sys.exit(f"{len(found)} findings" if found else f"nothing reached the engine from: {', '.join(idle)}")


if __name__ == "__main__":
    main()
