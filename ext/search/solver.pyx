"""Exact searches of what is left of a turn: for a win, and for a way to get through it alive."""

from cpython.time cimport monotonic
from libc.math cimport INFINITY
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from advisor.ext.basics cimport u64
from advisor.ext.game cimport ACTOR_CHANCE, ACTOR_OVER, MAX_MOVES, CompiledGame, Game, Move, StateBuffer, Value, score

cdef enum:
    MAX_DEPTH = 40
    MEMO_SIZE = 1 << 16
    ESCAPES = 4

cdef struct Level:
    StateBuffer state
    Move moves[MAX_MOVES]
    Move chosen

cdef struct Escape:
    float score
    u64 key  # of the state where it ends
    int length  # 0 until one is found
    Move moves[MAX_DEPTH]

cdef struct Memory:
    float chances[MAX_MOVES]
    u64 done[MEMO_SIZE]  # keys of states with nothing more to find
    Level levels[MAX_DEPTH]
    Escape escapes[ESCAPES]


cdef class Solver:
    cdef const Game* game
    cdef Memory* memory
    cdef void* scratch
    cdef long long steps_left
    cdef double deadline
    cdef bint past_reveals
    cdef bint surviving  # getting through the turn counts as a win
    cdef Move passing  # ends the actions. A line is not to blame for what is revealed after it

    def __cinit__(self, CompiledGame engine not None, long long steps, double seconds):
        self.game, self.steps_left, self.deadline = &engine.game, steps, monotonic() + seconds
        self.memory, self.scratch = <Memory*>calloc(1, sizeof(Memory)), calloc(1, self.game.scratch_size + 1)
        if self.memory == NULL or self.scratch == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.memory)
        free(self.scratch)

    cdef bint step(self, int depth, Move move) noexcept nogil:
        """Fills in the next level's state. True if the move ended the turn."""
        cdef Level* level = &self.memory.levels[depth]
        level.chosen = move
        self.steps_left -= 1
        if not self.steps_left % 1024 and monotonic() > self.deadline:
            self.steps_left = 0
        memcpy(&level[1].state, &level.state, self.game.state_size)
        return self.game.apply(self.game.rules, &level[1].state, move)

    cdef u64 key_at(self, int depth) noexcept nogil:
        cdef const StateBuffer* state = &self.memory.levels[depth].state
        return self.game.observed_key(self.game.rules, state, max(0, self.game.actor(self.game.rules, state)))

    cdef bint wins_after(self, int depth, Move move) noexcept nogil:
        cdef bint turn_ended = self.step(depth, move)
        cdef const StateBuffer* after = &self.memory.levels[depth + 1].state
        if self.game.actor(self.game.rules, after) == ACTOR_OVER:
            return self.game.evaluate(self.game.rules, after, self.scratch).win == 1
        if self.surviving and (turn_ended or self.is_out_of_our_hands(depth + 1)):
            return True
        return not turn_ended and self.wins(depth + 1)

    cdef bint is_out_of_our_hands(self, int depth) noexcept nogil:
        cdef int index
        if self.game.actor(self.game.rules, &self.memory.levels[depth].state) == ACTOR_CHANCE:
            for index in range(depth):
                if self.memory.levels[index].chosen == self.passing:
                    return True
        return False

    cdef bint wins(self, int depth) noexcept nogil:
        cdef const Game* game = self.game
        cdef Level* level = &self.memory.levels[depth]
        cdef int index, count
        if depth == MAX_DEPTH - 1 or self.steps_left <= 0:
            return False
        if not (self.surviving or game.may_win_now(game.rules, &level.state)):
            return False
        cdef u64 key = self.key_at(depth)
        if self.memory.done[key % MEMO_SIZE] == key:
            return False
        if game.actor(game.rules, &level.state) != ACTOR_CHANCE:
            for index in range(game.candidates(game.rules, &level.state, level.moves)):
                if self.wins_after(depth, level.moves[index]):
                    return True
        elif self.past_reveals:
            count = game.outcomes(game.rules, &level.state, level.moves, self.memory.chances)
            while count and self.wins_after(depth, level.moves[count - 1]):
                count -= 1
            if not count:
                return True
        self.memory.done[key % MEMO_SIZE] = key
        return False

    cdef void keep_escape(self, int length) noexcept nogil:
        cdef Escape* worst = &self.memory.escapes[0]
        cdef u64 key = self.key_at(length)
        cdef int index
        for index in range(ESCAPES):
            if self.memory.escapes[index].key == key:
                return
            if self.memory.escapes[index].score < worst.score:
                worst = &self.memory.escapes[index]
        cdef Value value = self.game.evaluate(self.game.rules, &self.memory.levels[length].state, self.scratch)
        cdef float rating = score(value, self.game.progress_weight)
        if rating > worst.score:
            worst.score, worst.key, worst.length = rating, key, length
            for index in range(length):
                worst.moves[index] = self.memory.levels[index].chosen

    cdef void seek_escapes(self, int depth) noexcept nogil:
        cdef Level* level = &self.memory.levels[depth]
        cdef u64 key = self.key_at(depth)
        cdef int index, actor
        cdef bint turn_ended
        if depth == MAX_DEPTH - 1 or self.steps_left <= 0 or self.memory.done[key % MEMO_SIZE] == key:
            return
        self.memory.done[key % MEMO_SIZE] = key
        for index in range(self.game.candidates(self.game.rules, &level.state, level.moves)):
            turn_ended = self.step(depth, level.moves[index])
            actor = self.game.actor(self.game.rules, &level[1].state)
            if actor >= 0 and not turn_ended:
                self.seek_escapes(depth + 1)
            elif actor != ACTOR_OVER and (turn_ended or self.is_out_of_our_hands(depth + 1)):
                self.keep_escape(depth + 1)


def find_win(CompiledGame engine not None, bytes state not None, long long steps, double seconds):
    cdef const Game* game = &engine.game
    cdef StateBuffer root
    cdef bint found = False
    cdef int depth = 0
    engine.load(state, &root)
    if game.may_win_now == NULL or game.actor(game.rules, &root) < 0 or not game.may_win_now(game.rules, &root):
        return None
    cdef Solver solver = Solver(engine, steps, seconds)
    cdef Level* levels = solver.memory.levels
    levels[0].state = root
    with nogil:
        found = solver.wins(0)
        if not found:  # a win that needs no card turned is easier to play, so those come first
            solver.past_reveals = True
            memset(solver.memory.done, 0, MEMO_SIZE * sizeof(u64))
            found = solver.wins(0)
    if not found:
        return None
    while game.actor(game.rules, &levels[depth].state) >= 0:
        depth += 1
    return [levels[index].chosen for index in range(depth)]


def passing_loses(CompiledGame engine not None, bytes state not None):
    cdef const Game* game = &engine.game
    cdef StateBuffer idle
    cdef Move[MAX_MOVES] moves
    engine.load(state, &idle)
    while game.actor(game.rules, &idle) >= 0:
        game.legal(game.rules, &idle, moves)
        if game.apply(game.rules, &idle, moves[0]):
            break
    if game.actor(game.rules, &idle) != ACTOR_OVER:
        return False
    return game.evaluate(game.rules, &idle, engine.shared_scratch()).win < 1


def find_escapes(CompiledGame engine not None, bytes state not None, long long steps, double seconds):
    cdef const Game* game = &engine.game
    cdef StateBuffer root
    cdef Move[MAX_MOVES] moves
    engine.load(state, &root)
    if game.actor(game.rules, &root) < 0:
        return []
    cdef Solver solver = Solver(engine, steps, seconds)
    cdef const Escape* escapes = solver.memory.escapes
    game.legal(game.rules, &root, moves)
    solver.passing, solver.memory.levels[0].state = moves[0], root
    with nogil:
        solver.seek_escapes(0)
    lines = [[escapes[index].moves[place] for place in range(escapes[index].length)] for index in range(ESCAPES)]
    return [line for line in lines if line]


def can_survive(CompiledGame engine not None, bytes state not None, Move passing, long long steps):
    cdef Solver solver = Solver(engine, steps, INFINITY)
    engine.load(state, &solver.memory.levels[0].state)
    solver.passing, solver.surviving, solver.past_reveals = passing, True, True
    return engine.actor(state) != ACTOR_OVER and solver.wins(0)
