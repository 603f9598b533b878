"""The moves worth searching. Most legal ones are teleports to places where nothing can be done."""

from libc.string cimport memcmp

from advisor.ext.basics cimport bit, u8, u64
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.bugs cimport in_box
from advisor.ext.dangerous_planet.rules.devices cimport has_target
from advisor.ext.dangerous_planet.rules.moves cimport begin, list_moves
from advisor.ext.dangerous_planet.rules.payment cimport Purse, can_pay, purse_of
from advisor.ext.dangerous_planet.rules.prices cimport deploy_price, passes_free, power_of, system_actions
from advisor.ext.dangerous_planet.rules.scopes cimport on_one_player
from advisor.ext.dangerous_planet.rules.targets cimport does_something
from advisor.ext.dangerous_planet.rules.traits cimport answers, has, online, seat_after, speed
from advisor.ext.dangerous_planet.rules.turn cimport settle
from advisor.ext.dangerous_planet.state.agenda cimport skip
from advisor.ext.dangerous_planet.state.structs cimport (
    Effect, Rules, State, move_act, move_second, move_target, move_what, plain_move,
)
from advisor.ext.dangerous_planet.state.tunnels cimport face_down, is_in, list_piles, neighbours
from advisor.ext.game cimport Move

cdef enum:
    PAYMENTS_TRIED = 3  # of one activity, cheapest first

cdef struct Places:
    u64 own  # for the current player
    u64 following  # for the next one
    u64 others
    bint must_walk  # without a one-action teleport, any location may be on the way somewhere


cdef inline int last_revealed(const Rules* rules, const State* state, int location, int steps) noexcept nogil:
    """The first place to stand on the way to the Shuttle, at least `steps` from `location`."""
    while location != SHUTTLE and (steps > 0 or not is_in(state.revealed, location)):
        location = rules.map.parent[location]
        steps -= 1
    return location


cdef inline bint can_deploy(const Rules* rules, const State* state) noexcept nogil:
    cdef int device
    cdef Purse purse = purse_of(rules, state, state.turn)
    for device in range(DEVICE_COUNT):
        if in_box(state, device):
            if can_pay(rules, state, &purse, plain_move(ACT_DEPLOY, device), deploy_price(rules, state, device)):
                return True
    return False


cdef inline u64 device_sites(const Rules* rules, const State* state, const u8* stacks, int count) noexcept nogil:
    """Tunnel mouths, forks, ends, and just out of each stack's reach."""
    cdef u64 sites = rules.map.adjacent[SHUTTLE], onward
    cdef int index
    for index in range(2, FIRST_NEST, 2):
        onward = rules.map.adjacent[index] & ~bit(index - 1)
        if onward & (onward - 1) or not onward:
            sites |= bit(index)
    for index in range(count):
        sites |= bit(last_revealed(rules, state, stacks[index], speed(state) + 1))
    return sites


cdef inline void find_places(const Rules* rules, const State* state, Places* places) noexcept nogil:
    cdef u8[LOCATIONS] piles
    cdef int index, count, location, seat = state.turn
    cdef u64 artifact_places = 0, stacks = 0, fronts = 0, blocks = 0, guarded = bit(SHUTTLE)
    cdef u64 frontier = neighbours(&rules.map, face_down(rules, state)) & state.revealed
    cdef bint apart = not online(state, SYSTEM_COMM) or has(rules, state, seat, MOD_SHARE_DISCOUNTS)
    for index in range(list_piles(&rules.map, state.board.artifacts, piles)):
        artifact_places |= bit(piles[index])
    places.own = 0
    for index in range(DEVICE_COUNT):
        if state.board.devices[index] != NOWHERE:
            guarded |= bit(state.board.devices[index])
            if index != DEVICE_FORCE_FIELD and has_target(rules, state, index):
                places.own |= bit(state.board.devices[index])
    count = list_piles(&rules.map, state.board.bugs, piles)
    for index in range(count):
        location = piles[index]
        stacks |= bit(location) if location < FIRST_NEST else 0
        fronts |= bit(last_revealed(rules, state, location, 1))
        for _ in range(speed(state)):  # a player can take the hit for what the stack is about to reach
            location = rules.map.parent[location]
            if is_in(guarded, location):
                blocks |= bit(location)
                break
    for index in range(rules.crew_size):
        if apart or state.crew[index].injured:
            places.own |= bit(state.crew[index].at)
    places.others = bit(SHUTTLE) | blocks | artifact_places | (bit(state.crew[seat].at) if apart else 0)
    places.following = places.others | frontier | stacks
    places.own |= places.following | fronts
    if not state.crew[seat].injured and can_deploy(rules, state):
        places.own |= device_sites(rules, state, piles, count)
    if state.actions_left <= 1:
        places.others |= frontier
    places.must_walk = system_actions(rules, state, SYSTEM_TELEPORTER) > 1


cdef inline bint worth_going(const State* state, const Places* places, int location) noexcept nogil:
    return places.must_walk or is_in(places.own | ~state.revealed, location)


cdef inline bint parts_with_unknown_tool(const Rules* rules, Move move) noexcept nogil:
    """The search cannot tell who needs a Tool that is resolved by hand, so it leaves it where it is."""
    return move_act(move) in (ACT_GIVE, ACT_TAKE, ACT_DISCARD) and move_what(move) >= SKILL_COUNT and (
        not power_of(rules, move).effect.length
    )


cdef inline bint comes_to_nothing(const Rules* rules, const State* state, Move move) noexcept nogil:
    """Of a Tool or a power that is legal even where it finds nothing to change, as one that starts with a FIND is."""
    cdef u8[LOCATIONS] stacks
    cdef State paid = state[0], done
    cdef int index, halted = 0
    begin(rules, &paid, move)
    done = paid
    settle(rules, &done)
    skip(&paid, 0, paid.agenda_size)
    for index in range(list_piles(&rules.map, done.board.bugs, stacks)):
        if not rules.map.nests[stacks[index]] & paid.halted:
            halted |= rules.map.nests[stacks[index]] & done.halted
    paid.halted = done.halted
    return not halted and not memcmp(&paid, &done, sizeof(State))


cdef inline bint worth_trying(const Rules* rules, const State* state, const Places* places, Move move) noexcept nogil:
    cdef int act = move_act(move), what = move_what(move), target = move_target(move)
    cdef int following = seat_after(rules, state.turn, 1)
    cdef const Effect* effect
    if act == ACT_TELEPORT and move_second(move) == NOWHERE:
        return is_in(places.own if what == state.turn else places.following if what == following else places.others,
                     target)
    if act == ACT_MOVE:
        return move_second(move) != NOWHERE or worth_going(state, places, target)
    if act == ACT_GIVE:
        return target == following or passes_free(state, what, target) or what in (SKILL_SCIENCE, SKILL_COMMAND) or (
            what < SKILL_COUNT and state.actions_left <= 1
        )
    if act == ACT_ACTIVATE:
        return has_target(rules, state, what)
    if act in (ACT_USE, ACT_POWER):
        effect = &power_of(rules, move).effect
        if effect.length and effect.ops[0].code in (DO_MOVE, DO_TELEPORT) and on_one_player(effect.ops[0]):
            return worth_going(state, places, target)
        if effect.length and effect.ops[0].code in (DO_FIND, DO_HALT, DO_IF, DO_UNLESS):
            return not comes_to_nothing(rules, state, move)
        return effect.length
    return True


cdef inline bint pointless_override(const Rules* rules, const State* state) noexcept nogil:
    """Whether the drawn Alert would change nothing, and overriding it would set nothing off."""
    cdef const Effect* effect = &rules.cards[state.drawn].effect
    cdef int index
    for index in range(effect.length):
        if does_something(rules, state, effect.ops[index]):
            return False
    for index in range(rules.trigger_count):
        if answers(rules, state, index, EVENT_OVERRIDE, state.turn):
            return False
    return True


cdef inline int list_candidates(const Rules* rules, const State* state, Move* moves) noexcept nogil:
    cdef Places places = Places(0, 0, 0, False)
    cdef Move move, previous = 0
    cdef int index, payments = 0, kept = 0, count = list_moves(rules, state, moves)
    if state.phase == PHASE_OVERRIDE and count > 1 and pointless_override(rules, state):
        return 1
    if state.phase == PHASE_ACTION and count > 1:
        find_places(rules, state, &places)
    for index in range(count):
        move = moves[index]
        payments = payments + 1 if index and <unsigned int>move == <unsigned int>previous else 0
        previous = move
        if payments >= PAYMENTS_TRIED or (index and parts_with_unknown_tool(rules, move)):
            continue
        if index and state.phase == PHASE_ACTION and not worth_trying(rules, state, &places, move):
            continue
        # With free targets, the order of Devices matters only for the one that moves Bugs.
        if state.phase == PHASE_FIRE and move_what(move) not in (move_what(moves[0]), DEVICE_SHOCK_FIELD):
            continue
        moves[kept] = move
        kept += 1
    return kept
