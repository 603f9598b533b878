"""Carrying out the operations that cards are made of."""

from advisor.ext.basics cimport bit, clamp
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.alerts cimport add_anomaly, bury_alert, can_bury, can_swap, remove_anomaly
from advisor.ext.dangerous_planet.rules.bugs cimport (
    destroy_device, device_at, freeze, kill_bugs, place_bugs, place_device, shift_stack,
)
from advisor.ext.dangerous_planet.rules.conditions cimport apply_condition, is_open, set_amount, take_option
from advisor.ext.dangerous_planet.rules.crew cimport (
    add_to_track, answer_escape, arrive, artifacts_hidden, can_be_injured, change_hull, change_swarm, collect,
    destroy_artifacts, heal, injure, move_pawn, place_artifacts, retreat, switch_system, turn_over, wound,
)
from advisor.ext.dangerous_planet.rules.devices cimport activate, deployed
from advisor.ext.dangerous_planet.rules.finding cimport focus_on, focus_on_all
from advisor.ext.dangerous_planet.rules.hands cimport (
    discard_face_up, enforce_limit, gain, give_up, held, remove_card, skills_of, subject, total,
)
from advisor.ext.dangerous_planet.rules.scopes cimport on_one_player
from advisor.ext.dangerous_planet.rules.targets cimport (
    MAX_TARGETS, does_something, is_chosen, list_targets, takes_targets,
)
from advisor.ext.dangerous_planet.rules.traits cimport hand_limit, speed, sum_shared
from advisor.ext.dangerous_planet.state.agenda cimport (
    actions_are_over, acts_on_players, next_op, push, push_rest, push_task,
)
from advisor.ext.dangerous_planet.state.structs cimport Bonus, Op, Rules, State, make_op, move_second, move_target, tell
from advisor.ext.dangerous_planet.state.tunnels cimport is_in, near_end, on_path
from advisor.ext.game cimport Move


cdef inline void act_on_player(const Rules* rules, State* state, Op op, int target) noexcept nogil:
    """`target` is a seat, or the card that one player gains, loses or passes."""
    cdef int skill, seat = subject(state, op), there = state.crew[seat].at
    if not on_one_player(op):
        if op.scope == SCOPE_TOGETHER and op.code == DO_DISCARD and op.n > skills_of(state, target, op.item):
            push(state, make_op(op.code, op.n - skills_of(state, target, op.item), op.scope, 0, op.item))
            op.n = skills_of(state, target, op.item)
        push(state, make_op(op.code, op.n, SCOPE_SEAT, target, op.item))
    elif op.code == DO_INJURE:
        injure(rules, state, seat, EVENT_INJURY)
    elif op.code == DO_HEAL:
        heal(rules, state, seat)
    elif op.code == DO_RETURN:
        arrive(rules, state, seat, SHUTTLE)
    elif op.code == DO_RETREAT:
        retreat(rules, state, seat, op.n)
    elif op.code in (DO_SUMMON, DO_SWAP_PLACES):
        move_pawn(rules, state, seat, state.crew[state.turn].at)  # a game is won only once both have moved
        if op.code == DO_SWAP_PLACES:
            arrive(rules, state, state.turn, there)
        arrive(rules, state, seat, state.crew[seat].at)
    elif op.code == DO_DISCARD_DOWN:
        push(state, make_op(DO_DISCARD, total(state.crew[seat].hand) - op.n, op.scope, op.arg, NOWHERE))
    elif op.code == DO_FILL_HAND:
        push(state, make_op(DO_DRAW, hand_limit(rules, state, seat) - held(state, seat), op.scope, op.arg, 0))
    elif op.code == DO_GAIN_TOOL:
        gain(rules, state, seat, SKILL_COUNT + 2 * target)
    elif op.code == DO_LOSE_TOOL:
        give_up(rules, state, seat, target, 1)
    elif op.code == DO_PASS:
        push_rest(state, op)
        remove_card(state, state.turn if target < SKILL_COUNT else seat, target % SKILL_COUNT)
        gain(rules, state, seat if target < SKILL_COUNT else state.turn, target % SKILL_COUNT)
    elif op.code == DO_DISCARD:  # with no choice in it: of one Skill, or of the whole hand
        for skill in range(SKILL_COUNT):
            if op.item in (skill, NOWHERE) and state.crew[seat].hand[skill]:
                give_up(rules, state, seat, skill, clamp(op.n, 0, state.crew[seat].hand[skill]))


cdef inline void act_on(const Rules* rules, State* state, Op op, Move choice) noexcept nogil:
    """Carries out an operation on one of its targets."""
    cdef int seat, target = move_target(choice)
    if acts_on_players(op):
        act_on_player(rules, state, op, target)
    elif op.code in (DO_OFFLINE, DO_REPAIR):
        switch_system(rules, state, target, op.code == DO_REPAIR)
    elif op.code == DO_RECOVER:
        push_rest(state, op)
        state.discards[target] -= 1
        gain(rules, state, state.turn, target)
    elif op.code == DO_RESEARCH:
        remove_anomaly(rules, state, target)
    elif op.code == DO_REVEAL:
        turn_over(rules, state, target)
    elif op.code == DO_DESTROY_DEVICE:
        destroy_device(rules, state, target)
    elif op.code == DO_DESTROY_ARTIFACT:
        destroy_artifacts(rules, state, target,
                          state.board.artifacts[target] if op.scope in (SCOPE_ALL, SCOPE_PATH) else 1)
    elif op.code == DO_KILL:
        kill_bugs(rules, state, target, max(0, op.n))
    elif op.code == DO_BLAST:
        kill_bugs(rules, state, target, state.board.bugs[target])
        for seat in range(rules.crew_size):
            if state.crew[seat].at == target:
                injure(rules, state, seat, EVENT_INJURY)
    elif op.code == DO_PUSH and not is_chosen(op):
        push(state, make_op(DO_PUSH, op.n, SCOPE_AT, target, 0))
    elif op.code in (DO_LURE, DO_PULL, DO_PUSH):
        shift_stack(rules, &state.board, target, move_second(choice))
    elif op.code == DO_FREEZE:
        freeze(rules, &state.board, target)
    elif op.code in (DO_MOVE, DO_TELEPORT):
        if on_one_player(op):
            arrive(rules, state, subject(state, op), target)
        else:
            push(state, make_op(op.code, op.n, SCOPE_SEAT, target, 0))
    elif op.code == DO_ACTIVATE:
        activate(rules, state, target)
    elif op.code == DO_DOUBLE:
        place_bugs(rules, state, target, state.board.bugs[target])
    elif op.code == DO_LOOK:
        push(state, make_op(DO_GLIMPSE, 0, SCOPE_AT, target, 0))
    elif op.code == DO_COLLECT:
        collect(rules, state, target, clamp(op.n, 0, state.board.artifacts[target]))
    elif op.code == DO_RESTORE_DEVICE:
        tell(rules, TOLD_DEVICE_RESTORED, target)
        state.lost_devices &= ~(1 << target)
    elif op.code == DO_FETCH:
        place_device(rules, state, target, state.crew[state.turn].at)
    elif op.code == DO_SEND:
        place_device(rules, state, device_at(&state.board, state.crew[state.turn].at), target)
    elif op.code == DO_FIND:
        focus_on(state, op, target)
    elif op.code == DO_EITHER:
        take_option(state, op, target)
    elif op.code == DO_UP_TO:
        set_amount(state, target)
    elif op.code == DO_ESCAPE:
        answer_escape(rules, state, op, target)


cdef inline bint gets_bugs(const Rules* rules, const State* state, Op op, int location) noexcept nogil:
    cdef int seat
    if op.scope == SCOPE_EACH_NEST:
        return location >= FIRST_NEST and location == near_end(location) + rules.bugs_enter_far
    if op.scope == SCOPE_PATH:
        return location < FIRST_NEST and location > near_end(location) and on_path(&rules.map, location, op.arg)
    if op.scope == SCOPE_EACH_ARTIFACT:
        return state.board.artifacts[location]
    if op.scope == SCOPE_EACH_STACK:
        return state.board.bugs[location]
    if op.scope == SCOPE_EACH_DEVICE:
        return device_at(&state.board, location) != NOWHERE
    for seat in range(rules.crew_size):
        if state.crew[seat].at == location and (
            op.scope == SCOPE_EACH_PLAYER or (op.scope == SCOPE_HERE and seat == state.turn)
        ):
            return True
    return False


cdef inline void spawn(const Rules* rules, State* state, Op op) noexcept nogil:
    cdef int location
    if op.scope == SCOPE_NEST:
        place_bugs(rules, state, FIRST_NEST + 2 * op.arg + rules.bugs_enter_far, op.n)
    elif op.scope in (SCOPE_AT, SCOPE_TILE):
        place_bugs(rules, state, op.arg + (op.scope == SCOPE_TILE), op.n)
    else:
        for location in range(1, LOCATIONS):
            if gets_bugs(rules, state, op, location):
                place_bugs(rules, state, location, op.n)


cdef inline void change_actions(State* state, Op op) noexcept nogil:
    if op.scope == SCOPE_NEXT:
        state.next_actions = clamp(state.next_actions + op.n, -MAX_ACTIONS, MAX_ACTIONS)
    elif not actions_are_over(state):
        state.actions_left = clamp(state.actions_left + op.n, 0, MAX_ACTIONS)


cdef inline void add_bonus(const Rules* rules, State* state, Op op) noexcept nogil:
    if state.bonus_count < MAX_BONUSES:
        state.bonuses[state.bonus_count] = Bonus(op.item, op.n, op.scope == SCOPE_NEXT)
        state.bonus_count += 1
        sum_shared(rules, state)
        enforce_limit(rules, state)


cdef inline void restore_artifact(const Rules* rules, State* state, Op op) noexcept nogil:
    state.destroyed -= 1
    tell(rules, TOLD_ARTIFACT_RESTORED, state.destroyed)
    if op.scope == SCOPE_HERE:
        place_artifacts(rules, state, state.crew[state.turn].at, 1)
    else:
        add_to_track(rules, state, 1)


cdef inline void act_on_all(const Rules* rules, State* state, Op op) noexcept nogil:
    """Backwards, so that whatever the first target puts on the agenda comes first.

    Stacks are pushed the farthest first instead, so that none lands where it would be moved again.
    """
    cdef Move[MAX_TARGETS] targets
    cdef int index, count = list_targets(rules, state, op, targets)
    for index in range(count):
        act_on(rules, state, op, targets[index if op.code == DO_PUSH else count - 1 - index])


cdef inline Op next_deed(const State* state) noexcept nogil:
    """The next operation, or the one that it governs if it is an UP_TO."""
    return state.agenda[state.agenda_size - 1 - (state.agenda_size > 1 and next_op(state).code == DO_UP_TO)]


cdef inline void perform(const Rules* rules, State* state, Op op) noexcept nogil:
    """Carries out an operation that needs neither a choice nor a reveal."""
    if op.code == DO_BUGS:
        spawn(rules, state, op)
    elif op.code == DO_ADVANCE:
        push(state, make_op(DO_MARCH, op.n if op.n > 0 else speed(state), op.scope, op.arg, 0))
    elif op.code == DO_ARTIFACTS:
        if op.arg != SHUTTLE and is_in(state.revealed, op.arg):
            place_artifacts(rules, state, op.arg, clamp(op.n, 0, artifacts_hidden(rules, state)))
    elif op.code == DO_ACTIVATE and op.scope == SCOPE_ALL:
        push_task(state, DO_DEVICES, deployed(state))
    elif op.code == DO_FIND:
        focus_on_all(rules, state, op)
    elif takes_targets(op):
        act_on_all(rules, state, op)
    elif op.code == DO_SWARM:
        change_swarm(rules, state, op.n)
    elif op.code == DO_HULL:
        change_hull(rules, state, op.n)
    elif op.code == DO_ACTIONS:
        change_actions(state, op)
    elif op.code == DO_ANOMALY:
        add_anomaly(rules, state, op.item)
    elif op.code == DO_DISCOUNT:
        state.discount[op.item] = clamp(state.discount[op.item] + op.n, 0, 99)
    elif op.code == DO_BONUS:
        add_bonus(rules, state, op)
    elif op.code == DO_EITHER:  # with no choice in it
        take_option(state, op, not is_open(rules, state, op, 0, 0) or (
            op.arg and op.item and not does_something(rules, state, next_deed(state))
        ))
    elif op.code in (DO_PER, DO_UNLESS, DO_IF):
        apply_condition(rules, state, op)
    elif op.code == DO_ESCAPE and can_be_injured(rules, state, op.arg):  # with none left on offer
        wound(rules, state, op.arg)
    elif op.code == DO_HALT:
        tell(rules, TOLD_HALTED, op.arg if op.scope == SCOPE_PATH else <int>NOWHERE)
        state.halted |= bit(op.arg) if op.scope == SCOPE_PATH else bit(MAX_NESTS) - 1
    elif op.code == DO_REFRESH:
        discard_face_up(rules, state)
        tell(rules, TOLD_SKILLS_REPLACED, 0)
    elif op.code == DO_SWAP and can_swap(state):
        tell(rules, TOLD_ALERTS_SWAPPED, 0)
        state.face_up_alerts[0], state.face_up_alerts[1] = state.face_up_alerts[1], state.face_up_alerts[0]
    elif op.code == DO_BURY and can_bury(state):
        bury_alert(rules, state)
    elif op.code == DO_RESTORE_ARTIFACT and does_something(rules, state, op):
        restore_artifact(rules, state, op)
    elif op.code == DO_DESTROY_COLLECTED and state.collected:
        destroy_artifacts(rules, state, SHUTTLE, 1)
