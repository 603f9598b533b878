"""The odds of what a seat has yet to see: a threat, the lookout's message, and the other seats' plays."""

from libc.math cimport expf

from advisor.ext.alien_transmission.board cimport may_play
from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.alien_transmission.language cimport Lexicon, learn, speak
from advisor.ext.alien_transmission.model cimport HOME_PLAYS, Box, Rules, State
from advisor.ext.alien_transmission.outlook cimport rate_plays
from advisor.ext.alien_transmission.rounds cimport move_of, next_seat, play_move, used_cards
from advisor.ext.basics cimport u64
from advisor.ext.game cimport Move

# Each function writes moves with weights, and returns how many.


cdef inline int threat_weights(const Box* box, const State* state, Move* moves, float* weights) noexcept nogil:
    cdef u64 used = used_cards(state)
    cdef bint announced = not state.drawn_count and state.message != NOT_YET
    cdef int card, count = 0, kind = -1
    for card in range(THREATS):
        if not used >> card & 1:
            if box.first_copy[card] != kind:
                moves[count], weights[count], kind = move_of(KIND_THREAT, card), 0, box.first_copy[card]
                count += 1
            weights[count - 1] += state.belief[card] if announced else 1
    return count


cdef inline int message_weights(const Rules* rules, const State* state, Move* moves, float* weights) noexcept nogil:
    """The lookout speaks as the advisor would, and is silent about as often as this table has been."""
    cdef Lexicon lexicon
    cdef int card, index, count = 1
    cdef float silences = 0.005, unseen = 0
    cdef Move move
    learn(&rules.box, state, &lexicon)
    moves[0], weights[0] = move_of(KIND_MESSAGE, 0), 0
    for card in range(THREATS):
        if not state.seen >> card & 1:
            move, index = move_of(KIND_MESSAGE, speak(&lexicon, rules.box.threats[card].tags, state.lookout)), 0
            while index < count and moves[index] != move:
                index += 1
            if index == count:
                if count == THREATS:
                    continue
                moves[index], weights[index] = move, 0
                count += 1
            weights[index] += 1
            unseen += 1
    for index in range(state.round_count):
        silences += not state.history[index].message
    weights[0] += unseen * silences / (state.round_count + 0.12 - silences)
    return count


cdef inline int play_weights(const Rules* rules, const State* state, Move* moves, float* weights) noexcept nogil:
    """A seat leans hard to what is best for its own sector, given what it knew. Every legal play keeps a chance."""
    cdef float[HOME_PLAYS] worth
    cdef float best = 1e-20
    cdef int home, play, count = 0, seat = next_seat(state)
    rate_plays(rules, state, seat, state.belief, state.drawn[0] if seat == state.lookout else -1, worth)
    for home in range(HOME_PLAYS - 1):
        best = max(best, worth[home])
    for play in range(NO_PLAY):
        if may_play(&rules.box, &state.board, seat, play):
            moves[count], weights[count] = play_move(seat, play), 0.0001
            if play % 4 < PLACE_LEFT:
                weights[count] += expf(400 * (worth[play // 4 * 2 + play % 4] / best - 1))
            count += 1
    return count
