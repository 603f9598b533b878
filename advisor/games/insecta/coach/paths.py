"""Why one Path is better to explore than another, or than the others that are within reach."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from statistics import median

from advisor.coaching.coach import Reason
from advisor.games.insecta.codes import GOODS, KILLS_TO_WIN, MAX_AGENDA, NONE, SIDE, Act, Do, Terrain
from advisor.games.insecta.model.grid import NAMES, ROW_LETTERS, name, paths
from advisor.games.insecta.model.snapshot import Move, Snapshot
from advisor.games.insecta.position import Position
from advisor.text.sentences import count

CLEARLY = 0.08  # more or less likely; the odds are sampled
PROBABLY, ALMOST_SURELY = 0.65, 0.93
LOW = {Terrain.WATER: 3, Terrain.FOOD: 1}  # a supply of at most this needs topping up


def path_reasons(start: Position, ours: Position, theirs: Position | None) -> Iterator[Reason]:
    if (path := _target(start, ours)) is None or ours.ending:
        return
    rival = _target(start, theirs) if theirs else None
    reachable = (move.first for move in map(Move.unpack, start.legal) if move.act == Act.EXPLORE)
    others = [each for each in reachable if each != path] if rival is None else [rival]
    if rival == path:
        others = []
    than = "most Paths in reach" if rival is None else name(rival)
    here = (name(path),)
    for clause, weight, topic in (*_terrain(start, ours, theirs, path, others, than), *_layout(start, path, others)):
        yield Reason(clause, weight, topic, f"Look at row {ROW_LETTERS[path // SIDE]}.", here)


def with_agenda(position: Position, state: bytes, *operations: int) -> bytes:
    """The state that has just these left to do, the first next."""
    agenda = [*reversed(operations), *[0] * (MAX_AGENDA - len(operations))]
    return position.engine.pack(vars(Snapshot.of(state)) | {"agenda": agenda, "agenda_size": len(operations)})


def _target(start: Position, stop: Position) -> int | None:
    do, path = stop.now.next
    return path if do == Do.UNCOVER else next(paths(stop.now.explored & ~start.now.explored), None)


def _chances(start: Position, path: int) -> list[float]:
    """By terrain, as the map shows them. The search's own are too rough to state as facts."""
    if face := dict(start.now.entries).get(path):
        return [float(each == face.terrain) for each in Terrain]
    return start.proofs.sample.chances[path]


def _terrain(
    start: Position, ours: Position, theirs: Position | None, path: int, others: Sequence[int], than: str
) -> Iterator[tuple[str, float, str]]:
    now, chances, rivals = ours.now, _chances(start, path), [_chances(start, each) for each in others]
    where = name(path)

    def lead(terrain: int) -> float:
        return chances[terrain] - median(each[terrain] for each in rivals) if rivals else 0

    def is_(terrain: int) -> str:
        noun, chance = "a " * (terrain >= Terrain.TIPI) + NAMES[terrain], chances[terrain]
        if start.now.known >> path & 1:
            return f"{where} was seen to be {noun}"
        if chance >= PROBABLY:
            return f"{where} is {'almost surely' if chance >= ALMOST_SURELY else 'probably'} {noun}"
        return f"{where} is likelier than {than} to be {noun}"

    guess = now.guess
    if guess != NONE and (rivals or not theirs or theirs.now.guess != guess):
        is_likely = chances[guess] >= PROBABLY or lead(guess) >= CLEARLY
        if is_likely or chances[guess] == max(chances):
            clause = is_(guess) if is_likely else f"no terrain is likelier at {where} than {NAMES[guess]}"
            clause += f"{', which the boat lacks' * (guess in now.lacking)}, and a right guess opens the boat"
            yield clause, 7 + chances[guess], "It is worth trying to distract the Ranidae."
    finds = []
    for good in (good for good in range(GOODS) if lead(good) >= CLEARLY and good != guess):
        if good in now.lacking and now.distracted:
            finds.append((f"{is_(good)}, which the boat lacks", 6 + 3 * lead(good), "The boat can be loaded."))
        elif now.pack[good] <= LOW.get(Terrain(good), -1):
            clause = f"{is_(good)}, and the crew has {now.pack[good] or 'none'}"
            finds.append((clause, 5 + 3 * lead(good), f"The crew is short of {NAMES[good]}."))
        else:
            finds.append((is_(good), 2 + 3 * lead(good), "Resources pay for the Challenges."))
    yield from nlargest(1, finds, key=lambda find: find[1])
    if lead(Terrain.SKULL) <= -CLEARLY:
        yield f"{where} is less likely than {than} to be a skull", 4, "Some Paths are safer than others."
    elif lead(Terrain.SKULL) >= CLEARLY and (met := now.killed + now.insects.bit_count()) < KILLS_TO_WIN:
        clause = f"{is_(Terrain.SKULL)}, and {KILLS_TO_WIN - met} of the Insects to kill have yet to appear"
        yield clause, 3.5, "More Insects have to be brought onto the map."


def _layout(start: Position, path: int, others: Sequence[int]) -> Iterator[tuple[str, float, str]]:
    now, grid, where = start.now, start.catalog.grid, name(path)
    if not others:
        return

    def row_left(at: int) -> int:
        return (grid.rows[at // SIDE] & ~now.explored).bit_count() - 1

    def insects_by(at: int) -> int:
        return grid.neighbours(at, diagonally=True) & now.insects

    def new_neighbours(at: int) -> int:
        return sum(not grid.neighbours(each) & now.explored for each in paths(grid.neighbours(at) & ~now.explored))

    row = f"row {ROW_LETTERS[path // SIDE]}"
    if now.insects and not row_left(path) and any(map(row_left, others)):
        yield f"{where} completes {row}, which moves an Insect", 7, "A full row lets you move an Insect."
    elif row_left(path) < median(map(row_left, others)):
        yield f"{row} then lacks {count(row_left(path), 'Path')}", 2, "A full row lets you move an Insect."
    if not insects_by(path) and median(bool(insects_by(each)) for each in others) > 0:
        yield f"no Insect is beside {where}, so there is no toll", 4.5, "A Path beside an Insect costs a toll."
    for insect in paths(grid.neighbours(path) & now.insects):
        if not grid.neighbours(insect) & now.explored:
            clause = f"the Insect at {name(insect)} is then one move from an explored Path"
            yield clause, 5, "The Insects have to be lured onto explored Paths."
    if new_neighbours(path) > median(map(new_neighbours, others)):
        clause = f"{where} touches {count(new_neighbours(path), 'Path')} that no explored one does"
        yield clause, 1.5, "It helps to have more Paths within reach."
    chances = _chances(start, path)
    if max(chances) < min(PROBABLY, median(max(_chances(start, each)) for each in others) - CLEARLY):
        yield (
            f"{where} is harder to predict than the rest, so it tells more of the map",
            1,
            "You need to learn the map.",
        )
