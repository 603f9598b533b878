"""Why one Path is better to explore than another, or than the others that are within reach.

The gap between two Paths has two parts: how likely each terrain is, and where the Path lies whatever it shows.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import median, median_high, median_low

from advisor.coaching.coach import Reason
from advisor.games.insecta.coach.supplies import LURING, use_of, worth
from advisor.games.insecta.codes import GOODS, KILLS_TO_WIN, MAX_AGENDA, NONE, SIDE, Act, Do, Terrain
from advisor.games.insecta.model.grid import NAMES, ROW_LETTERS, Face, name, paths
from advisor.games.insecta.model.snapshot import Move, Snapshot
from advisor.games.insecta.position import Position
from advisor.search.lines import score_of
from advisor.text.sentences import a_chance, count, percent

CLEARLY = 0.08  # more or less likely; the odds are sampled
NEARLY_FULL = 3  # a row that lacks fewer Paths
REACH = "It helps to have more Paths within reach."
ROWS = "A full row lets you move an Insect."


def path_reasons(start: Position, ours: Position, theirs: Position, among_all: bool) -> Iterator[Reason]:
    if (path := _target(start, ours)) is None or ours.ending:
        return
    rival, chances = _target(start, theirs), _chances(start, path)
    found = list[tuple[str, float, str, str]]()
    if (guess := ours.now.guess) != NONE and (rival != path or theirs.now.guess != guess):
        gain = f"opens the boat if {name(path)} is {_noun(guess)}, which has {a_chance(chances[guess])}"
        gain += f", and the boat lacks {NAMES[guess]}" * (guess in ours.now.lacking)
        gained = worth(start.with_state(ours.state), guess=NONE)
        topic = (
            "It is worth trying to distract the Ranidae." if start.now.guess == NONE else "Make the guess come true."
        )
        found.append(("guesses", gained, topic, gain))
    reachable = (move.first for move in map(Move.unpack, start.legal) if move.act == Act.EXPLORE)
    others = [each for each in reachable if each != path] if among_all or rival is None else [rival]
    if rival != path and others:
        than = f"at {name(others[0])}" if len(others) == 1 else "on most other Paths in reach"
        scores, rival_scores = _scores(start, ours, chances), _scores(start, theirs, chances)
        placed = sum(
            chances[each] * (scores[each] - rival_scores[each]) for each in scores.keys() & rival_scores.keys()
        )
        for topic, gain in islice(_layout(start, path, others), 1):
            found.append(("layout", max(0, placed) * (topic != REACH), topic, gain))
        if scores:
            found += _terrain(start, ours.now, chances, scores, [_chances(start, each) for each in others], than)
    for kind, gained, topic, gain in found:
        yield Reason(kind, None, gained, topic, (f"row {ROW_LETTERS[path // SIDE]}",), (name(path),), gain)


def with_agenda(position: Position, state: bytes, *operations: int) -> bytes:
    """The state that has just these left to do, the first next."""
    agenda = [*reversed(operations), *[0] * (MAX_AGENDA - len(operations))]
    return position.engine.pack(vars(Snapshot.of(state)) | {"agenda": agenda, "agenda_size": len(operations)})


def _target(start: Position, stop: Position) -> int | None:
    do, path = stop.now.next
    return path if do == Do.UNCOVER else next(paths(stop.now.explored & ~start.now.explored), None)


def _noun(terrain: int) -> str:
    return "a " * (terrain >= Terrain.TIPI) + NAMES[terrain]


def _chances(start: Position, path: int) -> list[float]:
    """By terrain, as the map shows them. The search's own are too rough to state as facts."""
    if face := dict(start.now.entries).get(path):
        return [float(each == face.terrain) for each in Terrain]
    return start.proofs.sample.chances[path]


def _scores(start: Position, stop: Position, chances: Sequence[float]) -> dict[Terrain, float]:
    """After each terrain that has a chance. Empty unless the line stops at its Path's token."""
    engine, terrains = start.engine, (each for each in Terrain if chances[each] and stop.now.next[0] == Do.UNCOVER)
    return {each: score_of(engine, engine.apply(stop.state, Move.found(Face(each)).pack())) for each in terrains}


def _terrain(
    start: Position,
    now: Snapshot,
    chances: Sequence[float],
    scores: dict[Terrain, float],
    rivals: Sequence[Sequence[float]],
    than: str,
) -> Iterator[tuple[str, float, str, str]]:
    others = [[rival[terrain] for rival in rivals] for terrain in Terrain]
    # What most of the others reach at best, or at least; this Path's own chance if it lies among theirs.
    usual = [min(max(chances[at], median_low(each)), median_high(each)) for at, each in enumerate(others)]
    middling = median(scores.values())
    for terrain in (each for each in Terrain if abs(chances[each] - usual[each]) >= CLEARLY and each != now.guess):
        lead = chances[terrain] - usual[terrain]
        gained = lead * (scores.get(terrain, min(scores.values())) - middling)
        elsewhere = percent(usual[terrain])
        elsewhere += (" or less" if lead > 0 else " or more") * (len(rivals) > 1 and elsewhere[0].isdecimal())
        odds = f"has {a_chance(chances[terrain])} of {_noun(terrain)}, against {elsewhere} {than}"
        if lead < 0 and terrain == Terrain.SKULL and gained > 0:
            yield "odds", gained, "Some Paths are safer than others.", odds
        elif lead > 0 and terrain == Terrain.SKULL and (met := now.killed + now.insects.bit_count()) < KILLS_TO_WIN:
            gain = f"{odds}, and {count(KILLS_TO_WIN - met, 'more Insect')} must appear to be killed"
            yield "odds", max(0, gained), "More Insects have to be brought onto the map.", gain
        elif lead > 0 and terrain < GOODS and terrain in now.lacking and now.distracted:
            yield "boat", max(0, gained), "The boat has to be filled.", f"{odds}, and the open boat lacks it"
        elif lead > 0 and terrain < GOODS:
            gain = odds + use_of(start, now, terrain)
            yield "odds", max(0, gained), f"The crew could use more {NAMES[terrain]}.", gain


def _layout(start: Position, path: int, others: Sequence[int]) -> Iterator[tuple[str, str]]:
    """The surest explanation first. The last is true of too many Paths to explain a gap."""
    now, grid = start.now, start.catalog.grid
    reach = {move.first for move in map(Move.unpack, start.legal) if move.act == Act.EXPLORE}

    def row_left(at: int) -> int:
        return (grid.rows[at // SIDE] & ~now.explored).bit_count() - 1

    def is_tolled(at: int) -> bool:
        return bool(grid.neighbours(at, diagonally=True) & now.insects)

    def new_neighbours(at: int) -> int:
        return sum(each not in reach for each in paths(grid.neighbours(at) & ~now.explored))

    row = f"row {ROW_LETTERS[path // SIDE]}"
    if now.insects and not row_left(path) and any(map(row_left, others)):
        yield ROWS, f"completes {row}, which moves an Insect"
    for insect in paths(grid.neighbours(path) & now.insects):
        if not grid.neighbours(insect) & now.explored:
            yield LURING, f"puts an explored Path within one move of the Insect at {name(insect)}"
    if not is_tolled(path) and median(map(is_tolled, others)) > 0:
        yield "A Path beside an Insect costs a toll.", "keeps clear of the Insects, so there is no toll"
    if 0 < row_left(path) < min(NEARLY_FULL, median(map(row_left, others))):
        yield ROWS, f"leaves {row} {count(row_left(path), 'Path')} short of moving an Insect"
    if new_neighbours(path) > median(map(new_neighbours, others)):
        provisos = {Terrain.ROCK: "it is not rock", Terrain.SKULL: "no Insect comes"}
        needed = [words for each, words in provisos.items() if _chances(start, path)[each]]
        provided = f", provided that {' and '.join(needed)}" * bool(needed)
        yield REACH, f"brings {count(new_neighbours(path), 'new Path')} within reach{provided}"
