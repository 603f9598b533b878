"""Playing a move: the rules, and then the forecast that follows from them."""

from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.alien_transmission.forecast cimport expect_silence, foresee
from advisor.ext.alien_transmission.model cimport Rules, State
from advisor.ext.alien_transmission.outlook cimport first_legal
from advisor.ext.alien_transmission.rounds cimport phase, resolve
from advisor.ext.game cimport Move


cdef inline void pass_over(const Rules* rules, State* state) noexcept nogil:
    """The seats that can play nothing in this round."""
    cdef int seat
    for seat in range(SEATS):
        if state.plays[seat] == NOT_YET and not state.outcome:
            if not rules.box.seated >> seat & 1 or first_legal(rules, &state.board, seat) == NO_PLAY:
                state.plays[seat] = NO_PLAY


cdef inline bint settle(const Rules* rules, State* state) noexcept nogil:
    """Resolves the round if all of it is known."""
    if phase(&rules.box, state) != PHASE_RESOLVE:
        return False
    resolve(&rules.box, state)
    pass_over(rules, state)
    if state.outcome:
        foresee(rules, state)
    elif state.seat != OPEN_TABLE:
        expect_silence(rules, state)
    return True


cdef inline bint advance(const Rules* rules, State* state, Move move) noexcept nogil:
    cdef int kind = move >> KIND_SHIFT, content = move & 0xFFFFFFFFULL
    if kind == KIND_THREAT:
        state.drawn[state.drawn_count] = content
        state.drawn_count += 1
    elif kind == KIND_MESSAGE:
        state.message = content
        foresee(rules, state)
    else:
        state.plays[content >> SEAT_SHIFT] = content & ((1 << SEAT_SHIFT) - 1)
    return settle(rules, state)
