"""A run of the engine's moves as a player sees it: its steps, and the idea behind them."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from advisor.games.dangerous_planet.codes import NOWHERE, SHUTTLE, Act, Do, Phase
from advisor.games.dangerous_planet.model.names import Noun
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.model.tunnels import tile_of
from advisor.games.dangerous_planet.steps.choices import is_forced
from advisor.games.dangerous_planet.steps.notation import Table, target_noun


def spelling(start: Table, moves: Sequence[int]) -> list[tuple[str, tuple[int, ...]]]:
    """Each step with the moves that it covers. Forced choices go unsaid, and one Device's shots are one step."""
    steps: list[tuple[list[str], list[int]]] = []
    unsaid: list[int] = []  # before the first step
    firing = None  # the Device whose step is still open
    for here, packed in _walk(start, moves):
        move = Move.unpack(packed)
        if move.act == Act.FIRE and move.what == firing and move.target != NOWHERE:
            steps[-1][0].append(here.scenario.name(Noun.LOCATION, move.target))
        elif is_forced(here.engine, here.state):
            firing = None
        else:
            firing = move.what if move.act == Act.FIRE else None
            steps.append(([here.step(packed)], [] if steps else unsaid))
        (steps[-1][1] if steps else unsaid).append(packed)
    if moves and not steps:
        return [(here.step(move), (move,)) for here, move in _walk(start, moves)]
    return [(" ".join(words), tuple(covered)) for words, covered in steps]


def idea(start: Table, moves: Sequence[int]) -> Hashable:
    """What a plan achieves, whatever its order, its payments and its filler."""
    if start.phase != Phase.ACTION:
        return _first_choice(start, moves)
    deeds: set[Hashable] = set()
    filler: set[Hashable] = set()
    decisions = []
    for here, packed in _walk(start, moves):
        move = Move.unpack(packed)
        if here.phase == Phase.OVERRIDE:
            decisions.append(move.act)
        elif here.phase == Phase.ACTION and move.act != Act.END:
            achieved, what = _deed(here, move)
            (deeds if achieved else filler).add(what)
    overrides = any(act != Act.ACCEPT for act in decisions)
    return frozenset(deeds if deeds or overrides else filler), overrides


def opposite(start: Table, moves: Sequence[int]) -> list[int] | None:
    for index, (here, packed) in enumerate(_walk(start, moves)):
        if here.phase == Phase.OVERRIDE:
            act = Move.unpack(packed).act
            other = next((move for move in here.legal if Move.unpack(move).act != act), None)
            return None if other is None else [*moves[:index], other]
    return None


def _walk(here: Table, moves: Sequence[int]) -> Iterator[tuple[Table, int]]:
    """Each move, with the state in which it is made."""
    for move in moves:
        yield here, move
        here = here.after(move)


def _first_choice(start: Table, moves: Sequence[int]) -> Hashable:
    """The moves that answer the pending choice: one, or a run of shots, hits or one player's discards in any order."""
    if start.phase not in (Phase.FIRE, Phase.HIT, Phase.DISCARD):
        return tuple(Move.unpack(move)[:4] for move in moves[:1])
    run: Counter[int] = Counter()
    for here, move in _walk(start, moves):
        another_hand = start.phase == Phase.DISCARD and Move.unpack(move).target != Move.unpack(moves[0]).target
        if here.phase != start.phase or another_hand:
            break
        run[move] += 1
    return frozenset(run.items())


def _deed(here: Table, move: Move) -> tuple[bool, Hashable]:
    """Whether an action achieves something in itself, and what tells it from others like it."""
    snapshot = here.snapshot
    at = snapshot.crew[snapshot.turn].at
    match move.act:
        case Act.MOVE | Act.TELEPORT:
            return _going(here, snapshot.turn if move.act == Act.MOVE else move.what, move)
        case Act.GIVE | Act.TAKE:
            return False, (move.act, move.target)
        case Act.KILL | Act.COLLECT:
            return True, (move.act, _area(at))
        case Act.DEPLOY:
            return True, (move.act, move.what, _branch(here, at))
        case Act.USE | Act.POWER if (op := here.first_op(move)) and move.target != NOWHERE:
            if op.do in (Do.MOVE, Do.TELEPORT) and target_noun(op) == Noun.LOCATION:
                return _going(here, snapshot.turn, move._replace(second=NOWHERE))
            if op.do == Do.RECOVER:
                return True, (move.act, move.what)
            on_map = target_noun(op) in (Noun.LOCATION, Noun.TILE)
            return True, (move.act, move.what, _branch(here, move.target) if on_map else move.target)
    return True, (move.act, move.what)


def _going(here: Table, seat: int, move: Move) -> tuple[bool, Hashable]:
    snapshot, tile, branch = here.snapshot, tile_of(move.target), _branch(here, move.target)
    if tile is not None and tile not in snapshot.revealed:
        return True, ("explore", branch)
    if move.second != NOWHERE:
        return True, ("haul", move.second, branch)
    if move.target == SHUTTLE and snapshot.crew[seat].carried:
        return True, ("deliver", seat)
    return False, ("go", seat, branch)


def _area(location: int) -> int:
    """The same for the two locations of a tile or a Nest."""
    return (location + 1) // 2


def _branch(here: Table, location: int) -> int | None:
    """The first Nest that the location is on the way to; None for the Shuttle."""
    return None if location == SHUTTLE else here.scenario.tunnels.nests_beyond(location)[0]
