from advisor.ext.basics cimport clamp, u8, u32, u64
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.crew cimport incapacity
from advisor.ext.dangerous_planet.rules.hands cimport side_of
from advisor.ext.dangerous_planet.rules.traits cimport modifier, usable
from advisor.ext.dangerous_planet.state.structs cimport Cost, Power, Rules, State, move_act, move_target, move_what
from advisor.ext.game cimport Move

cdef enum:
    IMPOSSIBLE = 255  # as a number of actions
    EXTREME = EVERY // 2  # a sum of modifiers that is this far from 0 has an EVERY in it

# A count for each Skill, one to a byte, so that a whole cost is compared with a whole hand at once.
# No count may pass 127: each byte's top bit catches its borrow.
ctypedef u64 Tally

cdef struct Price:
    int actions
    Tally skills  # before discounts


cdef inline Tally tally(const u8* counts) noexcept nogil:
    cdef u32 four = counts[0] | <u32>counts[1] << 8 | <u32>counts[2] << 16 | <u32>counts[3] << 24  # one load
    return four | <u64>counts[4] << 32


cdef inline Tally just(int count, int skill) noexcept nogil:
    return <u64>count << 8 * skill


cdef inline int count_of(Tally counts, int skill) noexcept nogil:
    return counts >> 8 * skill & 255


cdef inline int size_of(Tally counts) noexcept nogil:
    counts = (counts & 0xFF00FF00FFULL) + (counts >> 8 & 0x00FF00FFULL)
    return counts * 0x100010001ULL >> 32 & 0xFFFF


cdef inline Tally less(Tally counts, Tally taken) noexcept nogil:
    """Skill by Skill, and never below 0."""
    cdef u64 gaps = (counts | 0x8080808080ULL) - taken, enough = gaps & 0x8080808080ULL
    return gaps & (enough - (enough >> 7))


cdef inline Tally added(Tally first, Tally second) noexcept nogil:
    """Skill by Skill, and never above 127."""
    return 0x7F7F7F7F7FULL - less(0x7F7F7F7F7FULL - first, second)


cdef inline int listed_actions(const Rules* rules, const State* state, int system) noexcept nogil:
    """For one use of the Teleporter or the Comm System that is not among the turn's free ones."""
    if system == SYSTEM_TELEPORTER:
        return max(0, rules.teleporter_actions + modifier(rules, state, state.turn, MOD_TELEPORT_ACTIONS))
    return max(0, rules.comm_actions + modifier(rules, state, state.turn, MOD_COMM_ACTIONS))


cdef inline int system_actions(const Rules* rules, const State* state, int system) noexcept nogil:
    cdef bint teleporter = system == SYSTEM_TELEPORTER
    cdef int used = state.free_teleports_used if teleporter else state.free_comms_used
    cdef int actions = listed_actions(rules, state, system)
    if not usable(rules, state, system) or actions >= EXTREME:
        return IMPOSSIBLE
    if used < modifier(rules, state, state.turn, MOD_FREE_TELEPORTS if teleporter else MOD_FREE_COMMS):
        return 0
    return actions


cdef inline int usual_actions(const Rules* rules, const State* state, int mod) noexcept nogil:
    """For an activity that takes one action, but for `mod`."""
    return max(0, 1 + modifier(rules, state, state.turn, mod))


cdef inline int carrier(int card) noexcept nogil:
    return SYSTEM_COMM if card < SKILL_COUNT else SYSTEM_TELEPORTER


cdef inline int pass_actions(const Rules* rules, const State* state, int card, bint together) noexcept nogil:
    """For the cheapest way to give or take a card."""
    cdef bint able = not incapacity(rules, state)
    cdef int actions = system_actions(rules, state, carrier(card)) if able or card >= SKILL_COUNT else IMPOSSIBLE
    return min(actions, 1) if able and together else actions


cdef inline bint passes_free(const State* state, int card, int other) noexcept nogil:
    """Whether the action that paid for the last card covers this one too."""
    return state.passing.cards and state.passing.seat == other and (card < SKILL_COUNT or state.passing.tools)


cdef inline const Power* power_of(const Rules* rules, Move move) noexcept nogil:
    cdef int what = move_what(move)
    if move_act(move) == ACT_POWER:
        return &rules.powers[what]
    return side_of(rules, what)


cdef inline bint takes_cards_only(const Rules* rules, Move move) noexcept nogil:
    """Discounts come with spending actions. If they paid for this power, a turn could go on for ever."""
    return move_act(move) == ACT_POWER and not (power_of(rules, move).cost.actions or power_of(rules, move).once)


cdef inline Price listed(const Cost* cost) noexcept nogil:
    return Price(cost.actions, tally(cost.skills))


cdef inline Price adjusted(Price cost, int actions, int skill, int cards) noexcept nogil:
    cdef int before = count_of(cost.skills, skill)
    if actions | cards:
        cost.actions = clamp(cost.actions + actions, 0, 99)
        cost.skills += just(clamp(before + cards, 0, 99), skill) - just(before, skill)
        cost.skills *= cards > -EXTREME
    return cost


cdef inline Price deploy_price(const Rules* rules, const State* state, int device) noexcept nogil:
    cdef const Cost* cost = &rules.devices[device].cost
    cdef int skill, most = 0, cards = modifier(rules, state, state.turn, MOD_DEPLOY_COST)
    if cards:
        for skill in range(SKILL_COUNT):
            if cost.skills[skill] > cost.skills[most]:
                most = skill
    return adjusted(listed(cost), modifier(rules, state, state.turn, MOD_DEPLOY_ACTIONS), most, cards)


cdef inline Price repair_price(const Rules* rules, const State* state, int system) noexcept nogil:
    return adjusted(listed(&rules.repairs[system]), modifier(rules, state, state.turn, MOD_REPAIR_ACTIONS),
                    SKILL_ENGINEERING, modifier(rules, state, state.turn, MOD_REPAIR_COST))


cdef inline Price research_price(const Rules* rules, const State* state, int anomaly) noexcept nogil:
    return adjusted(listed(&rules.research[anomaly]), modifier(rules, state, state.turn, MOD_RESEARCH_ACTIONS),
                    SKILL_SCIENCE, modifier(rules, state, state.turn, MOD_RESEARCH_COST))


cdef inline Price collect_price(const Rules* rules, const State* state, int artifacts) noexcept nogil:
    cdef int cards = clamp(artifacts + modifier(rules, state, state.turn, MOD_COLLECT_COST), 0, 99)
    return Price(usual_actions(rules, state, MOD_COLLECT_ACTIONS), just(cards, SKILL_SCIENCE))


cdef inline Price draw_price(const Rules* rules, const State* state) noexcept nogil:
    return adjusted(listed(&rules.computers), modifier(rules, state, state.turn, MOD_DRAW_ACTIONS), 0, 0)


cdef inline Price override_price(const Rules* rules, const State* state, int seat) noexcept nogil:
    return adjusted(listed(&rules.cards[state.drawn].override), 0, SKILL_COMMAND,
                    modifier(rules, state, seat, MOD_OVERRIDE_COST))


cdef inline Price heal_price(const Rules* rules, const State* state) noexcept nogil:
    return adjusted(listed(&rules.heal), modifier(rules, state, state.turn, MOD_HEAL_ACTIONS), 0, 0)


cdef inline Price price(const Rules* rules, const State* state, Move move) noexcept nogil:
    """Move generation calls the functions above itself, which saves a branch that is hard to predict."""
    cdef int act = move_act(move), what = move_what(move)
    if act == ACT_TELEPORT:
        return Price(system_actions(rules, state, SYSTEM_TELEPORTER), 0)
    elif act in (ACT_GIVE, ACT_TAKE):
        if passes_free(state, what, move_target(move)):
            return Price(0, 0)
        return Price(pass_actions(rules, state, what, state.crew[move_target(move)].at == state.crew[state.turn].at), 0)
    elif act == ACT_DEPLOY:
        return deploy_price(rules, state, what)
    elif act == ACT_REPAIR:
        return repair_price(rules, state, what)
    elif act == ACT_RESEARCH:
        return research_price(rules, state, what)
    elif act == ACT_COLLECT:
        return collect_price(rules, state, what)
    elif act == ACT_OVERRIDE:
        return override_price(rules, state, what)
    elif act == ACT_HEAL:
        return heal_price(rules, state)
    elif act == ACT_DRAW:
        return draw_price(rules, state)
    elif act in (ACT_MOVE, ACT_KILL):
        return Price(usual_actions(rules, state, MOD_MOVE_ACTIONS if act == ACT_MOVE else MOD_KILL_ACTIONS), 0)
    elif act in (ACT_USE, ACT_POWER):
        return listed(&power_of(rules, move).cost)
    elif act == ACT_DELIVER:
        return Price(rules.delivery_actions, 0)
    return Price(ACT_END < act < ACT_OVERRIDE, 0)
