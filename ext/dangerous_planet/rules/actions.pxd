"""The activities of a turn: when each is legal, and what it does."""

from advisor.ext.basics cimport bit, count_bits, pop_lowest, u32, u64
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.alerts cimport override_alert, remove_anomaly
from advisor.ext.dangerous_planet.rules.bars cimport (
    bar_to_activate, bar_to_collect, bar_to_computers, bar_to_deploy, bar_to_heal, bar_to_kill, bar_to_move,
    bar_to_power, bar_to_station, bar_to_tools, can_haul, may_work_remotely, sites_nearby, teleported_device,
)
from advisor.ext.dangerous_planet.rules.bugs cimport device_at, free_sites, in_box, kill_bugs, place_device
from advisor.ext.dangerous_planet.rules.conditions cimport holds, most_of, set_amount
from advisor.ext.dangerous_planet.rules.crew cimport (
    arrive, collect, deliver, heal, incapacity, move_pawn, passes_bugs, switch_system,
)
from advisor.ext.dangerous_planet.rules.devices cimport activate
from advisor.ext.dangerous_planet.rules.effects cimport act_on
from advisor.ext.dangerous_planet.rules.hands cimport first_tool_of, flip_tool, gain, remove_card, tool_card
from advisor.ext.dangerous_planet.rules.payment cimport (
    Purse, add_if_affordable, pay, purse_of, within_means, without_discounts,
)
from advisor.ext.dangerous_planet.rules.prices cimport (
    Price, Tally, collect_price, count_of, deploy_price, draw_price, heal_price, listed, pass_actions, power_of,
    repair_price, research_price, system_actions, takes_cards_only, tally, usual_actions,
)
from advisor.ext.dangerous_planet.rules.targets cimport MAX_TARGETS, does_something, is_chosen, list_targets
from advisor.ext.dangerous_planet.rules.traits cimport basic_amount, fire_triggers, has, move_range
from advisor.ext.dangerous_planet.rules.turn cimport end_actions
from advisor.ext.dangerous_planet.state.agenda cimport push, push_effect
from advisor.ext.dangerous_planet.state.structs cimport (
    Effect, Member, MoveList, Op, Power, Rules, State, add, add_if, make_move, make_op, move_act, move_second,
    move_target, move_what, plain_move, unlikely,
)
from advisor.ext.dangerous_planet.state.tunnels cimport walks
from advisor.ext.game cimport MAX_MOVES, Move


cdef inline u64 walk_ends(const Rules* rules, const State* state) noexcept nogil:
    cdef int seat = state.turn
    return walks(rules, state, state.crew[seat].at, move_range(rules, state), passes_bugs(rules, state, seat))


cdef inline void list_walks(const Rules* rules, const State* state, MoveList* found) noexcept nogil:
    cdef int location, seat = state.turn, at = state.crew[seat].at
    cdef int hauled = device_at(&state.board, at) if has(rules, state, seat, MOD_HAUL_DEVICES) else NOWHERE
    cdef u64 ends = walk_ends(rules, state)
    while ends:
        location = pop_lowest(&ends)
        add(found, make_move(ACT_MOVE, 0, location, NOWHERE))
        if hauled != NOWHERE and can_haul(rules, state, hauled, location):
            add(found, make_move(ACT_MOVE, 0, location, hauled))


cdef inline void list_teleports(const Rules* rules, const State* state, MoveList* found) noexcept nogil:
    """Most legal moves are these, so one row of them is made, and copied for each seat without its own place."""
    cdef u32[FIRST_NEST + 2] row
    cdef u32 this, following
    cdef Move* moves
    cdef int seat, index, own, size = 0, hauled = teleported_device(rules, state)
    cdef u64 ends = state.revealed
    while ends:
        row[size] = make_move(ACT_TELEPORT, 0, pop_lowest(&ends), NOWHERE)
        size += 1
    for seat in range(min(rules.crew_size, (MAX_MOVES - 1 - found.count) // (FIRST_NEST + 1))):
        moves = found.moves + found.count
        own = count_bits(state.revealed & (bit(state.crew[seat].at) - 1))
        for index in range(size + 2 & ~3):  # whole vectors; what lies past the row's end is not counted
            this, following = row[index], row[index + 1]
            moves[index] = (this if index < own else following) | <u32>seat << 8
        found.count += size - 1
    ends = 0 if hauled == NOWHERE else free_sites(state)
    while ends:
        add(found, make_move(ACT_TELEPORT, state.turn, pop_lowest(&ends), hauled))


cdef inline void list_tool_passes(const Rules* rules, const State* state, int other, MoveList* found) noexcept nogil:
    cdef int index, card, seat = state.turn
    cdef bint gives = not bar_to_tools(rules, state, other), takes = not bar_to_tools(rules, state, seat)
    for index in range(state.tool_count):
        card = tool_card(state.tools[index])
        add_if(found, make_move(ACT_GIVE, card, other, NOWHERE), gives & first_tool_of(state, index, seat))
        add_if(found, make_move(ACT_TAKE, card, other, NOWHERE), takes & first_tool_of(state, index, other))


cdef inline void list_passes(const Rules* rules, const State* state, MoveList* found) noexcept nogil:
    cdef int other, skill, seat = state.turn, left = state.actions_left
    cdef Tally own = tally(state.crew[seat].hand), theirs
    cdef bint near, more
    cdef int partner = state.passing.seat if state.passing.cards else NOWHERE
    # Each is for a player who is somewhere else, or in the same place.
    cdef bint skills_far = pass_actions(rules, state, 0, False) <= left
    cdef bint skills_near = pass_actions(rules, state, 0, True) <= left
    cdef bint tools_far = pass_actions(rules, state, SKILL_COUNT, False) <= left
    cdef bint tools_near = pass_actions(rules, state, SKILL_COUNT, True) <= left
    for other in range(rules.crew_size if skills_near | tools_near | state.passing.cards else 0):
        near, theirs = state.crew[other].at == state.crew[seat].at, tally(state.crew[other].hand)
        more = other == partner
        if (other != seat) & (skills_far | (near & skills_near) | more):
            for skill in range(SKILL_COUNT):
                add_if(found, make_move(ACT_GIVE, skill, other, NOWHERE), count_of(own, skill) > 0)
                add_if(found, make_move(ACT_TAKE, skill, other, NOWHERE), count_of(theirs, skill) > 0)
        if (other != seat) & (tools_far | (near & tools_near) | (more & state.passing.tools)) & (
            state.crew[seat].tool_count + state.crew[other].tool_count > 0
        ):
            list_tool_passes(rules, state, other, found)


cdef inline void list_shuttle_work(const Rules* rules, const State* state, const Purse* purse,
                                   MoveList* found) noexcept nogil:
    cdef const Member* member = &state.crew[state.turn]
    cdef int index, anomaly
    cdef u64 broken = state.offline & ((1 << SYSTEM_COUNT) - 1) * (not bar_to_station(rules, state, MOD_REMOTE_REPAIR))
    if not (bar_to_station(rules, state, MOD_REMOTE_DRAW) or bar_to_computers(rules, state)):
        add_if_affordable(rules, state, purse, plain_move(ACT_DRAW, 0), draw_price(rules, state), found)
    while broken:
        index = pop_lowest(&broken)
        add_if_affordable(rules, state, purse, plain_move(ACT_REPAIR, index), repair_price(rules, state, index), found)
    for index in range(0 if bar_to_station(rules, state, MOD_REMOTE_RESEARCH) else state.anomaly_count):
        anomaly = state.anomalies[index]
        if not index or anomaly != state.anomalies[index - 1]:
            add_if_affordable(rules, state, purse, plain_move(ACT_RESEARCH, anomaly),
                              research_price(rules, state, anomaly), found)
    if member.carried and member.at == SHUTTLE and rules.delivery_actions <= state.actions_left:
        add(found, plain_move(ACT_DELIVER, 0))


cdef inline void list_deploys(const Rules* rules, const State* state, const Purse* purse, int site,
                              MoveList* found) noexcept nogil:
    cdef int device
    cdef Price cost
    for device in range(DEVICE_COUNT):
        cost = deploy_price(rules, state, device)
        if within_means(state, purse, cost) & in_box(state, device):
            add_if_affordable(rules, state, purse, make_move(ACT_DEPLOY, device, site, NOWHERE), cost, found)


cdef inline void list_tunnel_work(const Rules* rules, const State* state, const Purse* purse,
                                  MoveList* found) noexcept nogil:
    cdef int index, at = state.crew[state.turn].at
    if not bar_to_collect(rules, state):
        for index in range(state.board.artifacts[at], 0, -1):
            add_if_affordable(rules, state, purse, plain_move(ACT_COLLECT, index), collect_price(rules, state, index),
                              found)
    if not bar_to_deploy(rules, state):
        list_deploys(rules, state, purse, NOWHERE, found)


cdef inline int list_aims(const Rules* rules, const State* state, const Effect* effect, Move* targets) noexcept nogil:
    """The ways to use a Tool or a power: each target of its first operation, or one way with no target, or none.

    After an UP_TO, those are for the full amount, and each lesser amount is one more way.
    """
    cdef bint lowered = effect.ops[0].code == DO_UP_TO
    cdef Op op = effect.ops[lowered]
    cdef int index = 0, count
    targets[0] = plain_move(0, 0)
    if not effect.length:
        return 1
    while index < effect.length and effect.ops[index].code in (DO_IF, DO_UNLESS):
        if not holds(rules, state, effect.ops[index]):
            return 0
        index += 1
    count = list_targets(rules, state, op, targets) if is_chosen(op) else does_something(rules, state, op) != 0
    for index in range(most_of(state, op) - 1 if lowered and count else 0, 0, -1):
        targets[count] = make_move(0, 0, NOWHERE, index)
        count += 1
    return count


cdef inline void list_uses(const Rules* rules, const State* state, const Purse* purse, int act, int what,
                           MoveList* found) noexcept nogil:
    cdef Move[MAX_TARGETS] targets
    cdef const Power* power = power_of(rules, plain_move(act, what))
    cdef Price cost = listed(&power.cost)
    cdef int index
    cdef Purse bare = without_discounts(purse)
    if takes_cards_only(rules, plain_move(act, what)):
        purse = &bare
    if within_means(state, purse, cost) and power.phase == state.phase:
        for index in range(list_aims(rules, state, &power.effect, targets)):
            add_if_affordable(rules, state, purse, make_move(act, what, 0, 0) | targets[index], cost, found)


cdef inline void list_powers_and_tools(const Rules* rules, const State* state, const Purse* purse,
                                       MoveList* found) noexcept nogil:
    cdef int index, seat = state.turn
    for index in range(rules.power_count):
        if not bar_to_power(rules, state, index):
            list_uses(rules, state, purse, ACT_POWER, index, found)
    if state.crew[seat].tool_count and not bar_to_tools(rules, state, seat):
        for index in range(state.tool_count):
            if first_tool_of(state, index, seat):
                list_uses(rules, state, purse, ACT_USE, tool_card(state.tools[index]), found)


cdef inline void list_actions(const Rules* rules, const State* state, MoveList* found) noexcept nogil:
    cdef int index, seat = state.turn
    cdef const Member* member = &state.crew[seat]
    cdef Purse purse = purse_of(rules, state, seat)
    cdef bint remote = may_work_remotely(rules, state)
    cdef u64 sites = sites_nearby(rules, state) if unlikely(remote) else 0
    add(found, plain_move(ACT_END, 0))
    if state.actions_left | state.bonus_count:
        if not bar_to_move(rules, state) and usual_actions(rules, state, MOD_MOVE_ACTIONS) <= state.actions_left:
            list_walks(rules, state, found)
        if not bar_to_kill(state) and usual_actions(rules, state, MOD_KILL_ACTIONS) <= state.actions_left:
            add(found, plain_move(ACT_KILL, 0))
        for index in range(DEVICE_FORCE_FIELD if state.actions_left else 0):
            if not bar_to_activate(rules, state, index):
                add(found, plain_move(ACT_ACTIVATE, index))
    if member.at == SHUTTLE or remote:
        if not incapacity(rules, state):
            list_shuttle_work(rules, state, &purse, found)
        if member.injured and not bar_to_heal(rules, state):
            add_if_affordable(rules, state, &purse, plain_move(ACT_HEAL, 0), heal_price(rules, state), found)
    if member.at != SHUTTLE:
        list_tunnel_work(rules, state, &purse, found)
    while unlikely(sites != 0):
        list_deploys(rules, state, &purse, pop_lowest(&sites), found)
    list_powers_and_tools(rules, state, &purse, found)
    list_passes(rules, state, found)
    if system_actions(rules, state, SYSTEM_TELEPORTER) <= state.actions_left:
        list_teleports(rules, state, found)


cdef inline void use_power(const Rules* rules, State* state, Move move) noexcept nogil:
    cdef const Power* power = power_of(rules, move)
    cdef int what = move_what(move), seat = state.turn
    cdef int first = power.effect.ops[0].code in (DO_UP_TO, DO_CANCEL)
    cdef bint aimed = move_target(move) != NOWHERE
    if move_act(move) == ACT_USE:
        flip_tool(rules, state, seat, what)
    else:
        state.powers_used |= bit(what) if power.once else 0
        state.loops += power.could_loop
    if power.phase == PHASE_OVERRIDE:
        override_alert(rules, state, seat)
    push_effect(state, &power.effect, first + aimed, seat, state.crew[seat].at)
    if aimed:
        act_on(rules, state, power.effect.ops[first], move)
    elif move_second(move) != NOWHERE:
        set_amount(state, move_second(move))


cdef inline void travel(const Rules* rules, State* state, int event, int seat, int location) noexcept nogil:
    move_pawn(rules, state, seat, location)  # the trigger's focus
    fire_triggers(rules, state, event, seat)
    arrive(rules, state, seat, location)


cdef inline void take_action(const Rules* rules, State* state, Move move) noexcept nogil:
    """A trigger is scheduled first, so that it follows whatever the activity itself sets off."""
    cdef int act = move_act(move), what = move_what(move), target = move_target(move), seat = state.turn
    cdef Member* member = &state.crew[seat]
    if act == ACT_END:
        end_actions(rules, state)
        return
    pay(rules, state, move)
    if act in (ACT_MOVE, ACT_TELEPORT):
        if move_second(move) != NOWHERE:
            place_device(rules, state, move_second(move), target)
        travel(rules, state, EVENT_MOVE if act == ACT_MOVE else EVENT_TELEPORT, seat if act == ACT_MOVE else what,
               target)
    elif act == ACT_GIVE:
        remove_card(state, seat, what)
        gain(rules, state, target, what)
    elif act == ACT_TAKE:
        remove_card(state, target, what)
        gain(rules, state, seat, what)
    elif act == ACT_KILL:
        fire_triggers(rules, state, EVENT_KILL, seat)
        kill_bugs(rules, state, member.at, basic_amount(rules, state, rules.kills, MOD_KILL_IS, MOD_KILL))
    elif act == ACT_COLLECT:
        fire_triggers(rules, state, EVENT_COLLECT, seat)
        collect(rules, state, member.at, what)
    elif act == ACT_DELIVER:
        deliver(rules, state, seat)
    elif act == ACT_DRAW:
        fire_triggers(rules, state, EVENT_DRAW, seat)
        push(state, make_op(
            DO_PICK, basic_amount(rules, state, rules.computers_draw, MOD_DRAW_IS, MOD_DRAW), SCOPE_YOU, 0, 0
        ))
    elif act == ACT_HEAL:
        fire_triggers(rules, state, EVENT_HEAL, seat)
        heal(rules, state, seat)
    elif act == ACT_REPAIR:
        fire_triggers(rules, state, EVENT_REPAIR, seat)
        switch_system(rules, state, what, True)
    elif act == ACT_RESEARCH:
        fire_triggers(rules, state, EVENT_RESEARCH, seat)
        remove_anomaly(rules, state, what)
    elif act == ACT_DEPLOY:
        fire_triggers(rules, state, EVENT_DEPLOY, seat)
        place_device(rules, state, what, member.at if target == NOWHERE else target)
    elif act == ACT_ACTIVATE:
        activate(rules, state, what)
    else:
        use_power(rules, state, move)
