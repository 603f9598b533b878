"""The activities of a turn: when each is legal, and what it does."""

from advisor.ext.basics cimport bit, clamp, lowest_bit, u64
from advisor.ext.dangerous_planet.agenda cimport push, push_effect
from advisor.ext.dangerous_planet.alerts cimport remove_anomaly
from advisor.ext.dangerous_planet.bugs cimport device_at, kill_bugs
from advisor.ext.dangerous_planet.codes cimport (
    ACT_ACTIVATE, ACT_COLLECT, ACT_DELIVER, ACT_DEPLOY, ACT_DRAW, ACT_END, ACT_GIVE, ACT_HEAL, ACT_KILL, ACT_MOVE,
    ACT_POWER, ACT_REPAIR, ACT_RESEARCH, ACT_TAKE, ACT_TELEPORT, ACT_USE, DEVICE_COUNT, DEVICE_FORCE_FIELD, DO_HEAL,
    DO_PICK, EVENT_COLLECT, EVENT_DEPLOY, EVENT_HEAL, EVENT_KILL, EVENT_REPAIR, EVENT_RESEARCH, MOD_DRAW,
    MOD_HAUL_DEVICES, MOD_IMMUNE, MOD_KILL, MOD_NO_ARTIFACTS, MOD_NO_POWERS, MOD_NO_TOOLS, MOD_REMOTE_ACTIVATE, NOWHERE,
    SCOPE_YOU, SHUTTLE, SKILL_COUNT, SYSTEM_COMPUTERS, SYSTEM_COUNT, SYSTEM_TELEPORTER,
)
from advisor.ext.dangerous_planet.crew cimport add_to_track, among_bugs, arrive, deliver
from advisor.ext.dangerous_planet.devices cimport activate
from advisor.ext.dangerous_planet.effects cimport act_on
from advisor.ext.dangerous_planet.hands cimport add_card, can_pick, first_tool_of, gain, remove_card, tool_card
from advisor.ext.dangerous_planet.model cimport (
    FIRST_RELIC, Member, MoveList, Power, Rules, State, add, make_move, make_op, move_act, move_second, move_target,
    move_what, plain_move,
)
from advisor.ext.dangerous_planet.payment cimport add_if_affordable, pass_actions, pay, power_of, system_actions
from advisor.ext.dangerous_planet.targets cimport MAX_TARGETS, does_something, is_chosen, list_targets
from advisor.ext.dangerous_planet.traits cimport has, in_play, modifier, online, set_off, stride
from advisor.ext.dangerous_planet.tunnels cimport walks
from advisor.ext.dangerous_planet.turn cimport end_actions
from advisor.ext.game cimport Move


cdef inline void list_walks(const Rules* rules, const State* state, MoveList* found) noexcept nogil:
    cdef int location, seat = state.turn, at = state.crew[seat].at
    cdef int hauled = device_at(&state.board, at) if has(rules, state, seat, MOD_HAUL_DEVICES) else NOWHERE
    cdef u64 ends = walks(rules, state, at, stride(rules, state, seat), has(rules, state, seat, MOD_IMMUNE))
    while ends:
        location = lowest_bit(ends)
        ends &= ends - 1
        add(found, make_move(ACT_MOVE, 0, location, NOWHERE))
        if hauled != NOWHERE and location != SHUTTLE and device_at(&state.board, location) == NOWHERE:
            add(found, make_move(ACT_MOVE, 0, location, hauled))


cdef inline void list_teleports(const Rules* rules, const State* state, MoveList* found) noexcept nogil:
    cdef int seat
    cdef u64 ends
    for seat in range(rules.crew_size):
        ends = state.revealed & ~bit(state.crew[seat].at)
        while ends:
            add(found, make_move(ACT_TELEPORT, seat, lowest_bit(ends), NOWHERE))
            ends &= ends - 1


cdef inline void list_passes(const Rules* rules, const State* state, int other, MoveList* found) noexcept nogil:
    cdef int index, seat = state.turn
    if pass_actions(rules, state, 0, other) <= state.actions_left:
        for index in range(SKILL_COUNT):
            if state.crew[seat].hand[index]:
                add(found, make_move(ACT_GIVE, index, other, NOWHERE))
            if state.crew[other].hand[index]:
                add(found, make_move(ACT_TAKE, index, other, NOWHERE))
    if (state.crew[seat].tool_count or state.crew[other].tool_count) and (
        pass_actions(rules, state, SKILL_COUNT, other) <= state.actions_left
    ):
        for index in range(state.tool_count):
            if first_tool_of(state, index, seat) and not has(rules, state, other, MOD_NO_TOOLS):
                add(found, make_move(ACT_GIVE, tool_card(state.tools[index]), other, NOWHERE))
            if first_tool_of(state, index, other) and not has(rules, state, seat, MOD_NO_TOOLS):
                add(found, make_move(ACT_TAKE, tool_card(state.tools[index]), other, NOWHERE))


cdef inline void list_shuttle_work(const Rules* rules, const State* state, MoveList* found) noexcept nogil:
    cdef int index
    if online(state, SYSTEM_COMPUTERS) and can_pick(rules, state):
        add_if_affordable(rules, state, plain_move(ACT_DRAW, 0), found)
    for index in range(SYSTEM_COUNT):
        if not online(state, index):
            add_if_affordable(rules, state, plain_move(ACT_REPAIR, index), found)
    for index in range(state.anomaly_count):
        if not index or state.anomalies[index] != state.anomalies[index - 1]:
            add_if_affordable(rules, state, plain_move(ACT_RESEARCH, state.anomalies[index]), found)
    if state.crew[state.turn].carried:
        add_if_affordable(rules, state, plain_move(ACT_DELIVER, 0), found)


cdef inline void list_tunnel_work(const Rules* rules, const State* state, MoveList* found) noexcept nogil:
    cdef int index, at = state.crew[state.turn].at
    if not has(rules, state, state.turn, MOD_NO_ARTIFACTS):
        for index in range(state.board.artifacts[at], 0, -1):
            add_if_affordable(rules, state, plain_move(ACT_COLLECT, index), found)
    if device_at(&state.board, at) == NOWHERE:
        for index in range(DEVICE_COUNT):
            if state.board.devices[index] == NOWHERE and not state.lost_devices >> index & 1:
                add_if_affordable(rules, state, plain_move(ACT_DEPLOY, index), found)


cdef inline void list_uses(const Rules* rules, const State* state, int act, int what, MoveList* found) noexcept nogil:
    """Of one Tool or power: once for each target of its first operation."""
    cdef Move[MAX_TARGETS] targets
    cdef const Power* power = power_of(rules, plain_move(act, what))
    cdef int index
    if power.cost.actions > state.actions_left:
        return
    if power.effect.length and is_chosen(power.effect.ops[0]):
        for index in range(list_targets(rules, state, power.effect.ops[0], targets)):
            add_if_affordable(rules, state, make_move(act, what, 0, 0) | targets[index], found)
    elif not power.effect.length or does_something(rules, state, power.effect.ops[0]):
        add_if_affordable(rules, state, plain_move(act, what), found)


cdef inline bint may_use(const Rules* rules, const State* state, int index) noexcept nogil:
    cdef const Power* power = &rules.powers[index]
    cdef int seat = state.turn
    if state.powers_used >> index & 1 or has(rules, state, seat, MOD_NO_POWERS):
        return False
    if power.owner < FIRST_RELIC:
        return power.owner == seat
    if not in_play(state, power.owner) or among_bugs(rules, state, seat):
        return False
    return not state.crew[seat].injured or power.effect.ops[0].code == DO_HEAL


cdef inline void list_actions(const Rules* rules, const State* state, MoveList* found) noexcept nogil:
    cdef int index, seat = state.turn
    cdef const Member* member = &state.crew[seat]
    cdef bint able = not member.injured and not among_bugs(rules, state, seat)
    add(found, plain_move(ACT_END, 0))
    if state.actions_left:
        list_walks(rules, state, found)
        if state.board.bugs[member.at]:
            add(found, plain_move(ACT_KILL, 0))
        for index in range(DEVICE_FORCE_FIELD):
            if state.board.devices[index] != NOWHERE and (
                (able and state.board.devices[index] == member.at) or has(rules, state, seat, MOD_REMOTE_ACTIVATE)
            ):
                add(found, plain_move(ACT_ACTIVATE, index))
    if member.at == SHUTTLE:
        if able:
            list_shuttle_work(rules, state, found)
        elif member.injured:
            add_if_affordable(rules, state, plain_move(ACT_HEAL, 0), found)
    elif able:
        list_tunnel_work(rules, state, found)
    for index in range(rules.power_count):
        if may_use(rules, state, index):
            list_uses(rules, state, ACT_POWER, index, found)
    if member.tool_count and not has(rules, state, seat, MOD_NO_TOOLS):
        for index in range(state.tool_count):
            if first_tool_of(state, index, seat):
                list_uses(rules, state, ACT_USE, tool_card(state.tools[index]), found)
    for index in range(rules.crew_size):
        if index != seat:
            list_passes(rules, state, index, found)
    if system_actions(rules, state, SYSTEM_TELEPORTER) <= state.actions_left:
        list_teleports(rules, state, found)


cdef inline void use_power(const Rules* rules, State* state, Move move) noexcept nogil:
    cdef const Power* power = power_of(rules, move)
    cdef int what = move_what(move), seat = state.turn
    cdef bint aimed = power.effect.length and is_chosen(power.effect.ops[0])
    if move_act(move) == ACT_USE:
        remove_card(state, seat, what)
        if rules.tools[(what - SKILL_COUNT) >> 1].side_count > 1 + ((what - SKILL_COUNT) & 1):
            add_card(state, seat, what + 1)
    elif power.once_a_turn:
        state.powers_used |= bit(what)
    push_effect(state, &power.effect, aimed, seat, state.crew[seat].at)
    if aimed:
        act_on(rules, state, power.effect.ops[0], move)


cdef inline void take_action(const Rules* rules, State* state, Move move) noexcept nogil:
    """A trigger is scheduled first, so that it follows whatever the activity itself sets off."""
    cdef int act = move_act(move), what = move_what(move), target = move_target(move), seat = state.turn
    cdef Member* member = &state.crew[seat]
    if act == ACT_END:
        end_actions(rules, state)
        return
    pay(rules, state, move)
    if act == ACT_TELEPORT:
        arrive(rules, state, what, target)
    elif act == ACT_MOVE:
        if move_second(move) != NOWHERE:
            state.board.devices[move_second(move)] = target
        arrive(rules, state, seat, target)
    elif act == ACT_GIVE:
        remove_card(state, seat, what)
        gain(rules, state, target, what)
    elif act == ACT_TAKE:
        remove_card(state, target, what)
        gain(rules, state, seat, what)
    elif act == ACT_KILL:
        set_off(rules, state, EVENT_KILL, seat)
        kill_bugs(state, member.at, max(1, rules.kills + modifier(rules, state, seat, MOD_KILL)))
    elif act == ACT_COLLECT:
        set_off(rules, state, EVENT_COLLECT, seat)
        state.board.artifacts[member.at] -= what
        if rules.carry_artifacts:
            member.carried += what
        else:
            add_to_track(rules, state, what)
    elif act == ACT_DELIVER:
        deliver(rules, state, seat)
    elif act == ACT_DRAW:
        push(state, make_op(
            DO_PICK, clamp(rules.computers_draw + modifier(rules, state, seat, MOD_DRAW), 1, 99), SCOPE_YOU, 0, 0
        ))
    elif act == ACT_HEAL:
        set_off(rules, state, EVENT_HEAL, seat)
        member.injured = False
    elif act == ACT_REPAIR:
        set_off(rules, state, EVENT_REPAIR, seat)
        state.offline &= ~(1 << what)
    elif act == ACT_RESEARCH:
        set_off(rules, state, EVENT_RESEARCH, seat)
        remove_anomaly(rules, state, what)
    elif act == ACT_DEPLOY:
        set_off(rules, state, EVENT_DEPLOY, seat)
        state.board.devices[what] = member.at
    elif act == ACT_ACTIVATE:
        activate(rules, state, what)
    else:
        use_power(rules, state, move)
