"""Face-down cards that the players have looked at: tiles, and Alerts under the face-up ones."""

from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.state.structs cimport Glimpse, State


cdef inline int glimpsed(const State* state, int place) noexcept nogil:
    """The card, or NOWHERE."""
    cdef int index
    for index in range(state.glimpse_count):
        if state.glimpses[index].place == place:
            return state.glimpses[index].card
    return NOWHERE


cdef inline int glimpsed_copies(const State* state, int card) noexcept nogil:
    cdef int index, copies = 0
    for index in range(state.glimpse_count):
        copies += state.glimpses[index].card == card
    return copies


cdef inline void forget(State* state, int place) noexcept nogil:
    cdef int index, kept = 0
    cdef Glimpse glimpse
    for index in range(state.glimpse_count):
        glimpse, state.glimpses[index] = state.glimpses[index], Glimpse(0, 0)
        if glimpse.place != place:
            state.glimpses[kept] = glimpse
            kept += 1
    state.glimpse_count = kept


cdef inline void remember(State* state, int place, int card) noexcept nogil:
    """A card of NOWHERE, or one more than there is room for, leaves the place unknown."""
    forget(state, place)
    cdef int index = state.glimpse_count
    if card == NOWHERE or index == MAX_GLIMPSES:
        return
    while index and state.glimpses[index - 1].place > place:
        state.glimpses[index] = state.glimpses[index - 1]
        index -= 1
    state.glimpses[index] = Glimpse(place, card)
    state.glimpse_count += 1


cdef inline int known_alert(const State* state, int place) noexcept nogil:
    """The Alert that has `place` others before it, or NOWHERE."""
    return state.face_up_alerts[place] if place < FACE_UP_ALERTS else glimpsed(state, IN_DECK + place)


cdef inline void know_alert(State* state, int place, int card) noexcept nogil:
    if place < FACE_UP_ALERTS:
        state.face_up_alerts[place] = card
    else:
        remember(state, IN_DECK + place, card)


cdef inline void move_alerts_up(State* state, int count) noexcept nogil:
    """The first Alert has been taken, and the `count` after it close the gap."""
    cdef int place, card
    state.face_up_alerts[0] = NOWHERE
    for place in range(1, 1 + (count if state.glimpse_count else min(count, 1))):
        card = known_alert(state, place)
        know_alert(state, place, NOWHERE)
        know_alert(state, place - 1, card)
