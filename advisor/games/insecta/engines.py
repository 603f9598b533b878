"""An engine for each state of knowledge, and the dealer, which alone knows a map."""

from collections.abc import Sequence
from functools import lru_cache, partial
from random import Random

from advisor.ext.insecta.engine import POOL, Engine
from advisor.games.insecta.catalog import Catalog
from advisor.games.insecta.codes import NONE, Terrain
from advisor.games.insecta.deduction import Entry, Facts, Sample
from advisor.games.insecta.model.grid import Face, paths
from advisor.games.insecta.model.snapshot import Move, Snapshot
from advisor.games.insecta.proofs import Proofs

SEARCH_SWEEPS = 1200  # rough odds, in a quarter of a brisk turn
SHOWN_SWEEPS = 8000
DEALING_SWEEPS = 200
TRAINING_SWEEPS = 90  # sampling is most of what a game of self-play costs
CALIBRATING_SWEEPS = 400


@lru_cache(maxsize=8)
def referee(catalog: Catalog) -> Engine:
    """For the rules alone: it has no odds."""
    return catalog.engine(partial(_uncover, catalog))


@lru_cache(maxsize=16)
def belief(catalog: Catalog, entries: tuple[Entry, ...], sweeps: int | None = None) -> tuple[Facts, Sample]:
    """A function of what the table knows, and of nothing else."""
    facts, _ = catalog.facts(entries).reconciled()
    return facts, facts.sample(0, sweeps or SHOWN_SWEEPS, POOL)


@lru_cache(maxsize=16)
def proofs(catalog: Catalog, entries: tuple[Entry, ...]) -> Proofs:
    return Proofs(*belief(catalog, entries))


@lru_cache(maxsize=16)
def informed(catalog: Catalog, entries: tuple[Entry, ...]) -> Engine:
    return believing(catalog, *rough_belief(catalog, entries))


def rough_belief(catalog: Catalog, entries: tuple[Entry, ...]) -> tuple[Facts, Sample]:
    """The search's."""
    return belief(catalog, entries, catalog.sweeps or SEARCH_SWEEPS)


def believing(catalog: Catalog, facts: Facts, sample: Sample) -> Engine:
    known, lawful = catalog.grid.board & ~facts.unknown, facts.rules == catalog.rules
    engine = referee(catalog).believing(known, facts.narrowed(), lawful, *sample)
    engine.use_network(catalog.weights.network)
    return engine


@lru_cache(maxsize=16)
def generate(catalog: Catalog, entries: tuple[Entry, ...], seed: int) -> dict[int, Face]:
    """A map that obeys the rules and has these entries. Each is as likely as the next."""
    facts, _ = catalog.facts(entries).reconciled()
    masks = Random(seed).choice(facts.sample(seed, DEALING_SWEEPS, DEALING_SWEEPS).maps)
    return {path: face_on(catalog, masks, path) for terrain in Terrain for path in paths(masks[terrain])}


def face_on(catalog: Catalog, masks: Sequence[int], path: int) -> Face:
    """Of a whole map, which has a set of Paths for each terrain."""
    terrain = next(each for each in Terrain if masks[each] >> path & 1)
    skulls = (masks[Terrain.SKULL] & catalog.grid.cross(path)).bit_count()
    return Face(terrain, skulls if terrain == Terrain.HILL else None)


def _uncover(catalog: Catalog, state: bytes, seed: int) -> int:
    """A table that did not come from this seed's map gets one that fits it."""
    now = Snapshot.of(state)
    faces = generate(catalog, () if now.peak == NONE else ((now.peak, Face(Terrain.ROCK)),), seed)
    if any(faces[path] != face for path, face in now.entries):
        faces = generate(catalog, now.entries, seed + len(now.entries))
    return Move.found(faces[now.next[1]]).pack()
