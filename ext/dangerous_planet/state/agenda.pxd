"""The agenda: a stack of all that must happen before anyone acts again. Ending the game empties it."""

from libc.string cimport memset

from advisor.ext.dangerous_planet.codes cimport (
    DO_BY_HAND, DO_DISCARD, DO_DRAW, DO_GAIN_TOOL, DO_HEAL, DO_INJURE, DO_LOSE_TOOL, DO_RETURN, DECK_TILES, MAX_AGENDA,
    OUTCOME_OVERFLOW, OUTCOME_PLAYING, SCOPE_AT, SCOPE_FAR, SCOPE_NEAR, SCOPE_SEAT, SCOPE_YOU, SHUTTLE,
)
from advisor.ext.dangerous_planet.state.structs cimport Effect, Op, State, make_op
from advisor.ext.dangerous_planet.state.tunnels cimport near_end


cdef inline void finish(State* state, int outcome) noexcept nogil:
    """The first ending counts."""
    if state.outcome == OUTCOME_PLAYING:
        state.outcome = outcome


cdef inline void push(State* state, Op op) noexcept nogil:
    if state.agenda_size == MAX_AGENDA:
        finish(state, OUTCOME_OVERFLOW)
    else:
        state.agenda[state.agenda_size] = op
        state.agenda_size += 1


cdef inline void push_task(State* state, int code, int item) noexcept nogil:
    push(state, make_op(code, 0, SCOPE_YOU, 0, item))


cdef inline void push_rest(State* state, Op op) noexcept nogil:
    """Puts back an operation that repeats, now that it has been done once."""
    op.n -= 1
    if op.n > 0:
        push(state, op)


cdef inline Op next_op(const State* state) noexcept nogil:
    return state.agenda[state.agenda_size - 1]


cdef inline void drop(State* state) noexcept nogil:
    state.agenda_size -= 1
    memset(&state.agenda[state.agenda_size], 0, sizeof(Op))


cdef inline Op pop(State* state) noexcept nogil:
    cdef Op op = next_op(state)
    drop(state)
    return op


cdef inline bint on_agenda(const State* state, int code) noexcept nogil:
    cdef int index
    for index in range(state.agenda_size):
        if state.agenda[index].code == code:
            return True
    return False


cdef inline bint acts_on_players(Op op) noexcept nogil:
    return op.code in (DO_INJURE, DO_HEAL, DO_RETURN, DO_DISCARD, DO_DRAW, DO_GAIN_TOOL, DO_LOSE_TOOL)


cdef inline void push_effect(State* state, const Effect* effect, int first, int owner, int place) noexcept nogil:
    """Schedules the operations from `first` on. "You" is `owner`; "near" and "far" mean the tile that holds `place`."""
    cdef int index
    cdef Op op
    for index in range(effect.length - 1, first - 1, -1):
        op = effect.ops[index]
        if op.scope in (SCOPE_NEAR, SCOPE_FAR) or (op.code == DO_BY_HAND and op.item == DECK_TILES):
            if place == SHUTTLE:
                continue
            op.arg = near_end(place) + (op.scope == SCOPE_FAR)
            op.scope = SCOPE_AT
        elif op.scope == SCOPE_YOU and owner != state.turn and acts_on_players(op):
            op.scope = SCOPE_SEAT
            op.arg = owner
        push(state, op)
