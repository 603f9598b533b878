"""The legal moves. At a choice, the one that a sensible habit would take comes first."""

from advisor.ext.basics cimport bit, count_bits, lowest_bit, u64
from advisor.ext.game cimport Move
from advisor.ext.insecta.codes cimport *
from advisor.ext.insecta.logic cimport beside
from advisor.ext.insecta.model cimport (
    FULL_BOAT, Card, Rules, State, affords, column_of, covered, doing, explorable, frontier, known, make_move, row_of,
    spare, subject, wealth,
)

cdef struct Menu:
    Move* moves
    int count, best  # the first move's rating


cdef inline void offer(Menu* menu, int act, int first, int second, int rating) noexcept nogil:
    menu.moves[menu.count] = make_move(act, first, second)
    if not menu.count or rating > menu.best:
        menu.moves[0], menu.moves[menu.count] = menu.moves[menu.count], menu.moves[0]
        menu.best = rating
    menu.count += 1


cdef inline void offer_each(Menu* menu, int act, u64 items, int rating) noexcept nogil:
    while items:
        offer(menu, act, lowest_bit(items), 0, rating)
        items &= items - 1


cdef inline int worth(const Rules* rules, const State* state, int good, int held) noexcept nogil:
    """Of one more of a good, to a crew that holds this many."""
    cdef int slot, wanted = 0
    for slot in range(<int>DAILY):
        if state.challenges[slot] != NONE:
            wanted += rules.cards[state.challenges[slot]].cost[good]
    if good == TERRAIN_WATER:
        return 90 - 5 * min(held, 10)
    if good == TERRAIN_FOOD:
        return 95 if held <= wanted else 60 - 8 * min(held, 5)
    return 50 if held < wanted else 20 + 5 * (good == TERRAIN_WOOD) - 5 * min(held, 3)


cdef inline u64 threats_that(const Rules* rules, const State* state, bint beast) noexcept nogil:
    """Those in play that are Feed the Beast, or else that are Monsters."""
    cdef u64 found = 0, cards = state.held
    while cards:
        if rules.cards[lowest_bit(cards)].beast if beast else rules.cards[lowest_bit(cards)].monster:
            found |= bit(lowest_bit(cards))
        cards &= cards - 1
    return found


cdef inline u64 nests(const Rules* rules, const State* state, int skull) noexcept nogil:
    """Where a new Insect may go: nearest to the Skull's Path, or without one furthest west."""
    cdef u64 free = covered(rules, state) & ~rules.setup.edge & ~state.insects, near = bit(max(skull, 0))
    cdef int step
    if count_bits(state.insects) + state.killed >= INSECT_TOKENS:
        return 0
    for step in range(2 * <int>SIDE):
        near = near | beside(near) if skull >= 0 else column_of(rules, step % <int>SIDE)
        if near & free:
            return near & free
    return 0


cdef inline u64 sights(const Rules* rules, const State* state, int do) noexcept nogil:
    cdef u64 near = state.explored | beside(state.explored)
    return rules.setup.board & ~known(state) & ~(near | beside(near) if do == DO_LOOK_FAR else 0)


cdef inline u64 shelter_sites(const State* state) noexcept nogil:
    return state.terrain[<int>TERRAIN_MUSHROOM] & state.explored & ~state.shelters


cdef inline bint usable(const Rules* rules, const State* state, const Card* card) noexcept nogil:
    """It must be paid for, and its first effect must have something to act on."""
    cdef int index, do = DO_ACT
    for index in range(card.then.count - 1, -1, -1):
        do = card.then.ops[index] % (1 << <int>OP_BITS)
        if state.agenda_size and (do == DO_TOKEN or do == DO_SCOUT):
            return False
    if do == DO_ACT or not affords(state, card):
        return False
    if do == DO_LOOK or do == DO_LOOK_FAR:
        return sights(rules, state, do) != 0
    if do == DO_MOVE_INSECT or do == DO_SHOO_INSECT or do == DO_KILL_INSECT:
        return state.insects != 0
    if do == DO_KILL_MONSTER:
        return threats_that(rules, state, False) != 0
    if do == DO_SCOUT:
        return not state.scouting and beside(frontier(rules, state)) & covered(rules, state) & ~state.insects != 0
    if do == DO_SHELTER:
        return not state.sheltered and shelter_sites(state) != 0
    return not (do == DO_FIRE and state.fire or do == DO_REMOVE_TOKEN and not state.tokens)


cdef inline bint may_distract(const Rules* rules, const State* state) noexcept nogil:
    cdef int beasts = count_bits(threats_that(rules, state, True))
    if state.distracted or state.guess != NONE or state.boat == FULL_BOAT:
        return False
    return (state.meat or spare(state, TERRAIN_WATER)) and wealth(state) >= beasts + (state.meat == 0)


cdef inline void offer_free_actions(const Rules* rules, const State* state, Menu* menu) noexcept nogil:
    cdef u64 cards = (state.held | state.own[state.turn] | rules.setup.decks[<int>DECK_ACTIONS]) & ~state.exhausted
    cdef const Card* card
    cdef int index, good, price
    while cards:
        index, cards = lowest_bit(cards), cards & (cards - 1)
        card = &rules.cards[index]
        price = card.any_cost
        if not rules.setup.decks[<int>DECK_THREATS] & bit(index):
            if usable(rules, state, card):
                offer(menu, ACT_USE, index, 0, -1)
            continue
        for good in range(<int>GOODS):
            price += card.cost[good]
            if card.beast and state.boat != FULL_BOAT and state.boat >> good & 1:
                offer(menu, ACT_REMOVE, index, good + 1, -1)
        if price and affords(state, card):
            offer(menu, ACT_REMOVE, index, 0, -1)
    for good in range(<int>GOODS):
        if good != TERRAIN_WATER and state.pack[good]:
            offer(menu, ACT_DISCARD, good, 0, -2)


cdef inline int rate_perch(const Rules* rules, const State* state, int path) noexcept nogil:
    """An Insect is best next to an Explored Path, and out of the rows that are nearly complete."""
    cdef int left = count_bits(row_of(rules, path // <int>SIDE) & ~state.explored)
    if state.explored & bit(path):
        return 100
    return left + 4 * (beside(bit(path)) & state.explored != 0)


cdef inline void offer_flights(const Rules* rules, const State* state, Menu* menu, u64 allowed) noexcept nogil:
    cdef u64 targets, insects = state.insects
    cdef int path, gain
    while insects:
        path, insects = lowest_bit(insects), insects & (insects - 1)
        targets = beside(bit(path)) & allowed & ~state.insects
        while targets:
            gain = rate_perch(rules, state, lowest_bit(targets)) - rate_perch(rules, state, path)
            offer(menu, ACT_MOVE, path, lowest_bit(targets), gain)
            targets &= targets - 1


cdef inline void offer_goods(const Rules* rules, const State* state, Menu* menu, int do) noexcept nogil:
    cdef int good, other, gain
    for good in range(<int>GOODS):
        gain = -worth(rules, state, good, state.pack[good] - 1)
        if do == DO_GAIN_ANY:
            if good != TERRAIN_WATER:
                offer(menu, ACT_TAKE, good, 0, worth(rules, state, good, state.pack[good]))
        elif do == DO_TRADE:
            for other in range(<int>GOODS if spare(state, good) else 0):
                if other != good:
                    offer(menu, ACT_TRADE, good, other, gain + worth(rules, state, other, state.pack[other]))
        elif spare(state, good) and (do == DO_LOSE_ANY or good != TERRAIN_WATER):
            offer(menu, ACT_DISCARD, good, 0, gain)


cdef inline int list_moves(const Rules* rules, const State* state, Move* moves) noexcept nogil:
    """0 if the next operation leaves nothing to choose."""
    cdef Menu menu = Menu(moves, 0, 0)
    cdef int do = doing(state)
    cdef u64 paths
    if do == DO_ACT:
        offer_each(&menu, ACT_EXPLORE, explorable(rules, state), 0)
        if not menu.count:
            offer(&menu, ACT_PASS, 0, 0, 0)
        elif may_distract(rules, state):
            offer_each(&menu, ACT_DISTRACT, bit(TERRAIN_COUNT) - 1, -1)
    elif do == DO_CHALLENGE:
        if affords(state, &rules.cards[state.challenges[state.slot]]):
            offer(&menu, ACT_PAY, 0, 0, 1)
        offer(&menu, ACT_REFUSE, 0, 0, 0)
    elif do == DO_NIGHT:
        offer(&menu, ACT_SLEEP, 0, 0, 0)
    elif do == DO_STOW:
        offer(&menu, ACT_SHUTTLE, subject(state), 0, 1)
        offer(&menu, ACT_KEEP, subject(state), 0, 0)
    elif do == DO_INSECT or do == DO_INSECT_WEST:
        paths = nests(rules, state, subject(state) - 1)
        while paths:
            offer(&menu, ACT_PLACE, lowest_bit(paths), 0, rate_perch(rules, state, lowest_bit(paths)))
            paths &= paths - 1
    elif do == DO_LOOK or do == DO_LOOK_FAR:
        offer_each(&menu, ACT_LOOK, sights(rules, state, do), 0)
    elif do == DO_KILL_INSECT:
        offer_each(&menu, ACT_KILL, state.insects, 0)
    elif do == DO_KILL_MONSTER:
        offer_each(&menu, ACT_SLAY, threats_that(rules, state, False), 0)
    elif do == DO_MOVE_INSECT or do == DO_SHOO_INSECT:
        offer_flights(rules, state, &menu, rules.setup.board if do == DO_MOVE_INSECT else covered(rules, state))
    else:
        offer_goods(rules, state, &menu, do)
    if do == DO_ACT or do == DO_CHALLENGE or do == DO_NIGHT:
        offer_free_actions(rules, state, &menu)
    elif menu.count and (do == DO_TRADE or do == DO_MOVE_INSECT or do == DO_SHOO_INSECT):
        offer(&menu, ACT_SKIP, 0, 0, 0)
    return menu.count
