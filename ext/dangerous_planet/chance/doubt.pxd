"""Decks that the owner has not confirmed. `scenario/spread.py` works out their odds."""

from advisor.ext.basics cimport u8
from advisor.ext.dangerous_planet.rules.alerts cimport colour_at
from advisor.ext.dangerous_planet.codes cimport (
    DECK_COUNT, DECK_TILES, PHASE_ALERT, PHASE_OVER, PHASE_RELIC, PHASE_SKILL, PHASE_TILE,
)
from advisor.ext.dangerous_planet.state.structs cimport Pile, Rules, State

cdef enum:
    RELICS = DECK_COUNT  # its bit comes after those of the Alerts and the tiles


cdef inline void set_copies(Rules* rules, const u8* copies) noexcept nogil:
    cdef Pile* deck
    cdef int index
    for index in range(DECK_COUNT):
        rules.decks[index].size = 0
    for index in range(rules.card_count):
        rules.cards[index].copies = copies[index]
        deck = &rules.decks[rules.cards[index].deck]
        deck.cards[deck.size] = index
        deck.size += copies[index] > 0


cdef inline int decks_to_come(const State* state) noexcept nogil:
    """A bit for the deck of a pending reveal; in any other state, one for each deck that may yet be drawn from."""
    cdef int colour, decks = 1 << DECK_TILES | 1 << RELICS
    if state.phase in (PHASE_SKILL, PHASE_OVER):
        return 0
    if state.phase == PHASE_ALERT:
        return 1 << colour_at(state, 0)
    if state.phase in (PHASE_TILE, PHASE_RELIC):
        return 1 << (<int>DECK_TILES if state.phase == PHASE_TILE else <int>RELICS)
    for colour in range(DECK_TILES):
        decks |= (state.alerts_left[colour] > 0) << colour
    return decks
