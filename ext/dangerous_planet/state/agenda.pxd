"""The agenda: a stack of all that must happen before anyone acts again. Ending the game empties it."""

from libc.string cimport memmove, memset

from advisor.ext.basics cimport clamp
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.state.structs cimport Effect, Op, State, make_op
from advisor.ext.dangerous_planet.state.tunnels cimport near_end, nest_at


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


cdef inline bint actions_are_over(const State* state) noexcept nogil:
    return state.agenda_size and state.agenda[0].code in (DO_NEXT_TURN, DO_FIRST_TURN, DO_END_TURN)


cdef inline void move_to_bottom(State* state) noexcept nogil:
    """Moves the next operation to the very end."""
    cdef Op op = next_op(state)
    memmove(&state.agenda[1], &state.agenda[0], (state.agenda_size - 1) * sizeof(Op))
    state.agenda[0] = op


cdef inline void skip(State* state, int first, int count) noexcept nogil:
    """Takes `count` operations off the agenda, after the next `first`."""
    cdef int kept = min(first, state.agenda_size)
    cdef Op* above = &state.agenda[0] + state.agenda_size - kept
    count = clamp(count, 0, state.agenda_size - kept)
    memmove(above - count, above, kept * sizeof(Op))
    for _ in range(count):
        drop(state)


cdef inline bint acts_on_players(Op op) noexcept nogil:
    return op.code in (
        DO_INJURE, DO_HEAL, DO_RETURN, DO_DISCARD, DO_DRAW, DO_GAIN_TOOL, DO_LOSE_TOOL, DO_RETREAT, DO_SUMMON,
        DO_DISCARD_AT_RANDOM, DO_DISCARD_DOWN, DO_FILL_HAND, DO_DRAW_TOOL, DO_PASS, DO_SWAP_PLACES,
    )


cdef inline bint governs(Op op) noexcept nogil:
    return DO_BY_HAND <= op.code <= DO_IF


cdef inline bint moves_focus(Op op) noexcept nogil:
    return op.code == DO_FIND and op.item // RANKS != THING_PATH


cdef inline Op nothing() noexcept nogil:
    return make_op(DO_NOTHING, 0, SCOPE_YOU, 0, 0)


cdef inline Op focused(Op op, int scope, int place) noexcept nogil:
    """The operation once the focus is known: a TILE, a NEST or AT a location, given by a `place` in it."""
    if op.scope in (SCOPE_NEAR, SCOPE_FAR):
        if place == SHUTTLE or (op.code == DO_ARTIFACTS and place >= FIRST_NEST):
            return nothing()
        op.scope, op.arg = SCOPE_AT, near_end(place) + (op.scope == SCOPE_FAR)
    elif op.scope == SCOPE_THERE:
        op.scope = SCOPE_AT if place == SHUTTLE else scope
        op.arg = place if op.scope == SCOPE_AT else near_end(place) if scope == SCOPE_TILE else nest_at(place)
    return op


cdef inline void push_effect(State* state, const Effect* effect, int first, int owner, int place) noexcept nogil:
    """Schedules the operations from `first` on. "You" is `owner`, and the focus is the tile that holds `place`."""
    cdef int index, last_in_focus = 0
    cdef Op op
    while last_in_focus < effect.length - 1 and not moves_focus(effect.ops[last_in_focus]):
        last_in_focus += 1
    for index in range(effect.length - 1, first - 1, -1):
        op = effect.ops[index]
        if op.code == DO_BY_HAND and op.item == DECK_TILES:
            op.scope, op.arg = SCOPE_AT, place
        elif op.scope == SCOPE_YOU and owner != state.turn and acts_on_players(op):
            op.scope, op.arg = SCOPE_SEAT, owner
        elif index <= last_in_focus:
            op = focused(op, SCOPE_TILE, place)
        push(state, op)


cdef inline void aim_at_injury(State* state, int count, int seat) noexcept nogil:
    """The next `count` operations answer an injury, so they kill where it happens, whoever's turn it is."""
    cdef int index
    for index in range(max(0, state.agenda_size - count), state.agenda_size):
        if state.agenda[index].code == DO_KILL:
            state.agenda[index].scope, state.agenda[index].arg = SCOPE_AT, state.crew[seat].at
