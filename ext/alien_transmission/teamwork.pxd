"""What receivers play who cannot talk, but who all know the same.

One planet is enough to win. So it is seldom best for all to guard against the same threat, and it can pay to fill a
neighbour's planet rather than to look after one's own, provided that the neighbour does not do the same.
"""

from advisor.ext.alien_transmission.board cimport may_play
from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.alien_transmission.model cimport Rules, State
from advisor.ext.alien_transmission.outlook cimport sensible_play
from advisor.ext.alien_transmission.prospects cimport after_plays
from advisor.ext.basics cimport i16, u16
from advisor.ext.game cimport score

cdef enum:
    WORTH_PLANNING = 1500  # in a belief, whose likeliest card weighs 60,000
    PASSES = 2  # round the table

cdef struct Cards:
    int count
    i16 cards[THREATS]
    float weights[THREATS]


cdef inline void likely_cards(const Rules* rules, const u16* belief, int least, Cards* likely) noexcept nogil:
    """Those with more weight than `least`. A card's copies are listed as one."""
    cdef int card, weight = 0
    likely.count = 0
    for card in range(THREATS - 1, -1, -1):
        weight += belief[card]
        if rules.box.first_copy[card] == card:
            if weight > least:
                likely.cards[likely.count], likely.weights[likely.count] = card, weight
                likely.count += 1
            weight = 0


cdef inline float table_worth(
    const Rules* rules, const State* state, const Cards* likely, const i16* lookouts, i16* plays
) noexcept nogil:
    """Of the receivers' plays. `lookouts` has the lookout's own for each card."""
    cdef float total = 0
    cdef int index
    for index in range(likely.count):
        plays[state.lookout] = lookouts[index]
        total += likely.weights[index] * score(after_plays(rules, state, plays, &likely.cards[index], 1), 0.5)
    return total


cdef inline void work_together(const Rules* rules, const State* state, const u16* belief, i16* plays) noexcept nogil:
    """The receivers' plays start as each one's best for its own sector. From the lookout on, each then takes what is
    best for the table, given the others. All of it is public, so those who reason alike arrive at the same plays.
    """
    cdef Cards likely
    cdef i16[THREATS] lookouts
    cdef float value, best
    cdef int turn, seat, play, chosen, index
    likely_cards(rules, belief, WORTH_PLANNING, &likely)
    for index in range(likely.count):
        lookouts[index] = sensible_play(rules, state, state.lookout, NULL, likely.cards[index])
    for seat in range(SEATS):
        if state.plays[seat] == NO_PLAY:
            plays[seat] = NO_PLAY
    best = table_worth(rules, state, &likely, lookouts, plays)
    for turn in range(PASSES * (SEATS - 1)):
        seat = (state.lookout + 1 + turn % (SEATS - 1)) % SEATS
        chosen = plays[seat]
        for play in range(NO_PLAY if chosen != NO_PLAY else 0):
            if play != chosen and may_play(&rules.box, &state.board, seat, play):
                plays[seat] = play
                value = table_worth(rules, state, &likely, lookouts, plays)
                if value > best * <float>1.001:  # a clear gain, which a slightly different belief also finds
                    chosen, best = play, value
        plays[seat] = chosen
