"""The inputs that are fixed for a game."""

from libc.string cimport memset

from advisor.ext.basics cimport bit, clamp, count_bits, u8, u16, u64
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.hands cimport total
from advisor.ext.dangerous_planet.state.agenda cimport governs, moves_focus, nothing
from advisor.ext.dangerous_planet.state.structs cimport COLOURS, FIRST_ANOMALY, FIRST_RELIC, Card, Op, Rules, make_op
from advisor.ext.dangerous_planet.value.abilities cimport gift_of, is_blank, survey_role, survey_talents, use_of
from advisor.ext.dangerous_planet.value.forecast cimport AlertEffect
from advisor.ext.dangerous_planet.value.inputs cimport (
    DOES_ADVANCE, DOES_ALERT, DOES_ANOMALY, DOES_ARTIFACTS, DOES_BAR_OVERRIDE, DOES_COUNT, DOES_DESTROY, DOES_HULL,
    DOES_NEAR_BUGS, DOES_STACKS, DOES_STOP_TELEPORTER, DOES_TUNNEL_BUGS, AlertInputs, CostInputs, FixedInputs,
    HarmInputs, RoleInputs, TalentInputs,
)

cdef enum:  # for amounts that depend on the table
    TYPICAL_STACK = 3
    TYPICAL_MULTIPLE = 3

cdef enum:  # what is added up over the unseen cards: all that they do, and then these
    TALLY_BUGS = DOES_COUNT  # in Nests
    TALLY_HARM
    TALLY_CARDS
    TALLY_NESTS  # the Bugs for each
    TALLIES = 24  # whole vectors

cdef struct CardSurvey:
    AlertInputs inputs  # those that do not depend on the state
    HarmInputs harms
    AlertEffect on_board
    u8 affects_board
    u8 systems  # a bit for each that goes Offline
    u8 bad  # as a tile
    u16 tally[TALLIES]

cdef struct SideSurvey:  # of a Tool
    u8 use, gift, uses_left

cdef struct GameSurvey:
    FixedInputs fixed
    CostInputs costs
    RoleInputs roles[MAX_CREW]
    TalentInputs talents[FIRST_ANOMALY]  # by trait
    TalentInputs crew_talents
    SideSurvey sides[2 * MAX_TOOL_KINDS]
    CardSurvey cards[MAX_CARDS]
    u16 blank_relics  # a bit for each
    u64 beyond[LOCATIONS]  # the tiles' locations that lie between each one and the Nests
    int crew_actions  # in a round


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
    cdef int nest
    for nest in range(MAX_NESTS):
        survey.tally[TALLY_NESTS + nest] = min(8, survey.on_board.nests[nest])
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


cdef inline void add_counts(void* sums, const void* counts, int size) noexcept nogil:
    cdef int place
    for place in range(size):
        (<u8*>sums)[place] += (<const u8*>counts)[place]


cdef inline void survey_abilities(const Rules* rules, GameSurvey* survey) noexcept nogil:
    cdef int index
    for index in range(FIRST_ANOMALY):
        survey_talents(rules, index, &survey.talents[index])
    for index in range(rules.crew_size):
        survey_role(rules, index, &survey.roles[index])
        survey.crew_actions += 3 + survey.roles[index].actions
        add_counts(&survey.fixed.crew, &survey.roles[index], sizeof(RoleInputs))
        add_counts(&survey.crew_talents, &survey.talents[index], sizeof(TalentInputs))
    for index in range(rules.relic_count):
        survey.blank_relics |= is_blank(rules, FIRST_RELIC + index) << index
    for index in range(2 * rules.tool_count):
        survey.sides[index] = SideSurvey(
            use_of(&rules.tools[index >> 1].sides[index & 1].effect),
            gift_of(&rules.tools[index >> 1].sides[index & 1].effect),
            rules.tools[index >> 1].side_count - (index & 1),
        )


cdef inline void survey_costs(const Rules* rules, CostInputs* costs) noexcept nogil:
    """Each is 0 for the cheapest that a box is likely to have."""
    cdef int index
    costs.draws_one = rules.computers_draw == 1
    costs.computers = clamp(rules.computers.actions + total(rules.computers.skills) - 1, 0, 3)
    costs.comm, costs.comm_cards = clamp(rules.comm_actions - 1, 0, 2), clamp(rules.comm_cards - 1, 0, 2)
    costs.heal = clamp(rules.heal.actions + total(rules.heal.skills) - 1, 0, 3)
    costs.research = clamp(rules.research[0].actions + total(rules.research[0].skills) - 2, 0, 4)
    for index in range(rules.tool_count):
        costs.tool = min(4, costs.tool + rules.tools[index].sides[0].cost.actions)
    costs.teleporter_repair = clamp(rules.repairs[<int>SYSTEM_TELEPORTER].actions - 1, 0, 2)
    costs.computers_repair = clamp(total(rules.repairs[<int>SYSTEM_COMPUTERS].skills) - 1, 0, 3)


cdef inline void survey_game(const Rules* rules, GameSurvey* survey) noexcept nogil:
    cdef FixedInputs* fixed = &survey.fixed
    cdef int[COLOURS + 1] bugs = [0, 0, 0, 0], cards = [0, 0, 0, 0]
    cdef int index, place, depth, nearest = 24, depths = 0, repairs = 0
    memset(survey, 0, sizeof(GameSurvey))
    survey_abilities(rules, survey)
    survey_costs(rules, &survey.costs)
    fixed.crew_size[rules.crew_size - 1] = 1
    for index in range(rules.card_count):
        survey_card(&rules.cards[index], &survey.cards[index])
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
