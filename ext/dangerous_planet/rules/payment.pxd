from libc.string cimport memcpy

from advisor.ext.basics cimport bit, pop_lowest, u64
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.crew cimport incapacity
from advisor.ext.dangerous_planet.rules.hands cimport discard_skills, usefulness
from advisor.ext.dangerous_planet.rules.prices cimport (
    Price, Tally, added, carrier, count_of, just, less, listed_actions, passes_free, price, size_of, system_actions,
    takes_cards_only, tally,
)
from advisor.ext.dangerous_planet.rules.traits cimport has, rare_mods, seat_after, use_up_bonuses
from advisor.ext.dangerous_planet.state.structs cimport (
    PAYMENT_BITS, MoveList, Passing, Rules, State, Trait, add, move_act, move_pays, move_target, move_what, unlikely,
)
from advisor.ext.game cimport Move

# What one player can pay with.
cdef struct Purse:
    int seat
    Tally hand
    Tally discount
    Tally most  # no price above this can be paid
    bint plain  # every price has one way to be paid

cdef struct Bill:
    Tally needs[MAX_CREW]  # what is left after discounts: one row for each player whose discounts may help
    int rows
    Tally wild  # 127 of each Skill that is
    u64 swaps  # a bit for each Skill that pays for another, in the order of Mod
    bint any_kind, two_as_one, two_alike


cdef inline bint gets_discounts(const Rules* rules, const State* state, int seat) noexcept nogil:
    return (seat == state.turn) & (not has(rules, state, seat, MOD_NO_DISCOUNTS))


cdef inline bint pays_plainly(const Trait* trait) noexcept nogil:
    """The modifiers from SHARE_DISCOUNTS to SHARE_CARDS are read as two words, which overlap."""
    cdef u64 first = 0, last = 0
    memcpy(&first, &trait.mods[<int>MOD_SHARE_DISCOUNTS], 8)
    memcpy(&last, &trait.mods[<int>MOD_SHARE_CARDS - 7], 8)
    return not (first | last)


cdef inline Tally wild_skills(const Rules* rules, const State* state, int seat) noexcept nogil:
    """127 of each Skill that is wild."""
    cdef Tally wild = 0
    cdef int skill
    for skill in range(0 if pays_plainly(&rules.traits[seat]) & pays_plainly(&state.shared) else <int>SKILL_COUNT):
        wild |= just(127 * has(rules, state, seat, MOD_WILD_COMMAND + skill), skill)
    return wild


cdef inline u64 rare_swaps(const Rules* rules, const State* state, int seat) noexcept nogil:
    return rare_mods(rules, state, seat) >> (MOD_COMMAND_AS_ALIEN - SUMMED_MODS)


cdef inline bint lends_cards(const Rules* rules, const State* state, int other, int seat) noexcept nogil:
    return other == seat or has(rules, state, seat, MOD_SHARE_CARDS) or (
        has(rules, state, seat, MOD_SHARE_CARDS_HERE) and state.crew[other].at == state.crew[seat].at
    )


cdef inline Tally cards_at_hand(const Rules* rules, const State* state, int seat) noexcept nogil:
    cdef Tally cards = 0
    cdef int other
    for other in range(rules.crew_size):
        cards = added(cards, tally(state.crew[other].hand) * lends_cards(rules, state, other, seat))
    return cards


cdef inline void spend_skills(const Rules* rules, State* state, int seat, int skill, int count) noexcept nogil:
    """The player's own go first, and then those of the lenders in turn order."""
    cdef int turns, other, taken
    for turns in range(rules.crew_size):
        other = seat_after(rules, seat, turns)
        taken = min(count, state.crew[other].hand[skill]) * lends_cards(rules, state, other, seat)
        discard_skills(state, other, skill, taken)
        count -= taken
        if not count:
            return


cdef inline Purse purse_of(const Rules* rules, const State* state, int seat) noexcept nogil:
    cdef Tally discount = added(tally(rules.traits[seat].discounts), tally(state.shared.discounts))
    cdef bint plain = pays_plainly(&rules.traits[seat]) & pays_plainly(&state.shared) and not (
        rare_swaps(rules, state, seat)
    )
    cdef Tally hand = tally(state.crew[seat].hand) if plain else cards_at_hand(rules, state, seat)
    discount = added(discount, tally(state.discount)) * gets_discounts(rules, state, seat)
    return Purse(seat, hand, discount, added(hand, discount) if plain else 0x7F7F7F7F7FULL, plain)


cdef inline Purse without_discounts(const Purse* purse) noexcept nogil:
    return Purse(purse.seat, purse.hand, 0, purse.hand if purse.plain else purse.most, purse.plain)


cdef inline void make_bill(const Rules* rules, const State* state, int seat, Move move, Tally need,
                           Bill* bill) noexcept nogil:
    cdef int other
    cdef bint afar = has(rules, state, seat, MOD_SHARE_ANY_DISCOUNTS)
    bill.needs[0], bill.rows, bill.wild = need, 1, wild_skills(rules, state, seat)
    if (afar or has(rules, state, seat, MOD_SHARE_DISCOUNTS)) and gets_discounts(rules, state, seat) and (
        not takes_cards_only(rules, move)
    ):
        for other in range(rules.crew_size):
            if other != seat and (afar or state.crew[other].at == state.crew[seat].at):
                bill.needs[bill.rows] = less(need, tally(rules.traits[other].discounts))
                bill.rows += 1
    bill.any_kind = move_act(move) == ACT_REPAIR and has(rules, state, seat, MOD_REPAIR_WITH_ANY)
    bill.two_as_one = has(rules, state, seat, MOD_TWO_AS_ONE)
    bill.two_alike = has(rules, state, seat, MOD_MATCHING_AS_ONE)
    bill.swaps = has(rules, state, seat, MOD_ALIEN_AS_COMMAND) * bit(MOD_COUNT - MOD_COMMAND_AS_ALIEN)
    bill.swaps |= rare_swaps(rules, state, seat)


cdef inline bint makes_up(const Bill* bill, Tally lacking, Tally spare, u64 swaps) noexcept nogil:
    """Whether the spare cards pay for what is lacking. Each way to use the `swaps` is tried, as they may compete."""
    cdef int swap, card, need, wild = size_of(spare & bill.wild)
    cdef int rate = 1 if bill.any_kind else 2 if bill.two_as_one else 9999  # spare cards for one
    cdef int pairs = size_of((spare & ~bill.wild) >> 1 & 0x3F3F3F3F3FULL) * bill.two_alike
    if size_of(spare) - wild >= rate * (size_of(lacking) - wild) or wild + pairs >= size_of(lacking):
        return True
    while swaps and size_of(spare) >= size_of(lacking):
        swap = pop_lowest(&swaps)
        card, need = swap % SKILL_COUNT, (swap + SKILL_COUNT - 1 - swap // SKILL_COUNT) % SKILL_COUNT
        if count_of(spare, card) and count_of(lacking, need) and (
            makes_up(bill, lacking - just(1, need), spare - just(1, card), swaps | bit(swap))
        ):
            return True
    return False


cdef inline bint covers(const Bill* bill, Tally cards) noexcept nogil:
    cdef int row
    for row in range(bill.rows):
        if makes_up(bill, less(bill.needs[row], cards), less(cards, bill.needs[row]), bill.swaps):
            return True
    return False


cdef inline bint covers_exactly(const Bill* bill, Tally cards) noexcept nogil:
    cdef int skill
    if not covers(bill, cards):
        return False
    for skill in range(SKILL_COUNT):
        if count_of(cards, skill) and covers(bill, cards - just(1, skill)):
            return False
    return True


cdef inline Move with_payment(Move move, Tally cards) noexcept nogil:
    cdef int skill
    for skill in range(SKILL_COUNT):
        move |= <Move>count_of(cards, skill) << (32 + PAYMENT_BITS * skill)
    return move


cdef inline int payment_weight(const Rules* rules, const State* state, int seat, Move move) noexcept nogil:
    cdef int skill, weight = 0
    for skill in range(SKILL_COUNT):
        weight += move_pays(move, skill) * (1000 + usefulness(rules, state, seat, skill))
    return weight


cdef inline void add_payments(const Rules* rules, const State* state, const Purse* purse, Move move, Tally need,
                              MoveList* found) noexcept nogil:
    """Tries every part of the hand, like an odometer, and keeps the exact payments, cheapest first."""
    cdef Bill bill
    cdef Tally cards = 0, most = purse.hand
    cdef int skill, index, first = found.count, seat = purse.seat
    if purse.plain or not need:
        add(found, with_payment(move, need))
        return
    make_bill(rules, state, seat, move, need, &bill)
    if not covers(&bill, purse.hand):
        return
    cdef int limit = size_of(need) * (1 + (bill.two_as_one or bill.two_alike))
    if not (bill.any_kind or bill.two_as_one or bill.two_alike):
        for skill in range(SKILL_COUNT):
            need |= just(127 * (bill.swaps >> skill & 0x8421 != 0), skill)  # the four swaps that spend this Skill
        most -= less(most, need | bill.wild)
    while True:
        if covers_exactly(&bill, cards):
            add(found, with_payment(move, cards))
            index = found.count - 1
            while index > first and (
                payment_weight(rules, state, seat, found.moves[index])
                < payment_weight(rules, state, seat, found.moves[index - 1])
            ):
                found.moves[index], found.moves[index - 1] = found.moves[index - 1], found.moves[index]
                index -= 1
        for skill in range(SKILL_COUNT):
            if count_of(cards, skill) < count_of(most, skill) and size_of(cards) < limit:
                cards += just(1, skill)
                break
            cards &= ~just(255, skill)
        else:
            return


cdef inline bint can_pay(const Rules* rules, const State* state, const Purse* purse, Move move,
                         Price cost) noexcept nogil:
    """In Skills; actions aside."""
    cdef Bill bill
    if purse.plain:
        return not less(cost.skills, purse.most)
    make_bill(rules, state, purse.seat, move, less(cost.skills, purse.discount), &bill)
    return covers(&bill, purse.hand)


cdef inline bint within_means(const State* state, const Purse* purse, Price cost) noexcept nogil:
    """A quick test. If the purse is not plain, there may still be no way to pay."""
    return (cost.actions <= state.actions_left) & (not less(cost.skills, purse.most))


cdef inline void add_if_affordable(const Rules* rules, const State* state, const Purse* purse, Move move, Price cost,
                                   MoveList* found) noexcept nogil:
    """Adds the move once for each way to pay for it."""
    if within_means(state, purse, cost):
        add_payments(rules, state, purse, move, less(cost.skills, purse.discount), found)


cdef inline int system_of(Move move) noexcept nogil:
    """That a teleport or a pass may use."""
    return <int>SYSTEM_TELEPORTER if move_act(move) == ACT_TELEPORT else carrier(move_what(move))


cdef inline u64 price_mods(const State* state, Move move, int actions) noexcept nogil:
    """A bit for each modifier of this activity. A card that is handed over uses no System, unless that is cheaper."""
    cdef int act = move_act(move)
    if act in (ACT_GIVE, ACT_TAKE) and actions and state.crew[move_target(move)].at == state.crew[state.turn].at:
        return 0
    if act in (ACT_TELEPORT, ACT_GIVE, ACT_TAKE):
        return bit(MOD_TELEPORT_ACTIONS if system_of(move) == SYSTEM_TELEPORTER else MOD_COMM_ACTIONS)
    return (
        (act == ACT_REPAIR) * (bit(MOD_REPAIR_COST) | bit(MOD_REPAIR_ACTIONS) | bit(MOD_REMOTE_REPAIR))
        | (act == ACT_RESEARCH) * (bit(MOD_RESEARCH_COST) | bit(MOD_RESEARCH_ACTIONS) | bit(MOD_REMOTE_RESEARCH))
        | (act == ACT_DEPLOY) * (bit(MOD_DEPLOY_COST) | bit(MOD_DEPLOY_ACTIONS))
        | (act == ACT_COLLECT) * (bit(MOD_COLLECT_COST) | bit(MOD_COLLECT_ACTIONS))
        | (act == ACT_DRAW) * (bit(MOD_DRAW_ACTIONS) | bit(MOD_REMOTE_DRAW))
        | (act == ACT_HEAL) * (bit(MOD_HEAL_ACTIONS) | bit(MOD_REMOTE_HEAL))
        | (act == ACT_MOVE) * bit(MOD_MOVE_ACTIONS)
        | (act == ACT_KILL) * bit(MOD_KILL_ACTIONS)
        | (act == ACT_OVERRIDE) * bit(MOD_OVERRIDE_COST)
    )


cdef inline Passing passing_after(const Rules* rules, const State* state, Move move, int actions) noexcept nogil:
    """The further cards that go with a GIVE or a TAKE for these actions: by hand or by the Comm System, if more."""
    cdef int cards = 0, other = move_target(move)
    cdef bint by_hand = actions == 1 and state.crew[other].at == state.crew[state.turn].at
    if move_what(move) < SKILL_COUNT and system_actions(rules, state, SYSTEM_COMM) == actions:
        cards = rules.comm_cards - 1
    if by_hand and rules.pass_cards > max(1, cards) and not incapacity(rules, state):
        return Passing(other, rules.pass_cards - 1, True)
    return Passing(other if cards else 0, cards, False)


cdef inline void pay(const Rules* rules, State* state, Move move) noexcept nogil:
    cdef Price cost = price(rules, state, move)
    cdef int skill, act = move_act(move), seat = move_what(move) if act == ACT_OVERRIDE else state.turn
    if unlikely(rules.comm_cards | rules.pass_cards > 1):
        if act in (ACT_GIVE, ACT_TAKE) and passes_free(state, move_what(move), move_target(move)):
            state.passing.cards -= 1
            state.passing = state.passing if state.passing.cards else Passing(0, 0, 0)
            return
        state.passing = (
            passing_after(rules, state, move, cost.actions) if act in (ACT_GIVE, ACT_TAKE) else Passing(0, 0, 0)
        )
    state.actions_left -= cost.actions
    for skill in range(SKILL_COUNT if cost.skills else 0):
        if move_pays(move, skill):
            spend_skills(rules, state, seat, skill, move_pays(move, skill))
        if count_of(cost.skills, skill) and seat == state.turn and not takes_cards_only(rules, move):
            state.discount[skill] = 0
    if not cost.actions and act in (ACT_TELEPORT, ACT_GIVE, ACT_TAKE) and listed_actions(rules, state, system_of(move)):
        if system_of(move) == SYSTEM_TELEPORTER:
            state.free_teleports_used += 1
        else:
            state.free_comms_used += 1
    if unlikely(state.bonus_count):
        use_up_bonuses(rules, state, price_mods(state, move, cost.actions))
