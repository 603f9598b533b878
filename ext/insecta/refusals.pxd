"""Why a move is not legal. It asks the questions that the list of legal moves is made from."""

from advisor.ext.basics cimport bit
from advisor.ext.game cimport Move
from advisor.ext.insecta.codes cimport *
from advisor.ext.insecta.model cimport MAX_CHOICES, Rules, State, doing, within_reach
from advisor.ext.insecta.moves cimport (
    allows_free_actions, guess_refusal, list_moves, moves_insect, removal_refusal, use_refusal,
)
from advisor.ext.insecta.turn cimport actor_of


cdef inline int explore_refusal(const Rules* rules, const State* state, int path) noexcept nogil:
    if state.explored & bit(path):
        return REFUSAL_EXPLORED
    if state.insects & bit(path):
        return REFUSAL_OCCUPIED
    return REFUSAL_TOLL if within_reach(rules, state) & bit(path) else REFUSAL_OUT_OF_REACH


cdef inline int refusal_of(const Rules* rules, const State* state, Move move) noexcept nogil:
    cdef Move[MAX_CHOICES] moves
    cdef int index, do = doing(state), act = move & 255, first = move >> 8 & 63, second = move >> 16 & 7
    cdef bint due = False
    if actor_of(state) < 0:
        return REFUSAL_NOT_NOW
    for index in range(list_moves(rules, state, moves)):
        if moves[index] == move:
            return REFUSAL_ALLOWED
        due |= <int>(moves[index] & 255) == act
    if act == ACT_EXPLORE and do == DO_ACT:
        return explore_refusal(rules, state, first)
    if act == ACT_DISTRACT and do == DO_ACT and not due:
        return guess_refusal(rules, state)
    if act == ACT_USE and allows_free_actions(do):
        return use_refusal(rules, state, first)
    if act == ACT_REMOVE and allows_free_actions(do):
        return removal_refusal(rules, state, first, second)
    if act == ACT_PAY and do == DO_CHALLENGE or act == ACT_DISCARD and allows_free_actions(do):
        return REFUSAL_UNAFFORDABLE
    if act == ACT_MOVE and moves_insect(do) and state.moved & bit(first):
        return REFUSAL_MOVED
    return REFUSAL_NOT_OFFERED if due else REFUSAL_NOT_NOW
