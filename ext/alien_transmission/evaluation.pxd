"""The chance to win: the round is played out with each answer that the forecast has, for each likely threat."""

from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.alien_transmission.forecast cimport HEDGE
from advisor.ext.alien_transmission.model cimport Rules, State
from advisor.ext.alien_transmission.outlook cimport sensible_play
from advisor.ext.alien_transmission.prospects cimport after_plays, board_value, final_value
from advisor.ext.alien_transmission.teamwork cimport Cards, likely_cards
from advisor.ext.basics cimport i16
from advisor.ext.game cimport Value

cdef enum:
    NEGLIGIBLE = 100  # in a belief, whose likeliest card weighs 60,000

cdef struct Mean:
    float win
    float progress
    float weights


cdef inline float fill_in(const Rules* rules, const State* state, int slot, int card, i16* plays) noexcept nogil:
    """Every seat's play in one of the forecast's answers, or past them in that of receivers who know the card.

    Returns its weight, which is less for each receiver that has been seen to do otherwise.
    """
    cdef float weight = state.forecast.answers[slot].chance if slot < ANSWERS else state.forecast.knowing
    cdef int seat
    cdef bint foretold
    if weight < 0.002:
        return 0
    for seat in range(SEATS):
        plays[seat] = state.plays[seat]
        foretold = state.seat < SEATS and seat not in (state.seat, state.lookout)
        if plays[seat] == NO_PLAY or plays[seat] != NOT_YET and not foretold:
            continue
        if seat == state.lookout or slot == ANSWERS and seat != state.seat:
            plays[seat] = sensible_play(rules, state, seat, NULL, card)
        else:
            plays[seat] = state.forecast.answers[HEDGE if seat == state.seat else slot].plays[seat]
        if state.plays[seat] not in (NOT_YET, plays[seat]):
            plays[seat], weight = state.plays[seat], weight * <float>0.01
    return weight


cdef inline int likely_play(const Rules* rules, const State* state, int seat) noexcept nogil:
    """Of a seat that is to decide."""
    if state.drawn_count:
        return sensible_play(rules, state, seat, NULL, state.drawn[0])
    return state.forecast.answers[HEDGE].plays[seat]


cdef inline void add_to(Mean* mean, Value value, float weight) noexcept nogil:
    mean.win, mean.progress = mean.win + weight * value.win, mean.progress + weight * value.progress
    mean.weights += weight


cdef inline Value mean_of(const Mean* mean) noexcept nogil:
    return Value(min(<float>1, mean.win / mean.weights), min(<float>1, mean.progress / mean.weights))


cdef inline Value after_round(const Rules* rules, const State* state, const i16* cards, int count) noexcept nogil:
    cdef Mean mean = Mean(0, 0, 0)
    cdef i16[SEATS] plays
    cdef float weight
    cdef int slot
    for slot in range(ANSWERS + 1):
        weight = fill_in(rules, state, slot, cards[0], plays)
        if weight:
            add_to(&mean, after_plays(rules, state, plays, cards, count), weight)
    return mean_of(&mean)


cdef inline Value evaluate_state(const Rules* rules, const State* state) noexcept nogil:
    cdef Mean mean = Mean(0, 0, 0)
    cdef Cards likely
    cdef int index
    if state.outcome:
        return final_value(state, state.outcome, state.left)
    if state.drawn_count:
        return after_round(rules, state, state.drawn, state.drawn_count)
    if state.message == NOT_YET:
        return board_value(rules, state, &state.board, state.left, state.storm != 0)
    likely_cards(rules, state.forecast.belief, NEGLIGIBLE, &likely)
    for index in range(likely.count):
        add_to(&mean, after_round(rules, state, &likely.cards[index], 1), likely.weights[index])
    return mean_of(&mean)
