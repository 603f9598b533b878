"""What actions and threats do to the planets and starbases. Each change is noted in a journal, unless that is NULL."""

from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.alien_transmission.model cimport MAX_FACTS, TOKENS, Action, Board, Box, Effect, Fact, Journal, Threat


cdef inline void note(Journal* journal, int change, int at, int amount) noexcept nogil:
    if journal != NULL and journal.count < MAX_FACTS:
        journal.facts[journal.count] = Fact(change, at, amount)
        journal.count += 1


cdef inline int room(const Board* board, int planet) noexcept nogil:
    cdef int marks = board.marks[planet]
    return CAPACITY - board.population[planet] - (marks & MARK_INFILTRATED != 0) - (marks & MARK_FORTIFIED != 0)


cdef inline bint stands(const Board* board, int seat) noexcept nogil:
    return board.population[2 * seat] or board.population[2 * seat + 1]


cdef inline void lose(Board* board, int planet, int population, Journal* journal) noexcept nogil:
    """A planet that falls keeps only its infiltration."""
    if population >= board.population[planet] > 0:
        board.population[planet] = 0
        board.marks[planet] &= MARK_INFILTRATED
        note(journal, CHANGE_FELL, planet, 0)
    elif population and board.population[planet]:
        board.population[planet] -= population
        note(journal, CHANGE_POPULATION, planet, -population)


cdef inline void gain(Board* board, int planet, int population, Journal* journal) noexcept nogil:
    population = min(population, room(board, planet))
    if population:
        note(journal, CHANGE_POPULATION if board.population[planet] else CHANGE_RECLAIMED, planet, population)
        board.population[planet] += population


cdef inline void mark(Board* board, int planet, int marks, Journal* journal) noexcept nogil:
    if marks & ~board.marks[planet]:
        note(journal, CHANGE_MARKED, planet, marks & ~board.marks[planet])
        board.marks[planet] |= marks


cdef inline void unmark(Board* board, int planet, int marks, Journal* journal) noexcept nogil:
    if marks & board.marks[planet]:
        note(journal, CHANGE_UNMARKED, planet, marks & board.marks[planet])
        board.marks[planet] &= ~marks


cdef inline void add_ships(Board* board, int seat, int ships, Journal* journal) noexcept nogil:
    ships = max(-board.ships[seat], min(CAPACITY - board.ships[seat], ships))
    if ships:
        board.ships[seat] += ships
        note(journal, CHANGE_SHIPS, seat, ships)


cdef inline int neighbour(const Box* box, int seat, int place) noexcept nogil:
    """The next player on that side, past any empty sector."""
    cdef int step = 1 if place == PLACE_LEFT else SEATS - 1
    seat = (seat + step) % SEATS
    while not box.seated >> seat & 1:
        seat = (seat + step) % SEATS
    return seat


cdef inline int fullest(const Board* board, int seat) noexcept nogil:
    return 2 * seat + (board.population[2 * seat + 1] >= board.population[2 * seat])


cdef inline int to_reclaim(const Box* box, const Board* board, int seat, int place) noexcept nogil:
    """The fallen planet that a place stands for, or -1. Of a neighbour's two, the inner one."""
    cdef int planet = 2 * seat + place
    if place >= PLACE_LEFT:
        planet = 2 * neighbour(box, seat, place)
        planet += board.population[planet] != 0
    return -1 if board.population[planet] else planet


cdef inline int obstacle(const Box* box, const Board* board, int seat, int play) noexcept nogil:
    cdef const Action* action = &box.actions[play // 4]
    cdef int place = play % 4
    if board.ships[seat] < action.pay_ships:
        return OBSTACLE_TOO_FEW_SHIPS
    if action.reclaim:
        return OBSTACLE_NONE if to_reclaim(box, board, seat, place) >= 0 else OBSTACLE_NOTHING_FALLEN
    if action.send_population or action.send_ships:
        if place < PLACE_LEFT:
            return OBSTACLE_NEEDS_NEIGHBOUR
        if stands(board, seat) and (
            action.send_population and board.population[fullest(board, seat)] > 1
            or action.send_ships and board.ships[seat] > action.pay_ships
        ):
            return OBSTACLE_NONE
        return OBSTACLE_NOTHING_TO_SEND
    if place >= PLACE_LEFT:
        return OBSTACLE_NEEDS_PLANET
    if not board.population[2 * seat + place]:
        return OBSTACLE_FALLEN
    return OBSTACLE_TOO_FEW_PEOPLE if board.population[2 * seat + place] < action.pay_population else OBSTACLE_NONE


cdef inline bint may_play(const Box* box, const Board* board, int seat, int play) noexcept nogil:
    return obstacle(box, board, seat, play) == OBSTACLE_NONE


cdef inline void settle_in(Board* board, int seat, Journal* journal) noexcept nogil:
    """One population arrives on the emptier planet that has room, or is lost."""
    cdef int planet = fullest(board, seat) ^ 1
    for _ in range(2):
        if board.population[planet] and room(board, planet):
            gain(board, planet, 1, journal)
            return
        planet ^= 1
    note(journal, CHANGE_CROWDED_OUT, seat, 1)


cdef inline void send(Board* board, const Action* action, int seat, int receiver, Journal* journal) noexcept nogil:
    cdef int ships = min(action.send_ships, <int>board.ships[seat])
    add_ships(board, seat, -ships, journal)
    add_ships(board, receiver, ships, journal)
    for _ in range(action.send_population):
        if board.population[fullest(board, seat)] > 1:
            lose(board, fullest(board, seat), 1, journal)
            settle_in(board, receiver, journal)


cdef inline void act(const Box* box, Board* board, int seat, int play, Journal* journal) noexcept nogil:
    """Actions are resolved fully, so a reclaim is paid for even if an earlier player has just reclaimed the planet."""
    if play == NO_PLAY:
        return
    cdef const Action* action = &box.actions[play // 4]
    cdef int place = play % 4, planet = 2 * seat + place, hindrance = obstacle(box, board, seat, play)
    note(journal, CHANGE_PLAYED if hindrance == OBSTACLE_NONE else CHANGE_FORESTALLED, seat, play)
    if hindrance == OBSTACLE_NONE or hindrance == OBSTACLE_NOTHING_FALLEN:
        add_ships(board, seat, action.build - action.pay_ships, journal)
    if hindrance != OBSTACLE_NONE:
        return
    if action.reclaim:
        planet = to_reclaim(box, board, seat, place)
        gain(board, planet, action.reclaim, journal)
    elif place >= PLACE_LEFT:
        send(board, action, seat, neighbour(box, seat, place), journal)
        return
    lose(board, planet, action.pay_population, journal)
    if board.population[planet]:
        if action.purge:
            unmark(board, planet, MARK_INFILTRATED, journal)
        if action.fortify and room(board, planet):
            mark(board, planet, MARK_FORTIFIED, journal)
        gain(board, planet, action.grow, journal)
        mark(board, planet, action.wards, journal)


cdef inline void strike(Board* board, const Effect* effect, int planet, Journal* journal) noexcept nogil:
    cdef int marks = board.marks[planet]
    if ~marks & effect.needs:
        return
    if marks & effect.unless or 0 < effect.unless_ships <= board.ships[planet // 2]:
        note(journal, CHANGE_SPARED, planet, marks & effect.unless)
    elif effect.verb == DO_KILL:
        lose(board, planet, effect.amount, journal)
    elif effect.verb == DO_HALVE:
        lose(board, planet, (board.population[planet] + 1) // 2, journal)
    elif effect.verb == DO_WRECK:
        add_ships(board, planet // 2, -effect.amount, journal)
    elif effect.verb == DO_RAZE:
        unmark(board, planet, MARK_FORTIFIED, journal)
    elif marks & MARK_INFILTRATED:
        lose(board, planet, CAPACITY, journal)
    else:
        lose(board, planet, not room(board, planet), journal)
        mark(board, planet, MARK_INFILTRATED, journal)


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


cdef inline void apply_threat(const Box* box, Board* board, const Threat* threat, int seats,
                              Journal* journal) noexcept nogil:
    """In the first `seats` sectors. All of a card's targets are fixed before any of them falls."""
    cdef int[MAX_EFFECTS] struck
    cdef int index, planet
    for index in range(threat.effect_count):
        struck[index] = targets(box, board, &threat.effects[index], seats)
    for index in range(threat.effect_count):
        for planet in range(2 * seats):
            if struck[index] >> planet & 1 and board.population[planet]:
                strike(board, &threat.effects[index], planet, journal)


cdef inline void lift_wards(Board* board) noexcept nogil:
    cdef int planet
    for planet in range(PLANETS):
        board.marks[planet] &= TOKENS
