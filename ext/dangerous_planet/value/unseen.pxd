"""The inputs about the Alerts and tiles that nobody has seen."""

from libc.string cimport memcpy, memset

from advisor.ext.basics cimport combine, hash_bytes, u8, u16, u64
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.alerts cimport alerts_left, colour_at, unseen_copies
from advisor.ext.dangerous_planet.state.structs cimport COLOURS, Rules, State
from advisor.ext.dangerous_planet.value.inputs cimport (
    DOES_ADVANCE, DOES_COUNT, DOES_HULL, DOES_STACKS, DeckInputs, ToComeInputs,
)
from advisor.ext.dangerous_planet.value.survey cimport (
    TALLIES, TALLY_BUGS, TALLY_CARDS, TALLY_HARM, TALLY_NESTS, GameSurvey,
)

cdef enum:
    DECKS = 512  # remembered by each thread
    SOON = 4  # Alerts past the face-up ones, like the next one
    LATER = 12
    DECK_BYTES = (MAX_CARDS + 7 + 31) // 32 * 32

cdef struct DeckSums:
    u16 sums[DECK_COUNT][TALLIES]

cdef struct Unseen:
    u64 key
    DeckInputs deck
    ToComeInputs to_come
    u16 nest_bugs[MAX_NESTS]  # that the yellow and orange Alerts will bring, in sixteenths
    u8 bad_tiles, good_tiles  # among the face-down ones
    u8 piles[3]  # of Artifacts under them, by size


cdef inline void tally_decks(const Rules* rules, const GameSurvey* game, const State* state,
                             DeckSums* tally) noexcept nogil:
    cdef int card, deck, place
    cdef u16 copies
    memset(tally, 0, sizeof(DeckSums))
    for card in range(rules.card_count):
        deck, copies = rules.cards[card].deck, unseen_copies(rules, state, card)
        for place in range(TALLIES):
            tally.sums[deck][place] += copies * game.cards[card].tally[place]


cdef inline int mean_of(const DeckSums* tally, int deck, int place, int scale) noexcept nogil:
    return scale * tally.sums[deck][place] // max(1, <int>tally.sums[deck][TALLY_CARDS])


cdef inline void describe_decks(const State* state, const DeckSums* tally, DeckInputs* deck) noexcept nogil:
    cdef int[DECK_COUNT] bugs, harm  # in sixteenths a card
    cdef int[2] bugs_to_come = [0, 0], harm_to_come = [0, 0]
    cdef int colour, place, first = 0
    while first < FACE_UP_ALERTS and state.face_up_alerts[first] != NOWHERE:
        first += 1
    for colour in range(DECK_COUNT):
        bugs[colour], harm[colour] = mean_of(tally, colour, TALLY_BUGS, 16), mean_of(tally, colour, TALLY_HARM, 16)
    memset(deck, 0, sizeof(DeckInputs))
    for colour in range(COLOURS):
        if state.alerts_left[colour]:
            deck.bugs[colour] = min(20, bugs[colour] // (16 if colour == DECK_RED else 6))
            deck.harm[colour] = min(16, harm[colour] // (8 if colour == DECK_RED else 4))
    for place in range(first, min(alerts_left(state), first + LATER)):
        bugs_to_come[place >= first + SOON] += bugs[colour_at(state, place)]
        harm_to_come[place >= first + SOON] += harm[colour_at(state, place)]
    deck.bugs_soon, deck.bugs_later = min(20, bugs_to_come[0] // 32), min(20, bugs_to_come[1] // 64)
    deck.harm_soon, deck.harm_later = min(16, harm_to_come[0] // 16), min(16, harm_to_come[1] // 32)
    deck.hull_risk = min(4, mean_of(tally, colour_at(state, first), DOES_HULL, 8))
    deck.advance_risk = min(4, mean_of(tally, colour_at(state, first), DOES_ADVANCE, 8))
    deck.tile_harm = min(12, (harm[DECK_TILES] + bugs[DECK_TILES]) // 3)


cdef inline int before_red(const DeckSums* tally, const int* drawn, int place) noexcept nogil:
    return drawn[DECK_YELLOW] * tally.sums[DECK_YELLOW][place] + drawn[DECK_ORANGE] * tally.sums[DECK_ORANGE][place]


cdef inline void describe_to_come(const State* state, const DeckSums* tally, int tiles, Unseen* unseen) noexcept nogil:
    cdef ToComeInputs* to_come = &unseen.to_come
    cdef int[DECK_COUNT] drawn  # how much of each unseen card will be drawn, in 256ths
    cdef int deck, kind, times
    for deck in range(DECK_COUNT):
        times = tiles if deck == DECK_TILES else state.alerts_left[deck]
        drawn[deck] = 256 * times // max(1, <int>tally.sums[deck][TALLY_CARDS])
    for kind in range(MAX_NESTS):
        unseen.nest_bugs[kind] = before_red(tally, drawn, TALLY_NESTS + kind) // 16
    for kind in range(DOES_COUNT):
        times = before_red(tally, drawn, kind)
        to_come.alerts[kind] = min(16, ((times // 3 if kind == DOES_STACKS else times) + 128) // 256)
        to_come.tiles[kind] = min(16, (drawn[DECK_TILES] * tally.sums[DECK_TILES][kind] + 128) // 256)


cdef inline void describe_tiles(const Rules* rules, const GameSurvey* game, const State* state, int tiles,
                                Unseen* unseen) noexcept nogil:
    cdef int[4] piles = [0, 0, 0, 0]
    cdef int index, card, copies, count = 0, bad = 0
    for index in range(rules.decks[DECK_TILES].size):
        card = rules.decks[DECK_TILES].cards[index]
        copies = max(0, rules.cards[card].copies - state.seen[card])
        count += copies
        bad += copies * game.cards[card].bad
        piles[min(3, rules.cards[card].artifacts)] += copies
    unseen.bad_tiles, unseen.good_tiles = bad * tiles // max(1, count), (count - piles[0]) * tiles // max(1, count)
    for index in range(3):
        unseen.piles[index] = min(12, piles[index + 1] * tiles // max(1, count))


cdef inline u64 unseen_key(const State* state, int tiles) noexcept nogil:
    cdef u8[DECK_BYTES] cards
    cdef int index
    memset(cards, 0, DECK_BYTES)
    memcpy(cards, state.seen, MAX_CARDS)
    memcpy(&cards[MAX_CARDS], state.alerts_left, COLOURS)
    memcpy(&cards[MAX_CARDS + COLOURS], state.face_up_alerts, FACE_UP_ALERTS)
    cards[MAX_CARDS + COLOURS + FACE_UP_ALERTS] = state.drawn
    cards[MAX_CARDS + COLOURS + FACE_UP_ALERTS + 1] = tiles
    cdef u64 key = hash_bytes(cards, DECK_BYTES)
    for index in range(state.glimpse_count):
        key = combine(key, state.glimpses[index].card)
    return key


cdef inline const Unseen* survey_unseen(const Rules* rules, const GameSurvey* game, const State* state, int tiles,
                                        Unseen* known) noexcept nogil:
    """`tiles` are still face down, and `known` has DECKS entries."""
    cdef u64 key = unseen_key(state, tiles)
    cdef Unseen* unseen = &known[key % DECKS]
    cdef DeckSums tally
    if unseen.key != key:
        unseen.key = key
        tally_decks(rules, game, state, &tally)
        describe_decks(state, &tally, &unseen.deck)
        describe_to_come(state, &tally, tiles, unseen)
        describe_tiles(rules, game, state, tiles, unseen)
    return unseen
