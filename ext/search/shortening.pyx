"""Takes the idle steps out of a plan.

A plan is shortened for as long as some edit of it leaves the crew no worse off by the rules: dropping one or two runs
of its moves, or merging two of its moves into any one.
"""

from libc.stdlib cimport calloc, free

from advisor.ext.game cimport ACTOR_OVER, MAX_MOVES, CompiledGame, Game, Move, StateBuffer, is_no_worse

cdef enum:
    MOST_STEPS = 100_000  # a usual plan takes a few thousand, but a turn of many free choices has no end of edits

cdef struct Level:
    StateBuffer state
    Move chosen
    int count  # of the legal moves; 0 where a plan stops
    Move moves[MAX_MOVES]

cdef struct Step:
    Move move
    StateBuffer after

cdef struct Edits:
    int left
    int dropped  # moves
    bint is_dropping  # the last move was dropped, so the next would only lengthen that run
    bint has_replaced


cdef class Shortener:
    cdef const Game* game
    cdef void* scratch
    cdef Level* levels
    cdef Step* plan
    cdef int length, steps

    def __cinit__(self, CompiledGame engine not None, int length):
        self.game, self.scratch = &engine.game, engine.shared_scratch()
        self.levels, self.plan = <Level*>calloc(length + 1, sizeof(Level)), <Step*>calloc(length + 1, sizeof(Step))
        if not (self.levels and self.plan):
            raise MemoryError

    def __dealloc__(self):
        free(self.levels)
        free(self.plan)

    cdef void play(self, Level* level, Move move) noexcept:
        cdef Level* after = level + 1
        self.steps += 1
        level.chosen, after.state, after.count = move, level.state, -1
        if self.game.apply(self.game.rules, &after.state, move) or self.game.actor(self.game.rules, &after.state) < 0:
            after.count = 0

    cdef bint is_won(self, const StateBuffer* state) noexcept:
        return self.game.actor(self.game.rules, state) == ACTOR_OVER and (
            self.game.evaluate(self.game.rules, state, self.scratch).win == 1
        )

    cdef int edit(self, Level* level, int index, Edits edits, bint has_merged) noexcept:
        """The length of a shorter plan that goes on from this level, in place of the moves from `index`; or 0."""
        cdef int place, found = 0, length = level - self.levels
        cdef bint is_own
        if has_merged and not is_no_worse(self.game, &level.state, &self.plan[index - 1].after):
            return 0
        if index == self.length or not level.count:
            return length * (length < self.length and not level.count and (
                is_no_worse(self.game, &level.state, &self.plan[self.length - 1].after) or self.is_won(&level.state)
            ))
        if edits.is_dropping or edits.left:
            found = self.edit(level, index + 1, Edits(
                edits.left - (not edits.is_dropping), edits.dropped + 1, not edits.has_replaced, edits.has_replaced
            ), edits.has_replaced)
        if level.count < 0:
            level.count = self.game.legal(self.game.rules, &level.state, level.moves)
        for place in range(level.count):
            if found or self.steps > MOST_STEPS:
                break
            is_own = level.moves[place] == self.plan[index].move
            if is_own or (edits.left and edits.dropped < 2 and not edits.has_replaced):
                self.play(level, level.moves[place])
                found = self.edit(level + 1, index + 1, Edits(
                    edits.left - (not is_own), edits.dropped, False, edits.has_replaced or not is_own
                ), edits.dropped and not is_own)
        return found


def shortened(CompiledGame engine not None, bytes state not None, moves):
    cdef Shortener shortener = Shortener(engine, len(moves))
    cdef int index, length
    engine.load(state, &shortener.levels.state)
    shortener.levels.count = -1
    while len(moves) > 1:
        after, shortener.length = state, len(moves)
        for index, move in enumerate(moves):
            after, shortener.plan[index].move = engine.apply(after, move), move
            engine.load(after, &shortener.plan[index].after)
        length = shortener.edit(shortener.levels, 0, Edits(2, 0, False, False), False)
        if not length:
            break
        moves = [shortener.levels[index].chosen for index in range(length)]
    return tuple(moves)
