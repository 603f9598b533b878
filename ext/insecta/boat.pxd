"""The loss by a boat that can no longer be filled: no map has all that it lacks on covered Paths within reach."""

from libc.string cimport memcpy

from advisor.ext.basics cimport Random, pop_lowest, u64
from advisor.ext.insecta.codes cimport *
from advisor.ext.insecta.logic cimport HOLDS, Limit, Logic, Options, flood, narrow, undecided
from advisor.ext.insecta.model cimport FULL_BOAT, Rules, State, column_of, covered, crews_cards, known, row_of
from advisor.ext.insecta.proof cimport FOUND, REFUTED, Prover, solve

cdef enum:
    BOAT_NODES = 4000  # a proof that needs more is left for a later turn


cdef inline u64 ever_in_reach(const Rules* rules, const State* state, u64 rock) noexcept nogil:
    """The covered Paths that this Rock does not wall off."""
    cdef u64 ground = state.explored & ~rock, cards = state.held | crews_cards(state)
    cards |= rules.setup.decks[<int>DECK_ACTIONS] | rules.setup.decks[<int>DECK_CHALLENGES]
    cards |= (rules.setup.decks[<int>DECK_THREATS] | rules.setup.decks[<int>DECK_DESTINY]) & ~state.drawn
    if state.scouting or cards & rules.setup.leaping:
        return covered(rules, state)
    return covered(rules, state) & flood(ground if ground else column_of(rules, state.start), rules.setup.board & ~rock)


cdef inline bint lacks_a_place(const State* state, const u64* possible, u64 reach) noexcept nogil:
    cdef u64 unknown = ~known(state)
    cdef int good
    for good in range(<int>GOODS):
        if not state.boat >> good & 1 and not (state.terrain[good] | possible[good] & unknown) & reach:
            return True
    return False


cdef inline bint is_sampled_fillable(const Rules* rules, const State* state) noexcept nogil:
    """Whether one of the first sampled maps would do. That spares nearly every proof."""
    cdef u64 paths, somewhere, maps = rules.belief.everything[0]
    cdef u64 reach = ever_in_reach(rules, state, state.terrain[<int>TERRAIN_ROCK] | rules.belief.rock)
    cdef int good
    for good in range(<int>GOODS):
        paths, somewhere = reach, 0
        while paths and not state.boat >> good & 1 and somewhere & maps != maps:
            somewhere |= rules.belief.agrees[pop_lowest(&paths)][good][0]
        maps &= maps if state.boat >> good & 1 else somewhere
    return maps != 0


cdef inline void add_limit(Logic* logic, u64 region, int terrain, int low, int high) noexcept nogil:
    logic.limits[logic.count] = Limit(0, region, 0, terrain, low, high)
    logic.count += 1


cdef inline void read_map(const Rules* rules, const State* state, Logic* logic, Options* options) noexcept nogil:
    """The logic rules with the known Hills' numbers, and what each Path may be."""
    cdef u64 cross, unknown = rules.setup.board & ~known(state)
    cdef u64 hills = state.terrain[<int>TERRAIN_HILL] if rules.setup.hills else 0
    cdef int index, path, number
    logic.board, logic.connected, logic.count = rules.logic.board, rules.logic.connected, rules.logic.count
    memcpy(logic.limits, rules.logic.limits, logic.count * sizeof(Limit))
    for index in range(<int>TERRAIN_COUNT):
        options.can[index] = state.terrain[index] | (unknown if rules.setup.terrains >> index & 1 else 0)
    while hills:
        path, number = pop_lowest(&hills), -1
        for index in range(4):
            number += <int>(state.numbers[index] >> path & 1) << index
        cross = row_of(rules, path // <int>SIDE) ^ column_of(rules, path % <int>SIDE)
        if number >= 0:
            add_limit(logic, cross, TERRAIN_SKULL, number, number)


cdef inline bint is_proved_hopeless(const Rules* rules, const State* state, u64* reach) noexcept nogil:
    """Also writes the Paths that it looked at. Where no map fits the entries, the logic rules prove nothing."""
    cdef Logic logic
    cdef Options options, narrowed
    cdef Prover prover
    cdef int good
    read_map(rules, state, &logic, &options)
    reach[0] = ever_in_reach(rules, state, state.terrain[<int>TERRAIN_ROCK])
    if lacks_a_place(state, options.can, reach[0]):
        return True
    narrowed, prover.stream = options, Random(0)
    if narrow(&logic, &narrowed) != HOLDS:
        return False
    reach[0] = ever_in_reach(rules, state, narrowed.can[<int>TERRAIN_ROCK] & ~undecided(&narrowed))
    cdef int lawful = logic.count
    for good in range(<int>GOODS):
        if not state.boat >> good & 1:
            add_limit(&logic, reach[0], good, 1, 64)
    if solve(&logic, narrowed, &prover, BOAT_NODES) != REFUTED:
        return False
    logic.count = lawful
    return solve(&logic, narrowed, &prover, BOAT_NODES) == FOUND


cdef inline void check_boat(const Rules* rules, State* state, bint thorough) noexcept nogil:
    """A proof is too slow for the search's lines past a new Path. There, unless `thorough`, the belief decides."""
    cdef u64 reach = 0
    cdef bint hopeless
    if state.outcome or state.agenda_size or state.boat == FULL_BOAT:
        return
    if known(state) == rules.belief.known:
        hopeless = not is_sampled_fillable(rules, state) and is_proved_hopeless(rules, state, &reach)
    elif thorough:
        hopeless = is_proved_hopeless(rules, state, &reach)
    else:
        reach = ever_in_reach(rules, state, state.terrain[<int>TERRAIN_ROCK])
        hopeless = lacks_a_place(state, rules.belief.possible, reach)
    if hopeless:
        state.outcome = OUTCOME_IMPOSSIBLE
