"""Exact, depth-first search of what is left of a turn. It answers two questions.

The chance to win in this turn is that of the best move at each decision, and the mean over the cards at each reveal.
The escapes are ways through a turn in which doing nothing loses. The few that work may all look bad at first.
"""

from cpython.time cimport perf_counter
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from advisor.ext.basics cimport u64
from advisor.ext.game cimport (
    ACTOR_CHANCE, ACTOR_OVER, MAX_MOVES, CompiledGame, Game, Move, StateBuffer, Value, rests_on_doubt, score, state_key,
)

cdef enum:
    MAX_DEPTH = 40
    MEMO_SIZE = 1 << 16
    ESCAPES = 4

cdef float SLACK = 1e-5  # chances that are closer than this differ only by rounding
cdef double BETWEEN_LOOKS = 0.02  # seconds

cdef struct Level:
    StateBuffer state
    Move chosen  # the move that is being tried
    int length  # of the best line from here to the next reveal
    Move line[MAX_DEPTH]
    Move moves[MAX_MOVES]
    float chances[MAX_MOVES]

cdef struct Memo:
    u64 key
    float chance
    bint exact  # otherwise the chance is at most this

cdef struct Escape:
    float score
    u64 key  # of the state where it ends
    int length  # 0 until one is found
    Move moves[MAX_DEPTH]


cdef class Solver:
    cdef CompiledGame engine
    cdef const Game* game
    cdef Level* levels
    cdef Memo* memos
    cdef void* scratch
    cdef bint by_luck  # otherwise only a sure win counts
    cdef int reveals_left
    cdef bint cut_short  # some line needed more reveals
    cdef Move passing  # ends the actions. An escape is not to blame for what is revealed after it
    cdef Escape found[ESCAPES]
    cdef long long steps_left
    cdef object clock  # of the deadline
    cdef double deadline
    cdef double next_look  # at the clock, which takes the GIL
    cdef readonly bint finished, doubtful

    def __cinit__(self, CompiledGame engine not None, long long steps, double seconds, clock):
        self.engine, self.game, self.clock = engine, &engine.game, clock
        self.steps_left, self.deadline = steps, clock() + seconds

    def __dealloc__(self):
        free(self.levels)
        free(self.memos)
        free(self.scratch)

    def sure_win(self, bytes state not None):
        chance, moves = self.solve(state, False, (0, MAX_DEPTH))  # a win that needs no card turned is easier to play
        return moves if chance and moves else None

    def best_chance(self, bytes state not None):
        return self.solve(state, True, (1, 2, 3, MAX_DEPTH))

    def escapes(self, bytes state not None):
        if self.engine.actor(state) < 0:
            return []
        self.start(state)
        self.passing = self.engine.legal(state)[0]
        memset(self.found, 0, sizeof(self.found))
        with nogil:
            self.find_escapes(self.levels, False)
        return [escape["moves"][:escape["length"]] for escape in <list>self.found if escape["length"]]

    cdef int start(self, bytes state) except -1:
        if self.scratch == NULL:  # most of a game's questions never get this far
            self.scratch = self.engine.new_scratch()
            self.levels, self.memos = <Level*>malloc(MAX_DEPTH * sizeof(Level)), <Memo*>malloc(MEMO_SIZE * sizeof(Memo))
        if not (self.levels and self.memos):
            raise MemoryError
        memset(self.memos, 0, MEMO_SIZE * sizeof(Memo))
        self.levels.length = 0
        return self.engine.load(state, &self.levels.state)

    cdef bint play(self, Level* level, Move move) noexcept nogil:
        """Into the next level, at the cost of a step. True if that ended the turn."""
        self.steps_left -= 1
        if not self.steps_left % 256 and perf_counter() > self.next_look:
            self.look_at_clock()
        memcpy(&level[1].state, &level.state, self.game.state_size)
        level.chosen, level[1].length = move, 0
        return self.game.apply(self.game.rules, &level[1].state, move)

    cdef void look_at_clock(self) noexcept with gil:
        cdef double left = self.deadline - self.clock()
        self.next_look = perf_counter() + min(left, BETWEEN_LOOKS)
        if left < 0:
            self.steps_left = 0

    cdef bint is_out_of_budget(self, const Level* level) noexcept nogil:
        return self.steps_left <= 0 or level - self.levels == MAX_DEPTH - 1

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
        for reveals in most_reveals:
            self.start(state)
            self.reveals_left, self.cut_short = reveals, False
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
        cdef bint turn_ended = self.play(level, move)
        if game.actor(game.rules, &after.state) == ACTOR_OVER:
            return game.evaluate(game.rules, &after.state, self.scratch).win == 1
        return 0 if turn_ended or not self.is_in_reach(&after.state) else self.chance_at(after, floor)

    cdef float chance_at(self, Level* level, float floor) noexcept nogil:
        """A chance that can be had. It is the best one, unless that is no more than `floor` or the steps run out."""
        cdef int actor = self.game.actor(self.game.rules, &level.state)
        cdef u64 key = state_key(self.game, &level.state)
        cdef Memo* memo = &self.memos[key % MEMO_SIZE]
        if memo.key == key and (memo.exact or memo.chance <= floor):
            return memo.chance if memo.exact else 0
        if self.is_out_of_budget(level):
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
        self.doubtful |= rests_on_doubt(self.game, &level.state)
        return 1 - lost

    cdef void find_escapes(self, Level* level, bint passed) noexcept nogil:
        cdef u64 key = state_key(self.game, &level.state)
        cdef int index, actor
        cdef bint turn_ended, has_passed
        if self.is_out_of_budget(level) or self.memos[key % MEMO_SIZE].key == key:
            return
        self.memos[key % MEMO_SIZE].key = key
        for index in range(self.game.candidates(self.game.rules, &level.state, level.moves)):
            turn_ended = self.play(level, level.moves[index])
            has_passed = passed or level.chosen == self.passing
            actor = self.game.actor(self.game.rules, &level[1].state)
            if actor >= 0 and not turn_ended:
                self.find_escapes(level + 1, has_passed)
            elif actor >= 0 or (actor == ACTOR_CHANCE and (turn_ended or has_passed)):
                self.keep_escape(level + 1)

    cdef void keep_escape(self, const Level* end) noexcept nogil:
        cdef Escape* worst = &self.found[0]
        cdef u64 key = state_key(self.game, &end.state)
        cdef int index
        for index in range(ESCAPES):
            if self.found[index].key == key:
                return
            if self.found[index].score < worst.score:
                worst = &self.found[index]
        cdef Value value = self.game.evaluate(self.game.rules, &end.state, self.scratch)
        cdef float rating = score(value, self.game.progress_weight)
        if rating > worst.score:
            worst.score, worst.key, worst.length = rating, key, end - self.levels
            for index in range(worst.length):
                worst.moves[index] = self.levels[index].chosen
