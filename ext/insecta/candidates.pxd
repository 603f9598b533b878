"""The moves worth searching."""

from advisor.ext.basics cimport u64
from advisor.ext.game cimport Move
from advisor.ext.insecta.codes cimport *
from advisor.ext.insecta.evaluation cimport chance_of, likeliest
from advisor.ext.insecta.model cimport Card, Rules, State, doing, explorable, known, load
from advisor.ext.insecta.moves cimport list_moves, sights


cdef inline bint is_free_look(const Card* card) noexcept nogil:
    cdef int good, price = card.any_cost
    for good in range(<int>GOODS):
        price += card.cost[good]
    return card.exhausts and not price and card.then.count == 1 and DO_LOOK <= card.then.ops[0] <= DO_LOOK_FAR


cdef inline float best_chance(const Rules* rules, const State* state, int terrain) noexcept nogil:
    return chance_of(rules, state, known(state), likeliest(rules, state, explorable(rules, state), terrain), terrain)


cdef inline int best_sight(const Rules* rules, const State* state) noexcept nogil:
    """The Path that is likeliest to hold something for the boat."""
    cdef u64 paths = sights(rules, state, doing(state))
    cdef float chance, most = -1
    cdef int path, good, best = 0
    for path in range(64):
        chance = 0
        for good in range(<int>GOODS):
            chance += rules.belief.chances[path][good] * (1 - (state.boat >> good & 1))
        if paths >> path & 1 and chance > most:
            best, most = path, chance
    return best


cdef inline int list_candidates(const Rules* rules, const State* state, Move* moves) noexcept nogil:
    """A guess must be nearly the likeliest, and its Path too. A free look is always taken."""
    cdef int index, act, first, kept = 0, count = list_moves(rules, state, moves), do = doing(state)
    cdef float bar = 0
    cdef bint wanted
    if do == DO_ACT and explorable(rules, state):
        for index in range(<int>TERRAIN_COUNT):
            if state.guess == NONE or state.guess == index:
                bar = max(bar, 0.7 * best_chance(rules, state, index))
    for index in range(count):
        act, first, wanted = moves[index] & 255, moves[index] >> 8 & 255, True
        if act == ACT_USE and do == DO_ACT and is_free_look(&rules.cards[first]):
            moves[0] = moves[index]
            return 1
        if act == ACT_LOOK:
            wanted = first == best_sight(rules, state)
        elif act == ACT_DISTRACT:
            wanted = best_chance(rules, state, first) >= bar
        elif act == ACT_EXPLORE and state.guess != NONE:
            wanted = chance_of(rules, state, known(state), first, state.guess) >= bar
        elif act == ACT_DISCARD and (do == DO_ACT or do == DO_CHALLENGE or do == DO_NIGHT):
            wanted = do == DO_NIGHT and load(state) > rules.setup.soft_limit
        elif act == ACT_USE and DO_FIRE <= rules.cards[first].then.ops[0] <= DO_SHELTER:
            wanted = do == DO_NIGHT
        elif act == ACT_USE or act == ACT_REMOVE:
            wanted = state.guess == NONE
        moves[kept] = moves[index]
        kept += wanted
    return kept
