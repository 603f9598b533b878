"""What a reveal may show. A Path's odds come from the sampled maps that agree with all that has been seen since."""

from advisor.ext.basics cimport count_bits, lowest_bit, u64
from advisor.ext.game cimport Move
from advisor.ext.insecta.codes cimport ACT_DRAW, ACT_FOUND, DO_PEEK, DO_UNCOVER, TERRAIN_COUNT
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
    cdef int word, terrain, count = 0, path = subject(state)
    cdef float total = 0
    for word in range(<int>POOL_WORDS):
        agreeing[word] = belief.everything[word]
    while news:
        maps = belief.agrees[lowest_bit(news)][terrain_at(state, lowest_bit(news))]
        news &= news - 1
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
    cdef int index, count = count_bits(cards)
    for index in range(count):
        moves[index], chances[index] = make_move(ACT_DRAW, lowest_bit(cards), 0), 1.0 / count
        cards &= cards - 1
    return count
