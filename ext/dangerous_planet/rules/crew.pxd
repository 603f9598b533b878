"""What happens to the crew and the Shuttle: arriving, injuries, the Hull and the Artifact track."""

from advisor.ext.basics cimport clamp
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.hands cimport (
    discard_face_up, first_tool_of, flip_tool, side_of, skills_of_crew, tool_card, total,
)
from advisor.ext.dangerous_planet.rules.traits cimport answers, fire_trigger, fire_triggers, has
from advisor.ext.dangerous_planet.state.agenda cimport aim_at_injury, finish, push, push_effect, push_task
from advisor.ext.dangerous_planet.state.structs cimport (
    Effect, Member, Op, Power, Rules, State, make_op, tell, tell_at, tell_count, tell_way,
)
from advisor.ext.dangerous_planet.state.tunnels cimport is_in, near_end, tile_at


cdef inline bint is_ignored(const Rules* rules, const State* state, int seat) noexcept nogil:
    return has(rules, state, seat, MOD_IMMUNE) | has(rules, state, seat, MOD_IGNORED)


cdef inline bint among_bugs(const Rules* rules, const State* state, int seat) noexcept nogil:
    return state.board.bugs[state.crew[seat].at] and not is_ignored(rules, state, seat)


cdef inline bint is_hampered(const Rules* rules, const State* state) noexcept nogil:
    return state.crew[state.turn].injured and not has(rules, state, state.turn, MOD_WORK_INJURED)


cdef inline int incapacity(const Rules* rules, const State* state) noexcept nogil:
    """The Why that keeps the current player from most activities."""
    if among_bugs(rules, state, state.turn):
        return WHY_AMONG_BUGS
    if is_hampered(rules, state):
        return WHY_INJURED
    return WHY_LEGAL


cdef inline bint can_be_injured(const Rules* rules, const State* state, int seat) noexcept nogil:
    return not state.crew[seat].injured and not (
        has(rules, state, seat, MOD_IMMUNE) | has(rules, state, seat, MOD_NO_INJURIES)
    )


cdef inline bint can_be_hit(const Rules* rules, const State* state, int seat) noexcept nogil:
    return can_be_injured(rules, state, seat) and not has(rules, state, seat, MOD_IGNORED)


cdef inline bint passes_bugs(const Rules* rules, const State* state, int seat) noexcept nogil:
    return is_ignored(rules, state, seat) | has(rules, state, seat, MOD_THROUGH_BUGS)


cdef inline bint can_collect(const Rules* rules, const State* state) noexcept nogil:
    """Whether the current player could hold an Artifact."""
    return not has(rules, state, state.turn, MOD_NO_ARTIFACTS) and not (
        rules.carry_artifacts and is_hampered(rules, state)
    )


cdef inline int artifacts_on_board(const State* state) noexcept nogil:
    cdef int location, count = 0
    for location in range(FIRST_NEST + 1):  # a whole number of words; a Nest holds none
        count += state.board.artifacts[location]
    return count


cdef inline int artifacts_carried(const Rules* rules, const State* state) noexcept nogil:
    cdef int seat, count = 0
    for seat in range(rules.crew_size):
        count += state.crew[seat].carried
    return count


cdef inline int artifacts_hidden(const Rules* rules, const State* state) noexcept nogil:
    cdef int on_track = state.collected + state.destroyed
    return ARTIFACT_TOKENS - on_track - artifacts_on_board(state) - artifacts_carried(rules, state)


cdef inline void check_ending(const Rules* rules, State* state) noexcept nogil:
    cdef int seat
    if not state.hull:
        finish(state, OUTCOME_LOST_HULL)
    elif state.destroyed > ARTIFACT_TOKENS - rules.target:
        finish(state, OUTCOME_LOST_ARTIFACTS)
    elif state.collected >= rules.target:
        for seat in range(rules.crew_size):
            if rules.carry_artifacts and state.crew[seat].at != SHUTTLE:
                return
        finish(state, OUTCOME_WON)


cdef inline void change_hull(const Rules* rules, State* state, int change) noexcept nogil:
    cdef int hull = clamp(state.hull + change, 0, max(rules.max_hull, state.hull))
    if hull != state.hull:
        tell_at(rules, TOLD_HULL_ROSE if change > 0 else TOLD_HULL_FELL, abs(hull - state.hull), hull, SHUTTLE)
    state.hull = hull
    check_ending(rules, state)


cdef inline void change_swarm(const Rules* rules, State* state, int change) noexcept nogil:
    cdef int swarm = clamp(state.swarm + change, 1, max(rules.max_swarm, state.swarm))
    if swarm != state.swarm:
        tell_count(rules, TOLD_SWARM_ROSE if change > 0 else TOLD_SWARM_FELL, swarm)
    state.swarm = swarm


cdef inline void destroy_artifacts(const Rules* rules, State* state, int location, int count) noexcept nogil:
    """In the Shuttle, they are those on the track."""
    if location == SHUTTLE:
        state.collected -= count
        tell_count(rules, TOLD_TRACK, state.collected)
    else:
        state.board.artifacts[location] -= count
    state.destroyed += count
    tell_at(rules, TOLD_ARTIFACTS_DESTROYED, state.destroyed, count, location)
    check_ending(rules, state)


cdef inline void add_to_track(const Rules* rules, State* state, int count) noexcept nogil:
    cdef int space
    if count:
        tell_count(rules, TOLD_TRACK, state.collected + count)
    for space in range(state.collected + 1, state.collected + count + 1):
        if space > rules.target and not rules.carry_artifacts:
            break  # the game is won before this token is placed
        if rules.swarm_spaces >> space & 1:
            change_swarm(rules, state, 1)
        if rules.relic_spaces >> space & 1:
            push_task(state, DO_RELIC, 0)
    state.collected += count
    check_ending(rules, state)


cdef inline void deliver(const Rules* rules, State* state, int seat) noexcept nogil:
    cdef int count = state.crew[seat].carried
    state.crew[seat].carried = 0
    add_to_track(rules, state, count)


cdef inline void turn_over(const Rules* rules, State* state, int location) noexcept nogil:
    tell_at(rules, TOLD_TILE_TURNED, 0, 0, near_end(location))
    state.revealed |= tile_at(location)
    push(state, make_op(DO_TILE, 0, SCOPE_AT, near_end(location), 0))


cdef inline void move_pawn(const Rules* rules, State* state, int seat, int location) noexcept nogil:
    if location != state.crew[seat].at:
        tell_way(rules, TOLD_WENT, seat, 0, state.crew[seat].at, location)
    state.crew[seat].at = location


cdef inline void arrive(const Rules* rules, State* state, int seat, int location) noexcept nogil:
    move_pawn(rules, state, seat, location)
    if not is_in(state.revealed, location):
        fire_triggers(rules, state, EVENT_EXPLORE, seat)
        turn_over(rules, state, location)
    elif location == SHUTTLE and rules.carry_artifacts:
        if not rules.delivery_actions:
            deliver(rules, state, seat)
        check_ending(rules, state)


cdef inline void retreat(const Rules* rules, State* state, int seat, int steps) noexcept nogil:
    """Bugs do not hold the player, but a face-down tile does."""
    cdef int location = state.crew[seat].at
    while steps > 0 and location != SHUTTLE and is_in(state.revealed, rules.map.parent[location]):
        location = rules.map.parent[location]
        steps -= 1
    arrive(rules, state, seat, location)


cdef inline void collect(const Rules* rules, State* state, int location, int count) noexcept nogil:
    tell_at(rules, TOLD_COLLECTED, 0, count, location)
    state.board.artifacts[location] -= count
    if rules.carry_artifacts:
        state.crew[state.turn].carried += count
        if state.crew[state.turn].at == SHUTTLE and not rules.delivery_actions:
            deliver(rules, state, state.turn)
    else:
        add_to_track(rules, state, count)


cdef inline void place_artifacts(const Rules* rules, State* state, int location, int count) noexcept nogil:
    if count:
        tell_at(rules, TOLD_ARTIFACTS_PLACED, 0, count, location)
    state.board.artifacts[location] += count


cdef inline void switch_system(const Rules* rules, State* state, int system, bint on) noexcept nogil:
    tell(rules, TOLD_ONLINE if on else TOLD_OFFLINE, system)
    state.offline = state.offline & ~(1 << system) | (not on) << system
    if system == SYSTEM_SENSORS and rules.sensors_discard:
        tell(rules, TOLD_SKILLS_REPLACED, 1 + on)
        discard_face_up(rules, state)


cdef inline void heal(const Rules* rules, State* state, int seat) noexcept nogil:
    tell_at(rules, TOLD_HEALED, seat, 0, state.crew[seat].at)
    state.crew[seat].injured = False


cdef inline bint can_pay_in_full(const State* state, int seat, const Effect* effect) noexcept nogil:
    """Whether the player has all the cards that the effect takes from "you"."""
    cdef Member left = state.crew[seat]
    cdef int index, skills = total(left.hand), tools = left.tool_count, count
    cdef Op op
    for index in range(effect.length):
        op = effect.ops[index]
        if op.scope == SCOPE_TOGETHER and op.code == DO_DISCARD and skills_of_crew(state, op.item) < op.n:
            return False
        if op.scope == SCOPE_YOU and op.code in (DO_DISCARD, DO_DISCARD_AT_RANDOM):
            count = op.n
            if op.code == DO_DISCARD and op.item != NOWHERE:
                count = max(1, left.hand[op.item]) if count == EVERY else count
                if count > left.hand[op.item]:
                    return False
                left.hand[op.item] -= count
            skills -= max(1, skills) if count == EVERY else count
        tools -= op.scope == SCOPE_YOU and op.code == DO_LOSE_TOOL
    return skills >= 0 and tools >= 0


cdef inline int escape_on_offer(const Rules* rules, const State* state, Op op) noexcept nogil:
    """What could take the place of an ESCAPE's injury: an optional trigger, MAX_POWERS + a Tool's card, or NOWHERE."""
    cdef const Power* side
    cdef int index, seat = op.arg
    if not can_be_injured(rules, state, seat):
        return NOWHERE
    for index in range(rules.trigger_count):
        if rules.triggers[index].optional and (
            answers(rules, state, index, EVENT_INJURY, seat) or answers(rules, state, index, op.item, seat)
        ) and can_pay_in_full(state, seat, &rules.triggers[index].effect):
            op.n -= 1
            if op.n < 0:
                return index
    for index in range(0 if has(rules, state, seat, MOD_NO_TOOLS) else state.tool_count):
        side = side_of(rules, tool_card(state.tools[index]))
        if side.instead_of in (EVENT_INJURY, op.item) and first_tool_of(state, index, seat) and (
            can_pay_in_full(state, seat, &side.effect)
        ):
            op.n -= 1
            if op.n < 0:
                return MAX_POWERS + tool_card(state.tools[index])
    return NOWHERE


cdef inline void answer_escape(const Rules* rules, State* state, Op op, bint declines) noexcept nogil:
    cdef int offer = escape_on_offer(rules, state, op)
    if declines:
        op.n += 1
        push(state, op)
    elif offer < MAX_POWERS:
        fire_trigger(rules, state, offer, op.arg)
    else:
        flip_tool(rules, state, op.arg, offer - MAX_POWERS)
        push_effect(state, &side_of(rules, offer - MAX_POWERS).effect, 0, op.arg, state.crew[op.arg].at)
        aim_at_injury(state, side_of(rules, offer - MAX_POWERS).effect.length, op.arg)


cdef inline void injure(const Rules* rules, State* state, int seat, int event) noexcept nogil:
    """`event` is INJURY or BUG_INJURY."""
    cdef Op escape = make_op(DO_ESCAPE, 0, SCOPE_SEAT, seat, event)
    if not can_be_injured(rules, state, seat) or fire_triggers(rules, state, event, seat):
        return
    if event != EVENT_INJURY and fire_triggers(rules, state, EVENT_INJURY, seat):
        return
    if escape_on_offer(rules, state, escape) == NOWHERE:
        wound(rules, state, seat)
    else:
        push(state, escape)


cdef inline void wound(const Rules* rules, State* state, int seat) noexcept nogil:
    """An injury that nothing takes the place of."""
    cdef Member* member = &state.crew[seat]
    member.injured = True
    fire_triggers(rules, state, EVENT_INJURED, seat)
    tell_at(rules, TOLD_INJURED, seat, 0, member.at)
    if member.at != SHUTTLE:
        place_artifacts(rules, state, member.at, member.carried)
        member.carried = 0
