"""The table, the cards, and the questions about them that every part of the engine asks."""

from advisor.ext.basics cimport bit, count_bits, i16, u64
from advisor.ext.game cimport Move
from advisor.ext.insecta.codes cimport (
    DAILY, DECK_COUNT, DO_ACT, GOODS, KILLS_TO_WIN, MAX_AGENDA, MAX_CARDS, MAX_CREW, MAX_EFFECTS, OP_BITS, SIDE,
    TERRAIN_COUNT, TERRAIN_ROCK, TERRAIN_WATER,
)
from advisor.ext.insecta.logic cimport Logic, around, beside

cdef enum:
    FULL_BOAT = 63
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

cdef struct Setup:
    u64 board, edge
    u64 decks[DECK_COUNT]  # a bit for each card
    int days, soft_limit, hard_limit, most_water
    Effects night, exposed, overloaded  # every night; without a Shelter; over the soft limit

cdef struct Belief:  # given the Paths that were known when the engine was made
    u64 known
    float chances[64][TERRAIN_COUNT]  # 0 only where the rules forbid it
    u64 everything[POOL_WORDS]  # a bit for each sampled map
    u64 agrees[64][TERRAIN_COUNT][POOL_WORDS]

cdef struct Rules:
    Setup setup
    Card cards[MAX_CARDS]
    float day_length  # in Paths, on average
    void* dealer  # a Python callable that knows the true map. Only `deal` reads it
    Logic logic
    Belief belief

cdef struct State:  # no padding, so that equal states are equal bytes
    u64 terrain[TERRAIN_COUNT]  # of the Paths that are explored or have been looked at
    u64 numbers[4]  # the bits of each Hill's number + 1
    u64 explored, insects, shelters
    u64 drawn, held, exhausted  # cards; `held` are the crew's Destiny cards and lasting Threats
    u64 own[MAX_CREW]  # each player's Character and Gear
    i16 pack[GOODS]  # Water included
    i16 challenges[DAILY]  # NONE until named, and again once resolved
    i16 agenda[MAX_AGENDA]  # the next operation is last
    i16 agenda_size, outcome, crew, turn, day, slot, tokens, meat, boat, killed, guess, peak, start
    i16 distracted, scouting, fire, sheltered
    i16 right_guesses, guesses  # since the state was read from a file; for the arena


cdef inline Move make_move(int act, int first, int second) noexcept nogil:
    return act | first << 8 | second << 16


cdef inline int make_op(int do, int what) noexcept nogil:
    return do | what << <int>OP_BITS


cdef inline int doing(const State* state) noexcept nogil:
    return state.agenda[state.agenda_size - 1] % (1 << <int>OP_BITS) if state.agenda_size else DO_ACT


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


cdef inline bint affords(const State* state, const Card* card) noexcept nogil:
    cdef int good, total = card.any_cost
    for good in range(<int>GOODS):
        if card.cost[good] > spare(state, good):
            return False
        total += card.cost[good]
    return total <= wealth(state)


cdef inline u64 frontier(const Rules* rules, const State* state) noexcept nogil:
    """The covered Paths that the crew stands next to."""
    cdef u64 ground = state.explored & ~state.terrain[<int>TERRAIN_ROCK]
    return covered(rules, state) & (beside(ground & ~state.insects) if ground else column_of(rules, state.start))


cdef inline u64 explorable(const Rules* rules, const State* state) noexcept nogil:
    cdef u64 paths = beside(frontier(rules, state)) if state.scouting else frontier(rules, state)
    paths &= covered(rules, state) & ~state.insects
    return paths if wealth(state) else paths & ~around(state.insects)


cdef inline int kills_lacking(const State* state) noexcept nogil:
    """Insects on Explored Paths count, since the Insecticide will kill them."""
    return max(0, <int>KILLS_TO_WIN - state.killed - count_bits(state.insects & state.explored))
