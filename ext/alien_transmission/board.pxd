"""What actions and threats do to the planets and starbases."""

from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.alien_transmission.model cimport TOKENS, Action, Board, Box, Effect, Threat


cdef inline int room(const Board* board, int planet) noexcept nogil:
    cdef int marks = board.marks[planet]
    return CAPACITY - board.population[planet] - (marks & MARK_INFILTRATED != 0) - (marks & MARK_FORTIFIED != 0)


cdef inline bint stands(const Board* board, int seat) noexcept nogil:
    return board.population[2 * seat] or board.population[2 * seat + 1]


cdef inline void lose(Board* board, int planet, int population) noexcept nogil:
    """A planet that falls keeps only its infiltration."""
    board.population[planet] = max(0, board.population[planet] - population)
    if not board.population[planet]:
        board.marks[planet] &= MARK_INFILTRATED


cdef inline void add_ships(Board* board, int seat, int ships) noexcept nogil:
    board.ships[seat] = max(0, min(<int>CAPACITY, board.ships[seat] + ships))


cdef inline int neighbour(int seat, int place) noexcept nogil:
    return (seat + (1 if place == PLACE_LEFT else SEATS - 1)) % SEATS


cdef inline int fullest(const Board* board, int seat) noexcept nogil:
    return 2 * seat + (board.population[2 * seat + 1] >= board.population[2 * seat])


cdef inline int to_reclaim(const Board* board, int seat, int place) noexcept nogil:
    """The fallen planet that a place stands for, or -1. Of a neighbour's two, the inner one."""
    cdef int planet = 2 * seat + place
    if place >= PLACE_LEFT:
        planet = 2 * neighbour(seat, place)
        planet += board.population[planet] != 0
    return -1 if board.population[planet] else planet


cdef inline bint may_play(const Box* box, const Board* board, int seat, int play) noexcept nogil:
    cdef const Action* action = &box.actions[play // 4]
    cdef int place = play % 4
    if board.ships[seat] < action.pay_ships:
        return False
    if action.reclaim:
        return to_reclaim(board, seat, place) >= 0
    if action.send_population or action.send_ships:
        return place >= PLACE_LEFT and stands(board, seat) and (
            action.send_population and board.population[fullest(board, seat)] > 1
            or action.send_ships and board.ships[seat] > action.pay_ships
        )
    return place < PLACE_LEFT and board.population[2 * seat + place] >= max(1, action.pay_population)


cdef inline void settle_in(Board* board, int seat) noexcept nogil:
    """One population arrives on the emptier planet that has room, or is lost."""
    cdef int planet = fullest(board, seat) ^ 1
    for _ in range(2):
        if board.population[planet] and room(board, planet):
            board.population[planet] += 1
            return
        planet ^= 1


cdef inline void send(Board* board, const Action* action, int seat, int receiver) noexcept nogil:
    cdef int ships = min(action.send_ships, <int>board.ships[seat])
    add_ships(board, seat, -ships)
    add_ships(board, receiver, ships)
    for _ in range(action.send_population):
        if board.population[fullest(board, seat)] > 1:
            board.population[fullest(board, seat)] -= 1
            settle_in(board, receiver)


cdef inline void act(const Box* box, Board* board, int seat, int play) noexcept nogil:
    """A play that an earlier one has made pointless, such as a second reclaim of one planet, costs nothing."""
    if play == NO_PLAY or not may_play(box, board, seat, play):
        return
    cdef const Action* action = &box.actions[play // 4]
    cdef int place = play % 4, planet = 2 * seat + place
    add_ships(board, seat, action.build - action.pay_ships)
    if action.reclaim:
        planet = to_reclaim(board, seat, place)
        board.population[planet] = min(action.reclaim, room(board, planet))
    elif place >= PLACE_LEFT:
        send(board, action, seat, neighbour(seat, place))
        return
    lose(board, planet, action.pay_population)
    if board.population[planet]:
        if action.purge:
            board.marks[planet] &= ~MARK_INFILTRATED
        if action.fortify and room(board, planet):
            board.marks[planet] |= MARK_FORTIFIED
        board.population[planet] += min(action.grow, room(board, planet))
        board.marks[planet] |= action.wards


cdef inline bint spared(const Board* board, const Effect* effect, int planet) noexcept nogil:
    cdef int marks = board.marks[planet]
    return marks & effect.unless or ~marks & effect.needs or 0 < effect.unless_ships <= board.ships[planet // 2]


cdef inline void strike(Board* board, const Effect* effect, int planet) noexcept nogil:
    if effect.verb == DO_KILL:
        lose(board, planet, effect.amount)
    elif effect.verb == DO_HALVE:
        lose(board, planet, (board.population[planet] + 1) // 2)
    elif effect.verb == DO_WRECK:
        add_ships(board, planet // 2, -effect.amount)
    elif effect.verb == DO_RAZE:
        board.marks[planet] &= ~MARK_FORTIFIED
    elif board.marks[planet] & MARK_INFILTRATED:
        lose(board, planet, CAPACITY)
    else:
        lose(board, planet, not room(board, planet))
        board.marks[planet] |= MARK_INFILTRATED


cdef inline int targets(const Box* box, const Board* board, const Effect* effect, int seats) noexcept nogil:
    """A bit for each planet. Fallen ones do not count as innermost or outermost."""
    cdef int planet, rival, found = 0, sign = 1 if effect.pick == PICK_OUTERMOST else -1
    for planet in range(2 * seats):
        if board.population[planet] and effect.sectors >> (planet // 2) & 1:
            found |= 1 << planet
    cdef int standing = found
    cdef int span = PLANETS if effect.whole_board else 2
    if effect.pick != PICK_ALL:
        for planet in range(2 * seats):
            for rival in range(planet & -span, (planet & -span) + span):
                if standing >> rival & 1 and sign * box.orbits[rival] > sign * box.orbits[planet]:
                    found &= ~(1 << planet)
    return found


cdef inline void suffer(const Box* box, Board* board, const Threat* threat, int seats) noexcept nogil:
    """In the first `seats` sectors. All of a card's targets are fixed before any of them falls."""
    cdef int[MAX_EFFECTS] struck
    cdef int index, planet
    for index in range(threat.effect_count):
        struck[index] = targets(box, board, &threat.effects[index], seats)
    for index in range(threat.effect_count):
        for planet in range(2 * seats):
            if struck[index] >> planet & 1 and board.population[planet]:
                if not spared(board, &threat.effects[index], planet):
                    strike(board, &threat.effects[index], planet)


cdef inline void lift_wards(Board* board) noexcept nogil:
    cdef int planet
    for planet in range(PLANETS):
        board.marks[planet] &= TOKENS
