"""What an activity costs, and the ways to pay for it."""

from libc.string cimport memset

from advisor.ext.basics cimport clamp, u8
from advisor.ext.dangerous_planet.codes cimport (
    ACT_COLLECT, ACT_DELIVER, ACT_DEPLOY, ACT_DRAW, ACT_END, ACT_GIVE, ACT_HEAL, ACT_OVERRIDE, ACT_POWER, ACT_REPAIR,
    ACT_RESEARCH, ACT_TAKE, ACT_TELEPORT, ACT_USE, MAX_CREW, MOD_ALIEN_AS_COMMAND, MOD_COLLECT_COST, MOD_COMM_ACTIONS,
    MOD_DEPLOY_ACTIONS, MOD_DEPLOY_COST, MOD_FREE_COMMS, MOD_FREE_TELEPORTS, MOD_HEAL_ACTIONS, MOD_NO_DISCOUNTS,
    MOD_OVERRIDE_COST, MOD_REPAIR_ACTIONS, MOD_REPAIR_COST, MOD_REPAIR_WITH_ANY, MOD_RESEARCH_ACTIONS,
    MOD_RESEARCH_COST, MOD_SHARE_DISCOUNTS, MOD_TELEPORT_ACTIONS, MOD_TWO_AS_ONE, SKILL_ALIEN, SKILL_COMMAND,
    SKILL_COUNT, SKILL_ENGINEERING, SKILL_SCIENCE, SYSTEM_COMM, SYSTEM_TELEPORTER,
)
from advisor.ext.dangerous_planet.crew cimport among_bugs
from advisor.ext.dangerous_planet.hands cimport discard_skills, total, usefulness
from advisor.ext.dangerous_planet.model cimport (
    PAYMENT_BITS, Cost, MoveList, Power, Rules, State, add, move_act, move_pays, move_target, move_what,
)
from advisor.ext.dangerous_planet.traits cimport has, modifier, online
from advisor.ext.game cimport Move

cdef enum:
    IMPOSSIBLE = 255  # as a number of actions

cdef struct Bill:
    u8 needs[MAX_CREW][SKILL_COUNT]  # what is left after discounts: one row for each player whose discounts may help
    int rows
    bint any_kind, two_as_one, alien_as_command


cdef inline int system_actions(const Rules* rules, const State* state, int system) noexcept nogil:
    """For one use of the Teleporter or the Comm System. Only a free use costs none, so that no turn is endless."""
    cdef bint teleporter = system == SYSTEM_TELEPORTER
    cdef int used = state.free_teleports_used if teleporter else state.free_comms_used
    if not online(state, system):
        return IMPOSSIBLE
    if used < modifier(rules, state, state.turn, MOD_FREE_TELEPORTS if teleporter else MOD_FREE_COMMS):
        return 0
    return max(1, 1 + modifier(rules, state, state.turn, MOD_TELEPORT_ACTIONS if teleporter else MOD_COMM_ACTIONS))


cdef inline int carrier(int card) noexcept nogil:
    return SYSTEM_COMM if card < SKILL_COUNT else SYSTEM_TELEPORTER


cdef inline int pass_actions(const Rules* rules, const State* state, int card, int other) noexcept nogil:
    """For the cheapest way to give or take a card."""
    cdef bint able = not state.crew[state.turn].injured and not among_bugs(rules, state, state.turn)
    cdef int actions = system_actions(rules, state, carrier(card)) if able or card >= SKILL_COUNT else IMPOSSIBLE
    return min(actions, 1) if able and state.crew[other].at == state.crew[state.turn].at else actions


cdef inline const Power* power_of(const Rules* rules, Move move) noexcept nogil:
    cdef int what = move_what(move)
    if move_act(move) == ACT_POWER:
        return &rules.powers[what]
    return &rules.tools[(what - SKILL_COUNT) >> 1].sides[(what - SKILL_COUNT) & 1]


cdef inline Cost adjusted(Cost cost, int actions, int skill, int cards) noexcept nogil:
    cost.actions = clamp(cost.actions + actions, 0, 99)
    cost.skills[skill] = clamp(cost.skills[skill] + cards, 0, 99)
    return cost


cdef inline int payer(const State* state, Move move) noexcept nogil:
    return move_what(move) if move_act(move) == ACT_OVERRIDE else state.turn


cdef inline Cost price(const Rules* rules, const State* state, Move move) noexcept nogil:
    cdef int index, most = 0, act = move_act(move), what = move_what(move), seat = payer(state, move)
    cdef Cost cost
    memset(&cost, 0, sizeof(Cost))
    if act == ACT_DEPLOY:
        cost = rules.devices[what].cost
        for index in range(SKILL_COUNT):
            if cost.skills[index] > cost.skills[most]:
                most = index
        return adjusted(cost, modifier(rules, state, seat, MOD_DEPLOY_ACTIONS), most,
                        modifier(rules, state, seat, MOD_DEPLOY_COST))
    if act == ACT_REPAIR:
        return adjusted(rules.repairs[what], modifier(rules, state, seat, MOD_REPAIR_ACTIONS), SKILL_ENGINEERING,
                        modifier(rules, state, seat, MOD_REPAIR_COST))
    if act == ACT_RESEARCH:
        return adjusted(rules.research[what], modifier(rules, state, seat, MOD_RESEARCH_ACTIONS), SKILL_SCIENCE,
                        modifier(rules, state, seat, MOD_RESEARCH_COST))
    if act == ACT_COLLECT:
        return adjusted(cost, 1, SKILL_SCIENCE, what + modifier(rules, state, seat, MOD_COLLECT_COST))
    if act == ACT_OVERRIDE:
        return adjusted(rules.cards[state.drawn].override, 0, SKILL_COMMAND,
                        modifier(rules, state, seat, MOD_OVERRIDE_COST))
    if act == ACT_HEAL:
        return adjusted(rules.heal, modifier(rules, state, seat, MOD_HEAL_ACTIONS), 0, 0)
    if act == ACT_DRAW:
        return rules.computers
    if act in (ACT_USE, ACT_POWER):
        return power_of(rules, move).cost
    if act == ACT_TELEPORT:
        cost.actions = system_actions(rules, state, SYSTEM_TELEPORTER)
    elif act in (ACT_GIVE, ACT_TAKE):
        cost.actions = pass_actions(rules, state, what, move_target(move))
    elif act == ACT_DELIVER:
        cost.actions = rules.delivery_actions
    else:
        cost.actions = ACT_END < act < ACT_OVERRIDE
    return cost


cdef inline void draw_up(const Rules* rules, const State* state, Move move, const Cost* cost,
                         Bill* bill) noexcept nogil:
    cdef int skill, other, seat = payer(state, move)
    cdef bint discounts = seat == state.turn and not has(rules, state, seat, MOD_NO_DISCOUNTS)
    for skill in range(SKILL_COUNT):
        bill.needs[0][skill] = max(0, cost.skills[skill] - discounts * (
            rules.traits[seat].discounts[skill] + state.shared.discounts[skill] + state.discount[skill]
        ))
    bill.rows = 1
    if discounts and has(rules, state, seat, MOD_SHARE_DISCOUNTS):
        for other in range(rules.crew_size):
            if other != seat and state.crew[other].at == state.crew[seat].at:
                for skill in range(SKILL_COUNT):
                    bill.needs[bill.rows][skill] = max(0, bill.needs[0][skill] - rules.traits[other].discounts[skill])
                bill.rows += 1
    bill.any_kind = move_act(move) == ACT_REPAIR and has(rules, state, seat, MOD_REPAIR_WITH_ANY)
    bill.two_as_one = has(rules, state, seat, MOD_TWO_AS_ONE)
    bill.alien_as_command = has(rules, state, seat, MOD_ALIEN_AS_COMMAND)


cdef inline bint covers(const Bill* bill, const u8* cards) noexcept nogil:
    cdef int row, skill, lacking, spare, swapped
    cdef const u8* need
    for row in range(bill.rows):
        need = bill.needs[row]
        lacking = spare = 0
        for skill in range(SKILL_COUNT):
            lacking += max(0, need[skill] - cards[skill])
            spare += max(0, cards[skill] - need[skill])
        if bill.alien_as_command:
            swapped = max(0, min(need[SKILL_COMMAND] - cards[SKILL_COMMAND], cards[SKILL_ALIEN] - need[SKILL_ALIEN]))
            lacking -= swapped
            spare -= swapped
        if not lacking or (bill.any_kind and spare >= lacking) or (bill.two_as_one and spare >= 2 * lacking):
            return True
    return False


cdef inline bint covers_exactly(const Bill* bill, u8* cards) noexcept nogil:
    cdef int skill
    cdef bint exact = covers(bill, cards)
    for skill in range(SKILL_COUNT):
        if exact and cards[skill]:
            cards[skill] -= 1
            exact = not covers(bill, cards)
            cards[skill] += 1
    return exact


cdef inline Move with_payment(Move move, const u8* cards) noexcept nogil:
    cdef int skill
    for skill in range(SKILL_COUNT):
        move |= <Move>cards[skill] << (32 + PAYMENT_BITS * skill)
    return move


cdef inline int dearness(const Rules* rules, const State* state, Move move) noexcept nogil:
    cdef int skill, weight = 0
    for skill in range(SKILL_COUNT):
        weight += move_pays(move, skill) * (1000 + usefulness(rules, state, payer(state, move), skill))
    return weight


cdef inline void add_every_payment(const Rules* rules, const State* state, Move move, const Bill* bill,
                                   MoveList* found) noexcept nogil:
    """Tries every part of the hand, like an odometer, and keeps the exact payments, cheapest first."""
    cdef const u8* hand = &state.crew[payer(state, move)].hand[0]
    cdef u8[SKILL_COUNT] cards, most
    cdef int skill, index, first = found.count, limit = total(bill.needs[0]) * (1 + bill.two_as_one)
    for skill in range(SKILL_COUNT):
        cards[skill] = 0
        most[skill] = min(hand[skill], limit)
        if not (bill.any_kind or bill.two_as_one or skill == SKILL_ALIEN):
            most[skill] = min(hand[skill], bill.needs[0][skill])
    while True:
        if total(cards) <= limit and covers_exactly(bill, cards):
            add(found, with_payment(move, cards))
            index = found.count - 1
            while index > first and (
                dearness(rules, state, found.moves[index]) < dearness(rules, state, found.moves[index - 1])
            ):
                found.moves[index], found.moves[index - 1] = found.moves[index - 1], found.moves[index]
                index -= 1
        for skill in range(SKILL_COUNT):
            if cards[skill] < most[skill]:
                cards[skill] += 1
                break
            cards[skill] = 0
        else:
            return


cdef inline bint can_pay(const Rules* rules, const State* state, Move move) noexcept nogil:
    """In Skills; actions aside."""
    cdef Cost cost = price(rules, state, move)
    cdef Bill bill
    draw_up(rules, state, move, &cost, &bill)
    return covers(&bill, state.crew[payer(state, move)].hand)


cdef inline void add_if_affordable(const Rules* rules, const State* state, Move move, MoveList* found) noexcept nogil:
    """Adds the move once for each way to pay for it."""
    cdef Cost cost = price(rules, state, move)
    cdef Bill bill
    if cost.actions > state.actions_left:
        return
    if not total(cost.skills):
        add(found, move)
        return
    draw_up(rules, state, move, &cost, &bill)
    if not covers(&bill, state.crew[payer(state, move)].hand):
        return
    if bill.rows > 1 or bill.any_kind or bill.two_as_one or bill.alien_as_command:
        add_every_payment(rules, state, move, &bill, found)
    else:
        add(found, with_payment(move, bill.needs[0]))


cdef inline void pay(const Rules* rules, State* state, Move move) noexcept nogil:
    cdef Cost cost = price(rules, state, move)
    cdef int skill, act = move_act(move), seat = payer(state, move)
    state.actions_left -= cost.actions
    for skill in range(SKILL_COUNT):
        if move_pays(move, skill):
            discard_skills(state, seat, skill, move_pays(move, skill))
        if cost.skills[skill] and seat == state.turn:
            state.discount[skill] = 0
    if not cost.actions and act in (ACT_TELEPORT, ACT_GIVE, ACT_TAKE):
        if act == ACT_TELEPORT or carrier(move_what(move)) == SYSTEM_TELEPORTER:
            state.free_teleports_used += 1
        else:
            state.free_comms_used += 1
