"""The inputs that most moves leave alone: all but those about the players, their cards and the turn under way."""

from libc.string cimport memcpy, memset

from advisor.ext.basics cimport clamp, combine, count_bits, hash_bytes, lowest_bit, u8, u32, u64
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.alerts cimport alerts_left
from advisor.ext.dangerous_planet.rules.bugs cimport in_box
from advisor.ext.dangerous_planet.rules.hands cimport total
from advisor.ext.dangerous_planet.rules.traits cimport in_play, move_range, online, seat_after, speed
from advisor.ext.dangerous_planet.state.structs cimport COLOURS, FIRST_ANOMALY, FIRST_RELIC, Board, Rules, State
from advisor.ext.dangerous_planet.state.tunnels cimport face_down_tiles
from advisor.ext.dangerous_planet.value.abilities cimport use_of
from advisor.ext.dangerous_planet.value.board cimport BoardSurvey, survey_board
from advisor.ext.dangerous_planet.value.forecast cimport AlertEffect, Forecast, look_ahead
from advisor.ext.dangerous_planet.value.inputs cimport (
    SIGHT, AlertInputs, Details, Inputs, Outlook, TalentInputs, ThreatInputs,
)
from advisor.ext.dangerous_planet.value.survey cimport CardSurvey, GameSurvey, add_counts
from advisor.ext.dangerous_planet.value.unseen cimport DECKS, Unseen, survey_unseen

cdef enum:  # how many each thread remembers
    BOARDS = 128
    THREATS = 512

cdef struct Threat:
    u64 key
    u8 hull[SIGHT]
    u8 artifacts[SIGHT]
    u8 devices, most_bugs

cdef struct Surveys:
    u64 board_keys[BOARDS]
    BoardSurvey boards[BOARDS]
    Threat threats[THREATS]
    Unseen unseen[DECKS]

cdef struct View:
    const Rules* rules
    const State* state
    const GameSurvey* game
    const BoardSurvey* board
    u64 board_key  # equal wherever `board` is
    Surveys* known


cdef inline void set_steps(u8* steps, int size, int count) noexcept nogil:
    cdef int index
    for index in range(size):
        steps[index] = index < count


cdef inline u64 board_key(const State* state) noexcept nogil:
    cdef u8[160] board = [0] * 160
    memcpy(board, &state.board, sizeof(Board))
    board[155], board[156], board[157] = state.halted, state.shared.mods[<int>MOD_NO_FIRING], speed(state)
    board[158], board[159] = state.shared.mods[MOD_DEVICE_KILLS], state.shared.mods[MOD_DEVICE_RANGE]
    return combine(state.revealed, hash_bytes(board, 160))


cdef inline View view_of(const Rules* rules, const GameSurvey* game, const State* state, u64 key,
                         Surveys* known) noexcept nogil:
    """`key` is the board's."""
    cdef int slot = key % BOARDS
    if known.board_keys[slot] != key:
        known.board_keys[slot] = key
        survey_board(rules, state, &known.boards[slot])
    return View(rules, state, game, &known.boards[slot], key, known)


cdef inline const Threat* threat_of(const View* view, const int* cards) noexcept nogil:
    """`cards` has the Alert that is accepted at each face-up place, or NOWHERE."""
    cdef u64 key = combine(view.board_key, 256 * cards[0] + cards[1])
    cdef Threat* threat = &view.known.threats[key % THREATS]
    cdef const Forecast* ahead = &view.board.ahead
    cdef const AlertEffect* alerts[FACE_UP_ALERTS]
    cdef Forecast with_alerts
    cdef int place
    if threat.key == key:
        return threat
    if cards[0] != NOWHERE or cards[1] != NOWHERE:
        for place in range(FACE_UP_ALERTS):
            alerts[place] = NULL
            if cards[place] != NOWHERE:
                alerts[place] = &view.game.cards[cards[place]].on_board
        look_ahead(view.rules, view.state, alerts, SIGHT, &with_alerts)
        ahead = &with_alerts
    memcpy(threat.hull, ahead.hull, SIGHT)
    memcpy(threat.artifacts, ahead.artifacts, SIGHT)
    threat.key, threat.devices, threat.most_bugs = key, ahead.devices[SIGHT - 1], ahead.most_bugs
    return threat


cdef inline void describe_threat(const View* view, const int* cards, ThreatInputs* inputs) noexcept nogil:
    cdef const Threat* threat = threat_of(view, cards)
    cdef int turn, spare = ARTIFACT_TOKENS - view.rules.target - view.state.destroyed
    for turn in range(SIGHT):
        inputs.hull_lost[turn], inputs.artifacts_lost[turn] = min(6, threat.hull[turn]), min(4, threat.artifacts[turn])
        inputs.hull_fatal[turn] = threat.hull[turn] >= view.state.hull
        inputs.artifacts_fatal[turn] = threat.artifacts[turn] > spare
    inputs.devices_lost, inputs.supply_fatal = threat.devices, threat.most_bugs > BUG_TOKENS


cdef inline int threatening_alert(const View* view, int place) noexcept nogil:
    """The card at a face-up place, if it does anything to the board; else NOWHERE."""
    cdef int card = view.state.face_up_alerts[place]
    return card if card != NOWHERE and view.game.cards[card].affects_board else NOWHERE


cdef inline void describe_alert(const View* view, int card, AlertInputs* alert) noexcept nogil:
    cdef const State* state = view.state
    cdef const CardSurvey* survey = &view.game.cards[card]
    cdef int index, systems = survey.systems & ~state.offline
    alert[0] = survey.inputs
    alert.stops_teleporter = systems >> SYSTEM_TELEPORTER & 1
    alert.stops_computers = systems >> SYSTEM_COMPUTERS & 1
    alert.stops_other = systems & ~(1 << SYSTEM_TELEPORTER | 1 << SYSTEM_COMPUTERS) > 0
    alert.harmless = survey.systems > 0 and not systems
    alert.empties_supply = alert.bugs > state.supply
    for index in range(MAX_NESTS if alert.bugs else 0):
        if not view.board.guarded_nests >> index & 1:
            alert.bugs_unguarded = min(18, alert.bugs_unguarded + survey.on_board.nests[index])
        if view.board.artifact_nests >> index & 1:
            alert.bugs_towards_artifacts = min(8, alert.bugs_towards_artifacts + survey.on_board.nests[index])


cdef inline void describe_face_up(const View* view, Inputs* inputs) noexcept nogil:
    cdef int[FACE_UP_ALERTS] accepted
    cdef int place, card
    for place in range(FACE_UP_ALERTS):
        card, accepted[place] = view.state.face_up_alerts[place], threatening_alert(view, place)
        if card == NOWHERE:
            inputs.alerts[place].unknown = True
        else:
            describe_alert(view, card, &inputs.alerts[place])
            inputs.outlook.alerts[place] = view.game.cards[card].harms
    describe_threat(view, accepted, &inputs.outlook.accepted)


cdef inline int turns_left(const Rules* rules, const State* state) noexcept nogil:
    cdef int deck = rules.alert_counts[0] + rules.alert_counts[1] + rules.alert_counts[2]
    cdef int later = max(0, rules.alert_passes - state.alert_pass) * deck // 2
    return later + (alerts_left(state) if state.alert_pass == 1 else alerts_left(state) // 2)


cdef inline void describe_race(const View* view, int carried, bint tile_coming, Inputs* inputs) noexcept nogil:
    """How far the goal is, and how much time is left."""
    cdef const Rules* rules = view.rules
    cdef const State* state = view.state
    cdef int index, needed = max(0, rules.target - state.collected - carried)
    cdef int found = state.collected + state.destroyed + carried + inputs.board.artifacts
    cdef int hidden = max(0, ARTIFACT_TOKENS - found), tiles = face_down_tiles(rules, state) + tile_coming
    cdef int time = turns_left(rules, state), spare = ARTIFACT_TOKENS - rules.target - state.destroyed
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
    inputs.details.relics_ahead = min(4, count_bits(rules.relic_spaces >> state.collected >> 1 & ahead))
    inputs.relic_near = rules.relic_spaces >> state.collected >> 1 & ahead & 3 > 0
    for index in range(COLOURS):
        inputs.alerts_left[index] = min(20, state.alerts_left[index])
    inputs.turns_left, inputs.second_pass = min(time, 56) // 2, state.alert_pass > 1
    inputs.outlook.turns_left = min(time, 20)
    inputs.outlook.turns_before_red = min(time, state.alerts_left[0] + state.alerts_left[1] + 2, 20)
    set_steps(inputs.last_turns, 8, time)
    set_steps(inputs.turns_before_red, 4, (state.alerts_left[0] + state.alerts_left[1] + 2) // 3)
    for index in range(3):
        inputs.hull_fatal[index] = view.board.ahead.hull[index] >= state.hull
        inputs.artifacts_fatal[index] = view.board.ahead.artifacts[index] > spare


cdef inline void describe_unseen(const View* view, Inputs* inputs) noexcept nogil:
    cdef const Unseen* unseen = survey_unseen(view.rules, view.game, view.state, inputs.face_down, view.known.unseen)
    cdef int[4] by_firepower = [0, 0, 0, 0]
    cdef int index, over_face_down = 0
    inputs.outlook.deck, inputs.outlook.to_come = unseen.deck, unseen.to_come
    inputs.bad_tiles, inputs.good_tiles = unseen.bad_tiles, min(inputs.hidden, unseen.good_tiles)
    memcpy(inputs.details.hidden_piles, unseen.piles, sizeof(unseen.piles))
    for index in range(MAX_NESTS):
        by_firepower[view.board.firepower[index]] += unseen.nest_bugs[index]
        over_face_down += unseen.nest_bugs[index] * (view.board.hiding_nests >> index & 1)
    for index in range(4):
        inputs.details.bugs_to_come[index] = min(24, by_firepower[index] // 48)
    inputs.details.bugs_over_face_down = min(24, over_face_down // 48)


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


cdef inline void describe_anomalies(const View* view, Outlook* outlook, Details* details) noexcept nogil:
    cdef const State* state = view.state
    cdef int index, owner, dearer = 0, muted = 0
    outlook.fewer_actions = clamp(-state.shared.mods[MOD_ACTIONS], 0, 2)
    outlook.more_bugs = clamp(state.shared.mods[MOD_NEW_BUGS], 0, 2)
    outlook.smaller_hands = clamp(-state.shared.mods[MOD_HAND], 0, 2)
    outlook.dearer_collecting = clamp(state.shared.mods[MOD_COLLECT_COST], 0, 2)
    outlook.dearer_teleports = clamp(state.shared.mods[MOD_TELEPORT_ACTIONS], 0, 2)
    outlook.no_overrides = state.shared.mods[MOD_NO_OVERRIDES] > 0
    outlook.weaker_devices = state.shared.mods[MOD_DEVICE_KILLS] < 0 or state.shared.mods[MOD_DEVICE_RANGE] < 0
    for index in range(MOD_REPAIR_COST, MOD_DRAW_ACTIONS + 1):
        dearer += clamp(state.shared.mods[index], 0, 2)
    for index in range(MOD_NO_TOOLS, MOD_NO_RELICS + 1):
        muted += state.shared.mods[index] > 0
    details.dearer_work, details.muted = min(4, dearer), min(3, muted - outlook.no_overrides)
    details.fewer_draws = state.shared.mods[MOD_DRAW] < 0
    details.no_firing = state.shared.mods[<int>MOD_NO_FIRING] > 0
    for index in range(view.rules.trigger_count):
        owner = view.rules.triggers[index].owner
        details.hostile_triggers += owner >= FIRST_ANOMALY and in_play(state, owner)


cdef inline void describe_talents(const View* view, Details* details) noexcept nogil:
    cdef const State* state = view.state
    cdef int index
    details.costs, details.crew_talents = view.game.costs, view.game.crew_talents
    for index in range(2):
        details.talents[index] = view.game.talents[seat_after(view.rules, state.turn, index)]
    for index in range(view.rules.relic_count if state.relics else 0):
        if state.relics >> index & 1:
            add_counts(&details.relic_talents, &view.game.talents[FIRST_RELIC + index], sizeof(TalentInputs))
    details.more_actions = clamp(state.shared.mods[MOD_ACTIONS], 0, 2)
    details.more_draws = clamp(state.shared.mods[MOD_DRAW], 0, 2)
    details.shared_discounts = min(3, total(state.shared.discounts))


cdef inline void describe_table(const View* view, int carried, bint tile_coming, Inputs* inputs) noexcept nogil:
    """Of the state, it reads only what comes before `outcome`. It leaves the other inputs at 0."""
    memset(inputs, 0, sizeof(Inputs))
    inputs.fixed, inputs.board, inputs.details.paths = view.game.fixed, view.board.inputs, view.board.paths
    describe_race(view, carried, tile_coming, inputs)
    describe_unseen(view, inputs)
    describe_shuttle(view, inputs)
    describe_face_up(view, inputs)
    describe_talents(view, &inputs.details)
    if view.state.anomaly_count:
        describe_anomalies(view, &inputs.outlook, &inputs.details)
