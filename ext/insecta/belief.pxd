"""What a reveal may show. A Path's odds come from the sampled maps that agree with all that has been seen since."""

from advisor.ext.basics cimport bit, count_bits, lowest_bit, pop_lowest, u64
from advisor.ext.game cimport Move
from advisor.ext.insecta.codes cimport ACT_DRAW, ACT_FOUND, DO_PEEK, DO_UNCOVER, GOODS, NONE, TERRAIN_COUNT
from advisor.ext.insecta.model cimport POOL_WORDS, Belief, Rules, State, doing, known, make_move, subject, terrain_at
from advisor.ext.insecta.turn cimport drawable

cdef enum:
    PRIOR_MAPS = 24  # what the first odds count for. Neighbouring samples are alike, so a few of them prove little


cdef inline bint awaits_path(const State* state) noexcept nogil:
    return doing(state) == DO_PEEK or doing(state) == DO_UNCOVER


cdef inline int path_outcomes(const Belief* belief, const State* state, Move* moves, float* chances) noexcept nogil:
    cdef u64[POOL_WORDS] agreeing
    cdef u64 since = known(state) & ~belief.known, news = since
    cdef const u64* maps
    cdef int shown, word, terrain, count = 0, path = subject(state)
    cdef float total = 0
    for word in range(<int>POOL_WORDS):
        agreeing[word] = belief.everything[word]
    while news:
        shown = pop_lowest(&news)
        maps = belief.agrees[shown][terrain_at(state, shown)]
        for word in range(<int>POOL_WORDS):
            agreeing[word] &= maps[word]
    for terrain in range(<int>TERRAIN_COUNT):
        if belief.chances[path][terrain]:
            moves[count], chances[count] = make_move(ACT_FOUND, terrain, 0), PRIOR_MAPS * belief.chances[path][terrain]
            for word in range(<int>POOL_WORDS if since else 0):
                chances[count] += count_bits(agreeing[word] & belief.agrees[path][terrain][word])
            total += chances[count]
            count += 1
    for word in range(count):
        chances[word] /= total
    return count


cdef inline int list_outcomes(const Rules* rules, const State* state, Move* moves, float* chances) noexcept nogil:
    if awaits_path(state):
        return path_outcomes(&rules.belief, state, moves, chances)
    cdef u64 cards = drawable(rules, state, doing(state))
    cdef int index, count = 0, last = 0, left = count_bits(cards)
    while cards:  # the first of a card's copies stands for them all
        index = pop_lowest(&cards)
        if not count or ~rules.setup.copies & (bit(index) - bit(last)) << 1:
            moves[count], chances[count] = make_move(ACT_DRAW, index, 0), 0
            count += 1
        chances[count - 1] += 1.0 / left
        last = index
    return count


cdef inline float chance_of(const Rules* rules, const State* state, u64 seen, int path, int terrain) noexcept nogil:
    return state.terrain[terrain] >> path & 1 if seen >> path & 1 else rules.belief.chances[path][terrain]


cdef inline int likeliest(const Rules* rules, const State* state, u64 paths, int terrain) noexcept nogil:
    cdef int path, best = lowest_bit(paths)
    cdef u64 seen = known(state)
    while paths:
        path = pop_lowest(&paths)
        if chance_of(rules, state, seen, path, terrain) > chance_of(rules, state, seen, best, terrain):
            best = path
    return best


cdef inline int best_look(const Rules* rules, const State* state, u64 paths) noexcept nogil:
    """Of these Paths, the likeliest to hold something for the boat."""
    cdef float chance, most = -1
    cdef int path, good, best = NONE
    while paths:
        path = pop_lowest(&paths)
        chance = 0
        for good in range(<int>GOODS):
            chance += rules.belief.chances[path][good] * (1 - (state.boat >> good & 1))
        if chance > most:
            best, most = path, chance
    return best
