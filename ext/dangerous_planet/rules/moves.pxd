"""Every decision's legal moves, and playing any move."""

from advisor.ext.dangerous_planet.chance.reveals cimport show
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.actions cimport list_actions, list_powers_and_tools, take_action
from advisor.ext.dangerous_planet.rules.alerts cimport override_alert, resolve_alert
from advisor.ext.dangerous_planet.rules.bars cimport bar_to_override, bar_to_pick
from advisor.ext.dangerous_planet.rules.bugs cimport hit, list_hits
from advisor.ext.dangerous_planet.rules.devices cimport fire, list_shots
from advisor.ext.dangerous_planet.rules.effects cimport act_on
from advisor.ext.dangerous_planet.rules.hands cimport can_draw, gain, give_up, list_discards, restock
from advisor.ext.dangerous_planet.rules.payment cimport Purse, add_if_affordable, pay, purse_of
from advisor.ext.dangerous_planet.rules.prices cimport override_price
from advisor.ext.dangerous_planet.rules.targets cimport list_targets
from advisor.ext.dangerous_planet.rules.traits cimport seat_after
from advisor.ext.dangerous_planet.rules.turn cimport settle
from advisor.ext.dangerous_planet.state.agenda cimport drop, next_op, pop, push, push_rest
from advisor.ext.dangerous_planet.state.structs cimport (
    MoveList, Rules, State, add, make_op, move_act, move_target, move_what, plain_move,
)
from advisor.ext.game cimport Move


cdef inline void list_overrides(const Rules* rules, const State* state, MoveList* found) noexcept nogil:
    cdef int turns, seat
    cdef Purse purse
    add(found, plain_move(ACT_ACCEPT, 0))
    for turns in range(rules.crew_size):
        seat = seat_after(rules, state.turn, turns)
        if not bar_to_override(rules, state, seat):
            purse = purse_of(rules, state, seat)
            add_if_affordable(rules, state, &purse, plain_move(ACT_OVERRIDE, seat), override_price(rules, state, seat),
                              found)
    if rules.cancels:
        purse = purse_of(rules, state, state.turn)
        list_powers_and_tools(rules, state, &purse, found)


cdef inline void answer_alert(const Rules* rules, State* state, Move move) noexcept nogil:
    if move_act(move) == ACT_OVERRIDE:
        pay(rules, state, move)
        override_alert(rules, state, move_what(move))
    else:
        drop(state)
        resolve_alert(rules, state, state.drawn, CAUSE_TURN)
        state.drawn = NOWHERE


cdef inline void list_picks(const Rules* rules, const State* state, MoveList* found) noexcept nogil:
    cdef int skill
    for skill in range(SKILL_COUNT):
        if not bar_to_pick(rules, state, skill):
            add(found, plain_move(ACT_PICK, skill))
    if can_draw(rules, state):
        add(found, plain_move(ACT_PICK, NOWHERE))


cdef inline void pick(const Rules* rules, State* state, int skill) noexcept nogil:
    push_rest(state, pop(state))
    if skill == NOWHERE:
        push(state, make_op(DO_DRAW, 1, SCOPE_YOU, 0, 0))
    else:
        state.face_up_skills[skill] -= 1
        gain(rules, state, state.turn, skill)
        restock(rules, state, 0)


cdef inline void discard(const Rules* rules, State* state, int seat, int card) noexcept nogil:
    give_up(rules, state, seat, card, 1)
    if next_op(state).code == DO_DISCARD:
        push_rest(state, pop(state))


cdef inline int list_moves(const Rules* rules, const State* state, Move* moves) noexcept nogil:
    cdef MoveList found = MoveList(moves, 0)
    cdef int index
    if state.phase == PHASE_ACTION:
        list_actions(rules, state, &found)
    elif state.phase == PHASE_OVERRIDE:
        list_overrides(rules, state, &found)
    elif state.phase == PHASE_PICK:
        list_picks(rules, state, &found)
    elif state.phase == PHASE_DISCARD:
        list_discards(rules, state, &found)
    elif state.phase == PHASE_FIRE:
        list_shots(rules, state, &found)
    elif state.phase == PHASE_HIT:
        list_hits(rules, state, &found)
    elif state.phase == PHASE_CHOOSE:
        found.count = list_targets(rules, state, next_op(state), moves)
        for index in range(found.count):
            moves[index] |= ACT_CHOOSE
    return found.count


cdef inline void begin(const Rules* rules, State* state, Move move) noexcept nogil:
    """The move itself, without the work that it puts on the agenda."""
    cdef int act = move_act(move)
    if act < ACT_OVERRIDE:
        take_action(rules, state, move)
    elif act in (ACT_OVERRIDE, ACT_ACCEPT):
        answer_alert(rules, state, move)
    elif act == ACT_PICK:
        pick(rules, state, move_what(move))
    elif act == ACT_CHOOSE:
        act_on(rules, state, pop(state), move)
    elif act == ACT_DISCARD:
        discard(rules, state, move_target(move), move_what(move))
    elif act == ACT_FIRE:
        fire(rules, state, move_what(move), move_target(move))
    elif act == ACT_HIT:
        hit(rules, state, move_what(move), move_target(move))
    else:
        show(rules, state, move)


cdef inline bint play(const Rules* rules, State* state, Move move) noexcept nogil:
    """True if the move ended a turn."""
    begin(rules, state, move)
    return settle(rules, state)
