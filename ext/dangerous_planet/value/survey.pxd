"""The inputs that seldom change: those fixed for a game, and those that depend on the board alone."""

from libc.string cimport memset

from advisor.ext.basics cimport bit, clamp, count_bits, pop_lowest, u8, u16, u64
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.devices cimport list_in_range, shots
from advisor.ext.dangerous_planet.rules.hands cimport total
from advisor.ext.dangerous_planet.rules.traits cimport speed
from advisor.ext.dangerous_planet.state.agenda cimport governs, moves_focus, nothing
from advisor.ext.dangerous_planet.state.structs cimport COLOURS, FIRST_RELIC, Card, Effect, Op, Rules, State, make_op
from advisor.ext.dangerous_planet.state.tunnels cimport face_down, is_in, list_piles
from advisor.ext.dangerous_planet.value.forecast cimport HORIZON, AlertEffect, Forecast, look_ahead
from advisor.ext.dangerous_planet.value.inputs cimport (
    DOES_ADVANCE, DOES_ALERT, DOES_ANOMALY, DOES_ARTIFACTS, DOES_BAR_OVERRIDE, DOES_COUNT, DOES_DESTROY, DOES_HULL,
    DOES_NEAR_BUGS, DOES_STACKS, DOES_STOP_TELEPORTER, DOES_TUNNEL_BUGS, USE_CARDS, USE_FIGHT, USE_HEAL, USE_OTHER,
    USE_REVEAL, USE_TRAVEL, AlertInputs, BoardInputs, FixedInputs, HarmInputs, RoleInputs,
)

cdef enum:  # for amounts that depend on the table
    TYPICAL_STACK = 3
    TYPICAL_MULTIPLE = 3

cdef enum:  # what is added up over the unseen cards: all that they do, and then these
    TALLY_BUGS = DOES_COUNT  # in Nests
    TALLY_HARM
    TALLY_CARDS
    TALLIES = 16  # whole vectors

cdef struct CardSurvey:
    AlertInputs inputs  # those that do not depend on the state
    HarmInputs harms
    AlertEffect on_board
    u8 affects_board
    u8 systems  # a bit for each that goes Offline
    u8 bad  # as a tile
    u16 tally[TALLIES]

cdef struct GameSurvey:
    FixedInputs fixed
    RoleInputs roles[MAX_CREW]
    CardSurvey cards[MAX_CARDS]
    u16 blank_relics  # a bit for each
    u64 beyond[LOCATIONS]  # the tiles' locations that lie between each one and the Nests
    int crew_actions  # in a round

cdef struct BoardSurvey:
    BoardInputs inputs
    Forecast ahead
    u64 frontier  # where a player is one step from a face-down tile
    u64 artifact_places
    u64 armed  # where a Device has a target
    u8 guarded_nests, artifact_nests  # bits: those whose path has a gun on it, or Artifacts


cdef inline int use_of(const Effect* effect) noexcept nogil:
    """A Tool of which nothing is known counts as the commonest kind, one for fighting."""
    cdef int code, first = 0
    if not effect.length:
        return USE_FIGHT
    while first < effect.length - 1 and governs(effect.ops[first]):
        first += 1
    code = effect.ops[first].code
    if code in (DO_KILL, DO_BLAST, DO_LURE, DO_FREEZE, DO_ACTIVATE, DO_PUSH, DO_PULL, DO_HALT):
        return USE_FIGHT
    if code in (DO_MOVE, DO_TELEPORT, DO_RETURN, DO_SUMMON, DO_SWAP_PLACES, DO_COLLECT):
        return USE_TRAVEL
    if code in (DO_DRAW, DO_PICK, DO_RECOVER, DO_FILL_HAND, DO_DRAW_TOOL, DO_PASS):
        return USE_CARDS
    return USE_HEAL if code == DO_HEAL else USE_REVEAL if code in (DO_REVEAL, DO_LOOK) else USE_OTHER


cdef inline bint is_blank(const Rules* rules, int trait) noexcept nogil:
    """Whether the engine has no text for this Role or Relic, as when it is resolved by hand."""
    cdef int index
    cdef bint written = trait >= FIRST_RELIC and total(rules.traits[trait].discounts)
    for index in range(SUMMED_MODS):
        written |= rules.traits[trait].mods[index] != 0
    for index in range(rules.power_count):
        written |= rules.powers[index].owner == trait
    for index in range(rules.trigger_count):
        written |= rules.triggers[index].owner == trait
    return not (written or rules.rare_mods[trait])


cdef inline int role_mod(const Rules* rules, int seat, int mod, int most) noexcept nogil:
    return clamp(rules.traits[seat].mods[mod], 0, most)


cdef inline void survey_role(const Rules* rules, int seat, RoleInputs* role) noexcept nogil:
    cdef int index
    cdef int kills = (role_mod(rules, seat, MOD_KILL_IS, 99) or rules.kills) + rules.traits[seat].mods[MOD_KILL]
    cdef int draws = role_mod(rules, seat, MOD_DRAW_IS, 99) or rules.computers_draw
    draws += rules.traits[seat].mods[MOD_DRAW]
    for index in range(SKILL_COUNT):
        role.discounts[index] = min(3, rules.traits[seat].discounts[index])
    for index in range(rules.power_count):
        role.powers[use_of(&rules.powers[index].effect)] |= rules.powers[index].owner == seat
    for index in range(rules.trigger_count):
        if rules.triggers[index].owner == seat:
            role.escapes |= rules.triggers[index].event in (EVENT_INJURY, EVENT_BUG_INJURY)
            role.triggers |= rules.triggers[index].event not in (EVENT_INJURY, EVENT_BUG_INJURY)
    role.triggers |= is_blank(rules, seat)  # a middling ability
    role.actions = clamp(rules.actions[seat] + rules.traits[seat].mods[MOD_ACTIONS] - 3, 0, 3)
    role.hand_size = clamp(rules.hand_size[seat] + rules.traits[seat].mods[MOD_HAND] - 4, 0, 5)
    role.kills_more = kills > 1
    role.kills_all = kills > 3
    role.draws_more = clamp(draws - 2, 0, 2)
    role.free_teleports = role_mod(rules, seat, MOD_FREE_TELEPORTS, 3)
    role.free_comms = role_mod(rules, seat, MOD_FREE_COMMS, 2)
    role.passes_actions = role_mod(rules, seat, MOD_PASS_ACTIONS, 1)
    role.shares = role_mod(rules, seat, MOD_SHARE_DISCOUNTS, 1)
    role.trades = role_mod(rules, seat, MOD_TWO_AS_ONE, 1)
    role.repairs_well = role_mod(rules, seat, MOD_REPAIR_WITH_ANY, 1) or rules.traits[seat].mods[MOD_REPAIR_ACTIONS] < 0
    role.overrides_any_turn = role_mod(rules, seat, MOD_OVERRIDE_OUT_OF_TURN, 1)
    role.hauls = role_mod(rules, seat, MOD_HAUL_DEVICES, 1)
    role.remote = role_mod(rules, seat, MOD_REMOTE_ACTIVATE, 1)
    role.immune = role_mod(rules, seat, MOD_IMMUNE, 1) | role_mod(rules, seat, MOD_IGNORED, 1)
    role.no_artifacts = role_mod(rules, seat, MOD_NO_ARTIFACTS, 1)


cdef inline int harm_of(Op op) noexcept nogil:
    """Roughly, in actions that it costs the crew. Bugs in Nests are counted apart."""
    if op.code == DO_BUGS:
        return 0 if op.scope in (SCOPE_NEST, SCOPE_EACH_NEST) else 1 + clamp(op.n, 0, 4)
    if op.code == DO_OFFLINE:
        return 8 if op.scope == SCOPE_ALL else 3 if op.arg in (SYSTEM_TELEPORTER, SYSTEM_COMPUTERS) else 1
    if op.code in (DO_INJURE, DO_DISCARD):
        return 4 if op.scope == SCOPE_ALL else 1
    if op.code == DO_HULL:
        return 4 * clamp(-op.n, 0, 2)
    if op.code == DO_SWARM:
        return 6 * clamp(op.n, 0, 2)
    if op.code in (DO_ADVANCE, DO_ANOMALY, DO_ALERT, DO_DESTROY_DEVICE, DO_DESTROY_ARTIFACT):
        return 3
    return op.code not in (DO_ARTIFACTS, DO_DRAW, DO_PICK, DO_HEAL, DO_KILL, DO_REVEAL, DO_LOOK, DO_PUSH, DO_HALT,
                           DO_DRAW_TOOL, DO_PASS)


cdef inline void survey_harm(Op op, CardSurvey* survey) noexcept nogil:
    cdef HarmInputs* harms = &survey.harms
    harms.harm = min(12, harms.harm + harm_of(op))
    harms.device |= op.code == DO_DESTROY_DEVICE
    harms.artifact |= op.code == DO_DESTROY_ARTIFACT
    harms.reveal |= op.code == DO_REVEAL
    harms.alert |= op.code == DO_ALERT
    harms.everyone |= op.code in (DO_INJURE, DO_DISCARD) and op.scope == SCOPE_ALL
    if op.code == DO_BUGS and harm_of(op):
        harms.bugs_in_tunnels = clamp(op.n, harms.bugs_in_tunnels, 4)
        survey.tally[DOES_NEAR_BUGS if op.scope == SCOPE_NEAR else DOES_TUNNEL_BUGS] = harms.bugs_in_tunnels
    elif op.code == DO_BUGS:
        survey.tally[TALLY_BUGS] += clamp(op.n, 0, 8) * (1 if op.scope == SCOPE_NEST else MAX_NESTS)
    survey.tally[DOES_ARTIFACTS] |= op.code == DO_ARTIFACTS
    survey.on_board.advances += op.code == DO_ADVANCE and op.scope == SCOPE_ALL
    survey.on_board.hull += clamp(-op.n, 0, 4) if op.code == DO_HULL else 0
    survey.on_board.swarm += clamp(op.n, 0, 2) if op.code == DO_SWARM else 0
    survey.affects_board |= op.code in (DO_BUGS, DO_ADVANCE, DO_HULL, DO_SWARM)


cdef inline Op simplified(Op op, Op find, int times) noexcept nogil:
    """The plain operation that comes nearest. `find` is the last one that moved the focus."""
    if op.code == DO_DOUBLE:
        return make_op(DO_BUGS, TYPICAL_STACK, SCOPE_EACH_STACK, 0, 0)
    if op.code in (DO_DISCARD_AT_RANDOM, DO_DISCARD_DOWN):
        op.code = DO_DISCARD
    elif op.code == DO_DESTROY_COLLECTED:
        op.code = DO_DESTROY_ARTIFACT
    if op.scope == SCOPE_THIS_NEST or (op.scope == SCOPE_THERE and moves_focus(find) and find.item < RANKS):
        op.scope = SCOPE_NEST  # the Things begin with NEST, and Nest A stands for any
    if moves_focus(find) and find.item % RANKS == RANK_EACH and op.scope in (SCOPE_NEST, SCOPE_THERE):
        op.scope = SCOPE_EACH_NEST if op.scope == SCOPE_NEST else SCOPE_ALL
    op.n = clamp(op.n * times, -EVERY, EVERY)
    return op


cdef inline void finish_tally(CardSurvey* survey) noexcept nogil:
    survey.tally[DOES_ALERT] = survey.harms.alert
    survey.tally[DOES_ADVANCE] = survey.on_board.advances > 0
    survey.tally[DOES_HULL] = survey.on_board.hull > 0
    survey.tally[DOES_ANOMALY] = survey.inputs.anomaly
    survey.tally[DOES_DESTROY] = survey.harms.device or survey.harms.artifact
    survey.tally[DOES_STOP_TELEPORTER] = survey.systems >> SYSTEM_TELEPORTER & 1
    survey.tally[DOES_STACKS] = survey.inputs.placements
    survey.tally[DOES_BAR_OVERRIDE] = not survey.inputs.overridable
    survey.tally[TALLY_BUGS] = min(24, <int>survey.tally[TALLY_BUGS])
    survey.tally[TALLY_HARM], survey.tally[TALLY_CARDS] = survey.harms.harm, 1


cdef inline void survey_card(const Card* card, CardSurvey* survey) noexcept nogil:
    cdef AlertInputs* alert = &survey.inputs
    cdef int index, nest, count, times = 1
    cdef Op op, find = nothing()
    alert.overridable = card.overridable
    for index in range(card.effect.length):
        op = card.effect.ops[index]
        if governs(op) or op.code == DO_NOTHING:
            find, times = op if moves_focus(op) else find, TYPICAL_MULTIPLE if op.code == DO_PER else 1
            survey.bad |= op.code == DO_BY_HAND and not op.n
            continue
        op, times = simplified(op, find, times), 1
        count = clamp(op.n, 0, 8)
        survey_harm(op, survey)
        if op.code == DO_BUGS:
            for nest in range(MAX_NESTS):
                if op.scope == SCOPE_EACH_NEST or nest == (op.arg if op.scope == SCOPE_NEST else 0):
                    survey.on_board.nests[nest] += count
                    alert.bugs = min(24, alert.bugs + count)
                    alert.placements = min(6, alert.placements + 1)
        elif op.code == DO_OFFLINE:
            survey.systems |= (
                31 if op.scope == SCOPE_ALL else bit(op.arg & 7 if op.scope == SCOPE_ONE else SYSTEM_SENSORS)
            )
        elif op.code == DO_ADVANCE:
            alert.advance = True
        elif op.code == DO_ANOMALY:
            alert.anomaly = True
        elif op.code == DO_INJURE:
            alert.injury = True
        elif op.code == DO_DISCARD:
            alert.discard = True
        elif op.code == DO_HULL:
            alert.hull = op.n < 0
        elif op.code == DO_SWARM:
            alert.swarm = op.n > 0
        elif op.code != DO_ARTIFACTS:
            alert.other = True
        survey.bad |= op.code in (DO_BUGS, DO_OFFLINE, DO_ADVANCE, DO_ANOMALY, DO_INJURE, DO_DISCARD, DO_ALERT,
                                  DO_END_TURN, DO_RETREAT)
    finish_tally(survey)


cdef inline void survey_unknown_alert(const Rules* rules, int card, GameSurvey* survey) noexcept nogil:
    """It counts as the mean of those of its colour that bring Bugs."""
    cdef Card typical = rules.cards[card]
    cdef int index, bugs = 0, cards = 0
    for index in range(rules.card_count):
        if rules.cards[index].typical and rules.cards[index].deck == rules.cards[card].deck and (
            survey.cards[index].inputs.bugs
        ):
            bugs += rules.cards[index].copies * survey.cards[index].inputs.bugs
            cards += rules.cards[index].copies
    bugs = (bugs + cards // 2) // cards if cards else <int>TYPICAL_STACK
    typical.effect.ops[0] = make_op(DO_BUGS, bugs, SCOPE_NEST, 0, 0)
    survey_card(&typical, &survey.cards[card])
    survey.cards[card].inputs.other = True


cdef inline void survey_game(const Rules* rules, GameSurvey* survey) noexcept nogil:
    cdef FixedInputs* fixed = &survey.fixed
    cdef int[COLOURS + 1] bugs = [0, 0, 0, 0], cards = [0, 0, 0, 0]
    cdef int index, place, depth, nearest = 24, depths = 0, repairs = 0
    memset(survey, 0, sizeof(GameSurvey))
    for index in range(rules.crew_size):
        survey_role(rules, index, &survey.roles[index])
        survey.crew_actions += 3 + survey.roles[index].actions
        for place in range(<int>sizeof(RoleInputs)):
            (<u8*>&fixed.crew)[place] += (<u8*>&survey.roles[index])[place]
    fixed.crew_size[rules.crew_size - 1] = 1
    for index in range(rules.card_count):
        survey_card(&rules.cards[index], &survey.cards[index])
    for index in range(rules.relic_count):
        survey.blank_relics |= is_blank(rules, FIRST_RELIC + index) << index
    for index in range(rules.card_count):
        if rules.cards[index].effect.length == 1 and rules.cards[index].effect.ops[0].code == DO_BY_HAND and (
            rules.cards[index].deck != DECK_TILES
        ):
            survey_unknown_alert(rules, index, survey)
        bugs[rules.cards[index].deck] += rules.cards[index].copies * survey.cards[index].inputs.bugs
        cards[rules.cards[index].deck] += rules.cards[index].copies
    for index in range(MAX_NESTS):
        depth = min(24, rules.map.depth[FIRST_NEST + 2 * index + rules.bugs_enter_far] or 24)
        nearest = min(nearest, depth)
        depths += depth
    for index in range(1, FIRST_NEST):
        place = index
        while place != SHUTTLE and rules.map.depth[index]:
            place = rules.map.parent[place]
            survey.beyond[place] |= bit(index)
    for index in range(SYSTEM_COUNT):
        repairs += total(rules.repairs[index].skills) + rules.repairs[index].actions
    fixed.nearest_nest, fixed.mean_nest = nearest // 2, depths // (2 * MAX_NESTS)
    fixed.trunks = count_bits(rules.map.adjacent[SHUTTLE])
    fixed.science_cards = clamp(rules.skills[SKILL_SCIENCE] - 8, 0, 8)
    fixed.command_cards = clamp(rules.skills[SKILL_COMMAND] - 7, 0, 8)
    fixed.yellow_bugs = min(12, 4 * bugs[0] // max(1, cards[0]))
    fixed.orange_bugs = min(20, 4 * bugs[1] // max(1, cards[1]))
    fixed.red_bugs = min(12, bugs[2] // max(1, cards[2]))
    fixed.repair_cards = clamp(repairs // 2 - 6, 0, 8)
    fixed.carry_artifacts, fixed.target = rules.carry_artifacts, clamp(rules.target - 12, 0, 6)


cdef inline void survey_piles(const Rules* rules, const State* state, BoardSurvey* survey) noexcept nogil:
    cdef BoardInputs* board = &survey.inputs
    cdef u8[LOCATIONS] piles
    cdef int index, location, count, turns
    board.stacks = list_piles(&rules.map, state.board.bugs, piles)
    for index in range(board.stacks):
        location, count = piles[index], state.board.bugs[piles[index]]
        turns = max(0, rules.map.depth[location] - 1) // speed(state)
        board.bugs += count
        board.largest = clamp(count, board.largest, 12)
        board.unreachable += 0 if is_in(state.revealed, location) else count
        board.arriving[min(turns, 7)] = min(16, board.arriving[min(turns, 7)] + count)
        board.stacks_arriving[min(turns // 2, 3)] += 1
    board.frozen = min(8, state.board.frozen_bugs)
    board.artifact_piles = list_piles(&rules.map, state.board.artifacts, piles)
    for index in range(board.artifact_piles):
        location, count = piles[index], state.board.artifacts[piles[index]]
        board.artifacts += count
        board.largest_pile = clamp(count, board.largest_pile, 4)
        board.artifacts_among_bugs += count if state.board.bugs[location] else 0
        survey.artifact_places |= bit(location)
        survey.artifact_nests |= rules.map.nests[location]


cdef inline void survey_devices(const Rules* rules, const State* state, BoardSurvey* survey) noexcept nogil:
    cdef BoardInputs* board = &survey.inputs
    cdef u8[LOCATIONS] stacks
    cdef int[MAX_NESTS] firepower = [0, 0, 0, 0, 0, 0]
    cdef int device, index, location
    for device in range(DEVICE_COUNT):
        location = state.board.devices[device]
        if location == NOWHERE:
            continue
        board.deployed[device] = True
        board.nests_covered[device] = count_bits(rules.map.nests[location])
        for index in range(list_in_range(rules, state, device, stacks)):
            board.bugs_in_range[device] = min(8, board.bugs_in_range[device] + state.board.bugs[stacks[index]])
            survey.armed |= bit(location)
        if device == DEVICE_FORCE_FIELD:
            board.wall_left = clamp(rules.devices[device].strength - state.board.force_field_damage, 0, 6)
            continue
        board.tiles_guarded += min(6, rules.map.depth[location] // 2)
        survey.guarded_nests |= rules.map.nests[location]
        for index in range(MAX_NESTS):
            if rules.map.nests[location] >> index & 1:
                firepower[index] += 1 if device >= DEVICE_SHOCK_FIELD else shots(rules, state, device)
    for index in range(MAX_NESTS):
        board.nests_by_firepower[min(3, (firepower[index] + 1) // 2)] += 1


cdef inline void survey_board(const Rules* rules, const State* state, BoardSurvey* survey) noexcept nogil:
    """It reads the board, the revealed tiles, the Swarm and the shared trait, and nothing else."""
    cdef BoardInputs* board = &survey.inputs
    cdef u64 hidden = face_down(rules, state)
    cdef const AlertEffect* no_alerts[2]
    cdef int turn, location, hit
    no_alerts[0] = no_alerts[1] = NULL
    memset(survey, 0, sizeof(BoardSurvey))
    look_ahead(rules, state, no_alerts, HORIZON, &survey.ahead)
    for turn in range(HORIZON):
        board.hull_lost[turn] = min(8, survey.ahead.hull[turn])
        board.artifacts_lost[turn] = min(6, survey.ahead.artifacts[turn])
        board.devices_lost[turn] = survey.ahead.devices[turn]
        board.killed[turn] = min(16, survey.ahead.killed[turn])
    survey_piles(rules, state, survey)
    survey_devices(rules, state, survey)
    hidden &= 0xAAAAAAAAAAAAAAAAULL  # near locations
    while hidden:
        location = pop_lowest(&hidden)
        hit = survey.ahead.first_hit[location]
        board.face_down_in_danger += hit > 0
        board.face_down_behind_bugs += state.board.bugs[location] + state.board.bugs[location + 1] > 0
        if is_in(state.revealed, rules.map.parent[location]):
            survey.frontier |= bit(rules.map.parent[location])
            board.frontier += 1
            board.frontier_blocked += state.board.bugs[rules.map.parent[location]] + state.board.bugs[location] > 0
            board.frontier_hit_now += hit == 1
            board.frontier_hit_soon += 1 < hit <= 3
