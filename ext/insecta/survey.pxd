"""The covered Paths and the time that is left, summed up for the network's inputs."""

from libc.string cimport memset

from advisor.ext.basics cimport pop_lowest, u64
from advisor.ext.insecta.boat cimport ever_in_reach
from advisor.ext.insecta.codes cimport *
from advisor.ext.insecta.logic cimport beside
from advisor.ext.insecta.model cimport Rules, State, doing, explorable, known, length_of, terrain_at
from advisor.ext.insecta.yields cimport Yields

cdef struct Survey:
    float today, turns  # the Paths to explore before night, and in all
    int nights  # still to sleep
    u64 paths, near  # the covered ones that the crew can ever get to, and those that it can explore now
    float stock[TERRAIN_COUNT]  # how many of the Paths are expected to have it
    float likely[TERRAIN_COUNT]  # the sum of the chances' squares, which is high if its places are known
    float best[3][TERRAIN_COUNT]  # its best chance on the next Path, on the next two, and anywhere
    float guesses[2]  # the chances of the best guess, and of the best on another Path
    float finds[3]  # the best chances that one Path has something for the boat, among the next two
    float next_find  # and on the next Path
    int sure  # the Paths that could hardly be guessed wrong


cdef inline void rank(float* ranked, int count, float value) noexcept nogil:
    """Keeps the highest values, in order."""
    cdef int place
    for place in range(count):
        ranked[place], value = max(ranked[place], value), min(ranked[place], value)


cdef inline void survey_time(const Rules* rules, const Yields* yields, const State* state, Survey* seen) noexcept nogil:
    cdef int slot, card
    seen.nights, seen.today = rules.setup.days - state.day, -state.tokens
    for slot in range(state.slot, <int>DAILY):
        card = state.challenges[slot]
        seen.today += yields.challenge_length if card == NONE else length_of(rules, state, card)
    seen.today = 0 if doing(state) == DO_NIGHT else max(seen.today, 1)
    seen.turns = seen.today + seen.nights * <int>DAILY * yields.challenge_length


cdef inline void survey(const Rules* rules, const Yields* yields, const State* state, Survey* seen) noexcept nogil:
    cdef float[TERRAIN_COUNT] sure
    cdef const float* chances
    cdef float top, find
    cdef int index, path, ring
    memset(seen, 0, sizeof(Survey))
    survey_time(rules, yields, state, seen)
    seen.paths, seen.near = ever_in_reach(rules, state, state.terrain[<int>TERRAIN_ROCK]), explorable(rules, state)
    cdef u64 paths = seen.paths, shown = known(state), soon = beside(seen.near) & ~state.insects
    while paths:
        path = pop_lowest(&paths)
        chances = &rules.belief.chances[path][0]
        ring = 0 if seen.near >> path & 1 else 1 if soon >> path & 1 else 2
        if shown >> path & 1:
            memset(sure, 0, sizeof(sure))
            sure[terrain_at(state, path)] = 1
            chances = sure
        top = find = 0
        for index in range(<int>TERRAIN_COUNT):
            seen.stock[index] += chances[index]
            seen.likely[index] += chances[index] * chances[index]
            seen.best[ring][index] = max(seen.best[ring][index], chances[index])
            top = max(top, chances[index])
        seen.sure += top > 0.8
        if ring < 2:
            for index in range(<int>GOODS):
                find += 0 if state.boat >> index & 1 else chances[index]
            rank(seen.finds, 3, find)
        if ring == 0:
            rank(seen.guesses, 2, top)
            seen.next_find = max(seen.next_find, find)
    for ring in range(1, 3):
        for index in range(<int>TERRAIN_COUNT):
            seen.best[ring][index] = max(seen.best[ring][index], seen.best[ring - 1][index])
