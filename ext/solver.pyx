"""An exact search for a win before the turn ends, whatever is revealed on the way."""

from cpython.time cimport monotonic
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from advisor.ext.basics cimport u64
from advisor.ext.game cimport ACTOR_CHANCE, ACTOR_OVER, MAX_MOVES, CompiledGame, Game, Move, StateBuffer

cdef enum:
    MAX_DEPTH = 40
    MEMO_SIZE = 1 << 16

cdef struct Level:
    StateBuffer state
    Move moves[MAX_MOVES]
    int chosen  # among the moves, on the way to the win

cdef struct Solver:
    const Game* game
    void* scratch
    long long steps_left
    double deadline
    float chances[MAX_MOVES]
    u64 failed[MEMO_SIZE]  # keys of states with no sure win
    Level levels[MAX_DEPTH]


cdef bint wins_after(Solver* solver, int depth, Move move) noexcept nogil:
    cdef const Game* game = solver.game
    cdef StateBuffer* after = &solver.levels[depth + 1].state
    memcpy(after, &solver.levels[depth].state, game.state_size)
    cdef bint turn_ended = game.apply(game.rules, after, move)
    solver.steps_left -= 1
    if not solver.steps_left % 1024 and monotonic() > solver.deadline:
        solver.steps_left = 0
    if game.actor(game.rules, after) == ACTOR_OVER:
        return game.evaluate(game.rules, after, solver.scratch).win == 1
    return not turn_ended and wins(solver, depth + 1)


cdef bint wins(Solver* solver, int depth) noexcept nogil:
    cdef const Game* game = solver.game
    cdef Level* level = &solver.levels[depth]
    cdef int index, count, actor = game.actor(game.rules, &level.state)
    if depth == MAX_DEPTH - 1 or solver.steps_left <= 0 or not game.may_win_now(game.rules, &level.state):
        return False
    cdef u64 key = game.observed_key(game.rules, &level.state, max(0, actor))
    if solver.failed[key % MEMO_SIZE] == key:
        return False
    if actor == ACTOR_CHANCE:
        count = game.outcomes(game.rules, &level.state, level.moves, solver.chances)
        while count and wins_after(solver, depth, level.moves[count - 1]):
            count -= 1
        if not count:
            return True
    else:
        for index in range(game.candidates(game.rules, &level.state, level.moves)):
            if wins_after(solver, depth, level.moves[index]):
                level.chosen = index
                return True
    solver.failed[key % MEMO_SIZE] = key
    return False


def find_win(CompiledGame engine not None, bytes state not None, long long steps, double seconds):
    cdef const Game* game = &engine.game
    cdef StateBuffer root
    cdef bint found
    cdef int depth = 0
    engine.load(state, &root)
    if game.may_win_now == NULL or game.actor(game.rules, &root) == ACTOR_OVER or not game.may_win_now(game.rules, &root):
        return None
    cdef Solver* solver = <Solver*>calloc(1, sizeof(Solver) + game.scratch_size + 64)
    if solver == NULL:
        raise MemoryError
    try:
        solver.game, solver.scratch, solver.levels[0].state = game, solver + 1, root
        solver.steps_left, solver.deadline = steps, monotonic() + seconds
        with nogil:
            found = wins(solver, 0)
        if not found:
            return None
        line = []
        while game.actor(game.rules, &solver.levels[depth].state) >= 0:
            line.append(solver.levels[depth].moves[solver.levels[depth].chosen])
            depth += 1
        return line
    finally:
        free(solver)
