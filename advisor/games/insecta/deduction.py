"""What follows from the Paths that are known: chances, what cannot be so and why, and conflicts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from random import Random
from statistics import fmean
from typing import NamedTuple, Self

from advisor.base import scheduling
from advisor.base.errors import InputError
from advisor.base.options import SEEDS
from advisor.ext.insecta.deduction import Puzzle
from advisor.games.insecta.codes import SIDE, Terrain
from advisor.games.insecta.model.grid import Face, Grid
from advisor.games.insecta.phrases.logic import Limit, Rule

SWEEPS = 28_000  # of each chain, on an empty map; a fuller one gets more of its shorter sweeps
NODES = 200_000  # to find a first map, or that there is none
PROOF_NODES = 20_000
TRIMMING_NODES = 1_000  # to show that a proof does without one of its entries
ORDERS = 6  # in which a conflict is trimmed, in search of the smallest
WEAKEST_FIRST = ("stand-in", "review", "mine", "rulebook")

Entry = tuple[int, Face]


class Sample(NamedTuple):
    chances: list[list[float]]  # by Path and terrain
    maps: list[list[int]]  # each a mask of Paths for each terrain


@dataclass(frozen=True)
class Facts:
    """Rules, and the Paths that are known. A part of them is also the reason for a proof, or a conflict."""

    grid: Grid
    rules: tuple[Rule, ...]
    entries: tuple[Entry, ...]
    supposed: tuple[Limit, ...] = ()  # what a proof sets out to refute

    @property
    def limits(self) -> list[Limit]:
        return [limit for rule in self.rules for limit in rule.limits]

    @property
    def connected(self) -> int:
        return sum(1 << each for each in Terrain if any(rule.connected >> each & 1 for rule in self.rules))

    @cached_property
    def puzzle(self) -> Puzzle:
        limits = [*self.limits, *self.supposed]
        for path, (_, number) in self.entries if any(rule.hills for rule in self.rules) else ():
            if number is not None:
                limits.append(Limit(0, self.grid.cross(path), 0, Terrain.SKULL, number, number))
        return Puzzle(self.grid.board, self.connected, limits)

    @property
    def unknown(self) -> int:
        return self.grid.board & ~sum(1 << path for path, _ in self.entries)

    def options(self) -> list[int]:
        unknown = self.unknown
        options = [unknown * (each in self.grid.terrains) for each in Terrain]
        for path, face in self.entries:
            options[face.terrain] |= 1 << path
        return options

    def narrowed(self) -> list[int]:
        """The options that are left once the rules have struck out what they forbid."""
        return self.puzzle.narrow(self.options()) or self.options()

    def supposing(self, *limits: Limit) -> Self:
        return replace(self, supposed=limits)

    def refutes(self, nodes: int = PROOF_NODES) -> bool:
        """Whether it is proved that no map obeys these facts and what is supposed."""
        return self.puzzle.solvable(self.options(), nodes) is False

    def sample(self, seed: int, sweeps: int, maps: int = 1) -> Sample:
        """The facts must not be in conflict."""
        return Sample(*self.puzzle.sample(self.options(), NODES, sweeps, maps, seed % SEEDS))

    def sample_well(self, seed: int) -> Sample:
        """The mean of two long chains, side by side. Each has a copy of the puzzle."""
        sweeps = SWEEPS * 50 // (self.unknown.bit_count() + 2)
        one, other = scheduling.current.map(lambda chain: replace(self).sample(2 * seed + chain, sweeps), range(2))
        chances = [list(map(fmean, zip(*path, strict=True))) for path in zip(one.chances, other.chances, strict=True)]
        return Sample(chances, one.maps + other.maps)

    def reason(self, path: int) -> Self:
        """Enough of these facts to refute what is supposed about a Path.

        The weakest rules go first, so one that stays is needed. Then the entries go, from the furthest.
        """
        row, column = divmod(path, SIDE)
        far_first = sorted(self.entries, key=lambda each: -abs(each[0] // SIDE - row) - abs(each[0] % SIDE - column))
        return self._trimmed([*self._weakest_first(), *far_first])

    def reconciled(self) -> tuple[Self, list[tuple[Self, Rule]]]:
        """These facts without the weakest rule of each conflict; and each conflict, with that rule."""
        facts, conflicts = self, []
        for rule in self.rules:
            if _fits_no_map(self.grid, rule):
                conflicts.append((replace(self, rules=(rule,), entries=()), rule))
                facts = facts._without(rule)
        while not (solvable := facts.puzzle.solvable(facts.options(), NODES)):
            if solvable is None:
                raise InputError("no map was found that obeys the logic rules, nor a conflict; switch one of them off")
            conflict = min(facts._conflicts(), key=lambda each: len(each.rules) + len(each.entries))
            conflicts.append((conflict, conflict._weakest_first()[0]))
            facts = facts._without(conflicts[-1][1])
        return facts, conflicts

    def _conflicts(self) -> Iterator[Self]:
        """From each rule that fails alone, and from all of them together."""
        random = Random(0)
        alone = [each for rule in self.rules if (each := replace(self, rules=(rule,))).refutes(TRIMMING_NODES)]
        for facts in (*alone, self):
            for attempt in range(ORDERS if facts.entries else 1):
                rules, entries = facts._weakest_first()[::-1], random.sample(facts.entries, len(facts.entries))
                yield facts._trimmed([*entries, *rules] if attempt % 2 else [*rules, *entries])

    def _weakest_first(self) -> list[Rule]:
        return sorted(self.rules, key=lambda rule: (WEAKEST_FIRST.index(rule.source), -self.rules.index(rule)))

    def _without(self, fact: Rule | Entry) -> Self:
        rules = tuple(rule for rule in self.rules if rule is not fact)
        return replace(self, rules=rules, entries=tuple(entry for entry in self.entries if entry is not fact))

    def _trimmed(self, order: Sequence[Rule | Entry]) -> Self:
        facts = self
        for fact in order:
            if (fewer := facts._without(fact)).refutes(PROOF_NODES if isinstance(fact, Rule) else TRIMMING_NODES):
                facts = fewer
        return facts


@lru_cache(maxsize=256)
def _fits_no_map(grid: Grid, rule: Rule) -> bool:
    """Such as one Wood in each row and column of a map that is not square. The proof is long, so it is made once."""
    return Facts(grid, (rule,), ()).refutes(NODES)
