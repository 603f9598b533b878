"""Fills in the value network's input. Counts are capped, so that an odd table stays near what the network has seen.

Each thread keeps the inputs of the tables that it has lately met. For another state at such a table, it works out again
only what is here: the turn under way, the cards in hand, and the players for whom something has changed.
"""

from libc.string cimport memcmp, memcpy, memset

from advisor.ext.basics cimport clamp, count_bits, hash_bytes, pop_lowest, u8, u64
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.bugs cimport in_box
from advisor.ext.dangerous_planet.rules.crew cimport artifacts_carried
from advisor.ext.dangerous_planet.rules.hands cimport empty_places, held, subject, total
from advisor.ext.dangerous_planet.rules.payment cimport wild_skills
from advisor.ext.dangerous_planet.rules.prices cimport Tally, added, count_of, less, size_of, tally
from advisor.ext.dangerous_planet.rules.traits cimport hand_limit, modifier, online, seat_after
from advisor.ext.dangerous_planet.state.agenda cimport on_agenda
from advisor.ext.dangerous_planet.state.structs cimport Member, Op, Rules, State
from advisor.ext.dangerous_planet.state.tunnels cimport face_down, is_in
from advisor.ext.dangerous_planet.value.inputs cimport (
    GIFT_COUNT, PLAYERS_IN_DETAIL, AlertInputs, Inputs, PlayerInputs, WayInputs,
)
from advisor.ext.dangerous_planet.value.survey cimport GameSurvey, SideSurvey
from advisor.ext.dangerous_planet.value.table cimport (
    Surveys, View, board_key, describe_table, describe_threat, set_steps, threatening_alert, turns_left, view_of,
)

cdef enum:
    TABLES = 64  # remembered by each thread

cdef struct Table:
    u64 key, board_key
    # What the inputs were last worked out for.
    Member crew[MAX_CREW]
    u8 tools[MAX_TOOLS]
    int unstoppable[FACE_UP_ALERTS]
    Inputs inputs

cdef struct Tables:
    Table tables[TABLES]
    Surveys surveys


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


cdef inline void describe_player(const View* view, int seat, PlayerInputs* player) noexcept nogil:
    cdef const State* state = view.state
    cdef const Member* member = &state.crew[seat]
    cdef SideSurvey side
    cdef int index, at = member.at, hit = view.board.ahead.first_hit[at]
    cdef int science = 0 if view.game.roles[seat].no_artifacts else payable(view, seat, SKILL_SCIENCE)
    cdef bint exposed = not member.injured and not view.game.roles[seat].immune
    memset(player, 0, sizeof(PlayerInputs))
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
    for index in range(0 if online(state, SYSTEM_COMM) else view.rules.crew_size):
        player.company |= index != seat and state.crew[index].at == at
    player.carried = min(8, member.carried)
    player.room = clamp(hand_limit(view.rules, state, seat) - held(state, seat), 0, 4)
    player.hand_full = not player.room
    if not member.injured:
        player.can_collect = 0 if player.pinned else min(science, player.artifacts_here)
        player.can_fetch = min(science, view.board.inputs.largest_pile)
    set_steps(player.science, 4, science)
    describe_purse(view, seat, player)
    for index in range(state.tool_count if member.tool_count else 0):
        side = view.game.sides[state.tools[index] >> 3]
        player.tools[side.use] += side.uses_left * (state.tools[index] & 7 == seat)


cdef inline int distance_to(const Rules* rules, int origin, u64 places) noexcept nogil:
    """To the nearest, or 16 if it is farther than that."""
    cdef int nearest = 16
    while places:
        nearest = min(nearest, rules.map.distance[origin][pop_lowest(&places)])
    return nearest


cdef inline void describe_way(const View* view, int at, int move_range, WayInputs* way) noexcept nogil:
    cdef int to_frontier = distance_to(view.rules, at, view.board.frontier)
    way.moves_to_frontier = way.moves_to_artifact = 0
    way.tiles_ahead = min(6, count_bits(view.game.beyond[at] & face_down(view.rules, view.state)) // 2)
    way.can_explore = to_frontier < move_range
    if not online(view.state, SYSTEM_TELEPORTER):
        way.moves_to_frontier = min(5, (to_frontier + 1) // 2)
        if view.board.artifact_places:
            way.moves_to_artifact = min(5, (distance_to(view.rules, at, view.board.artifact_places) + 1) // 2)


cdef inline int short_of_gun(const View* view, int seat) noexcept nogil:
    cdef Tally purse = added(tally(view.state.crew[seat].hand), tally(view.rules.traits[seat].discounts))
    cdef int device, least = 3
    for device in range(DEVICE_SHOCK_FIELD):
        if in_box(view.state, device):
            least = min(least, size_of(less(tally(view.rules.devices[device].cost.skills), purse)))
    return least


cdef inline void describe_players(const View* view, Table* table, bint afresh) noexcept nogil:
    """The first few in turn order, and the last. Without the Comm System, each one's place matters to the others."""
    cdef const State* state = view.state
    cdef Inputs* inputs = &table.inputs
    cdef int place, seat
    cdef bint is_last
    afresh |= not online(state, SYSTEM_COMM) or memcmp(table.tools, state.tools, MAX_TOOLS) != 0
    for place in range(PLAYERS_IN_DETAIL + 1):
        is_last = place == PLAYERS_IN_DETAIL
        seat = seat_after(view.rules, state.turn, view.rules.crew_size - 1 if is_last else place)
        if afresh or memcmp(&table.crew[seat], &state.crew[seat], sizeof(Member)):
            describe_player(view, seat, &inputs.outlook.last_player if is_last else &inputs.players[place])
            describe_way(view, state.crew[seat].at, inputs.move_range,
                         &inputs.outlook.last_way if is_last else &inputs.outlook.players[place])
            inputs.details.short_of_gun[place] = short_of_gun(view, seat)
    memcpy(table.crew, state.crew, sizeof(state.crew))
    memcpy(table.tools, state.tools, MAX_TOOLS)


cdef inline void describe_crew(const View* view, Inputs* inputs) noexcept nogil:
    cdef const State* state = view.state
    cdef const Member* member
    cdef SideSurvey side
    cdef Tally hands = 0
    cdef int index
    for index in range(view.rules.crew_size):
        member = &state.crew[index]
        hands += tally(member.hand)
        inputs.crew_injured += member.injured
        inputs.crew_in_shuttle += member.at == SHUTTLE
        inputs.crew_at_frontier += view.board.frontier >> member.at & 1
        inputs.crew_on_artifacts += state.board.artifacts[member.at] > 0
        inputs.crew_hit_now += (not member.injured) & (view.board.ahead.first_hit[member.at] == 1)
        inputs.crew_carried += member.carried
    for index in range(SKILL_COUNT):
        inputs.crew_hand[index] = min(12, count_of(hands, index))
    memset(inputs.details.crew_gifts, 0, GIFT_COUNT)
    memset(inputs.details.own_gifts, 0, GIFT_COUNT)
    for index in range(state.tool_count):
        side = view.game.sides[state.tools[index] >> 3]
        inputs.crew_tools[side.use] += side.uses_left
        if side.gift < GIFT_COUNT:
            inputs.details.crew_gifts[side.gift] += side.uses_left
            inputs.details.own_gifts[side.gift] += side.uses_left * (state.tools[index] & 7 == state.turn)


cdef inline u8 in_deck(const View* view, const Inputs* inputs, int skill, float scale) noexcept nogil:
    return clamp(<int>(scale * (view.rules.skills[skill] - inputs.crew_hand[skill] - view.state.discards[skill])), 0, 8)


cdef inline void describe_skills(const View* view, Inputs* inputs) noexcept nogil:
    cdef const State* state = view.state
    cdef int index, size = max(1, total(view.rules.skills) - total(inputs.crew_hand) - total(state.discards))
    cdef float scale = <float>16.001 / size  # a little more, so that no whole share is rounded down
    if online(state, SYSTEM_SENSORS):
        for index in range(SKILL_COUNT):
            inputs.face_up[index] = state.face_up_skills[index]
        inputs.face_up_unknown = empty_places(view.rules, state)
    inputs.science_discarded = min(8, state.discards[SKILL_SCIENCE])
    inputs.science_in_deck = in_deck(view, inputs, SKILL_SCIENCE, scale)
    inputs.details.command_in_deck = in_deck(view, inputs, SKILL_COMMAND, scale)
    inputs.details.engineering_in_deck = in_deck(view, inputs, SKILL_ENGINEERING, scale)
    inputs.details.tactical_in_deck = in_deck(view, inputs, SKILL_TACTICAL, scale)
    inputs.details.deck_size = min(6, size // 4)


cdef inline void describe_override(const View* view, int card, int seat, AlertInputs* alert) noexcept nogil:
    """`seat` is the player whose turn it will end."""
    cdef const State* state = view.state
    cdef int cost = total(view.rules.cards[card].override.skills) + state.shared.mods[MOD_OVERRIDE_COST]
    cdef int index, lacking = cost - payable(view, seat, SKILL_COMMAND)
    for index in range(view.rules.crew_size if view.game.fixed.crew.overrides_any_turn else 0):
        if view.game.roles[index].overrides_any_turn:
            lacking = min(lacking, cost - state.crew[index].hand[SKILL_COMMAND])
    for index in range(3):
        alert.lacking[index] = alert.overridable & (index == clamp(lacking, 0, 2))
    alert.injury = view.game.cards[card].inputs.injury & (not (state.crew[seat].injured | view.game.roles[seat].immune))
    alert.bugs_unstoppable = alert.bugs * (not alert.lacking[0])
    alert.system_unstoppable = (alert.stops_teleporter + alert.stops_computers) * (not alert.lacking[0])


cdef inline void describe_overrides(const View* view, Table* table, bint afresh) noexcept nogil:
    cdef int place, card
    for place in range(FACE_UP_ALERTS):
        card = view.state.face_up_alerts[place]
        if card != NOWHERE:
            describe_override(view, card, seat_after(view.rules, view.state.turn, place), &table.inputs.alerts[place])
        card = NOWHERE if table.inputs.alerts[place].lacking[0] else threatening_alert(view, place)
        afresh |= card != table.unstoppable[place]
        table.unstoppable[place] = card
    if afresh:
        describe_threat(view, table.unstoppable, &table.inputs.outlook.unstoppable)


cdef inline void describe_work_left(const View* view, Inputs* inputs) noexcept nogil:
    cdef const State* state = view.state
    cdef int science = inputs.crew_hand[SKILL_SCIENCE], seats = view.rules.crew_size
    cdef int turns = turns_left(view.rules, state), calm = min(turns, state.alerts_left[0] + state.alerts_left[1] + 2)
    inputs.science_lacking = max(0, inputs.needed - science)
    inputs.science_lacking_for_board = clamp(min(inputs.needed, inputs.board.artifacts) - science, 0, 6)
    cdef int work = 3 * inputs.tiles_to_turn // 2 + inputs.needed + inputs.science_lacking
    cdef int step = 3 + work // 4, actions = view.game.crew_actions
    set_steps(inputs.outlook.slack, 7, (state.actions_left + turns * actions // seats - work) // step + 2)
    set_steps(inputs.outlook.slack_before_red, 7, (state.actions_left + calm * actions // seats - work) // step + 2)
    if view.rules.carry_artifacts:
        inputs.crew_away = (seats - inputs.crew_in_shuttle) * (inputs.needed <= 2)
        inputs.outlook.crew_away = (seats - inputs.crew_in_shuttle) * (inputs.needed <= 6)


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
        for index in range(rules.power_count):
            inputs.powers_ready |= rules.powers[index].owner == state.turn and not state.powers_used >> index & 1


cdef inline const Inputs* describe_state(const Rules* rules, const GameSurvey* game, const State* state,
                                         Tables* known, View* view) noexcept nogil:
    """The inputs and the view hold until the next call."""
    cdef int carried = artifacts_carried(rules, state)
    cdef bint tile_coming = on_agenda(state, DO_TILE)
    cdef u64 key = hash_bytes(state, <const char*>&state.outcome - <const char*>state) + 2 * carried + tile_coming
    cdef Table* table = &known.tables[key % TABLES]
    cdef Inputs* inputs = &table.inputs
    cdef bint afresh = table.key != key
    if afresh:
        table.key, table.board_key = key, board_key(state)
    view[0] = view_of(rules, game, state, table.board_key, &known.surveys)
    if afresh:
        describe_table(view, carried, tile_coming, inputs)
    memset(inputs.crew_hand, 0, &inputs.unused[0] - &inputs.crew_hand[0])
    describe_turn(view, inputs)
    describe_crew(view, inputs)
    describe_skills(view, inputs)
    describe_work_left(view, inputs)
    describe_players(view, table, afresh)
    describe_overrides(view, table, afresh)
    return inputs
