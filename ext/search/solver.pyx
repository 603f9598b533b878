"""The exact chance to win in this turn: the best move at each decision, and the mean over the cards at each reveal."""

from cpython.time cimport perf_counter
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

from advisor.ext.basics cimport u64
from advisor.ext.game cimport ACTOR_CHANCE, ACTOR_OVER, MAX_MOVES, CompiledGame, Game, Move, StateBuffer

cdef enum:
    MAX_DEPTH = 40
    MEMO_SIZE = 1 << 16

cdef float SLACK = 1e-5  # chances that are closer than this differ only by rounding

cdef struct Level:
    StateBuffer state
    int length  # of the best line from here to the next reveal
    Move line[MAX_DEPTH]
    Move moves[MAX_MOVES]
    float chances[MAX_MOVES]

cdef struct Memo:
    u64 key
    float chance
    bint exact  # otherwise the chance is at most this


cdef class Solver:
    cdef CompiledGame engine
    cdef const Game* game
    cdef Level* levels
    cdef Memo* memos
    cdef void* scratch
    cdef bint by_luck  # otherwise only a sure win counts
    cdef int reveals_left
    cdef bint cut_short  # some line needed more reveals
    cdef long long steps_left
    cdef double deadline
    cdef readonly bint finished, doubtful

    def __cinit__(self, CompiledGame engine not None, long long steps, double seconds):
        self.engine, self.game = engine, &engine.game
        self.steps_left, self.deadline = steps, perf_counter() + seconds

    def __dealloc__(self):
        free(self.levels)
        free(self.memos)
        free(self.scratch)

    def sure_win(self, bytes state not None):
        chance, moves = self.solve(state, False, (0, MAX_DEPTH))  # a win that needs no card turned is easier to play
        return moves if chance and moves else None

    def best_chance(self, bytes state not None):
        return self.solve(state, True, (1, 2, 3, MAX_DEPTH))

    cdef tuple solve(self, bytes state, bint by_luck, tuple most_reveals):
        """Lines with few reveals come first. They are quick to search, and their chance prunes the others."""
        cdef StateBuffer root
        cdef float chance, best = 0
        self.engine.load(state, &root)
        self.by_luck, self.finished, self.doubtful, moves = by_luck, True, False, []
        if self.game.actor(self.game.rules, &root) == ACTOR_OVER:
            return float(self.engine.evaluate(state)[0] == 1), moves
        if not self.is_in_reach(&root):
            return 0.0, moves
        if self.levels == NULL:  # most of a game's questions never get this far
            self.levels, self.memos = <Level*>malloc(MAX_DEPTH * sizeof(Level)), <Memo*>malloc(MEMO_SIZE * sizeof(Memo))
            self.scratch = calloc(1, self.game.scratch_size + 1)
        if not (self.levels and self.memos and self.scratch):
            raise MemoryError
        for reveals in most_reveals:
            memset(self.memos, 0, MEMO_SIZE * sizeof(Memo))
            self.levels.state, self.levels.length, self.reveals_left, self.cut_short = root, 0, reveals, False
            with nogil:
                chance = self.chance_at(self.levels, best)
            if chance > best + SLACK:
                best, moves = chance, [self.levels.line[index] for index in range(self.levels.length)]
            if best == 1 or not self.cut_short:
                break
        return best, moves

    cdef bint is_in_reach(self, const StateBuffer* state) noexcept nogil:
        if self.by_luck:
            return self.game.may_win_by_luck == NULL or self.game.may_win_by_luck(self.game.rules, state)
        return self.game.may_win_now != NULL and self.game.may_win_now(self.game.rules, state)

    cdef float chance_after(self, Level* level, Move move, float floor) noexcept nogil:
        cdef const Game* game = self.game
        cdef Level* after = level + 1
        self.steps_left -= 1
        if not self.steps_left % 256 and perf_counter() > self.deadline:
            self.steps_left = 0
        memcpy(&after.state, &level.state, game.state_size)
        after.length = 0
        cdef bint turn_ended = game.apply(game.rules, &after.state, move)
        if game.actor(game.rules, &after.state) == ACTOR_OVER:
            return game.evaluate(game.rules, &after.state, self.scratch).win == 1
        return 0 if turn_ended or not self.is_in_reach(&after.state) else self.chance_at(after, floor)

    cdef float chance_at(self, Level* level, float floor) noexcept nogil:
        """A chance that can be had. It is the best one, unless that is no more than `floor` or the steps run out."""
        cdef int actor = self.game.actor(self.game.rules, &level.state)
        cdef u64 key = self.game.observed_key(self.game.rules, &level.state, max(0, actor))
        cdef Memo* memo = &self.memos[key % MEMO_SIZE]
        if memo.key == key and (memo.exact or memo.chance <= floor):
            return memo.chance if memo.exact else 0
        if self.steps_left <= 0 or level - self.levels == MAX_DEPTH - 1:
            self.finished = False
            return 0
        cdef float chance = self.mean_chance(level, floor) if actor == ACTOR_CHANCE else self.choose(level, floor)
        memo[0] = Memo(key, max(chance, floor), chance > floor)
        return chance

    cdef float choose(self, Level* level, float floor) noexcept nogil:
        cdef float chance, best = 0
        cdef int index
        for index in range(self.game.candidates(self.game.rules, &level.state, level.moves)):
            chance = self.chance_after(level, level.moves[index], max(floor, best))
            if chance > best + SLACK:
                best, level.length, level.line[0] = chance, level[1].length + 1, level.moves[index]
                memcpy(&level.line[1], level[1].line, level[1].length * sizeof(Move))
                if best == 1:
                    break
        return best

    cdef float mean_chance(self, Level* level, float floor) noexcept nogil:
        """Stops as soon as the cards that are left cannot lift it above `floor`."""
        cdef float odds, chance, lost = 0
        cdef int index
        if not self.reveals_left:
            self.cut_short = True
            return 0
        for index in range(self.game.outcomes(self.game.rules, &level.state, level.moves, level.chances)):
            odds = level.chances[index]
            self.reveals_left -= 1
            chance = self.chance_after(level, level.moves[index], max(0, 1 - (1 - floor - lost) / odds - SLACK))
            self.reveals_left += 1
            lost += odds * (1 - chance)
            if lost > 1 - floor - SLACK or (lost and not self.by_luck):
                return 0
        self.doubtful |= self.game.is_doubtful != NULL and self.game.is_doubtful(self.game.rules, &level.state)
        return 1 - lost
