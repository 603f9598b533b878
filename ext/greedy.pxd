"""Looking one step ahead with the value alone."""

from libc.string cimport memcpy

from advisor.ext.basics cimport u64
from advisor.ext.game cimport ACTOR_OVER, MAX_MOVES, Game, Move, StateBuffer, Value, score


cdef inline Value value_after(const Game* game, const void* state, Move move, void* scratch) noexcept nogil:
    cdef StateBuffer after
    memcpy(&after, state, game.state_size)
    game.apply(game.rules, &after, move)
    return game.evaluate(game.rules, &after, scratch)


cdef inline Move best_move(const Game* game, const void* state, void* scratch, Value* best) noexcept nogil:
    """Also writes the value after it."""
    cdef Move[MAX_MOVES] moves
    cdef Value value
    cdef int index, chosen = 0
    for index in range(game.candidates(game.rules, state, moves)):
        value = value_after(game, state, moves[index], scratch)
        if not index or score(value, game.progress_weight) > score(best[0], game.progress_weight):
            chosen, best[0] = index, value
    return moves[chosen]


cdef inline void finish_greedily(const Game* game, void* state, u64 seed, void* scratch) noexcept nogil:
    cdef Move move = 0
    cdef Value value = Value(0, 0)
    while game.actor(game.rules, state) != ACTOR_OVER:
        if not game.deal(game.rules, state, seed, &move):
            move = best_move(game, state, scratch, &value)
        game.apply(game.rules, state, move)
