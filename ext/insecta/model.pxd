"""The table, the cards, and the questions about them that every part of the engine asks."""

from advisor.ext.basics cimport bit, count_bits, i16, pop_lowest, u64
from advisor.ext.game cimport Move
from advisor.ext.insecta.codes cimport *
from advisor.ext.insecta.logic cimport Logic, around, beside, flood

cdef enum:
    FULL_BOAT = 63
    MAX_EVENTS = 256  # of one move
    MAX_CHOICES = 256  # the legal moves of one state
    POOL_WORDS = 16  # of 64 sampled maps each

cdef struct Effects:
    int count
    i16 ops[MAX_EFFECTS]

cdef struct Card:
    int cost[GOODS]  # to meet a Challenge, to remove a Threat, or to use anything else
    int any_cost  # further goods of the players' choice
    int paths  # the tokens that fill a Challenge
    bint exhausts, lasting, monster, beast
    Effects then  # a Challenge's reward, or the effect of drawing a Threat or of using a card
    Effects otherwise  # a Challenge's penalty, or what a lasting Threat does at night
    int perks[PERK_COUNT]
    int terrains  # a bit for each terrain whose exploring sets off `triggered`
    Effects triggered

cdef struct Setup:
    u64 board, edge
    u64 decks[DECK_COUNT]  # a bit for each card
    u64 perked[PERK_COUNT]  # the cards that have each perk
    u64 triggers[WHEN_COUNT]  # the cards that each event sets off
    u64 copies  # the cards that are the same as the one before them
    u64 leaping  # the cards that may bring the crew past Rock
    u64 anchors[ANCHORS]  # those that never move
    int days, soft_limit, hard_limit, most_water
    int terrains, boat  # a bit for each terrain of the map, and for each good that the boat needs
    bint hills  # whether a Hill's number counts Skulls
    Effects exploring[TERRAIN_COUNT]
    Effects night, exposed, overloaded  # every night; without a Shelter; over the soft limit

cdef struct Belief:  # given the Paths that were known when the engine was made
    u64 known
    u64 rock  # the Paths that single rules force to be Rock
    u64 possible[GOODS]  # the Paths on which no single rule forbids each good
    float chances[64][TERRAIN_COUNT]  # 0 only where the rules forbid it
    u64 everything[POOL_WORDS]  # a bit for each sampled map
    u64 agrees[64][TERRAIN_COUNT][POOL_WORDS]

cdef struct Rules:
    Setup setup
    Card cards[MAX_CARDS]
    void* dealer  # a Python callable that knows the true map. Only `deal` reads it
    Logic logic
    Belief belief

cdef struct State:  # no padding, so that equal states are equal bytes
    u64 terrain[TERRAIN_COUNT]  # of the Paths that are explored or have been looked at
    u64 numbers[4]  # the bits of each Hill's number + 1
    u64 explored, insects, shelters
    u64 moved  # the Insects that the card being played has moved
    u64 drawn, held, exhausted  # cards; `held` are the crew's Destiny cards and lasting Threats
    u64 own[MAX_CREW]  # each player's Character and Gear
    i16 pack[GOODS]  # Water included
    i16 challenges[DAILY]  # NONE until named, and again once resolved
    i16 agenda[MAX_AGENDA]  # the next operation is last
    i16 agenda_size, outcome, crew, turn, day, slot, tokens, meat, killed, guess, peak, start
    i16 boat  # a bit for each good; those that the boat does not need are set from the start
    i16 distracted, scouting, fire, sheltered
    i16 finishing  # the player before has explored, and may still use their cards
    i16 right_guesses, guesses  # since the state was read from a file; for the arena
    i16 unused[3]

cdef struct Journal:
    int count
    int events[MAX_EVENTS][3]  # a Told, and its numbers


cdef inline void tell(Journal* journal, int told, int first, int second) noexcept nogil:
    """The search keeps no journal."""
    cdef int* event
    if journal != NULL and journal.count < MAX_EVENTS:
        event = journal.events[journal.count]
        event[0], event[1], event[2] = told, first, second
        journal.count += 1


cdef inline Move make_move(int act, int first, int second) noexcept nogil:
    return act | first << 8 | second << 16


cdef inline int make_op(int do, int what) noexcept nogil:
    return do | what << <int>OP_BITS


cdef inline int kind_of(int op) noexcept nogil:
    return op & (1 << <int>OP_BITS) - 1


cdef inline int doing(const State* state) noexcept nogil:
    return kind_of(state.agenda[state.agenda_size - 1]) if state.agenda_size else DO_ACT


cdef inline int subject(const State* state) noexcept nogil:
    return state.agenda[state.agenda_size - 1] >> <int>OP_BITS if state.agenda_size else 0


cdef inline u64 row_of(const Rules* rules, int row) noexcept nogil:
    return rules.setup.board & (<u64>0xFF) << <int>SIDE * row


cdef inline u64 column_of(const Rules* rules, int column) noexcept nogil:
    return rules.setup.board & (<u64>0x0101010101010101ULL) << column


cdef inline u64 covered(const Rules* rules, const State* state) noexcept nogil:
    return rules.setup.board & ~state.explored


cdef inline u64 known(const State* state) noexcept nogil:
    cdef u64 paths = 0
    cdef int terrain
    for terrain in range(<int>TERRAIN_COUNT):
        paths |= state.terrain[terrain]
    return paths


cdef inline int terrain_at(const State* state, int path) noexcept nogil:
    cdef int terrain
    for terrain in range(<int>TERRAIN_COUNT):
        if state.terrain[terrain] & bit(path):
            return terrain
    return -1


cdef inline int load(const State* state) noexcept nogil:
    """The Resources in the Backpack."""
    cdef int good, total = -state.pack[<int>TERRAIN_WATER]
    for good in range(<int>GOODS):
        total += state.pack[good]
    return total


cdef inline int spare(const State* state, int good) noexcept nogil:
    """Nobody may choose to spend the last Water."""
    return state.pack[good] - (good == TERRAIN_WATER)


cdef inline int wealth(const State* state) noexcept nogil:
    return load(state) + spare(state, TERRAIN_WATER)


cdef inline int price_of(const Card* card) noexcept nogil:
    cdef int good, price = card.any_cost
    for good in range(<int>GOODS):
        price += card.cost[good]
    return price


cdef inline bint affords(const State* state, const Card* card) noexcept nogil:
    cdef int good
    for good in range(<int>GOODS):
        if card.cost[good] > spare(state, good):
            return False
    return price_of(card) <= wealth(state)


cdef inline u64 crews_cards(const State* state) noexcept nogil:
    return state.own[0] | state.own[1] | state.own[2] | state.own[3]


cdef inline u64 in_force(const State* state, bint on_any_turn) noexcept nogil:
    return state.held | (crews_cards(state) if on_any_turn else state.own[state.turn])


cdef inline u64 finishers_cards(const State* state) noexcept nogil:
    return state.own[(state.turn + state.crew - 1) % state.crew] if state.finishing else 0


cdef inline int perk(const Rules* rules, const State* state, int kind) noexcept nogil:
    cdef u64 cards = rules.setup.perked[kind] & in_force(state, kind >= PERK_BACKPACK)
    cdef int total = 0
    while cards:
        total += rules.cards[pop_lowest(&cards)].perks[kind]
    return total


cdef inline int excess(const Rules* rules, const State* state, int limit) noexcept nogil:
    """The Resources above one of the Backpack's limits."""
    return load(state) - max(0, limit + perk(rules, state, PERK_BACKPACK))


cdef inline int toll(const Rules* rules, const State* state) noexcept nogil:
    return max(0, 1 + perk(rules, state, PERK_TOLL))


cdef inline int meal(const Rules* rules, const State* state) noexcept nogil:
    return max(0, 1 + perk(rules, state, PERK_MEAL))


cdef inline int length_of(const Rules* rules, const State* state, int challenge) noexcept nogil:
    return max(1, rules.cards[challenge].paths + perk(rules, state, PERK_PATHS))


cdef inline u64 frontier(const Rules* rules, const State* state) noexcept nogil:
    """The covered Paths that the crew stands next to."""
    cdef u64 ground = state.explored & ~state.terrain[<int>TERRAIN_ROCK], near
    cdef u64 shelters = state.shelters if perk(rules, state, PERK_SHELTER_LINES) else 0
    cdef int path
    if not ground:
        return covered(rules, state) & column_of(rules, state.start)
    if perk(rules, state, PERK_FROM_ROCK):
        ground = flood(ground, state.explored)
    ground &= ~state.insects
    near = around(ground) if perk(rules, state, PERK_DIAGONAL) else beside(ground)
    while shelters:
        path = pop_lowest(&shelters)
        near |= row_of(rules, path // <int>SIDE) | column_of(rules, path % <int>SIDE)
    return covered(rules, state) & near


cdef inline u64 within_reach(const Rules* rules, const State* state) noexcept nogil:
    return beside(frontier(rules, state)) if state.scouting else frontier(rules, state)


cdef inline u64 explorable(const Rules* rules, const State* state) noexcept nogil:
    cdef u64 paths = within_reach(rules, state) & covered(rules, state) & ~state.insects
    return paths if wealth(state) >= toll(rules, state) else paths & ~around(state.insects)


cdef inline int kills_lacking(const State* state) noexcept nogil:
    """Insects on Explored Paths count, since the Insecticide will kill them."""
    return max(0, <int>KILLS_TO_WIN - state.killed - count_bits(state.insects & state.explored))
