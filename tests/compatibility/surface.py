"""Lists what programs can rely on, as facts that a later release may add to and never drop.

``python tests/compatibility/surface.py`` adds the present facts to the files that hold the promised ones.
"""

import inspect
import io
import json
import os
import pkgutil
import re
import shutil
import textwrap
import tomllib
from collections import defaultdict
from contextlib import chdir, redirect_stdout, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import typer

import advisor
from advisor.arena.records import RecordFile
from advisor.cli import main
from advisor.cli.commands import app
from advisor.companion.saved.history import History, keep
from advisor.games.owners_catalog import OwnersCatalog

HERE = Path(__file__).resolve().parent
FROZEN = HERE / "format-1"
SAMPLES = HERE.parents[1] / "positions"
GAMES = sorted(folder.name for folder in FROZEN.iterdir())
WRITTEN = sorted(path.parent for path in HERE.glob("*/*/game.jsonl"))  # by each release, for each game

DOCUMENTED = (
    *(f"advisor:{name}" for name in advisor.__all__),
    "advisor.search:Analysis",
)
IN_PART = {  # the members that the docs name
    "advisor.Position": {"pending", "result", "notes", "text", "document"},
    "advisor.Advice": {
        *(
            "plans",
            "best",
            "opposite",
            "own_plan",
            "decision",
            "too_close",
            "simulations",
            "seconds",
            "seed",
            "threads",
        ),
        *("interrupted", "alarm", "alarm_places", "hints", "hint_places", "unit", "win_alone", "weighing", "to_json"),
    },
    "advisor.Plan": {"steps", "win", "interval", "certain", "progress", "stops_at", "actions_lost", "reasons", "spare"},
    "advisor.search.Analysis": {"__init__", "think", "advice", "move_to"},
}
KEYED_BY_DATA = {"cells", "cells.*", "certain", "reasons", "rules", "simulations_per_second"}
OPAQUE = {"position", "agents[].losses"}  # the frozen files pin the first; the second has a key for each loss
THINK = "--simulations 20 --threads 1 --seed 1"
PLAY = "--seed 1 --workers 1"
FOR_EVERY_GAME = (
    "new --game {game} --seed 1",
    "show position.toml",
    "moves position.toml",
    "apply position.toml",
    f"advise position.toml {THINK}",
    f"review game.jsonl --html page.html {THINK}",
    f"arena --game {{game}} --agent advisor --agent random --games 2 --simulations 5 --calibration {PLAY}",
    "bench --game {game} --seconds 0.001 --threads 2",
    "cards --game {game} import catalog.toml",
    "cards --game {game} list",
    "cards --game {game} check",
    "cards --game {game} export",
    "cards --game {game} reset {key}",
    "cards --game {game} undo",
    "cards --game {game} set {key} {text}",
    "cards --game {game} confirm {deck}",
    "cards --game {game} walk {key}",
    "cards --game {game} read - --dry-run",
)
FOR_ONE_GAME = {
    "dangerous-planet": (
        f"advise {{samples}}/puzzle-grenade.toml --plan end {THINK}",
        f"advise {{samples}}/override-six-bugs.toml {THINK}",
        "show {samples}/middle-two-fronts.toml",
        f"review blunder.jsonl --html page.html {THINK}",
        "review game.jsonl --html page.html --simulations 400 --threads 1 --seed 1",  # enough to find both mistakes
        f"drill blunder.jsonl --count 1 {THINK}",
        f"crew --with admiral hacker/spy --games 50 {PLAY}",
        f"train --tune --catalog catalog.toml --games 1 {PLAY}",
        "backup backup.zip",
        "restore catalog.toml --dry-run",
    ),
    "insecta": (
        f"advise {{samples}}/endgame.toml {THINK}",
        "odds position.toml",
        "odds {samples}/puzzle-misprint.toml",
    ),
    "alien-transmission": ("symbols --seed 1 --svg symbols.svg",),
}
EDITS = {
    "dangerous-planet": {"key": "move", "text": "1", "deck": "red"},
    "insecta": {"key": "rules.tipi", "text": "no tipi touches mud", "deck": "gear"},
    "alien-transmission": {"key": "sectors", "text": "yellow 1 8, green 3 7, red 2 5, blue 4 6", "deck": "actions"},
}


def contents(folder):
    """All that this version reads from a game's frozen files."""
    box = OwnersCatalog(folder.name, folder / "catalog.toml").read()
    history = History.open(folder / "game.jsonl")
    position = advisor.load(folder / "position.toml", catalog="reference")
    return {
        "position": {"document": position.document(), "pending": position.pending, "result": position.result},
        "catalog": sorted([each.key, each.line, each.copies] for each in box.listing if each.source == "mine"),
        "saved game": {
            "answers": history.answers,
            "versions": _lengths_before_each_undo(folder / "game.jsonl"),
            "entries": [
                [each.entry.kind, each.entry.turn, each.entry.followed, *each.entry.lines] for each in history.timeline
            ],
            "positions": [history.position_at(each).document() for each in history.timeline],
            "catalog": keep(history.now.box).values,
        },
        "arena": [
            [each.entrant.agent, each.number, each.seed, each.won, each.ending, each.turns, each.forecasts]
            for each in RecordFile(folder / "arena.jsonl").records
        ],
    }


def _lengths_before_each_undo(path):
    """The oldest first. Undoing writes to the file, so it is done on a copy."""
    with TemporaryDirectory() as folder, suppress(advisor.InputError):
        history, lengths = History.open(shutil.copyfile(path, Path(folder, path.name))), []
        while True:
            lengths.insert(0, len(history.timeline))
            history.undo()
    return lengths


def json_keys(game):
    """By command: each key's path, with the type of its value."""
    found = defaultdict(set)
    with TemporaryDirectory() as home, chdir(home), patch.dict(os.environ, ADVISOR_HOME=home):
        for line in (*FOR_ONE_GAME[game], *FOR_EVERY_GAME):
            words = [word.format(game=game, samples=SAMPLES / game, **EDITS[game]) for word in line.split()]
            words = [str(path) if (path := FROZEN / game / word).is_file() else word for word in words]
            with redirect_stdout(io.StringIO()) as printed, patch("sys.stdin", io.TextIOWrapper(io.BytesIO(b"done"))):
                assert main([*words, "--json"]) == 0, line
            name = f"cards {words[3]}" if words[0] == "cards" else words[0]
            found[name] |= set(_paths(json.loads(printed.getvalue()), ""))
    return found


def _paths(value, path):
    yield path
    if isinstance(value, dict) and path not in OPAQUE:
        for key, each in value.items():
            yield from _paths(each, f"{path}.{'*' if path in KEYED_BY_DATA else key}".removeprefix("."))
    elif isinstance(value, list):
        for each in value:
            yield from _paths(each, f"{path}[]")
    elif value is not None:
        yield f"{path}:{({str: 'text', bool: 'flag', dict: 'object'}).get(type(value), 'number')}"


def options(command=None, name="advisor"):
    command = command or typer.main.get_command(app)
    found = {name: {flag for each in command.params for flag in each.opts if flag.startswith("-")}}
    for word, each in getattr(command, "commands", {}).items():
        found |= options(each, f"{name} {word}")
    return found


def python_api():
    """By name: a class's bases and attributes; a function's parameters, with their places and defaults."""
    found = {}
    for name in DOCUMENTED:
        thing, name = pkgutil.resolve_name(name), name.replace(":", ".")
        if not inspect.isclass(thing):
            found[name] = set(_parameters(thing))
            continue
        members = {*dir(thing), *(field for base in thing.__mro__ for field in inspect.get_annotations(base))}
        members &= IN_PART.get(name) or {each for each in members - set(dir(ValueError)) if each[0] != "_"}
        found[name] = members | {f"is:{base.__name__}" for base in thing.__mro__[1:] if issubclass(base, Exception)}
        for member in members:
            if inspect.isfunction(method := getattr(thing, member, None)):
                found[f"{name}.{member}"] = set(_parameters(method))
    return found


def _parameters(function):
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    needed = [each.name for each in parameters if each.default is each.empty and "VAR" not in each.kind.name]
    yield f"needs({','.join(needed)})"
    for place, each in enumerate(parameters, 1):
        yield str(each.replace(annotation=each.empty)).replace(" ", "")
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{place}:{each.name}"


def promised(name):
    path = HERE / "promised" / f"{name}.toml"
    return {key: set(facts.split()) for key, facts in tomllib.loads(path.read_text(encoding="utf-8")).items()}


def _promise(name, found):
    path = HERE / "promised" / f"{name}.toml"
    path.touch()
    old, lines = promised(name), []
    for key in sorted({*old, *found}):
        known = old.get(key, set()) | found.get(key, set())
        implied = {fact[: mark.start()] for fact in known for mark in re.finditer(r"^|[.:[]", fact)}
        facts = " ".join(sorted(known - implied))
        wrapped = textwrap.fill(facts, 116, break_on_hyphens=False, break_long_words=False)
        lines.append(f'"{key}" = """\n{wrapped}"""\n' if len(key + facts) > 110 else f'"{key}" = "{facts}"\n')
    path.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    _promise("python", python_api())
    _promise("options", options())
    for game in GAMES:
        _promise(f"json-{game}", json_keys(game))
    for folder in WRITTEN:
        if not (path := folder / "contents.json").exists():
            path.write_text(json.dumps(contents(folder), separators=(",", ":")) + "\n", encoding="utf-8")
