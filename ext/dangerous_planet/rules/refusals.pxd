"""Why a move is not among the legal ones. A target of NOWHERE stands for one that a step left open."""

from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.actions cimport list_aims, walk_ends
from advisor.ext.dangerous_planet.rules.bars cimport (
    bar_to_activate, bar_to_collect, bar_to_computers, bar_to_deploy, bar_to_heal, bar_to_kill, bar_to_move,
    bar_to_override, bar_to_pick, bar_to_power, bar_to_station, bar_to_tools, can_haul, sites_nearby,
    teleported_device, unless,
)
from advisor.ext.dangerous_planet.rules.bugs cimport free_sites, in_box
from advisor.ext.dangerous_planet.rules.crew cimport incapacity
from advisor.ext.dangerous_planet.rules.hands cimport discarder, first_tool_of, tool_card
from advisor.ext.dangerous_planet.rules.moves cimport list_moves
from advisor.ext.dangerous_planet.rules.payment cimport Purse, can_pay, purse_of, without_discounts
from advisor.ext.dangerous_planet.rules.prices cimport (
    IMPOSSIBLE, Price, carrier, pass_actions, power_of, price, takes_cards_only,
)
from advisor.ext.dangerous_planet.rules.targets cimport MAX_TARGETS
from advisor.ext.dangerous_planet.rules.traits cimport in_play, online, usable
from advisor.ext.dangerous_planet.state.structs cimport (
    FIRST_ANOMALY, Rules, State, move_act, move_second, move_target, move_what,
)
from advisor.ext.dangerous_planet.state.tunnels cimport is_in
from advisor.ext.game cimport MAX_MOVES, Move


cdef inline bint holds_card(const State* state, int seat, int card) noexcept nogil:
    cdef int index
    if card < SKILL_COUNT:
        return state.crew[seat].hand[card]
    for index in range(state.tool_count):
        if first_tool_of(state, index, seat) and tool_card(state.tools[index]) == card:
            return True
    return False


cdef inline int why_not_there(const Rules* rules, const State* state, Move move) noexcept nogil:
    cdef int target = move_target(move), seat = state.turn if move_act(move) == ACT_MOVE else move_what(move)
    if not is_in(rules.map.walkable, target):
        return WHY_IN_A_NEST
    if target == state.crew[seat].at:
        return WHY_THERE_ALREADY
    if move_act(move) == ACT_TELEPORT:
        return unless(is_in(state.revealed, target), WHY_FACE_DOWN) or unless(move_second(move) == NOWHERE or (
            seat == state.turn and move_second(move) == teleported_device(rules, state)
            and is_in(free_sites(state), target)
        ), WHY_NO_HAULING)
    if not is_in(walk_ends(rules, state), target):
        return WHY_TOO_FAR
    if move_second(move) != NOWHERE and not can_haul(rules, state, move_second(move), target):
        return WHY_NO_HAULING
    return WHY_LEGAL


cdef inline int why_not_passed(const Rules* rules, const State* state, Move move) noexcept nogil:
    cdef int card = move_what(move), other = move_target(move), giver = state.turn, taker = other
    cdef bint together = state.crew[other].at == state.crew[state.turn].at
    cdef bint no_way = pass_actions(rules, state, card, together) == IMPOSSIBLE
    if move_act(move) == ACT_TAKE:
        giver, taker = taker, giver
    if no_way and (together or card < SKILL_COUNT) and incapacity(rules, state):
        return incapacity(rules, state)
    if not holds_card(state, giver, card):
        return WHY_NOT_HELD
    if other == state.turn:
        return WHY_SAME_PLAYER
    if card >= SKILL_COUNT and bar_to_tools(rules, state, taker):
        return WHY_NO_TOOLS
    if no_way and not usable(rules, state, carrier(card)):
        return WHY_APART_WITHOUT_COMM if card < SKILL_COUNT else WHY_APART_WITHOUT_TELEPORTER
    return WHY_LEGAL


cdef inline bint has_its_target(const Rules* rules, const State* state, Move move) noexcept nogil:
    """Of a Tool or a power."""
    cdef Move[MAX_TARGETS] targets
    cdef int index
    for index in range(list_aims(rules, state, &power_of(rules, move).effect, targets)):
        if move_target(move) in (NOWHERE, move_target(targets[index])) and (
            move_second(move) in (NOWHERE, move_second(targets[index]))
        ):
            return True
    return False


cdef inline int why_not_in_shuttle(const Rules* rules, const State* state, int act, int what) noexcept nogil:
    if act == ACT_DRAW:
        return bar_to_station(rules, state, MOD_REMOTE_DRAW) or bar_to_computers(rules, state)
    if act == ACT_REPAIR:
        return bar_to_station(rules, state, MOD_REMOTE_REPAIR) or unless(not online(state, what), WHY_NOT_OFFLINE)
    if act == ACT_RESEARCH:
        return (
            bar_to_station(rules, state, MOD_REMOTE_RESEARCH)
            or unless(in_play(state, FIRST_ANOMALY + what), WHY_NOT_IN_PLAY)
        )
    if state.crew[state.turn].at != SHUTTLE:
        return WHY_NOT_IN_SHUTTLE
    return unless(state.crew[state.turn].carried, WHY_NOTHING_CARRIED)


cdef inline int why_not_allowed(const Rules* rules, const State* state, Move move) noexcept nogil:
    """Of an action, whatever it costs."""
    cdef int act = move_act(move), what = move_what(move), at = state.crew[state.turn].at
    if act == ACT_MOVE:
        return bar_to_move(rules, state) or why_not_there(rules, state, move)
    if act == ACT_TELEPORT:
        return why_not_there(rules, state, move) if usable(rules, state, SYSTEM_TELEPORTER) else WHY_TELEPORTER_OFFLINE
    if act == ACT_KILL:
        return bar_to_kill(state)
    if act == ACT_COLLECT:
        return bar_to_collect(rules, state) or unless(what <= state.board.artifacts[at], WHY_TOO_FEW_ARTIFACTS)
    if act == ACT_DEPLOY and move_target(move) != NOWHERE:
        return (
            incapacity(rules, state)
            or unless(is_in(sites_nearby(rules, state), move_target(move)), WHY_NO_SITE)
            or unless(in_box(state, what), WHY_DEPLOYED_ALREADY)
        )
    if act == ACT_DEPLOY:
        return bar_to_deploy(rules, state) or unless(in_box(state, what), WHY_DEPLOYED_ALREADY)
    if act == ACT_HEAL:
        return bar_to_heal(rules, state)
    if act in (ACT_GIVE, ACT_TAKE):
        return why_not_passed(rules, state, move)
    if act == ACT_ACTIVATE:
        return bar_to_activate(rules, state, what)
    if act == ACT_POWER:
        return bar_to_power(rules, state, what)
    if act == ACT_USE:
        return bar_to_tools(rules, state, state.turn) or unless(holds_card(state, state.turn, what), WHY_NOT_HELD)
    return incapacity(rules, state) or why_not_in_shuttle(rules, state, act, what)


cdef inline int why_not_paid(const Rules* rules, const State* state, int seat, Move move) noexcept nogil:
    cdef Price cost = price(rules, state, move)
    cdef Purse purse = purse_of(rules, state, seat)
    if takes_cards_only(rules, move):
        purse = without_discounts(&purse)
    if cost.actions > MAX_ACTIONS:
        return WHY_FORBIDDEN
    if cost.actions > state.actions_left:
        return WHY_TOO_FEW_ACTIONS
    return WHY_WRONG_CARDS if can_pay(rules, state, &purse, move, cost) else WHY_TOO_FEW_SKILLS


cdef inline int why_not_acted(const Rules* rules, const State* state, Move move) noexcept nogil:
    cdef int act = move_act(move), why = why_not_allowed(rules, state, move)
    cdef bint aimed = act in (ACT_USE, ACT_POWER)
    if not (state.actions_left or aimed) and price(rules, state, move).actions:
        return WHY_NO_ACTIONS
    why = why or why_not_paid(rules, state, state.turn, move)
    if why == WHY_WRONG_CARDS and aimed and power_of(rules, move).phase != PHASE_ACTION:
        if power_of(rules, move).phase == PHASE_CHOOSE:
            return WHY_NO_INJURY
        if state.phase != PHASE_OVERRIDE:
            return WHY_NO_ALERT
        if not has_its_target(rules, state, move):
            return bar_to_override(rules, state, state.turn)
    if why == WHY_WRONG_CARDS and aimed and not has_its_target(rules, state, move):
        return WHY_NO_TARGET
    return why


cdef inline int why_not_discarded(const Rules* rules, const State* state, Move move) noexcept nogil:
    cdef int seat = discarder(rules, state)
    if move_target(move) not in (NOWHERE, seat):
        return WHY_OTHER_HAND
    return WHY_NOT_A_SKILL if holds_card(state, seat, move_what(move)) else WHY_NOT_HELD


cdef inline int why_not(const Rules* rules, const State* state, Move move) noexcept nogil:
    """The move must name only things that exist."""
    cdef Move[MAX_MOVES] moves
    cdef int index, act = move_act(move), what = move_what(move), phase = state.phase
    for index in range(list_moves(rules, state, moves)):
        if moves[index] == move:
            return WHY_LEGAL
    cdef bint answers = phase == PHASE_OVERRIDE and act in (ACT_USE, ACT_POWER) and power_of(rules, move).phase == phase
    if answers or (phase == PHASE_ACTION and act < ACT_OVERRIDE):
        return why_not_acted(rules, state, move)
    if phase == PHASE_OVERRIDE and act == ACT_OVERRIDE:
        return bar_to_override(rules, state, what) or why_not_paid(rules, state, what, move)
    if phase == PHASE_PICK and act == ACT_PICK:
        return bar_to_pick(rules, state, what) if what < SKILL_COUNT else <int>WHY_NO_SKILLS_LEFT
    if phase == PHASE_DISCARD and act == ACT_DISCARD:
        return why_not_discarded(rules, state, move)
    if phase == PHASE_FIRE and act == ACT_FIRE:
        return WHY_NO_SHOT
    if phase == PHASE_HIT and act == ACT_HIT:
        return WHY_OUT_OF_HARM
    return WHY_NOT_A_CHOICE if phase == PHASE_CHOOSE and act == ACT_CHOOSE else WHY_NOT_NOW
