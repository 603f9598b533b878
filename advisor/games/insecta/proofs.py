"""What is proved to be on a covered Path, what is proved not to be there, and the reasons in words."""

from collections.abc import Iterable
from functools import cached_property

from advisor.games.insecta.codes import Terrain
from advisor.games.insecta.deduction import Facts, Sample
from advisor.games.insecta.model.grid import NAMES, name, paths
from advisor.games.insecta.phrases.logic import Limit, Rule
from advisor.text.sentences import listing

MOST_NAMED = 12  # entries in one sentence


class Proofs:
    """The sample only says where a proof is worth trying: a terrain that it shows on a Path can be there."""

    def __init__(self, facts: Facts, sample: Sample) -> None:
        self.facts, self.sample = facts, sample
        self._absences: dict[Terrain, list[tuple[list[int], Facts]]] = {}

    @cached_property
    def certain(self) -> dict[int, Terrain]:
        """Of the Paths that nobody has seen."""
        found = {}
        for path in paths(self.facts.unknown):
            first, *others = (terrain for terrain in Terrain if self.sample.chances[path][terrain])
            if not others and self.facts.supposing(Limit.none(first, 1 << path)).refutes():
                found[path] = first
        return found

    @cached_property
    def impossible(self) -> dict[int, list[Terrain]]:
        """For every Path that nobody has seen."""
        facts, terrains, options = self.facts, self.facts.grid.terrains, self.facts.narrowed()

        def is_absent(path: int, terrain: Terrain) -> bool:
            if self.sample.chances[path][terrain]:
                return False
            struck_out = path in self.certain or not options[terrain] >> path & 1
            return struck_out or facts.supposing(Limit.some(terrain, 1 << path)).refutes()

        return {path: [each for each in terrains if is_absent(path, each)] for path in paths(facts.unknown)}

    def why_certain(self, path: int) -> Facts:
        return self.facts.supposing(Limit.none(self.certain[path], 1 << path)).reason(path)

    def why_absent(self, terrain: Terrain) -> list[tuple[list[int], Facts]]:
        """The Paths that cannot be this terrain, in groups that share a reason. Certain ones have their own reason."""
        if terrain not in self._absences:
            groups: list[tuple[list[int], Facts]] = []
            for path, absent in self.impossible.items():
                if terrain in absent and path not in self.certain:
                    there = Limit.some(terrain, 1 << path)
                    if (group := next((each for each in groups if each[1].supposing(there).refutes()), None)) is None:
                        groups.append(group := ([], self.facts.supposing(there).reason(path)))
                    group[0].append(path)
            self._absences[terrain] = groups
        return self._absences[terrain]

    def certain_because(self, path: int) -> str:
        return f"{name(path)} is {NAMES[self.certain[path]]}, {because(self.why_certain(path))}"


def absent_because(terrain: Terrain, where: Iterable[int], reason: Facts) -> str:
    return f"{listing(map(name, where))} cannot be {NAMES[terrain]}, {because(reason)}"


def because(reason: Facts) -> str:
    """The end of a sentence, such as "by D7 hill 0 and the hill rule."."""
    doubtful = [f"{rule.name} ({rule.source})" for rule in reason.rules if rule.source != "rulebook"]
    return f"by {describe(reason)}." + (f" Not from the rulebook: {listing(doubtful)}." if doubtful else "")


def describe(facts: Facts) -> str:
    """Such as "D6 skull, D7 hill 0 and the hill rule"."""
    entries = [f"{name(path)} {face}" for path, face in facts.entries]
    if len(entries) > MOST_NAMED:
        entries = [f"{len(entries)} of the known Paths"]
    return listing([*entries, *(f"the {rule.name} rule" for rule in facts.rules)] or ["the map's terrains"])


def describe_conflict(conflict: Facts, dropped: Rule) -> str:
    return (
        f"No map fits {describe(conflict)}. Check what you entered, though some maps are misprinted."
        f" Going on without the {dropped.name} rule ({dropped.source})."
    )
