"""What happens to the crew and the Shuttle: arriving, injuries, the Hull and the Artifact track."""

from advisor.ext.basics cimport clamp
from advisor.ext.dangerous_planet.codes cimport (
    ARTIFACT_TOKENS, DO_RELIC, DO_TILE, EVENT_EXPLORE, EVENT_INJURY, FIRST_NEST, MOD_IMMUNE, MOD_NO_ARTIFACTS,
    MOD_THROUGH_BUGS, OUTCOME_LOST_ARTIFACTS, OUTCOME_LOST_HULL, OUTCOME_WON, SCOPE_AT, SHUTTLE,
)
from advisor.ext.dangerous_planet.rules.traits cimport has, set_off
from advisor.ext.dangerous_planet.state.agenda cimport finish, push, push_task
from advisor.ext.dangerous_planet.state.structs cimport Member, Rules, State, make_op
from advisor.ext.dangerous_planet.state.tunnels cimport is_in, near_end, tile_at


cdef inline bint among_bugs(const Rules* rules, const State* state, int seat) noexcept nogil:
    return state.board.bugs[state.crew[seat].at] and not has(rules, state, seat, MOD_IMMUNE)


cdef inline bint can_be_injured(const Rules* rules, const State* state, int seat) noexcept nogil:
    return not state.crew[seat].injured and not has(rules, state, seat, MOD_IMMUNE)


cdef inline bint passes_bugs(const Rules* rules, const State* state, int seat) noexcept nogil:
    return has(rules, state, seat, MOD_IMMUNE) | has(rules, state, seat, MOD_THROUGH_BUGS)


cdef inline bint can_collect(const Rules* rules, const State* state) noexcept nogil:
    """Whether the current player could hold an Artifact."""
    return not has(rules, state, state.turn, MOD_NO_ARTIFACTS) and not (
        rules.carry_artifacts and state.crew[state.turn].injured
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
    state.hull = clamp(state.hull + change, 0, max(rules.max_hull, state.hull))
    check_ending(rules, state)


cdef inline void change_swarm(const Rules* rules, State* state, int change) noexcept nogil:
    state.swarm = clamp(state.swarm + change, 1, max(rules.max_swarm, state.swarm))


cdef inline void destroy_artifacts(const Rules* rules, State* state, int location, int count) noexcept nogil:
    state.board.artifacts[location] -= count
    state.destroyed += count
    check_ending(rules, state)


cdef inline void add_to_track(const Rules* rules, State* state, int count) noexcept nogil:
    cdef int space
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


cdef inline void turn_over(State* state, int location) noexcept nogil:
    state.revealed |= tile_at(location)
    push(state, make_op(DO_TILE, 0, SCOPE_AT, near_end(location), 0))


cdef inline void arrive(const Rules* rules, State* state, int seat, int location) noexcept nogil:
    state.crew[seat].at = location
    if not is_in(state.revealed, location):
        set_off(rules, state, EVENT_EXPLORE, seat)
        turn_over(state, location)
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
    state.board.artifacts[location] -= count
    if rules.carry_artifacts:
        state.crew[state.turn].carried += count
        if state.crew[state.turn].at == SHUTTLE and not rules.delivery_actions:
            deliver(rules, state, state.turn)
    else:
        add_to_track(rules, state, count)


cdef inline void injure(const Rules* rules, State* state, int seat) noexcept nogil:
    cdef Member* member = &state.crew[seat]
    if not can_be_injured(rules, state, seat) or set_off(rules, state, EVENT_INJURY, seat):
        return
    member.injured = True
    if member.at != SHUTTLE:
        state.board.artifacts[member.at] += member.carried
        member.carried = 0
