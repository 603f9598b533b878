"""Exact search for ways through a turn in which doing nothing loses. The few that work may all look bad at first."""

from cpython.time cimport perf_counter
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from advisor.ext.basics cimport u64
from advisor.ext.game cimport ACTOR_CHANCE, MAX_MOVES, CompiledGame, Game, Move, StateBuffer, score
from advisor.ext.search.danger cimport idling_loses

cdef enum:
    MAX_DEPTH = 40
    MEMO_SIZE = 1 << 16
    ESCAPES = 4

cdef struct Level:
    StateBuffer state
    Move chosen
    Move moves[MAX_MOVES]

cdef struct Escape:
    float score
    u64 key  # of the state where it ends
    int length  # 0 until one is found
    Move moves[MAX_DEPTH]

cdef struct Seeker:
    const Game* game
    void* scratch
    long long steps_left
    double deadline
    Move passing  # ends the actions. A line is not to blame for what is revealed after it
    Escape escapes[ESCAPES]
    u64 done[MEMO_SIZE]  # keys of states with nothing more to find
    Level levels[MAX_DEPTH]


cdef u64 key_at(const Seeker* seeker, int depth) noexcept nogil:
    cdef const Game* game = seeker.game
    cdef const StateBuffer* state = &seeker.levels[depth].state
    return game.observed_key(game.rules, state, max(0, game.actor(game.rules, state)))


cdef void keep(Seeker* seeker, int length) noexcept nogil:
    cdef const Game* game = seeker.game
    cdef Escape* worst = &seeker.escapes[0]
    cdef u64 key = key_at(seeker, length)
    cdef int index
    for index in range(ESCAPES):
        if seeker.escapes[index].key == key:
            return
        if seeker.escapes[index].score < worst.score:
            worst = &seeker.escapes[index]
    cdef float rating = score(
        game.evaluate(game.rules, &seeker.levels[length].state, seeker.scratch), game.progress_weight
    )
    if rating > worst.score:
        worst.score, worst.key, worst.length = rating, key, length
        for index in range(length):
            worst.moves[index] = seeker.levels[index].chosen


cdef void seek(Seeker* seeker, int depth, bint passed) noexcept nogil:
    cdef const Game* game = seeker.game
    cdef Level* level = &seeker.levels[depth]
    cdef u64 key = key_at(seeker, depth)
    cdef int index, actor
    cdef bint turn_ended
    if depth == MAX_DEPTH - 1 or seeker.steps_left <= 0 or seeker.done[key % MEMO_SIZE] == key:
        return
    seeker.done[key % MEMO_SIZE] = key
    for index in range(game.candidates(game.rules, &level.state, level.moves)):
        seeker.steps_left -= 1
        if not seeker.steps_left % 256 and perf_counter() > seeker.deadline:
            seeker.steps_left = 0
        level.chosen = level.moves[index]
        memcpy(&level[1].state, &level.state, game.state_size)
        turn_ended = game.apply(game.rules, &level[1].state, level.chosen)
        actor = game.actor(game.rules, &level[1].state)
        if actor >= 0 and not turn_ended:
            seek(seeker, depth + 1, passed or level.chosen == seeker.passing)
        elif actor >= 0 or (actor == ACTOR_CHANCE and (turn_ended or passed or level.chosen == seeker.passing)):
            keep(seeker, depth + 1)


def passing_loses(CompiledGame engine not None, bytes state not None, int turns=1):
    cdef StateBuffer start
    cdef Move[MAX_MOVES] moves
    cdef float[MAX_MOVES] chances
    engine.load(state, &start)
    return idling_loses(&engine.game, &start, turns, moves, chances, engine.shared_scratch())


def find_escapes(CompiledGame engine not None, bytes state not None, long long steps, double seconds):
    cdef Seeker* seeker
    cdef const Escape* escapes
    if engine.actor(state) < 0:
        return []
    seeker = <Seeker*>calloc(1, sizeof(Seeker))
    if seeker == NULL:
        raise MemoryError
    try:
        seeker.game, seeker.steps_left, seeker.deadline = &engine.game, steps, perf_counter() + seconds
        seeker.passing, seeker.scratch = engine.legal(state)[0], calloc(1, engine.game.scratch_size + 1)
        if seeker.scratch == NULL:
            raise MemoryError
        engine.load(state, &seeker.levels[0].state)
        with nogil:
            seek(seeker, 0, False)
        escapes = seeker.escapes
        lines = [[escapes[index].moves[place] for place in range(escapes[index].length)] for index in range(ESCAPES)]
        return [line for line in lines if line]
    finally:
        free(seeker.scratch)
        free(seeker)
