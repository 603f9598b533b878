"""Bounds that hold however the game is played: how many turns it can last, and whether they can be enough to win.

Each must err on the hopeful side. So an operation that is not listed here is taken to be able to do anything.
"""

from libc.string cimport memset

from advisor.ext.basics cimport u8, u16
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.alerts cimport alerts_left
from advisor.ext.dangerous_planet.rules.crew cimport artifacts_carried, artifacts_hidden, artifacts_on_board
from advisor.ext.dangerous_planet.rules.traits cimport seat_after
from advisor.ext.dangerous_planet.state.structs cimport FIRST_RELIC, MAX_TRAITS, Card, Effect, Op, Rules, State

cdef enum:
    LONG = 99  # turns

# The most that the cards of one game can do for the crew.
cdef struct Limits:
    bint saves_hull  # something restores a marker, or gets rid of an Alert
    bint saves_actions  # something gives actions, or brings Artifacts nearer than a tile does
    bint moves_pawns  # something other than a Tool or a Role's free teleports
    u16 moving_tools  # a bit for each kind
    int richest_tile
    int more_actions  # from Relics and Anomalies
    u8 hull_lost[MAX_CARDS]  # to each Alert, for certain


cdef inline bint is_plain_harm(Op op) noexcept nogil:
    if op.code == DO_ALERT:
        return op.item != CAUSE_DISCARDED
    return op.code in (DO_BUGS, DO_OFFLINE, DO_INJURE, DO_DISCARD, DO_LOSE_TOOL, DO_ADVANCE, DO_SWARM, DO_ANOMALY,
                       DO_DESTROY_DEVICE, DO_DESTROY_ARTIFACT, DO_DOUBLE, DO_END_TURN, DO_DESTROY_COLLECTED,
                       DO_DISCARD_AT_RANDOM, DO_DISCARD_DOWN) or (op.code == DO_HULL and op.n < 0)


cdef inline bint is_plain_help(Op op) noexcept nogil:
    """In itself it does nothing for the Hull, the number of actions or the way to an Artifact."""
    return op.code in (DO_REPAIR, DO_HEAL, DO_RETURN, DO_DRAW, DO_PICK, DO_RECOVER, DO_RESEARCH, DO_RELIC, DO_REVEAL,
                       DO_KILL, DO_BLAST, DO_LURE, DO_FREEZE, DO_ACTIVATE, DO_DISCOUNT, DO_PUSH, DO_HALT, DO_REFRESH,
                       DO_RESTORE_DEVICE, DO_FETCH, DO_FILL_HAND, DO_NOTHING, DO_LOOK, DO_LOOK_AHEAD, DO_BY_HAND,
                       DO_FIND, DO_EITHER, DO_PER, DO_UP_TO, DO_UNLESS, DO_IF, DO_PASS, DO_PULL, DO_SEND)


cdef inline bint survey_effect(const Effect* effect, bint on_tile, Limits* limits) noexcept nogil:
    """Returns whether it may take a pawn to an Artifact."""
    cdef bint moves = False
    cdef int index
    cdef Op op
    for index in range(effect.length):
        op = effect.ops[index]
        if op.code in (DO_MOVE, DO_TELEPORT, DO_GAIN_TOOL, DO_DRAW_TOOL, DO_BONUS, DO_RETREAT, DO_SUMMON,
                       DO_SWAP_PLACES):
            moves = True
            limits.saves_actions |= op.code == DO_BONUS and op.item == MOD_COLLECT_ACTIONS and op.n < 0
        elif op.code == DO_CANCEL:
            limits.saves_hull |= op.scope == SCOPE_ANY
        elif op.code == DO_HULL:
            limits.saves_hull |= op.n > 0
        elif op.code == DO_ACTIONS:
            limits.saves_actions |= op.n > 0
        elif op.code == DO_ARTIFACTS:
            limits.saves_actions |= not on_tile
        elif not (is_plain_harm(op) or is_plain_help(op)):
            limits.saves_hull = limits.saves_actions = True
    return moves


cdef inline int certain_hull_loss(const Card* card) noexcept nogil:
    cdef int index, lost = 0
    for index in range(card.effect.length):
        if card.overridable or not is_plain_harm(card.effect.ops[index]):
            return 0
        lost -= card.effect.ops[index].n * (card.effect.ops[index].code == DO_HULL)
    return min(lost, 99)


cdef inline void survey_limits(const Rules* rules, Limits* limits) noexcept nogil:
    cdef const Card* card
    cdef int index, side
    memset(limits, 0, sizeof(Limits))
    for index in range(rules.card_count):
        card = &rules.cards[index]
        limits.hull_lost[index] = certain_hull_loss(card)
        limits.richest_tile = max(limits.richest_tile, card.artifacts)
        limits.moves_pawns |= survey_effect(&card.effect, card.deck == DECK_TILES, limits)
    for index in range(rules.power_count):
        limits.moves_pawns |= survey_effect(&rules.powers[index].effect, False, limits)
    for index in range(rules.trigger_count):
        limits.moves_pawns |= survey_effect(&rules.triggers[index].effect, False, limits)
    for index in range(rules.tool_count):
        for side in range(rules.tools[index].side_count):
            limits.moving_tools |= survey_effect(&rules.tools[index].sides[side].effect, False, limits) << index
    for index in range(FIRST_RELIC, MAX_TRAITS):
        limits.more_actions += max(0, rules.traits[index].mods[MOD_ACTIONS])
        limits.moves_pawns |= rules.traits[index].mods[MOD_FREE_TELEPORTS] > 0


cdef inline int alerts_to_live(const Limits* limits, const State* state) noexcept nogil:
    """How many more can be drawn; -1 if the one that has been drawn loses."""
    cdef int place, hull = state.hull - (0 if state.drawn == NOWHERE else limits.hull_lost[state.drawn])
    if limits.saves_hull:
        return LONG
    if hull <= 0:
        return -1
    for place in range(FACE_UP_ALERTS):
        if state.face_up_alerts[place] != NOWHERE:
            hull -= limits.hull_lost[state.face_up_alerts[place]]
            if hull <= 0:
                return place
    return LONG


cdef inline int turns_to_live(const Rules* rules, const Limits* limits, const State* state) noexcept nogil:
    """The most turns that the game can last, or about LONG. This one counts even if its actions are over."""
    cdef int index, code, spare = alerts_to_live(limits, state), each_turn = 1 + (state.alert_pass > 1)
    cdef bint ended = False
    if state.alert_pass >= rules.alert_passes:
        spare = min(spare, alerts_left(state))
    for index in range(state.agenda_size):
        code = state.agenda[index].code
        ended |= code in (DO_NEXT_TURN, DO_FIRST_TURN)
        spare -= each_turn * (code == DO_TURN_ALERTS) + ended * (code == DO_ALERT)
    spare -= 0 if ended else each_turn
    return 1 if spare < 0 else 2 + spare // each_turn


cdef inline int largest_pile(const State* state) noexcept nogil:
    cdef int location
    cdef u8 largest = 0
    for location in range(FIRST_NEST + 1):
        largest = max(largest, state.board.artifacts[location])
    return largest


cdef inline int free_trips(const Rules* rules, const Limits* limits, const State* state, int turns) noexcept nogil:
    """To how many piles the players of these turns might get without an action."""
    cdef int index, seat, trips = state.agenda_size > 0  # a tile that is being turned may have one
    if limits.moves_pawns:
        return LONG
    for index in range(state.tool_count):
        if limits.moving_tools >> (state.tools[index] >> 4) & 1:
            return LONG
    for index in range(turns):
        seat = seat_after(rules, state.turn, index)
        trips += state.board.artifacts[state.crew[seat].at] > 0
        trips += max(0, rules.traits[seat].mods[MOD_FREE_TELEPORTS] - (0 if index else state.free_teleports_used))
    return trips


cdef inline bint win_in_reach(const Rules* rules, const Limits* limits, const State* state, int turns,
                              bint by_luck) noexcept nogil:
    """Each pile takes an action to collect, and one to get to. Without luck, the piles must be in sight."""
    cdef int needed = rules.target - state.collected - artifacts_carried(rules, state)
    cdef int index, seat, piles, actions = state.actions_left, largest = largest_pile(state)
    if needed <= 0 or (by_luck and limits.saves_actions):
        return True
    if by_luck:
        largest = max(largest, min(limits.richest_tile, artifacts_hidden(rules, state)))
    elif artifacts_on_board(state) + limits.saves_actions * state.destroyed < needed:
        return False
    for index in range(1, turns):
        seat = seat_after(rules, state.turn, index)
        actions += rules.actions[seat] + max(0, rules.traits[seat].mods[MOD_ACTIONS]) + limits.more_actions
        actions += max(0, state.next_actions)
    if limits.saves_actions or not largest:
        return limits.saves_actions
    piles = (needed + largest - 1) // largest
    return actions >= piles + max(0, piles - free_trips(rules, limits, state, turns))


cdef inline bint out_of_time(const Rules* rules, const Limits* limits, const State* state) noexcept nogil:
    cdef int turns = turns_to_live(rules, limits, state)
    return turns <= 2 and not win_in_reach(rules, limits, state, turns, True)
