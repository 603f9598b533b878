"""The course of a round as one seat sees it, and the end of the game."""

from libc.string cimport memset

from advisor.ext.alien_transmission.board cimport act, apply_threat, lift_wards, neighbour, note, stands
from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.alien_transmission.model cimport Board, Box, Journal, Round, State
from advisor.ext.basics cimport bit, i16, u64
from advisor.ext.game cimport Move


cdef inline Move move_of(int kind, int content) noexcept nogil:
    return <Move>kind << KIND_SHIFT | <Move>content


cdef inline Move play_move(int seat, int play) noexcept nogil:
    return move_of(KIND_PLAY, seat << SEAT_SHIFT | play)


cdef inline int next_seat(const State* state) noexcept nogil:
    """The first from the lookout whose play is not known, the advised seat before all; -1 if there is none."""
    cdef int turn
    if state.seat < SEATS and state.plays[state.seat] == NOT_YET:
        return state.seat
    for turn in range(SEATS):
        if state.plays[(state.lookout + turn) % SEATS] == NOT_YET:
            return (state.lookout + turn) % SEATS
    return -1


cdef inline int cards_due(const Box* box, const State* state, const i16* cards, int count) noexcept nogil:
    """In the whole round, given its first cards."""
    cdef int index, due = 1 + state.storm
    for index in range(count):
        due += box.threats[cards[index]].draws
    return min(due, <int>state.left)


cdef inline int phase(const Box* box, const State* state) noexcept nogil:
    if state.outcome:
        return PHASE_OVER
    cdef bint looks_out = state.seat >= SEATS or state.seat == state.lookout
    if looks_out and not state.drawn_count:
        return PHASE_THREAT
    if state.seat != OPEN_TABLE and state.message == NOT_YET:
        return PHASE_SEND if looks_out else PHASE_RECEIVE
    cdef int seat = next_seat(state)
    if seat >= 0 and (state.seat >= SEATS or seat == state.seat):
        return PHASE_ACT
    if state.drawn_count < cards_due(box, state, state.drawn, state.drawn_count):
        return PHASE_THREAT
    return PHASE_SHOW if seat >= 0 else PHASE_RESOLVE


cdef inline u64 used_cards(const State* state) noexcept nogil:
    cdef u64 used = state.seen
    cdef int index
    for index in range(state.drawn_count):
        if state.drawn[index] < THREATS:
            used |= bit(state.drawn[index])
    return used


cdef inline void play_out(
    const Box* box, Board* board, int lookout, const i16* plays, const i16* cards, int count, Journal* journal
) noexcept nogil:
    """The wards are left on."""
    cdef int index
    for index in range(SEATS):
        act(box, board, (lookout + index) % SEATS, plays[(lookout + index) % SEATS], journal)
    for index in range(count):
        note(journal, CHANGE_THREAT, 0, cards[index])
        apply_threat(box, board, &box.threats[cards[index]], SEATS, journal)


cdef inline int verdict(const Box* box, const State* state, const Board* board, int left) noexcept nogil:
    """At the end of the state's round, which leaves this board and this many cards."""
    cdef int seat, standing = 0
    cdef bint broken = False
    for seat in range(SEATS):
        standing += stands(board, seat)
        if box.seated >> seat & 1 and not stands(board, seat) and (state.emptied[seat] or not left):
            broken = True
    if not standing:
        return OUTCOME_ALL_FALLEN
    if state.all_sectors and broken:
        return OUTCOME_SECTOR_FALLEN
    return OUTCOME_PLAYING if left else OUTCOME_WON


cdef inline void resolve(const Box* box, State* state) noexcept nogil:
    cdef Round* past = &state.history[state.round_count]
    cdef int index
    play_out(box, &state.board, state.lookout, state.plays, state.drawn, state.drawn_count, NULL)
    lift_wards(&state.board)
    state.left -= state.drawn_count
    state.outcome = verdict(box, state, &state.board, state.left)
    state.seen, state.storm = used_cards(state), 0
    for index in range(state.drawn_count):
        state.storm = min(<int>MAX_DECK, state.storm + box.threats[state.drawn[index]].storm)
    past.message, past.lookout, past.threat = max(0, state.message), state.lookout, state.drawn[0]
    for index in range(SEATS):
        past.plays[index], state.plays[index] = state.plays[index], NOT_YET
        state.emptied[index] = state.all_sectors and box.seated >> index & 1 and not stands(&state.board, index)
    state.round_count += 1
    state.lookout, state.message, state.drawn_count = neighbour(box, state.lookout, PLACE_LEFT), NOT_YET, 0
    memset(state.drawn, 0, sizeof(state.drawn))
