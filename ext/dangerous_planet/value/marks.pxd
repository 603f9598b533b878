"""What a move is like, for the policy head: a bit for each mark. Any change here needs new weights.

The first word is about the place where the move happens or leads, and the second about the rest.
"""

from libc.string cimport memset

from advisor.ext.basics cimport bit, count_bits, u64
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.bugs cimport device_at
from advisor.ext.dangerous_planet.rules.hands cimport held
from advisor.ext.dangerous_planet.rules.prices cimport power_of
from advisor.ext.dangerous_planet.rules.traits cimport hand_limit, speed
from advisor.ext.dangerous_planet.state.structs cimport Member, State, move_act, move_pays, move_target, move_what
from advisor.ext.dangerous_planet.state.tunnels cimport face_down, is_in
from advisor.ext.dangerous_planet.value.abilities cimport use_of
from advisor.ext.dangerous_planet.value.features cimport payable
from advisor.ext.dangerous_planet.value.inputs cimport USE_FIGHT, USE_REVEAL, USE_TRAVEL, Inputs
from advisor.ext.dangerous_planet.value.table cimport View
from advisor.ext.game cimport Marks, Move

cdef enum:  # in the first word; a name that is followed by a gap starts a group, of which one is set
    IN_SHUTTLE = 0
    FACE_DOWN = 1
    FAR_END = 2
    AT_FRONTIER = 3
    ARTIFACTS = 4
    BUGS = 7
    HIT_IN = 11
    LONE_BUG = 14
    HAS_DEVICE = 15
    ARMED = 16
    COMPANY = 17
    DEPTH = 18
    NESTS = 22
    TILES_AHEAD = 25
    SHIELDS_ARTIFACTS = 29
    STACK_ARRIVES_IN = 30
    BUGS_BEYOND = 33
    UNGUARDED = 36
    # The player who is moved, or who gets or gives a card.
    WHOSE = 40
    IS_INJURED = 44
    IS_HIT_NOW = 45
    IS_AT_FRONTIER = 46
    IS_ON_ARTIFACTS = 47
    IS_IN_SHUTTLE = 48
    IS_AMONG_BUGS = 49
    CARRIES = 50
    HAS_SCIENCE = 51
    HAND_FULL = 54
    LACKS_COMMAND = 55
    HAS_COMMAND = 56
    FIGHTS_WELL = 57
    IS_IMMUNE = 58

cdef enum:  # in the second word
    ACT = 0
    CARD = 16
    USE = 22
    DEVICE = 28
    SYSTEM = 34
    COLLECTS = 39
    COLLECTS_ALL = 42
    RAISES_SWARM = 43
    PAYS = 44
    PAYS_MUCH = 49
    GIVES_LAST = 50


cdef inline u64 mark(int number, u64 holds) noexcept nogil:
    return (<u64>(holds != 0)) << number


cdef inline u64 one_of(int first, int size, int amount) noexcept nogil:
    """None for an amount of 0, and the last for all that are too large."""
    return mark(first + max(0, min(amount, size) - 1), amount > 0)


cdef inline u64 place_marks(const View* view, int location, u64 crew, u64 stacks) noexcept nogil:
    cdef const State* state = view.state
    cdef int depth = view.rules.map.depth[location], nests = view.rules.map.nests[location]
    cdef int bugs = state.board.bugs[location], hit = view.board.ahead.first_hit[location]
    cdef u64 beyond = view.game.beyond[location]
    return (
        mark(IN_SHUTTLE, location == SHUTTLE) | mark(FACE_DOWN, not is_in(state.revealed, location))
        | mark(FAR_END, location and not location & 1) | mark(AT_FRONTIER, is_in(view.board.frontier, location))
        | one_of(ARTIFACTS, 3, state.board.artifacts[location]) | one_of(BUGS, 4, bugs) | one_of(HIT_IN, 3, hit)
        | mark(LONE_BUG, view.board.ahead.first_wave[location] == 1)
        | mark(HAS_DEVICE, device_at(&state.board, location) != NOWHERE)
        | mark(ARMED, is_in(view.board.armed, location)) | mark(COMPANY, location and is_in(crew, location))
        | one_of(DEPTH, 4, (depth + 2) // 3) | one_of(NESTS, 3, count_bits(nests))
        | one_of(TILES_AHEAD, 4, count_bits(beyond & face_down(view.rules, state)) // 2)
        | mark(SHIELDS_ARTIFACTS, is_in(view.board.artifact_places, view.rules.map.parent[location]))
        | one_of(STACK_ARRIVES_IN, 3, (depth - 1) // speed(state) + 1 if bugs else 0)
        | one_of(BUGS_BEYOND, 3, count_bits(beyond & stacks)) | mark(UNGUARDED, nests & ~view.board.guarded_nests)
    )


cdef inline u64 player_marks(const View* view, const Inputs* inputs, int seat) noexcept nogil:
    cdef const State* state = view.state
    cdef const Member* member = &state.crew[seat]
    cdef int at = member.at, turns = (seat - state.turn + view.rules.crew_size) % view.rules.crew_size
    return (
        one_of(WHOSE, 4, turns + 1) | mark(IS_INJURED, member.injured)
        | mark(IS_HIT_NOW, view.board.ahead.first_hit[at] == 1) | mark(IS_AT_FRONTIER, is_in(view.board.frontier, at))
        | mark(IS_ON_ARTIFACTS, state.board.artifacts[at]) | mark(IS_IN_SHUTTLE, at == SHUTTLE)
        | mark(IS_AMONG_BUGS, state.board.bugs[at]) | mark(CARRIES, member.carried)
        | one_of(HAS_SCIENCE, 3, 0 if view.game.roles[seat].no_artifacts else payable(view, seat, SKILL_SCIENCE))
        | mark(HAND_FULL, held(state, seat) >= hand_limit(view.rules, state, seat))
        | mark(LACKS_COMMAND, turns < 2 and inputs.alerts[turns].lacking[1])
        | mark(HAS_COMMAND, payable(view, seat, SKILL_COMMAND) >= 2)
        | mark(FIGHTS_WELL, view.game.roles[seat].kills_more) | mark(IS_IMMUNE, view.game.roles[seat].immune)
    )


cdef inline u64 action_marks(const View* view, Move move) noexcept nogil:
    cdef const State* state = view.state
    cdef int skill, paid = 0, act = move_act(move), what = move_what(move)
    cdef u64 found = one_of(ACT, 16, act + 1)
    if act in (ACT_GIVE, ACT_TAKE):
        found |= one_of(CARD, SKILL_COUNT + 1, what + 1)
        if what < SKILL_COUNT:
            found |= mark(GIVES_LAST, state.crew[state.turn if act == ACT_GIVE else move_target(move)].hand[what] == 1)
    elif act in (ACT_DEPLOY, ACT_ACTIVATE):
        found |= bit(DEVICE + what)
    elif act == ACT_REPAIR:
        found |= bit(SYSTEM + what)
    elif act == ACT_COLLECT:
        found |= one_of(COLLECTS, 3, what)
        found |= mark(COLLECTS_ALL, what == state.board.artifacts[state.crew[state.turn].at])
        found |= mark(RAISES_SWARM, view.rules.swarm_spaces >> state.collected >> 1 & (bit(what) - 1))
    if move >> 32:
        for skill in range(SKILL_COUNT):
            found |= mark(PAYS + skill, move_pays(move, skill))
            paid += move_pays(move, skill)
    return found | mark(PAYS_MUCH, paid > 2)


cdef inline void mark_all(const View* view, const Inputs* inputs, const Move* moves, int count,
                          Marks* marks) noexcept nogil:
    cdef const State* state = view.state
    cdef u64[LOCATIONS] places  # 0 until it is worked out
    cdef u64[MAX_CREW] players
    cdef u64 crew = 0, stacks = 0, action
    cdef int index, act, seat, location, use
    memset(places, 0, sizeof(places))
    for seat in range(view.rules.crew_size):
        players[seat] = player_marks(view, inputs, seat)
        crew |= mark(state.crew[seat].at, seat != state.turn)
    for location in range(FIRST_NEST):
        stacks |= mark(location, state.board.bugs[location])
    for index in range(count):
        act, seat, location = move_act(moves[index]), state.turn, NOWHERE
        action = action_marks(view, moves[index])
        if act in (ACT_MOVE, ACT_TELEPORT):
            seat, location = move_what(moves[index]) if act == ACT_TELEPORT else seat, move_target(moves[index])
        elif act in (ACT_GIVE, ACT_TAKE):
            seat = move_target(moves[index])
        elif act in (ACT_USE, ACT_POWER):
            use = use_of(&power_of(view.rules, moves[index]).effect)
            action |= bit(USE + use)
            location = move_target(moves[index]) if use in (USE_FIGHT, USE_REVEAL, USE_TRAVEL) else NOWHERE
        elif act in (ACT_END, ACT_KILL, ACT_COLLECT, ACT_DEPLOY):
            location = state.crew[seat].at
        marks[index].words[0], marks[index].words[1] = players[seat], action
        if location < LOCATIONS:
            places[location] = places[location] or place_marks(view, location, crew, stacks)
            marks[index].words[0] |= places[location]
