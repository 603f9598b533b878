"""The moves worth searching, and the states worth an exact search for a win."""

from advisor.ext.basics cimport bit, count_bits, pop_lowest, u64
from advisor.ext.game cimport Move
from advisor.ext.insecta.belief cimport best_look, chance_of, likeliest
from advisor.ext.insecta.codes cimport *
from advisor.ext.insecta.model cimport (
    FULL_BOAT, Card, Effects, Rules, State, doing, excess, explorable, finishers_cards, in_force, kills_lacking,
    kind_of, known, price_of, row_of,
)
from advisor.ext.insecta.moves cimport allows_free_actions, at_hand, list_moves, look_targets


cdef inline bint is_free_look(const Card* card) noexcept nogil:
    return card.exhausts and not price_of(card) and card.then.count == 1 and DO_LOOK <= card.then.ops[0] <= DO_LOOK_FAR


cdef inline float best_chance(const Rules* rules, const State* state, int terrain) noexcept nogil:
    return chance_of(rules, state, known(state), likeliest(rules, state, explorable(rules, state), terrain), terrain)


cdef inline bint is_by_hand(const Effects* effects) noexcept nogil:
    cdef int index
    for index in range(effects.count):
        if kind_of(effects.ops[index]) == DO_BY_HAND:
            return True
    return False


cdef inline u64 good_looks(const Rules* rules, const State* state) noexcept nogil:
    """The best of the next Paths, and the best two of all: the sampled odds cannot single one out."""
    cdef u64 paths = look_targets(rules, state, doing(state)), near = paths & explorable(rules, state)
    cdef u64 looks = bit(best_look(rules, state, paths))
    if paths & ~looks:
        looks |= bit(best_look(rules, state, paths & ~looks))
    return looks | bit(best_look(rules, state, near)) if near else looks


cdef inline int list_candidates(const Rules* rules, const State* state, Move* moves) noexcept nogil:
    """A guess must be nearly the likeliest, and its Path too. A free look is always taken."""
    cdef int index, act, first, kept = 0, count = list_moves(rules, state, moves), do = doing(state)
    cdef float bar = 0
    cdef u64 looks = good_looks(rules, state) if do == DO_LOOK or do == DO_LOOK_FAR else 0
    cdef bint wanted
    if do == DO_ACT and explorable(rules, state):
        for index in range(<int>TERRAIN_COUNT):
            if state.guess == NONE or state.guess == index:
                bar = max(bar, 0.7 * best_chance(rules, state, index))
    for index in range(count):
        act, first, wanted = moves[index] & 255, moves[index] >> 8 & 255, True
        if act == ACT_USE and do == DO_ACT and is_free_look(&rules.cards[first]) and not win_in_reach(rules, state):
            moves[0] = moves[index]
            return 1
        if act == ACT_LOOK:
            wanted = looks >> first & 1
        elif act == ACT_DISTRACT:
            wanted = best_chance(rules, state, first) >= bar
        elif act == ACT_EXPLORE and state.guess != NONE:
            wanted = chance_of(rules, state, known(state), first, state.guess) >= bar
        elif act == ACT_DISCARD and allows_free_actions(do):
            wanted = do == DO_NIGHT and excess(rules, state, rules.setup.soft_limit) > 0
        elif act == ACT_USE and is_by_hand(&rules.cards[first].then):
            wanted = False
        elif (act == ACT_USE or act == ACT_REMOVE) and do == DO_REWARD:  # all else can wait until after the reward
            wanted = act == ACT_USE and DO_INSECT <= kind_of(rules.cards[first].then.ops[0]) <= DO_KILL_INSECT
        elif act == ACT_USE and DO_FIRE <= rules.cards[first].then.ops[0] <= DO_SHELTER:
            wanted = do == DO_NIGHT
        elif act == ACT_USE or act == ACT_REMOVE:
            wanted = state.guess == NONE
        moves[kept] = moves[index]
        kept += wanted
    return kept


cdef inline int lures(int op) noexcept nogil:
    """A Path token that a card removes may complete a row."""
    cdef int do = kind_of(op)
    return do == DO_MOVE_INSECT or do == DO_KILL_INSECT or do == DO_REWARD or do == DO_CLEAR or do == DO_OPEN


cdef inline int count_lures(const Effects* effects) noexcept nogil:
    cdef int index, count = 0
    for index in range(effects.count):
        count += lures(effects.ops[index])
    return count


cdef inline bint win_in_reach(const Rules* rules, const State* state) noexcept nogil:
    """By this turn's Path and the cards in play. What a Challenge or a new card might add is left to the search."""
    cdef u64 ready = (at_hand(rules, state) | finishers_cards(state)) & ~state.exhausted
    cdef u64 cards = ready | in_force(state, True)
    cdef int index, kills = 0
    cdef bint exploring = not state.agenda_size or state.agenda[0] < DO_END or state.agenda[0] > DO_AGAIN
    cdef bint completes = False
    for index in range(state.agenda_size):
        kills += lures(state.agenda[index])
        exploring |= kind_of(state.agenda[index]) == DO_UNCOVER
    if count_bits(state.boat ^ FULL_BOAT) > (exploring or doing(state) == DO_STOW):
        return False
    while cards:
        index = pop_lowest(&cards)
        kills += count_lures(&rules.cards[index].triggered)
        kills += count_lures(&rules.cards[index].then) if ready >> index & 1 else 0
    for index in range(<int>SIDE):
        completes |= exploring and count_bits(row_of(rules, index) & ~state.explored) == 1
    return min(kills + completes, count_bits(state.insects & ~state.explored)) >= kills_lacking(state)
