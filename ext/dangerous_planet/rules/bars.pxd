"""What bars a move, as a Why; WHY_LEGAL is 0.

The lists of legal moves ask these questions, and `refusals.pxd` asks them again to say why a move is not listed.
"""

from libc.string cimport memcpy

from advisor.ext.basics cimport u64
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.bugs cimport device_at, free_sites, has_room_for_device
from advisor.ext.dangerous_planet.rules.crew cimport among_bugs, incapacity, passes_bugs
from advisor.ext.dangerous_planet.rules.hands cimport can_pick
from advisor.ext.dangerous_planet.rules.traits cimport has, has_rare, in_play, is_muted, usable
from advisor.ext.dangerous_planet.state.structs cimport FIRST_RELIC, Rules, State


cdef inline int unless(bint condition, int why) noexcept nogil:
    return 0 if condition else why


cdef inline int bar_to_move(const Rules* rules, const State* state) noexcept nogil:
    cdef int at = state.crew[state.turn].at
    return unless(not state.board.bugs[at] or passes_bugs(rules, state, state.turn), WHY_AMONG_BUGS)


cdef inline int bar_to_kill(const State* state) noexcept nogil:
    return unless(state.board.bugs[state.crew[state.turn].at], WHY_NO_BUGS)


cdef inline int bar_to_collect(const Rules* rules, const State* state) noexcept nogil:
    return (
        incapacity(rules, state)
        or unless(not has(rules, state, state.turn, MOD_NO_ARTIFACTS), WHY_NO_COLLECTING)
        or unless(state.board.artifacts[state.crew[state.turn].at], WHY_NO_ARTIFACTS)
    )


cdef inline int bar_to_deploy(const Rules* rules, const State* state) noexcept nogil:
    return incapacity(rules, state) or unless(has_room_for_device(state), WHY_NO_ROOM)


cdef inline u64 sites_nearby(const Rules* rules, const State* state) noexcept nogil:
    """The adjacent locations where the current player could deploy a Device."""
    if not has(rules, state, state.turn, MOD_DEPLOY_ADJACENT) or incapacity(rules, state):
        return 0
    return rules.map.adjacent[state.crew[state.turn].at] & free_sites(state)


cdef inline int bar_to_station(const Rules* rules, const State* state, int remote) noexcept nogil:
    """For an activity of the Shuttle, which the Mod `remote` allows anywhere."""
    return unless(state.crew[state.turn].at == SHUTTLE or has(rules, state, state.turn, remote), WHY_NOT_IN_SHUTTLE)


cdef inline bint may_work_remotely(const Rules* rules, const State* state) noexcept nogil:
    """A quick test of the modifiers from REMOTE_REPAIR to DEPLOY_ADJACENT, as one word."""
    cdef u64 own = 0, shared = 0
    memcpy(&own, &rules.traits[state.turn].mods[<int>MOD_REMOTE_REPAIR], 8)
    memcpy(&shared, &state.shared.mods[<int>MOD_REMOTE_REPAIR], 8)
    return own | shared != 0


cdef inline int bar_to_heal(const Rules* rules, const State* state) noexcept nogil:
    return (
        bar_to_station(rules, state, MOD_REMOTE_HEAL)
        or unless(state.crew[state.turn].injured, WHY_NOT_INJURED)
        or unless(not among_bugs(rules, state, state.turn), WHY_AMONG_BUGS)
    )


cdef inline int bar_to_computers(const Rules* rules, const State* state) noexcept nogil:
    return (
        unless(usable(rules, state, SYSTEM_COMPUTERS), WHY_COMPUTERS_OFFLINE)
        or unless(can_pick(rules, state), WHY_NO_SKILLS_LEFT)
    )


cdef inline int bar_to_tools(const Rules* rules, const State* state, int seat) noexcept nogil:
    return unless(not has(rules, state, seat, MOD_NO_TOOLS), WHY_NO_TOOLS)


cdef inline bint can_haul(const Rules* rules, const State* state, int device, int location) noexcept nogil:
    return has(rules, state, state.turn, MOD_HAUL_DEVICES) and device == device_at(
        &state.board, state.crew[state.turn].at
    ) and location != SHUTTLE and device_at(&state.board, location) == NOWHERE


cdef inline int teleported_device(const Rules* rules, const State* state) noexcept nogil:
    """The one that could go along on the current player's own teleport, or NOWHERE."""
    cdef bint hauls = has_rare(rules, state, state.turn, MOD_TELEPORT_DEVICES)
    return device_at(&state.board, state.crew[state.turn].at) if hauls else NOWHERE


cdef inline int bar_to_activate(const Rules* rules, const State* state, int device) noexcept nogil:
    if device >= DEVICE_FORCE_FIELD or state.board.devices[device] == NOWHERE:
        return WHY_NO_DEVICE_HERE
    if has(rules, state, state.turn, MOD_REMOTE_ACTIVATE):
        return WHY_LEGAL
    if state.board.devices[device] != state.crew[state.turn].at:
        return WHY_NO_DEVICE_HERE
    return incapacity(rules, state)


cdef inline int bar_to_power(const Rules* rules, const State* state, int index) noexcept nogil:
    cdef int owner = rules.powers[index].owner
    if not (owner == state.turn if owner < FIRST_RELIC else in_play(state, owner)):
        return WHY_NOT_YOUR_POWER
    if state.powers_used >> index & 1 or (rules.powers[index].could_loop and state.loops >= MAX_LOOPS):
        return WHY_USED
    return unless(not has(rules, state, state.turn, MOD_NO_POWERS) and not is_muted(state, owner), WHY_FORBIDDEN)


cdef inline int bar_to_override(const Rules* rules, const State* state, int seat) noexcept nogil:
    if not rules.cards[state.drawn].overridable:
        return WHY_NO_OVERRIDE
    if seat != state.turn and not has(rules, state, seat, MOD_OVERRIDE_OUT_OF_TURN):
        return WHY_OUT_OF_TURN
    if has(rules, state, seat, MOD_NO_OVERRIDES):
        return WHY_FORBIDDEN
    return WHY_LEGAL


cdef inline int bar_to_pick(const Rules* rules, const State* state, int skill) noexcept nogil:
    if not usable(rules, state, SYSTEM_SENSORS):
        return WHY_SENSORS_OFFLINE
    if has(rules, state, state.turn, MOD_NO_SENSORS):
        return WHY_FORBIDDEN
    if not state.face_up_skills[skill]:
        return WHY_NOT_FACE_UP
    return WHY_LEGAL
