"""``advisor odds``: the chances of every covered Path, and what is proved."""

from dataclasses import replace
from typing import Any

from advisor.base.names import look_up
from advisor.games.insecta.codes import Terrain
from advisor.games.insecta.deduction import Facts
from advisor.games.insecta.model.grid import NAMES, name, paths, read_terrain
from advisor.games.insecta.position import Position
from advisor.games.insecta.proofs import Proofs
from advisor.search.budget import Budget

TRUSTED = ("rulebook", "mine")


class MapOdds:
    def __init__(self, position: Position, rules: str, terrain: str | None, seed: int) -> None:
        facts = position.facts
        if look_up("set of rules", rules, {"all": False, "rulebook": True}):
            facts = replace(facts, rules=tuple(rule for rule in facts.rules if rule.source in TRUSTED))
        Budget(seed=seed).checked()
        self.position, self.only = position, None if terrain is None else read_terrain(terrain)
        self.explained = Terrain.SKULL if self.only is None else self.only  # whose absence gets its reasons
        facts, self.conflicts = facts.reconciled()
        self.proofs = Proofs(facts, facts.sample_well(seed))

    def to_json(self) -> dict[str, Any]:
        proofs, facts, terrains = self.proofs, self.proofs.facts, self.proofs.facts.grid.terrains
        covered = list(paths(facts.grid.board & ~self.position.now.explored))
        seen = {path: face for path, face in facts.entries if path in covered}
        certain = dict(sorted((proofs.certain | {path: face.terrain for path, face in seen.items()}).items()))
        absent = proofs.impossible | {path: [each for each in terrains if each != certain[path]] for path in seen}

        def reason(path: int) -> Facts:
            return replace(facts, rules=(), entries=((path, seen[path]),)) if path in seen else proofs.why_certain(path)

        return {
            "cells": {
                name(path): {NAMES[each]: round(proofs.sample.chances[path][each], 4) for each in terrains}
                for path in covered
            },
            "certain": {name(path): NAMES[terrain] for path, terrain in certain.items()},
            "impossible": {name(path): [NAMES[each] for each in absent[path]] for path in covered if absent[path]},
            "reasons": {name(path): _sourced(reason(path)) for path in certain},
            "absences": [
                {"terrain": NAMES[self.explained], "on": list(map(name, where))} | _sourced(why)
                for where, why in proofs.why_absent(self.explained)
            ],
            "conflicts": [_listed(conflict) for conflict, _ in self.conflicts],
            "dropped": [rule.name for _, rule in self.conflicts],
            "rules": {rule.name: rule.source for rule in facts.rules},
        }


def _sourced(reason: Facts) -> dict[str, Any]:
    return _listed(reason) | {"not_rulebook": [rule.name for rule in reason.rules if rule.source != "rulebook"]}


def _listed(facts: Facts) -> dict[str, Any]:
    """A Hill comes before the Paths that it counts."""
    entries = sorted(facts.entries, key=lambda entry: entry[1].number is None)
    return {"rules": [rule.name for rule in facts.rules], "paths": [name(path) for path, _ in entries]}
