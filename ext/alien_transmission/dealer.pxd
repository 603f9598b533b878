"""The hand of the arena and of a practice game: a shuffled deck, and scripted players who share a secret code.

The code gives each family and place a symbol of its own. It follows from the seed, and never changes.
"""

from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.alien_transmission.messages cimport SPOKEN_TAGS, receiver_for, receivers_of, symbols_of, with_sign
from advisor.ext.alien_transmission.model cimport Box, Rules, State
from advisor.ext.alien_transmission.outlook cimport sensible_play
from advisor.ext.alien_transmission.rounds cimport used_cards
from advisor.ext.basics cimport combine, u16, u64


cdef inline int top_card(const Box* box, const State* state, u64 seed) noexcept nogil:
    """The deck is in the order of a hash. Whichever copy of a card lies there, it is played as the next in order."""
    cdef u64 used = used_cards(state), place, least = 0
    cdef int card, other, copy, top = -1
    for card in range(THREATS):
        place, copy, other = combine(seed, card), box.first_copy[card], box.first_copy[card]
        while other < THREATS and box.first_copy[other] == box.first_copy[card]:
            copy += combine(seed, other) < place
            other += 1
        if not used >> copy & 1 and (top < 0 or place < least):
            top, least = copy, place
    return top


cdef inline int code_symbol(u64 seed, int tag) noexcept nogil:
    cdef int other, rank = 0
    for other in range(SYMBOLS):
        rank += combine(~seed, other) < combine(~seed, tag)
    return rank


cdef inline int coded_message(u64 seed, int tags, int lookout) noexcept nogil:
    cdef int tag, message = 0
    for tag in range(SPOKEN_TAGS):
        if tags >> tag & 1:
            message = with_sign(message, code_symbol(seed, tag), receiver_for(tags, lookout))
    return message


cdef inline int scripted_play(const Rules* rules, const State* state, u64 seed, int seat) noexcept nogil:
    """A receiver takes the symbols at their word, whoever sent them."""
    cdef u16[THREATS] belief
    cdef int card, tag, tags, said = 0
    if seat == state.lookout:
        return sensible_play(rules, state, seat, NULL, state.drawn[0])
    for tag in range(SPOKEN_TAGS):
        said |= (symbols_of(state.message) >> code_symbol(seed, tag) & 1) << tag
    for card in range(THREATS):
        tags = rules.box.threats[card].tags
        belief[card] = 0 if state.seen >> card & 1 else 60000
        for tag in range(SPOKEN_TAGS):
            if (said & ~tags) >> tag & 1:
                belief[card] = (belief[card] + 49) // 50
        if state.message and receivers_of(state.message) != 1 << receiver_for(tags, state.lookout) & ~(1 << EVERYONE):
            belief[card] = (belief[card] + 49) // 50
    return sensible_play(rules, state, seat, belief, -1)
