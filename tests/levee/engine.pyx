"""Levee's rules, for the search.

A warden walks along four dikes and bails water, with two actions a turn. Then a Storm card brings more. The game is won
when the last card has passed, and lost when a dike has four water.
"""

from advisor.ext.basics cimport Random, bit, count_bits, hash_bytes, random_below, u8, u64
from advisor.ext.game cimport ACTOR_CHANCE, ACTOR_OVER, CompiledGame, Move, StateBuffer, Value

cpdef enum:
    DIKES = 4
    STORMS = 8
    ACTIONS = 2
    BREACH = 4  # the water that breaks a dike
    # The moves. WALK has a dike added to it, and STORM a card.
    END = 0
    BAIL = 1
    WALK = 8
    STORM = 16

cdef struct Rules:  # what each Storm card does
    u8 dike[STORMS]
    u8 water[STORMS]

cdef struct State:  # all that the players know, so not the order of the deck
    u8 water[DIKES]
    u8 warden
    u8 actions  # with none left, a Storm is drawn
    u8 passed  # a bit for each Storm card


cdef int highest(const State* now) noexcept nogil:
    return max(now.water[0], now.water[1], now.water[2], now.water[3])


cdef int actor(const void* rules, const void* state) noexcept nogil:
    cdef const State* now = <const State*>state
    if highest(now) >= BREACH or count_bits(now.passed) == STORMS:
        return ACTOR_OVER
    return 0 if now.actions else ACTOR_CHANCE


cdef int legal(const void* rules, const void* state, Move* moves) noexcept nogil:
    cdef const State* now = <const State*>state
    cdef int dike, count = 0
    if now.water[now.warden]:
        moves[count] = BAIL
        count += 1
    moves[count] = END
    for dike in range(DIKES):
        if dike == now.warden - 1 or dike == now.warden + 1:
            count += 1
            moves[count] = WALK + dike
    return count + 1


cdef int outcomes(const void* rules, const void* state, Move* moves, float* chances) noexcept nogil:
    cdef u8 passed = (<const State*>state).passed
    cdef int card, count = 0
    for card in range(STORMS):
        if not passed & bit(card):
            moves[count], chances[count] = STORM + card, 1.0 / (STORMS - count_bits(passed))
            count += 1
    return count


cdef bint apply(const void* rules, void* state, Move move) noexcept nogil:
    cdef const Rules* cards = <const Rules*>rules
    cdef State* now = <State*>state
    if move >= STORM:
        now.water[cards.dike[move - STORM]] += cards.water[move - STORM]
        now.passed |= bit(move - STORM)
        now.actions = ACTIONS
        return True
    if move >= WALK:
        now.warden = move - WALK
    now.water[now.warden] -= move == BAIL
    now.actions = 0 if move == END else now.actions - 1
    return False


cdef u64 observed_key(const void* rules, const void* state, int seat) noexcept nogil:
    return hash_bytes(state, sizeof(State))


cdef Value evaluate(const void* rules, const void* state, void* scratch) noexcept nogil:
    """Each water that lies about is a small risk for each card to come."""
    cdef const State* now = <const State*>state
    cdef int dike, passed = count_bits(now.passed)
    cdef float risk = 0
    if highest(now) >= BREACH:
        return Value(0, <float>passed / (STORMS + 1))
    for dike in range(DIKES):
        risk += 0.01 * now.water[dike] * now.water[dike] * (STORMS - passed)
    return Value(1 / (1 + risk), 1 / (1 + risk))


cdef bint deal(const void* rules, const void* state, u64 seed, Move* move) noexcept nogil:
    cdef Move[STORMS] moves
    cdef float[STORMS] chances
    cdef Random stream = Random(seed * 256 + (<const State*>state).passed)
    if actor(rules, state) != ACTOR_CHANCE:
        return False
    move[0] = moves[random_below(&stream, outcomes(rules, state, moves, chances))]
    return True


cdef class Engine(CompiledGame):
    cdef Rules cards

    def __init__(self, storms):
        """Each Storm is a dike and its water."""
        for card in range(STORMS):
            self.cards.dike[card], self.cards.water[card] = storms[card]
        self.game.rules, self.game.state_size = &self.cards, sizeof(State)
        self.game.actor, self.game.legal, self.game.candidates = actor, legal, legal
        self.game.outcomes, self.game.apply, self.game.deal = outcomes, apply, deal
        self.game.observed_key, self.game.evaluate = observed_key, evaluate

    cdef int check(self, const StateBuffer* buffer) except -1:
        if (<const State*>buffer).warden >= DIKES:
            raise ValueError("the warden is off the board")
        return 0
