"""Fills in the value network's input. Counts are capped, so that an odd table stays near what the network has seen."""

from libc.string cimport memset

from advisor.ext.basics cimport clamp, count_bits, lowest_bit, u8, u32, u64
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.alerts cimport alerts_left
from advisor.ext.dangerous_planet.rules.bugs cimport in_box
from advisor.ext.dangerous_planet.rules.hands cimport empty_places, held, subject, total
from advisor.ext.dangerous_planet.rules.payment cimport wild_skills
from advisor.ext.dangerous_planet.rules.prices cimport Tally, added, count_of, less, tally
from advisor.ext.dangerous_planet.rules.traits cimport (
    hand_limit, in_play, modifier, move_range, online, seat_after, speed,
)
from advisor.ext.dangerous_planet.state.structs cimport COLOURS, FIRST_RELIC, Member, Op, Rules, State, Tool
from advisor.ext.dangerous_planet.state.tunnels cimport face_down_tiles, is_in
from advisor.ext.dangerous_planet.value.inputs cimport PLAYERS_IN_DETAIL, AlertInputs, Inputs, PlayerInputs
from advisor.ext.dangerous_planet.value.survey cimport BoardSurvey, CardSurvey, GameSurvey, use_of

cdef struct View:
    const Rules* rules
    const State* state
    const GameSurvey* game
    const BoardSurvey* board
    u64 board_key  # equal wherever `board` is


cdef inline void set_steps(u8* steps, int size, int count) noexcept nogil:
    cdef int index
    for index in range(size):
        steps[index] = index < count


cdef inline int payable(const View* view, int seat, int skill) noexcept nogil:
    """How much of one Skill the player could pay."""
    cdef const u8* hand = &view.state.crew[seat].hand[0]
    cdef int amount = hand[skill] + view.rules.traits[seat].discounts[skill]
    cdef Tally wild = wild_skills(view.rules, view.state, seat)
    cdef int other
    if wild:
        for other in range(SKILL_COUNT):
            amount += hand[other] * (other != skill and count_of(wild, other) > 0)
        return amount
    if skill == SKILL_COMMAND and view.state.shared.mods[MOD_ALIEN_AS_COMMAND] > 0:
        return amount + hand[SKILL_ALIEN]
    return amount + (total(hand) - hand[skill]) // 2 if view.game.roles[seat].trades else amount


cdef inline bint affords(Tally purse, const u8* cost) noexcept nogil:
    return not less(tally(cost), purse)


cdef inline void describe_purse(const View* view, int seat, PlayerInputs* player) noexcept nogil:
    cdef const Rules* rules = view.rules
    cdef const State* state = view.state
    cdef Tally purse = added(tally(state.crew[seat].hand), tally(rules.traits[seat].discounts))
    cdef bint able
    cdef int index
    for index in range(SKILL_COUNT):
        player.hand[index] = min(6, state.crew[seat].hand[index])
    for index in range(DEVICE_COUNT):
        able = in_box(state, index) & affords(purse, rules.devices[index].cost.skills)
        player.affords_gun += able & (index < DEVICE_SHOCK_FIELD)
        player.affords_field += able & (DEVICE_SHOCK_FIELD <= index < DEVICE_FORCE_FIELD)
        player.affords_wall += able & (index == DEVICE_FORCE_FIELD)
    for index in range(SYSTEM_COUNT if state.offline else 0):
        if not online(state, index) and affords(purse, rules.repairs[index].skills):
            player.affords_repair |= 2 if index in (SYSTEM_TELEPORTER, SYSTEM_COMPUTERS) else 1
    if state.anomaly_count:
        player.affords_research = affords(purse, rules.research[state.anomalies[0]].skills)
    set_steps(player.command, 4, payable(view, seat, SKILL_COMMAND))


cdef inline void add_uses(const Rules* rules, int held_tool, u8* uses) noexcept nogil:
    cdef const Tool* tool = &rules.tools[held_tool >> 4]
    cdef int side = held_tool >> 3 & 1
    uses[use_of(&tool.sides[side].effect)] += tool.side_count - side


cdef inline void describe_player(const View* view, int seat, PlayerInputs* player) noexcept nogil:
    cdef const State* state = view.state
    cdef const Member* member = &state.crew[seat]
    cdef int index, at = member.at, hit = view.board.ahead.first_hit[at]
    cdef int science = 0 if view.game.roles[seat].no_artifacts else payable(view, seat, SKILL_SCIENCE)
    cdef bint exposed = not member.injured and not view.game.roles[seat].immune
    player.role = view.game.roles[seat]
    player.in_shuttle, player.injured = at == SHUTTLE, member.injured
    player.bugs_here = min(6, state.board.bugs[at])
    player.pinned = state.board.bugs[at] > 0 and not player.role.immune
    player.artifacts_here = min(4, state.board.artifacts[at])
    player.at_frontier = is_in(view.board.frontier, at)
    player.depth = min(8, view.rules.map.depth[at] // 2) * (not online(state, SYSTEM_TELEPORTER))
    player.hit_now, player.hit_soon = exposed and hit == 1, exposed and 1 < hit <= 3
    player.absorbs = player.hit_now and (
        at == SHUTTLE or view.board.ahead.first_wave[at] == 1 or player.artifacts_here > 0
    )
    player.at_armed_device = is_in(view.board.armed, at)
    for index in range(view.rules.crew_size):
        player.company |= index != seat and state.crew[index].at == at and not online(state, SYSTEM_COMM)
    player.carried = min(8, member.carried)
    player.room = clamp(hand_limit(view.rules, state, seat) - held(state, seat), 0, 4)
    player.hand_full = not player.room
    if not member.injured:
        player.can_collect = 0 if player.pinned else min(science, player.artifacts_here)
        player.can_fetch = min(science, view.board.inputs.largest_pile)
    set_steps(player.science, 4, science)
    describe_purse(view, seat, player)
    for index in range(state.tool_count if member.tool_count else 0):
        if state.tools[index] & 7 == seat:
            add_uses(view.rules, state.tools[index], player.tools)


cdef inline void describe_crew(const View* view, Inputs* inputs) noexcept nogil:
    cdef const Rules* rules = view.rules
    cdef const State* state = view.state
    cdef const Member* member
    cdef int index, turns
    for turns in range(rules.crew_size):
        member = &state.crew[turns]
        for index in range(SKILL_COUNT):
            inputs.crew_hand[index] = min(12, inputs.crew_hand[index] + member.hand[index])
        inputs.crew_injured += member.injured
        inputs.crew_in_shuttle += member.at == SHUTTLE
        inputs.crew_at_frontier += is_in(view.board.frontier, member.at)
        inputs.crew_on_artifacts += state.board.artifacts[member.at] > 0
        inputs.crew_hit_now += not member.injured and view.board.ahead.first_hit[member.at] == 1
        inputs.crew_carried += member.carried
    for turns in range(PLAYERS_IN_DETAIL):
        describe_player(view, seat_after(rules, state.turn, turns), &inputs.players[turns])
    for index in range(state.tool_count):
        add_uses(rules, state.tools[index], inputs.crew_tools)


cdef inline void describe_alert(const View* view, int card, int seat, AlertInputs* alert) noexcept nogil:
    """`seat` is the player whose turn it will end."""
    cdef const State* state = view.state
    cdef const CardSurvey* survey = &view.game.cards[card]
    cdef int index, lacking, systems = survey.systems & ~state.offline
    cdef int cost = total(view.rules.cards[card].override.skills) + state.shared.mods[MOD_OVERRIDE_COST]
    alert[0] = survey.inputs
    alert.stops_teleporter = systems >> SYSTEM_TELEPORTER & 1
    alert.stops_computers = systems >> SYSTEM_COMPUTERS & 1
    alert.stops_other = systems & ~(1 << SYSTEM_TELEPORTER | 1 << SYSTEM_COMPUTERS) > 0
    alert.injury &= not state.crew[seat].injured and not view.game.roles[seat].immune
    alert.harmless = survey.systems > 0 and not systems
    alert.empties_supply = alert.bugs > state.supply
    for index in range(MAX_NESTS if alert.bugs else 0):
        if not view.board.guarded_nests >> index & 1:
            alert.bugs_unguarded = min(18, alert.bugs_unguarded + survey.on_board.nests[index])
        if view.board.artifact_nests >> index & 1:
            alert.bugs_towards_artifacts = min(8, alert.bugs_towards_artifacts + survey.on_board.nests[index])
    lacking = cost - payable(view, seat, SKILL_COMMAND)
    for index in range(view.rules.crew_size if view.game.fixed.crew.overrides_any_turn else 0):
        if view.game.roles[index].overrides_any_turn:
            lacking = min(lacking, cost - state.crew[index].hand[SKILL_COMMAND])
    if alert.overridable:
        alert.lacking[clamp(lacking, 0, 2)] = 1
    if lacking > 0 or not alert.overridable:
        alert.bugs_unstoppable = alert.bugs
        alert.system_unstoppable = alert.stops_teleporter + alert.stops_computers


cdef inline int turns_left(const Rules* rules, const State* state) noexcept nogil:
    cdef int deck = rules.alert_counts[0] + rules.alert_counts[1] + rules.alert_counts[2]
    cdef int later = max(0, rules.alert_passes - state.alert_pass) * deck // 2
    return later + (alerts_left(state) if state.alert_pass == 1 else alerts_left(state) // 2)


cdef inline void describe_race(const View* view, Inputs* inputs) noexcept nogil:
    """How far the goal is, and how much time is left."""
    cdef const Rules* rules = view.rules
    cdef const State* state = view.state
    cdef int index, card, copies, unseen = 0, bad = 0, good = 0
    cdef int needed = max(0, rules.target - state.collected - inputs.crew_carried)
    cdef int found = state.collected + state.destroyed + inputs.crew_carried + inputs.board.artifacts
    cdef int hidden = max(0, ARTIFACT_TOKENS - found), tiles = face_down_tiles(rules, state) + inputs.tile_coming
    cdef int time = turns_left(rules, state), spare = ARTIFACT_TOKENS - rules.target - state.destroyed
    cdef int science = inputs.crew_hand[SKILL_SCIENCE]
    cdef u32 ahead = ((<u32>1 << rules.target) - 1) >> state.collected >> 1
    cdef u32 swarms = rules.swarm_spaces >> state.collected >> 1 & ahead
    inputs.needed, inputs.hidden, inputs.face_down = needed, hidden, tiles
    set_steps(inputs.needed_steps, 8, needed)
    set_steps(inputs.spare_artifacts, 4, spare)
    inputs.needed_hidden = max(0, needed - inputs.board.artifacts)
    inputs.all_found = not inputs.needed_hidden
    inputs.tiles_to_turn = min(tiles, inputs.needed_hidden * (tiles + 2) // (hidden + 1))
    inputs.density = min(16, 6 * hidden // max(1, tiles))
    inputs.pace = min(24, 4 * (inputs.tiles_to_turn + needed) // (time + 1))
    set_steps(inputs.pace_steps, 4, (inputs.pace - 3) // 2)
    inputs.swarms_ahead = count_bits(swarms)
    if swarms and lowest_bit(swarms) < 3:
        inputs.to_next_swarm[lowest_bit(swarms)] = 1
    inputs.relic_near = rules.relic_spaces >> state.collected >> 1 & ahead & 3 > 0
    for index in range(COLOURS):
        inputs.alerts_left[index] = min(20, state.alerts_left[index])
    inputs.turns_left, inputs.second_pass = min(time, 56) // 2, state.alert_pass > 1
    set_steps(inputs.last_turns, 8, time)
    set_steps(inputs.turns_before_red, 4, (state.alerts_left[0] + state.alerts_left[1] + 2) // 3)
    for index in range(rules.decks[DECK_TILES].size):
        card = rules.decks[DECK_TILES].cards[index]
        copies = max(0, rules.cards[card].copies - state.seen[card])
        unseen += copies
        bad += copies * view.game.cards[card].bad
        good += copies * (rules.cards[card].artifacts > 0)
    inputs.bad_tiles, inputs.good_tiles = bad * tiles // max(1, unseen), min(hidden, good * tiles // max(1, unseen))
    for index in range(3):
        inputs.hull_fatal[index] = view.board.ahead.hull[index] >= state.hull
        inputs.artifacts_fatal[index] = view.board.ahead.artifacts[index] > spare
    inputs.science_lacking = max(0, needed - science)
    inputs.science_lacking_for_board = clamp(min(needed, inputs.board.artifacts) - science, 0, 6)
    if rules.carry_artifacts and needed <= 2:
        inputs.crew_away = rules.crew_size - inputs.crew_in_shuttle


cdef inline void describe_shuttle(const View* view, Inputs* inputs) noexcept nogil:
    cdef const Rules* rules = view.rules
    cdef const State* state = view.state
    cdef int index
    set_steps(inputs.hull, 4, state.hull - 1)
    set_steps(inputs.speed, 5, speed(state) - 1)
    inputs.supply = state.supply // 2
    inputs.supply_low, inputs.supply_very_low = clamp(18 - state.supply, 0, 18), clamp(6 - state.supply, 0, 6)
    for index in range(SYSTEM_COUNT):
        inputs.offline[index] = not online(state, index)
    for index in range(DEVICE_COUNT):
        inputs.device_in_box[index] = in_box(state, index)
    inputs.relics, inputs.anomalies = min(4, count_bits(state.relics)), min(4, state.anomaly_count)
    inputs.move_range = min(4, move_range(rules, state))
    inputs.kills_more = clamp(state.shared.mods[MOD_KILL], 0, 2)
    # A Relic that is resolved by hand counts as a middling one.
    inputs.hands_more = clamp(state.shared.mods[MOD_HAND] + count_bits(state.relics & view.game.blank_relics), 0, 2)
    inputs.override_dearer = clamp(state.shared.mods[MOD_OVERRIDE_COST], 0, 2)
    inputs.swarm_faster = clamp(state.shared.mods[MOD_SWARM], 0, 2)
    inputs.devices_stronger = clamp(state.shared.mods[MOD_DEVICE_KILLS], 0, 2)
    inputs.devices_longer = clamp(state.shared.mods[MOD_DEVICE_RANGE], 0, 3)
    inputs.alien_as_command = state.shared.mods[MOD_ALIEN_AS_COMMAND] > 0
    for index in range(rules.power_count):
        if rules.powers[index].owner >= FIRST_RELIC:
            inputs.relic_powers[use_of(&rules.powers[index].effect)] |= in_play(state, rules.powers[index].owner)
        elif rules.powers[index].owner == state.turn and not state.powers_used >> index & 1:
            inputs.powers_ready = not inputs.turn_ended
    for index in range(SKILL_COUNT):
        inputs.face_up[index] = state.face_up_skills[index] * online(state, SYSTEM_SENSORS)
    inputs.face_up_unknown = empty_places(rules, state) * online(state, SYSTEM_SENSORS)
    inputs.science_discarded = min(8, state.discards[SKILL_SCIENCE])
    inputs.science_in_deck = clamp(
        16 * (rules.skills[SKILL_SCIENCE] - inputs.crew_hand[SKILL_SCIENCE] - state.discards[SKILL_SCIENCE])
        // max(1, total(rules.skills) - total(inputs.crew_hand) - total(state.discards)), 0, 8
    )


cdef inline void describe_turn(const View* view, Inputs* inputs) noexcept nogil:
    cdef const Rules* rules = view.rules
    cdef const State* state = view.state
    cdef int index, hit, at = state.crew[state.turn].at
    cdef Op op
    set_steps(inputs.actions, 6, state.actions_left)
    inputs.discount, inputs.next_actions = total(state.discount) > 0, clamp(state.next_actions, 0, 3)
    inputs.choosing = state.phase == PHASE_CHOOSE
    for index in range(state.agenda_size):
        op = state.agenda[index]
        inputs.turn_ended |= op.code == DO_NEXT_TURN
        inputs.setting_up |= op.code == DO_FIRST_TURN
        inputs.relic_coming |= op.code == DO_RELIC
        inputs.alert_coming = min(5, inputs.alert_coming + (op.code in (DO_ALERT, DO_BY_HAND)))
        if op.code == DO_PICK:
            inputs.picks = clamp(inputs.picks + op.n, 0, 4)
        elif op.code == DO_DRAW and subject(state, op) == state.turn:
            inputs.draws = clamp(inputs.draws + op.n, 0, 4)
        elif op.code == DO_DRAW:
            inputs.other_draws = clamp(inputs.other_draws + op.n, 0, 4)
        elif op.code == DO_TILE:
            hit = view.board.ahead.first_hit[op.arg + 1] or view.board.ahead.first_hit[op.arg]
            inputs.tile_coming, inputs.tile_far = True, at == op.arg + 1
            inputs.tile_hit_now, inputs.tile_hit_soon = hit == 1, 1 < hit <= 3
            inputs.tile_with_actions = min(3, state.actions_left)
            if state.actions_left and not state.crew[state.turn].injured:
                inputs.tile_with_science = min(3, payable(view, state.turn, SKILL_SCIENCE))
    if not inputs.turn_ended:
        inputs.free_teleports = online(state, SYSTEM_TELEPORTER) * clamp(
            modifier(rules, state, state.turn, MOD_FREE_TELEPORTS) - state.free_teleports_used, 0, 3
        )
        inputs.free_comms = online(state, SYSTEM_COMM) * clamp(
            modifier(rules, state, state.turn, MOD_FREE_COMMS) - state.free_comms_used, 0, 2
        )


cdef inline void describe_state(const View* view, Inputs* inputs) noexcept nogil:
    cdef int place, card
    memset(inputs, 0, sizeof(Inputs))
    inputs.fixed = view.game.fixed
    inputs.board = view.board.inputs
    describe_turn(view, inputs)
    describe_crew(view, inputs)
    describe_race(view, inputs)
    describe_shuttle(view, inputs)
    for place in range(FACE_UP_ALERTS):
        card = view.state.face_up_alerts[place]
        if card == NOWHERE:
            inputs.alerts[place].unknown = True
        else:
            describe_alert(view, card, seat_after(view.rules, view.state.turn, place), &inputs.alerts[place])
