"""What must hold in every state. A state that passes is safe to play on."""

from advisor.ext.basics cimport u8
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.alerts cimport alerts_left
from advisor.ext.dangerous_planet.rules.crew cimport artifacts_hidden
from advisor.ext.dangerous_planet.rules.hands cimport total
from advisor.ext.dangerous_planet.state.agenda cimport governs, on_agenda
from advisor.ext.dangerous_planet.state.structs cimport LOCATION_ROOM, Board, Glimpse, Op, Rules, State
from advisor.ext.dangerous_planet.state.tunnels cimport is_in, near_end


cdef inline bint is_sound(const Rules* rules, Op op, bint scheduled) noexcept nogil:
    """Whether every index in the operation is in range: on a card, or `scheduled` on the agenda."""
    if op.code >= (DO_COUNT if scheduled else DO_TILE) or op.scope >= SCOPE_COUNT:
        return False
    if op.scope in (SCOPE_NEAR, SCOPE_FAR):
        return op.code in (DO_BUGS, DO_ARTIFACTS) and not op.arg
    if op.scope in (SCOPE_NEST, SCOPE_PATH) and op.arg >= MAX_NESTS:
        return False
    if op.scope == SCOPE_SEAT and op.arg >= rules.crew_size:
        return False
    if op.scope in (SCOPE_AT, SCOPE_TILE) and (op.arg >= LOCATIONS or (op.arg and not rules.map.depth[op.arg])):
        return False
    if op.scope == SCOPE_TILE and op.arg != near_end(op.arg):
        return False
    if op.code in (DO_ARTIFACTS, DO_TILE, DO_GLIMPSE):
        return op.scope == SCOPE_AT and SHUTTLE < op.arg < FIRST_NEST
    if op.code == DO_BY_HAND:
        return op.item < DECK_COUNT and op.arg < FIRST_NEST
    if op.code == DO_PUSHING:
        return op.scope == SCOPE_AT and op.arg != SHUTTLE
    if op.code == DO_ESCAPE:
        return op.scope == SCOPE_SEAT and 0 <= op.n < 100 and op.item in (EVENT_INJURY, EVENT_BUG_INJURY)
    if op.code == DO_PASS:
        return op.item < WAY_COUNT
    if op.code == DO_FIND:
        return op.item // RANKS < THING_COUNT
    if op.code == DO_FIRING:
        return op.item < DEVICE_FORCE_FIELD and op.item != DEVICE_SHOCK_FIELD
    if op.code == DO_ANOMALY:
        return op.item < rules.anomaly_count
    if op.code == DO_BONUS:
        return op.item < MOD_COUNT
    if op.code in (DO_DISCOUNT, DO_DISCARD):
        return op.item < SKILL_COUNT or (op.item == NOWHERE and op.code == DO_DISCARD)
    return True


cdef inline const char* board_fault(const Rules* rules, const State* state) noexcept nogil:
    cdef const Board* board = &state.board
    cdef int index, bugs = state.supply + board.force_field_damage
    if not state.revealed & 1 or state.revealed & ~rules.map.walkable:
        return "a revealed tile is not on the map"
    for index in range(LOCATION_ROOM):
        bugs += board.bugs[index]
        if board.bugs[index] and index != SHUTTLE and (index >= LOCATIONS or not rules.map.depth[index]):
            return "Bugs are off the map"
        if board.artifacts[index] and (index == SHUTTLE or not is_in(state.revealed, index)):
            return "an Artifact is not on a revealed tile"
    if bugs != BUG_TOKENS:
        return "the Bugs do not add up to 40"
    if artifacts_hidden(rules, state) < 0:
        return "there are more than 18 Artifacts"
    for index in range(DEVICE_COUNT):
        if board.devices[index] != NOWHERE and (
            board.devices[index] == SHUTTLE or not is_in(state.revealed, board.devices[index])
            or state.lost_devices >> index & 1
        ):
            return "a Device is not on a revealed tile, or is both there and destroyed"
    if board.frozen_at != NOWHERE and (
        board.frozen_at >= LOCATIONS or not 0 < board.frozen_bugs <= board.bugs[board.frozen_at]
    ):
        return "the Stasis marker holds Bugs that are not there"
    if state.march.origin >= LOCATIONS or state.march.at >= LOCATIONS:
        return "the advancing stack is off the map"
    if (state.march.origin or state.march.bugs) and not on_agenda(state, DO_MARCH):
        return "a stack is advancing outside an advance"
    if board.bugs[SHUTTLE] and (state.march.at != SHUTTLE or state.march.bugs != board.bugs[SHUTTLE]):
        return "Bugs are resting in the Shuttle"
    return NULL


cdef inline const char* crew_fault(const Rules* rules, const State* state) noexcept nogil:
    cdef int seat, index, tools, kind
    if state.turn >= rules.crew_size or state.actions_left > MAX_ACTIONS or state.tool_count > MAX_TOOLS:
        return "the turn, the actions or the number of Tools is out of range"
    for index in range(state.tool_count):
        kind = state.tools[index] >> 4
        if state.tools[index] & 7 >= rules.crew_size or kind >= rules.tool_count or (
            state.tools[index] >> 3 & 1 >= rules.tools[kind].side_count
        ) or (index and state.tools[index] < state.tools[index - 1]):
            return "a Tool, its side or its holder does not exist"
    for seat in range(rules.crew_size):
        tools = 0
        for index in range(state.tool_count):
            tools += state.tools[index] & 7 == seat
        if tools != state.crew[seat].tool_count or total(state.crew[seat].hand) > 63:
            return "a hand is miscounted"
        if not is_in(state.revealed, state.crew[seat].at):
            return "a player is not in the Shuttle or on a revealed tile"
    if total(state.face_up_skills) > FACE_UP_SKILLS:
        return "too many Skills are face up"
    return NULL


cdef inline bint is_alert(const Rules* rules, int card) noexcept nogil:
    return card == NOWHERE or (card < rules.card_count and rules.cards[card].deck != DECK_TILES)


cdef inline bint all_below(const u8* items, int count, int room, int limit) noexcept nogil:
    cdef int index
    for index in range(min(count, room)):
        if items[index] >= limit:
            return False
    return count <= room


cdef inline bint governs_soundly(const State* state, int index) noexcept nogil:
    """Whether all that entry `index` of the agenda governs is there, and is what a card may do."""
    cdef Op op = state.agenda[index]
    cdef int governed
    if not 0 <= op.n <= min(index, <int>MAX_OPS) or (op.code == DO_EITHER and op.item > op.n):
        return False
    if op.code == DO_UP_TO and (op.n != 1 or governs(state.agenda[index - 1])):
        return False
    for governed in range(index - op.n, index):
        if state.agenda[governed].code >= DO_TILE:
            return False
    return True


cdef inline bint glimpses_are_sound(const Rules* rules, const State* state) noexcept nogil:
    cdef Glimpse glimpse
    cdef int index
    for index in range(min(state.glimpse_count, <int>MAX_GLIMPSES)):
        glimpse = state.glimpses[index]
        if glimpse.card >= rules.card_count or is_alert(rules, glimpse.card) != (glimpse.place >= IN_DECK):
            return False
        if glimpse.place < IN_DECK:
            if not (glimpse.place & 1 and is_in(rules.map.walkable, glimpse.place)):
                return False
        elif not FACE_UP_ALERTS <= glimpse.place - IN_DECK < alerts_left(state):
            return False
    return state.glimpse_count <= MAX_GLIMPSES


cdef inline const char* cards_fault(const Rules* rules, const State* state) noexcept nogil:
    cdef int index, overrides = 0
    cdef bint odd_bonus = state.bonus_count > MAX_BONUSES
    for index in range(MAX_BONUSES):
        odd_bonus |= state.bonuses[index].mod >= MOD_COUNT
    if not all_below(state.anomalies, state.anomaly_count, MAX_ANOMALIES, rules.anomaly_count) or (
        odd_bonus or state.relics >> rules.relic_count
    ):
        return "an Anomaly, a bonus or a Relic does not exist"
    for index in range(FACE_UP_ALERTS):
        if not is_alert(rules, state.face_up_alerts[index]) or (
            state.face_up_alerts[index] != NOWHERE and index >= alerts_left(state)
        ):
            return "a face-up Alert is not in the deck"
    for index in range(state.agenda_size):
        overrides += state.agenda[index].code == DO_OVERRIDE
        if not is_sound(rules, state.agenda[index], True):
            return "a pending effect refers to something that does not exist"
        if governs(state.agenda[index]) and not governs_soundly(state, index):
            return "a pending effect lacks the phrases that follow it"
    if not glimpses_are_sound(rules, state):
        return "a card that was looked at is not where it could be"
    if not is_alert(rules, state.drawn) or overrides != (state.drawn != NOWHERE):
        return "a drawn Alert and its override decision do not go together"
    return NULL


cdef inline const char* first_fault(const Rules* rules, const State* state) noexcept nogil:
    """NULL if there is none."""
    if state.agenda_size > MAX_AGENDA or state.outcome >= OUTCOME_COUNT:
        return "the agenda or the outcome is out of range"
    cdef const char* fault = crew_fault(rules, state)
    if fault == NULL:
        fault = board_fault(rules, state)
    return cards_fault(rules, state) if fault == NULL else fault
