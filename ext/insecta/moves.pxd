"""The legal moves. At a choice, the one that a sensible fixed rule would take comes first."""

from advisor.ext.basics cimport bit, count_bits, pop_lowest, u64
from advisor.ext.game cimport Move
from advisor.ext.insecta.codes cimport *
from advisor.ext.insecta.logic cimport beside
from advisor.ext.insecta.model cimport (
    FULL_BOAT, Card, Rules, State, affords, covered, crews_cards, doing, explorable, finishers_cards, frontier, kind_of,
    known, make_move, perk, price_of, row_of, spare, subject, wealth,
)

cdef struct MoveList:
    Move* moves
    int count, best  # the first move's rating


cdef inline void offer(MoveList* found, int act, int first, int second, int rating) noexcept nogil:
    found.moves[found.count] = make_move(act, first, second)
    if not found.count or rating > found.best:
        found.moves[0], found.moves[found.count] = found.moves[found.count], found.moves[0]
        found.best = rating
    found.count += 1


cdef inline void offer_each(MoveList* found, int act, u64 items, int rating) noexcept nogil:
    while items:
        offer(found, act, pop_lowest(&items), 0, rating)


cdef inline int worth(const Rules* rules, const State* state, int good, int held) noexcept nogil:
    """Of one more of a good, to a crew that holds this many."""
    cdef int slot, wanted = 0
    for slot in range(<int>DAILY):
        if state.challenges[slot] != NONE:
            wanted += rules.cards[state.challenges[slot]].cost[good]
    if good == TERRAIN_WATER:
        return 90 - 5 * min(held, 10)
    if good == TERRAIN_FOOD:
        return 95 if held <= wanted else 60 - 8 * min(held, 5)
    return 50 if held < wanted else 20 + 5 * (good == TERRAIN_WOOD) - 5 * min(held, 3)


cdef inline u64 threats_that(const Rules* rules, const State* state, bint beast) noexcept nogil:
    """Those in play that are Feed the Beast, or else that are Monsters."""
    cdef u64 found = 0, cards = state.held
    cdef int card
    while cards:
        card = pop_lowest(&cards)
        if rules.cards[card].beast if beast else rules.cards[card].monster:
            found |= bit(card)
    return found


cdef inline u64 nearest(const Rules* rules, const State* state, int site, u64 free) noexcept nogil:
    """Those of the free Paths that are closest to the site's anchor; all of them, if it is nowhere on the map."""
    cdef int anchor = site % <int>ANCHORS
    cdef u64 near = rules.setup.anchors[anchor]
    if anchor == NEAR_CREW:
        near = state.explored & ~state.terrain[<int>TERRAIN_ROCK]
    elif anchor == NEAR_INSECT:
        near = state.insects
    elif NEAR_TERRAIN <= anchor < <int>NEAR_TERRAIN + <int>TERRAIN_COUNT:
        near = state.explored & state.terrain[anchor - <int>NEAR_TERRAIN]
    if not (near and free):
        return free
    while not near & free:
        near |= beside(near)
    return near & free


cdef inline u64 insect_sites(const Rules* rules, const State* state, int site) noexcept nogil:
    """Where a new Insect may go."""
    cdef u64 free = covered(rules, state) & ~state.insects
    if count_bits(state.insects) + state.killed >= INSECT_TOKENS:
        return 0
    return nearest(rules, state, site, free if site & <int>EDGE_TOO else free & ~rules.setup.edge)


cdef inline u64 look_targets(const Rules* rules, const State* state, int do) noexcept nogil:
    cdef u64 near = state.explored | beside(state.explored)
    return rules.setup.board & ~known(state) & ~(near | beside(near) if do == DO_LOOK_FAR else 0)


cdef inline u64 shelter_sites(const State* state) noexcept nogil:
    return state.terrain[<int>TERRAIN_MUSHROOM] & state.explored & ~state.shelters


cdef inline bint has_target(const Rules* rules, const State* state, int do) noexcept nogil:
    if do == DO_LOOK or do == DO_LOOK_FAR:
        return look_targets(rules, state, do) != 0
    if do == DO_MOVE_INSECT or do == DO_SHOO_INSECT or do == DO_KILL_INSECT:
        return state.insects != 0
    if do == DO_KILL_MONSTER:
        return threats_that(rules, state, False) != 0
    if do == DO_SCOUT:
        return not state.scouting and beside(frontier(rules, state)) & covered(rules, state) & ~state.insects != 0
    if do == DO_SHELTER:
        return not state.sheltered and shelter_sites(state) != 0
    return not (do == DO_FIRE and state.fire or do == DO_REMOVE_TOKEN and not state.tokens)


cdef inline u64 at_hand(const Rules* rules, const State* state) noexcept nogil:
    return state.held | state.own[state.turn] | rules.setup.decks[<int>DECK_ACTIONS]


cdef inline int use_refusal(const Rules* rules, const State* state, int index) noexcept nogil:
    """A card must be paid for, and its first effect must have something to act on."""
    cdef const Card* card = &rules.cards[index]
    cdef int at, do
    cdef bint late = finishers_cards(state) & bit(index) != 0
    if not (late or at_hand(rules, state) & bit(index)):
        return REFUSAL_NOT_YOURS if crews_cards(state) & bit(index) else REFUSAL_NOT_HELD
    if not card.then.count or rules.setup.decks[<int>DECK_THREATS] & bit(index):
        return REFUSAL_NOT_FOR_USE
    if state.exhausted & bit(index):
        return REFUSAL_EXHAUSTED
    for at in range(card.then.count):
        do = kind_of(card.then.ops[at])
        if do == DO_SCOUT and late or state.agenda_size and (do == DO_TOKEN or do == DO_SCOUT):
            return REFUSAL_BEFORE_EXPLORING
    if not affords(state, card):
        return REFUSAL_UNAFFORDABLE
    return REFUSAL_ALLOWED if has_target(rules, state, kind_of(card.then.ops[0])) else REFUSAL_NO_TARGET


cdef inline int removal_refusal(const Rules* rules, const State* state, int index, int from_boat) noexcept nogil:
    """`from_boat` is the good + 1 that feeds the Beast, or 0 to pay the card's cost."""
    cdef const Card* card = &rules.cards[index]
    cdef int aboard = rules.setup.boat & state.boat if card.beast and state.boat != FULL_BOAT else 0
    if not state.held & rules.setup.decks[<int>DECK_THREATS] & bit(index):
        return REFUSAL_NOT_HELD
    if from_boat or card.beast and not price_of(card):
        return REFUSAL_ALLOWED if aboard << 1 >> from_boat & 1 else REFUSAL_NOT_ON_BOAT
    if not price_of(card):
        return REFUSAL_NOT_FOR_USE
    return REFUSAL_ALLOWED if affords(state, card) else REFUSAL_UNAFFORDABLE


cdef inline int surcharge(const Rules* rules, const State* state) noexcept nogil:
    """The goods that a guess costs beside its Meat or Water. Below 0, the guess is free."""
    return count_bits(threats_that(rules, state, True)) + perk(rules, state, PERK_GUESS)


cdef inline int guess_refusal(const Rules* rules, const State* state) noexcept nogil:
    cdef int extra = surcharge(rules, state)
    if state.boat == FULL_BOAT:
        return REFUSAL_INSECTICIDE_MADE
    if state.distracted or state.guess != NONE:
        return REFUSAL_DISTRACTED if state.distracted else REFUSAL_GUESSED
    if extra >= 0 and not ((state.meat or spare(state, TERRAIN_WATER)) and wealth(state) >= extra + (state.meat == 0)):
        return REFUSAL_NO_BAIT
    return REFUSAL_ALLOWED if explorable(rules, state) else REFUSAL_NO_PATH


cdef inline bint allows_free_actions(int do) noexcept nogil:
    return do == DO_ACT or do == DO_REWARD or do == DO_CHALLENGE or do == DO_NIGHT


cdef inline void offer_cards(const Rules* rules, const State* state, MoveList* found, u64 cards) noexcept nogil:
    cdef int index, good
    while cards:
        index = pop_lowest(&cards)
        if not use_refusal(rules, state, index):
            offer(found, ACT_USE, index, 0, -1)
        for good in range(<int>GOODS + 1 if rules.setup.decks[<int>DECK_THREATS] & bit(index) else 0):
            if not removal_refusal(rules, state, index, good):
                offer(found, ACT_REMOVE, index, good, -1)


cdef inline void offer_free_actions(const Rules* rules, const State* state, MoveList* found) noexcept nogil:
    cdef int good
    offer_cards(rules, state, found, at_hand(rules, state))
    offer_cards(rules, state, found, finishers_cards(state) & ~state.own[state.turn])
    for good in range(<int>GOODS):
        if good != TERRAIN_WATER and state.pack[good]:
            offer(found, ACT_DISCARD, good, 0, -1)


cdef inline int rate_insect_place(const Rules* rules, const State* state, int path) noexcept nogil:
    """An Insect is best next to an Explored Path, and out of the rows that are nearly complete."""
    cdef int left = count_bits(row_of(rules, path // <int>SIDE) & ~state.explored)
    if state.explored & bit(path):
        return 100
    return left + 4 * (beside(bit(path)) & state.explored != 0)


cdef inline bint moves_insect(int do) noexcept nogil:
    return do == DO_MOVE_INSECT or do == DO_SHOO_INSECT or do == DO_REWARD


cdef inline void offer_insect_moves(const Rules* rules, const State* state, MoveList* found,
                                    u64 allowed) noexcept nogil:
    """An Insect that the card has moved stays. The card still ends with `skip`, which stored lists of steps hold."""
    cdef u64 targets, insects = state.insects & ~state.moved
    cdef int target, path, gain
    while insects:
        path = pop_lowest(&insects)
        targets = beside(bit(path)) & allowed & ~state.insects
        while targets:
            target = pop_lowest(&targets)
            gain = rate_insect_place(rules, state, target) - rate_insect_place(rules, state, path)
            offer(found, ACT_MOVE, path, target, gain)
    if beside(state.insects) & allowed & ~state.insects:
        offer(found, ACT_SKIP, 0, 0, 0)


cdef inline void offer_goods(const Rules* rules, const State* state, MoveList* found, int do) noexcept nogil:
    cdef int good, other, gain
    for good in range(<int>GOODS):
        gain = -worth(rules, state, good, state.pack[good] - 1)
        if do == DO_GAIN_ANY:
            if good != TERRAIN_WATER:
                offer(found, ACT_TAKE, good, 0, worth(rules, state, good, state.pack[good]))
        elif do == DO_TRADE:
            for other in range(<int>GOODS if spare(state, good) else 0):
                if other != good:
                    offer(found, ACT_TRADE, good, other, gain + worth(rules, state, other, state.pack[other]))
        elif spare(state, good) and (do == DO_LOSE_ANY or good != TERRAIN_WATER):
            offer(found, ACT_DISCARD, good, 0, gain)


cdef inline int list_moves(const Rules* rules, const State* state, Move* moves) noexcept nogil:
    """0 if the next operation leaves nothing to choose."""
    cdef MoveList found = MoveList(moves, 0, 0)
    cdef int path, do = doing(state)
    cdef u64 paths
    if do == DO_ACT:
        offer_each(&found, ACT_EXPLORE, explorable(rules, state), 0)
        if not found.count:
            offer(&found, ACT_PASS, 0, 0, 0)
        if not guess_refusal(rules, state):
            offer_each(&found, ACT_DISTRACT, rules.setup.terrains, -1)
    elif do == DO_CHALLENGE:
        if affords(state, &rules.cards[state.challenges[state.slot]]):
            offer(&found, ACT_PAY, 0, 0, 1)
        offer(&found, ACT_REFUSE, 0, 0, 0)
    elif do == DO_NIGHT:
        offer(&found, ACT_SLEEP, 0, 0, 0)
    elif do == DO_STOW:
        offer(&found, ACT_SHUTTLE, subject(state), 0, 1)
        offer(&found, ACT_KEEP, subject(state), 0, 0)
    elif do == DO_CLEAR:
        offer_each(&found, ACT_CLEAR, nearest(rules, state, subject(state), covered(rules, state) & ~state.insects), 0)
    elif do == DO_INSECT:
        paths = insect_sites(rules, state, subject(state))
        while paths:
            path = pop_lowest(&paths)
            offer(&found, ACT_PLACE, path, 0, rate_insect_place(rules, state, path))
    elif do == DO_LOOK or do == DO_LOOK_FAR:
        offer_each(&found, ACT_LOOK, look_targets(rules, state, do), 0)
    elif do == DO_KILL_INSECT:
        offer_each(&found, ACT_KILL, state.insects, 0)
    elif do == DO_KILL_MONSTER:
        offer_each(&found, ACT_SLAY, threats_that(rules, state, False), 0)
    elif moves_insect(do):
        offer_insect_moves(rules, state, &found, covered(rules, state) if do == DO_SHOO_INSECT else rules.setup.board)
    else:
        offer_goods(rules, state, &found, do)
    if found.count and do == DO_TRADE:
        offer(&found, ACT_SKIP, 0, 0, 0)
    if found.count and allows_free_actions(do):
        offer_free_actions(rules, state, &found)
    return found.count
