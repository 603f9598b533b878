"""``advisor odds``: the chances of every covered Path, and what is proved."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from advisor.base.names import look_up
from advisor.games.insecta.codes import SIDE, Terrain
from advisor.games.insecta.deduction import Facts, Sample
from advisor.games.insecta.model.grid import NAMES, ROW_LETTERS, name, paths, read_terrain
from advisor.games.insecta.position import Position
from advisor.games.insecta.steps.notes import describe, describe_conflict
from advisor.search.budget import check_options
from advisor.text.layout import WIDTH, columns, page
from advisor.text.sentences import listing

TRUSTED = ("rulebook", "mine")
_HEAT = (
    (0.6, "black on bright_red"),
    (0.35, "black on dark_orange"),
    (0.2, "black on yellow"),
    (0.08, "yellow"),
    (0, "dim"),
)
_LABELS = tuple(name.replace("mushroom", "mush") for name in NAMES)


def draw_map(position: Position, sample: Sample, certain: Mapping[int, Terrain], only: Terrain | None = None) -> Text:
    """Explored Paths are in capitals. A covered one has its likeliest terrain, or ``only`` that one, and the chance."""
    now, grid, faces = position.now, position.catalog.grid, dict(position.now.entries)
    width = min(9, (WIDTH - 1) // grid.width - 1)

    def cell(path: int) -> Text:
        if (face := faces.get(path)) is not None:
            words = "peak" if path == now.peak else str(face)
            return (
                Text(words.upper(), "bold")
                if now.explored >> path & 1
                else Text(f"({words.replace(NAMES[Terrain.MUSHROOM], _LABELS[Terrain.MUSHROOM])})", "cyan")
            )
        terrain = max(Terrain, key=lambda each: sample.chances[path][each]) if only is None else only
        chance, label = sample.chances[path][terrain], f"{_LABELS[terrain][: width - 3]} " * (only is None)
        if certain.get(path) == terrain:
            return Text(f"={_LABELS[terrain]}", "black on green")
        points = "<1" if chance < 0.005 else str(min(99, round(100 * chance)))
        return Text(label + points, next(style for least, style in _HEAT if chance >= least))

    lines = [Text(" " + "".join(f" {column + 1:<{width}}" for column in range(grid.width)).rstrip(), "dim")]
    for row in range(grid.height):
        line = Text(ROW_LETTERS[row])
        for path in range(SIDE * row, SIDE * row + grid.width):
            text = cell(path)
            text.align("left", width)
            line += Text.assemble(("*", "bold red") if now.insects >> path & 1 else " ", text)
        lines.append(line)
    return Text("\n").join(lines)


def proof(path: int, terrain: Terrain, reason: Facts) -> str:
    doubtful = listing([f"{rule.name} ({rule.source})" for rule in reason.rules if rule.source != "rulebook"] or [""])
    return f"{name(path)} is {NAMES[terrain]}, by {describe(reason)}." + f" Not from the rulebook: {doubtful}." * bool(
        doubtful
    )


class MapOdds:
    def __init__(self, position: Position, rules: str, terrain: str | None, seed: int) -> None:
        facts = position.facts
        if look_up("set of rules", rules, {"all": False, "rulebook": True}):
            facts = replace(facts, rules=tuple(rule for rule in facts.rules if rule.source in TRUSTED))
        check_options(seed=seed)
        self._position, self._only = position, None if terrain is None else read_terrain(terrain)
        self._facts, self._conflicts = facts.reconciled()
        self._sample = self._facts.sample_well(seed)
        self._reasons = {entry: self._facts.reason(entry) for entry in self._facts.certainties(self._sample)}

    def to_json(self) -> dict[str, Any]:
        now, chances = self._position.now, self._sample.chances
        covered = self._facts.grid.board & ~now.explored
        seen = {
            entry: replace(self._facts, rules=(), entries=(entry,)) for entry in now.entries if covered >> entry[0] & 1
        }
        reasons = sorted((self._reasons | seen).items(), key=lambda item: item[0][0])
        return {
            "cells": {
                name(path): {NAMES[each]: round(chances[path][each], 4) for each in Terrain} for path in paths(covered)
            },
            "certain": {name(path): NAMES[face.terrain] for (path, face), _ in reasons},
            "reasons": {
                name(path): _listed(reason)
                | {"not_rulebook": [rule.name for rule in reason.rules if rule.source != "rulebook"]}
                for (path, _), reason in reasons
            },
            "conflicts": [_listed(conflict) for conflict, _ in self._conflicts],
            "dropped": [rule.name for _, rule in self._conflicts],
            "rules": {rule.name: rule.source for rule in self._facts.rules},
        }

    def draw(self) -> RenderableType:
        return page(self._parts())

    def _parts(self) -> Iterator[RenderableType]:
        subject = "The likeliest terrain" if self._only is None else f"The chance of {NAMES[self._only]}"
        yield Text(f"{subject} on each covered Path, in percent", "bold")
        yield draw_map(self._position, self._sample, {path: face.terrain for path, face in self._reasons}, self._only)
        yield Text("CAPITALS explored, (seen), =certain, * an Insect", "dim")
        yield ""
        rows = [(Text("Conflict:", "bold red"), describe_conflict(*each)) for each in self._conflicts]
        rows += [
            (Text("Certain:", "bold green"), proof(path, face.terrain, why))
            for (path, face), why in self._reasons.items()
        ]
        used = ", ".join(rule.name + f" ({rule.source})" * (rule.source != "rulebook") for rule in self._facts.rules)
        yield columns(
            [*rows, (Text("Rules:", "bold"), f"{used or 'none'}. Every map that obeys them counts the same.")],
            None,
            None,
        )


def _listed(facts: Facts) -> dict[str, list[str]]:
    """A Hill comes before the Paths that it counts."""
    entries = sorted(facts.entries, key=lambda entry: entry[1].number is None)
    return {"rules": [rule.name for rule in facts.rules], "paths": [name(path) for path, _ in entries]}
