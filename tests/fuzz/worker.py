"""The process that Atheris drives. An input's first byte picks the target and the game, and the rest is the text.

A Python exception is filed under the place that raised it, and the run goes on. A sanitizer ends the process.
"""

import gc
import json
import os
import pkgutil
import random
import re
import sys
import time
import traceback
import zlib
from collections import Counter, deque
from functools import cache
from importlib import import_module
from pathlib import Path
from types import FunctionType

import atheris

import advisor
from advisor.games import GAMES
from advisor.games.insecta import engines
from advisor.search import analysis

from .samples import words
from .targets import TARGETS

RAW_SHARE = 0.1  # of the mutations are libFuzzer's own, on bytes and with the dictionary
FRESH_SHARE = 0.7  # start from an accepted input, since a corpus that is kept for coverage fills up with refused ones


class Worker:
    def __init__(self, folder, names, seconds, runs):
        self.folder, self.seconds, self.runs = folder, seconds, runs
        self.chooser = random.Random()
        self.labels = [f"{name} {game}" for name in names for game in GAMES]
        self.targets = [TARGETS[name](game, self.chooser) for name in names for game in GAMES]
        self.good = [deque(maxlen=200) for _ in self.targets]
        self.counts = Counter()
        self.began = time.process_time()

    def mutate(self, data, most, seed):
        chooser = self.chooser
        chooser.seed(seed)
        if not data or chooser.random() < FRESH_SHARE:
            which = chooser.randrange(len(self.targets))
            good = self.good[which] if chooser.random() < 0.7 else ()
            body = chooser.choice(good) if good else chooser.choice(self.targets[which].seeds).encode()
        else:
            which, body = data[0] % len(self.targets), data[1:]
        try:
            if chooser.random() > RAW_SHARE:
                return (bytes([which]) + self.targets[which].mutate(body.decode()).encode())[:most]
        except (ValueError, RecursionError):
            pass  # it has no syntax left to keep
        return bytes([which]) + atheris.Mutate(body, min(most - 1, len(body) + 64))

    def test(self, data):
        which, body, path = data[0] % len(self.targets) if data else 0, data[1:], self.folder / "input"
        path.unlink(missing_ok=True)  # quicker than truncating it
        path.write_bytes(body)
        try:
            self.targets[which].run(path, random.Random(zlib.crc32(body)))
            self.good[which].append(body)
            outcome = "accepted"
        except advisor.InputError as error:
            outcome = "refused"
            if not error.faults or not all(fault.message for fault in error.faults):
                self.file(error, which, body)
        except Exception as error:
            outcome = "failed"
            self.file(error, which, body)
        self.counts[f"{self.labels[which]} {outcome}"] += 1
        spent, done = time.process_time() - self.began, self.counts.total()
        over = spent > self.seconds if self.seconds else done >= self.runs
        if over or done % 20 == 0:
            (self.folder / "counts.json").write_text(json.dumps({"seconds": spent, "counts": self.counts}))
        if over:
            os._exit(0)  # libFuzzer has limits for the wall clock only

    def file(self, error, which, body):
        """Keeps the shortest input for each place."""
        frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
        last = [frame for frame in frames if "lib/python" not in frame.filename][-1]
        cause = "".join(filter(str.isalpha, str(error)[31:60])) if error.__cause__ else ""
        if str(error).startswith("the file reads back with"):
            cause = "".join(re.findall(r"'(\w+)':", str(error))[:2])
        name = "-".join([*self.labels[which].split(), type(error).__name__, Path(last.filename).stem, str(last.lineno)])
        path = self.folder.parent / "findings" / f"{name}{cause}.input"
        if not path.exists() or len(body) < path.stat().st_size:
            path.write_bytes(body)
            path.with_suffix(".txt").write_text("".join(traceback.format_exception(error)), errors="backslashreplace")


def instrument():
    """Branches only: Atheris's own import hook also traces every comparison, which a grammar has little use for."""
    for module in pkgutil.walk_packages(advisor.__path__, "advisor."):
        if module.name.startswith(
            ("advisor.cards", "advisor.games", "advisor.companion", "advisor.terminal", "advisor.web")
        ):
            import_module(module.name)
    for each in gc.get_objects():
        if isinstance(each, FunctionType) and each.__code__.co_filename.startswith(advisor.__path__[0]):
            each.__code__ = patched(each.__code__)


@cache
def patched(code):
    return atheris.patch_code(code, trace_dataflow=False)


def main(folder, names, seconds, runs, seed):
    del os.environ["LD_PRELOAD"]  # the sanitizer's symbolizer is no Python, and cannot load the mutator
    folder = Path(folder)
    # At their usual sizes, sampling maps and poisoning the search's memory would take most of the time.
    engines.SEARCH_SWEEPS, engines.SHOWN_SWEEPS, engines.DEALING_SWEEPS = 10, 20, 10
    analysis.MEMORY = 4 << 20
    worker = Worker(folder, names.split(","), float(seconds), int(runs))
    instrument()
    worker.began = time.process_time()
    tokens = {word for game in GAMES for word in words(game) if word.isascii()}
    (folder / "dictionary").write_text("".join(f'"{word[:60]}"\n' for word in sorted(tokens)))
    (folder / "corpus").mkdir(exist_ok=True)
    options = [f"-seed={seed}", f"-dict={folder}/dictionary", f"-artifact_prefix={folder}/"]
    options += ["-max_len=60000", "-len_control=0", "-timeout=60", "-mutate_depth=1", "-reload=0", "-rss_limit_mb=3000"]
    atheris.Setup([sys.argv[0], *options, str(folder / "corpus")], worker.test, custom_mutator=worker.mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
