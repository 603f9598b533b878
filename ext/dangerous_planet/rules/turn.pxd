"""Working through the agenda, and the sequence of a turn."""

from libc.string cimport memset

from advisor.ext.basics cimport clamp
from advisor.ext.dangerous_planet.chance.reveals cimport turn_known_tile
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.alerts cimport draw_known_alert, mark_seen, schedule_turn_alerts
from advisor.ext.dangerous_planet.rules.bugs cimport march_on, remove_bugs
from advisor.ext.dangerous_planet.rules.conditions cimport settle_as_many
from advisor.ext.dangerous_planet.rules.devices cimport deployed, fire_on
from advisor.ext.dangerous_planet.rules.effects cimport perform
from advisor.ext.dangerous_planet.rules.hands cimport can_pick, enforce_limit, over_the_limit, restock, subject, total
from advisor.ext.dangerous_planet.rules.scopes cimport on_one_player
from advisor.ext.dangerous_planet.rules.targets cimport does_something, needs_choice
from advisor.ext.dangerous_planet.rules.traits cimport fire_triggers, full_actions, modifier, seat_after, sum_shared
from advisor.ext.dangerous_planet.state.agenda cimport actions_are_over, drop, move_to_bottom, next_op, push, push_task
from advisor.ext.dangerous_planet.state.structs cimport March, Op, Passing, Rules, State, make_op, tell

cdef enum:
    WORKING = -1  # from `work`, in place of a phase
    TURN_ENDED = -2


cdef inline void end_actions(const Rules* rules, State* state) noexcept nogil:
    cdef int passed = clamp(modifier(rules, state, state.turn, MOD_PASS_ACTIONS), 0, state.actions_left)
    state.next_actions = min(<int>MAX_ACTIONS, state.next_actions + passed)
    state.actions_left, state.passing = 0, Passing(0, 0, 0)
    push_task(state, DO_NEXT_TURN, 0)
    push_task(state, DO_TURN_ALERTS, 0)
    fire_triggers(rules, state, EVENT_TURN_END, state.turn)
    push(state, make_op(DO_ADVANCE, 0, SCOPE_ALL, 0, 0))
    if deployed(state) and state.shared.mods[<int>MOD_NO_FIRING] <= 0:
        push_task(state, DO_DEVICES, deployed(state))


cdef inline void cut_turn_short(const Rules* rules, State* state) noexcept nogil:
    """For the END_TURN that is next on the agenda. Whatever else is under way is finished first."""
    state.actions_left = 0
    if state.agenda_size == 1:
        tell(rules, TOLD_TURN_CUT_SHORT, 0)
        drop(state)
        end_actions(rules, state)
    elif actions_are_over(state):
        drop(state)
    else:
        move_to_bottom(state)


cdef inline void start_turn(const Rules* rules, State* state, int seat) noexcept nogil:
    cdef bint had_bonuses = state.bonus_count
    state.turn = seat
    state.powers_used &= rules.powers_once_a_game
    state.triggers_used &= rules.triggers_once_a_game
    state.free_teleports_used = state.free_comms_used = state.loops = state.halted = 0
    memset(state.discount, 0, SKILL_COUNT)
    if had_bonuses:
        state.bonus_count = 0
        memset(state.bonuses, 0, sizeof(state.bonuses))
        sum_shared(rules, state)
    fire_triggers(rules, state, EVENT_TURN, seat)
    if had_bonuses:
        enforce_limit(rules, state)
    state.actions_left = clamp(full_actions(rules, state, seat) + state.next_actions, 0, MAX_ACTIONS)
    state.next_actions = 0


cdef inline void clear_up(State* state) noexcept nogil:
    """A finished game has nothing pending."""
    while state.agenda_size:
        drop(state)
    if state.drawn != NOWHERE:
        mark_seen(state, state.drawn)
        state.drawn = NOWHERE
    remove_bugs(state, SHUTTLE, EVERY)
    state.march = March(0, 0, 0, 0)


cdef inline int waits_for(const Rules* rules, State* state, Op op) noexcept nogil:
    """The phase that a card's operation needs, or WORKING if it needs none."""
    if op.code == DO_DRAW and on_one_player(op):
        return PHASE_SKILL if op.n > 0 and restock(rules, state, 1) else WORKING
    if op.code == DO_DISCARD and on_one_player(op):
        settle_as_many(state, op)
        if op.item == NOWHERE and 0 < op.n < total(state.crew[subject(state, op)].hand):
            return PHASE_DISCARD
    elif op.code == DO_DISCARD_AT_RANDOM and on_one_player(op):
        settle_as_many(state, op)
        if op.n > 0 and total(state.crew[subject(state, op)].hand):
            return PHASE_SKILL
    elif op.code == DO_PICK:
        if op.n > 0 and can_pick(rules, state):
            return PHASE_PICK
    elif op.code == DO_RELIC:
        if rules.boxed_relics & ~state.relics:
            return PHASE_RELIC
    elif op.code == DO_BY_HAND:
        return PHASE_TILE if op.item == DECK_TILES else PHASE_ALERT
    elif op.code == DO_GLIMPSE:
        return PHASE_TILE
    elif op.code == DO_LOOK_AHEAD or (op.code == DO_DRAW_TOOL and on_one_player(op)):
        if does_something(rules, state, op):
            return PHASE_ALERT if op.code == DO_LOOK_AHEAD else PHASE_TOOL
    elif needs_choice(rules, state, op):
        return PHASE_CHOOSE
    return WORKING


cdef inline int work(const Rules* rules, State* state) noexcept nogil:
    """Does one turn of the agenda's work, or returns the phase that the state waits in."""
    cdef Op op
    cdef int code, phase
    if state.outcome != OUTCOME_PLAYING:
        clear_up(state)
        return PHASE_OVER
    if not state.agenda_size:
        return PHASE_ACTION
    code = state.agenda[state.agenda_size - 1].code  # copying the whole operation, just after it was written, is slow
    if code == DO_MARCH:
        return WORKING if march_on(rules, state) else PHASE_HIT
    if code in (DO_DEVICES, DO_FIRING, DO_PUSHING):
        return WORKING if fire_on(rules, state) else PHASE_FIRE
    if code == DO_ALERT:
        return WORKING if draw_known_alert(rules, state) else PHASE_ALERT
    if code == DO_TILE:
        return WORKING if turn_known_tile(rules, state) else PHASE_TILE
    if code == DO_END_TURN:
        cut_turn_short(rules, state)
        return WORKING
    if code == DO_OVERRIDE:
        return PHASE_OVERRIDE
    if code == DO_HAND_LIMIT and over_the_limit(rules, state) != NOWHERE:
        return PHASE_DISCARD
    if code in (DO_NEXT_TURN, DO_FIRST_TURN):
        drop(state)
        start_turn(rules, state, seat_after(rules, state.turn, code == DO_NEXT_TURN))
        return TURN_ENDED
    op = next_op(state)
    phase = waits_for(rules, state, op)
    if phase == WORKING:
        drop(state)
        if op.code == DO_TURN_ALERTS:
            schedule_turn_alerts(rules, state)
        else:
            perform(rules, state, op)
    return phase


cdef inline bint settle(const Rules* rules, State* state) noexcept nogil:
    """Works until the state waits. True if a turn ended on the way."""
    cdef bint turn_ended = False
    cdef int phase = work(rules, state)
    while phase < 0:
        turn_ended |= phase == TURN_ENDED
        phase = work(rules, state)
    state.phase = phase
    return turn_ended
