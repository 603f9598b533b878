"""The inputs about what is to come: the face-up Alerts played out, the unseen cards, and the time that is left."""

from libc.string cimport memcpy, memset

from advisor.ext.basics cimport clamp, combine, count_bits, pop_lowest, u8, u64
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.traits cimport online, seat_after
from advisor.ext.dangerous_planet.state.structs cimport Rules, State
from advisor.ext.dangerous_planet.state.tunnels cimport face_down
from advisor.ext.dangerous_planet.value.features cimport View, describe_player, set_steps, turns_left
from advisor.ext.dangerous_planet.value.forecast cimport AlertEffect, Forecast, look_ahead
from advisor.ext.dangerous_planet.value.inputs cimport (
    PLAYERS_IN_DETAIL, SIGHT, Inputs, Outlook, ThreatInputs, WayInputs,
)
from advisor.ext.dangerous_planet.value.unseen cimport DECKS, Unseen, describe_unseen

cdef enum:
    THREATS = 512  # remembered by each thread

cdef struct Threat:
    u64 key
    u8 hull[SIGHT]
    u8 artifacts[SIGHT]
    u8 devices, most_bugs

cdef struct Outlooks:
    Threat threats[THREATS]
    Unseen unseen[DECKS]


cdef inline const Threat* threat_of(const View* view, const int* cards, Outlooks* known) noexcept nogil:
    """`cards` has the Alert that is accepted at each face-up place, or NOWHERE."""
    cdef u64 key = combine(view.board_key, 256 * cards[0] + cards[1])
    cdef Threat* threat = &known.threats[key % THREATS]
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


cdef inline void describe_threat(const View* view, const Threat* threat, ThreatInputs* inputs) noexcept nogil:
    cdef int turn, spare = ARTIFACT_TOKENS - view.rules.target - view.state.destroyed
    for turn in range(SIGHT):
        inputs.hull_lost[turn], inputs.artifacts_lost[turn] = min(6, threat.hull[turn]), min(4, threat.artifacts[turn])
        inputs.hull_fatal[turn] = threat.hull[turn] >= view.state.hull
        inputs.artifacts_fatal[turn] = threat.artifacts[turn] > spare
    inputs.devices_lost, inputs.supply_fatal = threat.devices, threat.most_bugs > BUG_TOKENS


cdef inline void describe_face_up(const View* view, const Inputs* inputs, Outlooks* known,
                                  Outlook* outlook) noexcept nogil:
    cdef int[FACE_UP_ALERTS] accepted, unstoppable
    cdef int place, card
    for place in range(FACE_UP_ALERTS):
        card = view.state.face_up_alerts[place]
        if card != NOWHERE:
            outlook.alerts[place] = view.game.cards[card].harms
        accepted[place] = card if card != NOWHERE and view.game.cards[card].affects_board else NOWHERE
        unstoppable[place] = NOWHERE if inputs.alerts[place].lacking[0] else accepted[place]
    describe_threat(view, threat_of(view, accepted, known), &outlook.accepted)
    describe_threat(view, threat_of(view, unstoppable, known), &outlook.unstoppable)


cdef inline int distance_to(const Rules* rules, int origin, u64 places) noexcept nogil:
    """To the nearest, or 16 if it is farther than that."""
    cdef int nearest = 16
    while places:
        nearest = min(nearest, rules.map.distance[origin][pop_lowest(&places)])
    return nearest


cdef inline void describe_way(const View* view, int at, int move_range, WayInputs* way) noexcept nogil:
    cdef int to_frontier = distance_to(view.rules, at, view.board.frontier)
    way.tiles_ahead = min(6, count_bits(view.game.beyond[at] & face_down(view.rules, view.state)) // 2)
    way.can_explore = to_frontier < move_range
    if not online(view.state, SYSTEM_TELEPORTER):
        way.moves_to_frontier = min(5, (to_frontier + 1) // 2)
        if view.board.artifact_places:
            way.moves_to_artifact = min(5, (distance_to(view.rules, at, view.board.artifact_places) + 1) // 2)


cdef inline void describe_time(const View* view, const Inputs* inputs, Outlook* outlook) noexcept nogil:
    cdef const State* state = view.state
    cdef int turns = turns_left(view.rules, state), calm = min(turns, state.alerts_left[0] + state.alerts_left[1] + 2)
    cdef int work = 3 * inputs.tiles_to_turn // 2 + inputs.needed + inputs.science_lacking
    cdef int step = 3 + work // 4, actions = view.game.crew_actions, seats = view.rules.crew_size
    outlook.turns_left, outlook.turns_before_red = min(turns, 20), min(calm, 20)
    set_steps(outlook.slack, 7, (state.actions_left + turns * actions // seats - work) // step + 2)
    set_steps(outlook.slack_before_red, 7, (state.actions_left + calm * actions // seats - work) // step + 2)
    if view.rules.carry_artifacts and inputs.needed <= 6:
        outlook.crew_away = seats - inputs.crew_in_shuttle


cdef inline void describe_outlook(const View* view, const Inputs* inputs, Outlooks* known,
                                  Outlook* outlook) noexcept nogil:
    cdef const State* state = view.state
    cdef int turns, last = seat_after(view.rules, state.turn, view.rules.crew_size - 1)
    memset(outlook, 0, sizeof(Outlook))
    describe_face_up(view, inputs, known, outlook)
    describe_unseen(view, inputs.face_down, known.unseen, outlook)
    describe_time(view, inputs, outlook)
    for turns in range(PLAYERS_IN_DETAIL):
        describe_way(view, state.crew[seat_after(view.rules, state.turn, turns)].at, inputs.move_range,
                     &outlook.players[turns])
    describe_player(view, last, &outlook.last_player)
    describe_way(view, state.crew[last].at, inputs.move_range, &outlook.last_way)
    if state.anomaly_count:
        outlook.fewer_actions = clamp(-state.shared.mods[MOD_ACTIONS], 0, 2)
        outlook.more_bugs = clamp(state.shared.mods[MOD_NEW_BUGS], 0, 2)
        outlook.smaller_hands = clamp(-state.shared.mods[MOD_HAND], 0, 2)
        outlook.dearer_collecting = clamp(state.shared.mods[MOD_COLLECT_COST], 0, 2)
        outlook.dearer_teleports = clamp(state.shared.mods[MOD_TELEPORT_ACTIONS], 0, 2)
        outlook.no_overrides = state.shared.mods[MOD_NO_OVERRIDES] > 0
        outlook.weaker_devices = state.shared.mods[MOD_DEVICE_KILLS] < 0 or state.shared.mods[MOD_DEVICE_RANGE] < 0
