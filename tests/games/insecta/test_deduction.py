"""The chances against counting, and the proofs against the maps that they are about."""

import os
import random
from collections import Counter
from itertools import product

import numpy as np
import pytest

from advisor.games.insecta.catalog import load_catalog
from advisor.games.insecta.codes import SIDE, Terrain
from advisor.games.insecta.deduction import Facts
from advisor.games.insecta.engines import generate
from advisor.games.insecta.model.grid import Face, Grid, paths, read_face
from advisor.games.insecta.phrases.logic import compile_rule
from advisor.games.insecta.proofs import Proofs, absent_because

REFERENCE = load_catalog("reference")
NAMES = [terrain.name.lower() for terrain in REFERENCE.grid.terrains]
GAMES = int(os.environ.get("INSECTA_GAMES", 25))
PEAK = ((REFERENCE.grid.path("E4"), Face(Terrain.ROCK)),)


def lawful(cells, numbers, size, minimum):
    """The shipped rules, written out again on a dict of (row, column) to name."""

    def beside(row, column):
        return [
            at for at in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)) if at in cells
        ]

    for line in range(size):
        row, column = [cells[line, at] for at in range(size)], [cells[at, line] for at in range(size)]
        if row.count("wood") != 1 or column.count("wood") != 1 or ("flower" in row) != ("mud" in row):
            return False
    for at, terrain in cells.items():
        needed = {"water": {"wood"}, "mushroom": {"wood", "food"}}.get(terrain, set())
        if not needed <= {cells[each] for each in beside(*at)} or (terrain == "rock" and len(beside(*at)) < 4):
            return False
    for (row, column), number in numbers.items():
        if sum(terrain == "skull" and (r == row or c == column) for (r, c), terrain in cells.items()) != number:
            return False
    rocks = [at for at in cells if cells[at] == "rock"]
    group = rocks[:1]
    for at in group:
        group += [each for each in beside(*at) if each in rocks and each not in group]
    counts = Counter(cells.values())
    return len(group) == len(rocks) and all(counts[name] >= minimum for name in NAMES)


def counted(entries, size, minimum):
    cells = {divmod(path, SIDE): NAMES[face.terrain] for path, face in entries}
    numbers = {divmod(path, SIDE): face.number for path, face in entries if face.number is not None}
    covered = [at for at in product(range(size), repeat=2) if at not in cells]
    counts = np.zeros((SIDE * SIDE, len(NAMES)))
    for filling in product(range(len(NAMES)), repeat=len(covered)):
        if lawful(cells | {at: NAMES[each] for at, each in zip(covered, filling, strict=True)}, numbers, size, minimum):
            counts[[SIDE * row + column for row, column in covered], filling] += 1
    return counts / counts.sum(axis=1).max()


@pytest.mark.parametrize(
    ("size", "minimum", "hidden"), [(2, 0, 4), (3, 0, 4), (4, 0, 4), (4, 1, 4), (5, 2, 4), (7, 3, 3)]
)
def test_the_chances_and_the_proofs_match_counting(size, minimum, hidden):
    overlay = {"map": {"rows": size, "columns": size}, "rules": {"minimum": f"at least {minimum} of each terrain"}}
    catalog = load_catalog(overlay)
    for seed in range(2):
        faces = list(generate(catalog, (), seed).items())
        random.Random(seed).shuffle(faces)
        faces.sort(key=lambda entry: seed and entry[0] // SIDE + entry[0] % SIDE)  # scattered, or in one corner
        facts = Facts(catalog.grid, catalog.rules, tuple(faces[hidden:]))
        exact, sample = counted(facts.entries, size, minimum), facts.sample(seed, 100_000)
        covered = list(paths(facts.unknown))
        assert np.abs(np.array(sample.chances)[:, : len(NAMES)] - exact)[covered].max() < 0.01
        for proofs in (Proofs(facts, sample), Proofs(facts, facts.sample(seed, 1))):  # a poor sample changes nothing
            assert set(proofs.certain) == {path for path in covered if exact[path].max() == 1}
            assert proofs.impossible == {path: list(np.flatnonzero(exact[path] == 0)) for path in covered}


def explored_in_order(seed):
    """A generated map's Paths, each next to an earlier one."""
    chooser, grid = random.Random(seed), REFERENCE.grid
    faces, order, near = generate(REFERENCE, PEAK, seed), [PEAK[0][0]], grid.columns[-1]
    while left := [path for path in paths(near) if path not in order]:
        order.append(chooser.choice(left))
        near = sum(1 << path for path in paths(grid.board) if any(grid.neighbours(at) >> path & 1 for at in order[1:]))
    return [(path, faces[path]) for path in order]


@pytest.mark.parametrize("known", [1, 20, 45])
def test_independent_runs_agree(known):
    facts = Facts(REFERENCE.grid, REFERENCE.rules, tuple(explored_in_order(known)[:known]))
    one, other = (np.array(facts.sample_well(seed).chances) for seed in range(2))
    assert 0 < np.abs(one - other).max() < 0.02


def test_over_generated_games_no_proof_is_wrong_and_the_chances_are_calibrated():
    proofs, absences, shown, happened = 0, 0, [], []
    for seed in range(GAMES):
        entries = explored_in_order(seed)
        truth = dict(entries)
        assert lawful({divmod(path, SIDE): NAMES[face.terrain] for path, face in entries}, {}, 7, 3)
        for known in range(2 + seed % 12, 49, 12):
            facts = Facts(REFERENCE.grid, REFERENCE.rules, tuple(entries[:known]))
            sample = facts.sample(seed + GAMES, 500)
            proved = Proofs(facts, sample)
            assert all(truth[path].terrain == terrain for path, terrain in proved.certain.items())
            assert not any(truth[path].terrain in absent for path, absent in proved.impossible.items())
            proofs += len(proved.certain)
            absences += sum(map(len, proved.impossible.values()))
            for path in paths(facts.unknown):
                shown += sample.chances[path]
                happened += [terrain == truth[path].terrain for terrain in Terrain]
    shown, happened = np.array(shown), np.array(happened)
    print(f"\n{GAMES} games, {proofs} proofs of a terrain, {absences} of an absence")
    assert absences > proofs > GAMES
    for tenth in range(10):
        if count := (inside := np.minimum((10 * shown).astype(int), 9) == tenth).sum():
            print(f"{count:7} shown {shown[inside].mean():.1%}, happened {happened[inside].mean():.1%}")
            assert abs(shown[inside].mean() - happened[inside].mean()) < 0.01 + 2 / count**0.5


def facts_of(rules=REFERENCE.rules, **entries):
    grid = REFERENCE.grid
    return Facts(grid, rules, tuple((grid.path(path), read_face(face)) for path, face in entries.items()))


def test_a_reason_proves_its_terrain_and_has_nothing_to_spare():
    facts = facts_of(B1="flower", B2="tipi", B3="wood", B4="skull", B5="food", B7="food", G1="tipi", G2="wood")
    proofs = Proofs(facts, facts.sample(0, 500))
    assert proofs.certain == {facts.grid.path("B6"): Terrain.MUD}
    reason = proofs.why_certain(facts.grid.path("B6"))
    assert [rule.name for rule in reason.rules] == ["flower"]
    assert [path // SIDE for path, _ in reason.entries] == [1] * 6 and reason.refutes()


def test_safe_paths_share_their_reason():
    facts = facts_of(A7="hill 0", C3="tipi")
    (group,) = Proofs(facts, facts.sample(0, 500)).why_absent(Terrain.SKULL)
    assert group[0] == list(paths(facts.grid.cross(facts.grid.path("A7"))))
    assert absent_because(Terrain.SKULL, *group).endswith("G7 cannot be skull, by A7 hill 0 and the hill rule.")


def test_what_every_sample_shows_is_not_certain_without_a_proof():
    facts = facts_of(A1="wood")
    sample = facts.sample(0, 100)
    sample.chances[20] = [1.0] + [0.0] * 10
    assert not Proofs(facts, sample).certain and not Proofs(facts, sample).impossible[20]


def test_each_conflict_is_small_and_costs_its_weakest_rule():
    facts = facts_of(D7="hill 0", D6="skull", A1="wood", A5="wood", C2="mud", F3="tipi")
    kept, conflicts = facts.reconciled()
    assert sorted((rule.name, len(each.rules), len(each.entries)) for each, rule in conflicts) == [
        ("hill", 1, 2),
        ("wood", 1, 2),
    ]
    assert len(kept.rules) == len(facts.rules) - 2
    ((conflict, dropped),) = facts_of(A1="mushroom", A2="food", B7="wood").reconciled()[1]
    assert [rule.name for rule in conflict.rules] == ["mushroom", "wood"] and dropped.name == "wood"


@pytest.mark.parametrize(
    ("text", "fine", "broken"),
    [
        ("at most 1 skull in each column", "A1 skull, B2 skull", "A1 skull, C1 skull"),
        ("exactly 1 tipi on the map", "A1 tipi", "A1 tipi, B2 tipi"),
        ("No Tipi touches Skull", "A1 tipi, B2 skull", "A1 tipi, A2 skull"),
        ("no tipi touches skull even diagonally", "A1 tipi, C2 skull", "A1 tipi, B2 skull"),
        ("each tipi touches food", "A1 tipi, A2 mud", "A1 tipi, A2 mud, B1 mud"),
        ("food is connected", "A1 food, C3 food, A2 mud", "A1 food, C3 food, A2 mud, B1 mud"),
        ("no food on the edge", "B2 food", "B1 food"),
        ("each tipi shares a row with tipi", "A1 tipi, A2 mud", "A1 tipi, A2 mud, A3 mud"),
        ("no skull shares a column with tipi", "A1 skull, A2 tipi", "A1 skull, C1 tipi"),
    ],
)
def test_the_rule_language(text, fine, broken):
    grid = Grid(3, 3)
    for entries, refuted in ((fine, False), (broken, True)):
        entries = tuple((grid.path(each[:2]), read_face(each[3:])) for each in entries.split(", "))
        assert Facts(grid, (compile_rule("mine", text, "mine", grid),), entries).refutes() == refuted


def test_a_rule_that_no_map_of_this_shape_obeys_is_the_only_one_dropped():
    catalog = load_catalog({"map": {"rows": 7, "columns": 8}})
    _, conflicts = Facts(catalog.grid, catalog.rules, ()).reconciled()
    assert [(len(conflict.rules), dropped.name) for conflict, dropped in conflicts] == [(1, "wood")]
