"""What each card and terrain of a box gives and takes, as a few sums. They let one network serve any box."""

from libc.string cimport memset

from advisor.ext.basics cimport bit, count_bits, pop_lowest, u64
from advisor.ext.insecta.codes cimport *
from advisor.ext.insecta.model cimport Card, Effects, Rules, kind_of

cdef enum:
    WATER, FOOD, OTHER_GOODS, MEAT, INSECTS, LURES, LOOKS, CALM, TIME, REACH, HAUNTING, SLAYING
    YIELDS

cdef struct Yield:
    float of[YIELDS]

cdef struct Yields:
    Yield taken[MAX_CARDS]  # from meeting a Challenge or using a card, less its cost; or from drawing a Threat
    Yield failed[MAX_CARDS]  # a Challenge's penalty, or a Threat's night
    Yield daily[MAX_CARDS]  # from all the times in a day that its event may set it off
    Yield exploring[TERRAIN_COUNT]
    Yield night, exposed, overloaded
    Yield threat, destiny, met, missed  # the means of the decks
    float demand[GOODS]  # the share of the Challenges that cost each good
    float challenge_length  # the mean, in Paths


cdef inline void add(Yield* total, const Yield* part, float times) noexcept nogil:
    cdef int kind
    for kind in range(<int>YIELDS):
        total.of[kind] += times * part.of[kind]


cdef inline int kind_of_good(int good) noexcept nogil:
    return WATER if good == TERRAIN_WATER else FOOD if good == TERRAIN_FOOD else OTHER_GOODS


cdef inline void add_effects(Yield* total, const Effects* effects, const Yields* yields, float times) noexcept nogil:
    """A card that is drawn counts as the mean of its deck."""
    cdef int index, do
    for index in range(effects.count):
        do = kind_of(effects.ops[index])
        if do == DO_GAIN or do == DO_LOSE:
            total.of[kind_of_good(effects.ops[index] >> <int>OP_BITS)] += times if do == DO_GAIN else -times
        elif do == DO_THREAT or do == DO_DESTINY:
            add(total, &yields.threat if do == DO_THREAT else &yields.destiny, times)
        total.of[<int>OTHER_GOODS] += times * ((do == DO_GAIN_ANY) - (do == DO_LOSE_ANY))
        total.of[<int>MEAT] += times * ((do == DO_GAIN_MEAT) - (do == DO_LOSE_MEAT))
        total.of[<int>INSECTS] += times * (do == DO_INSECT)
        total.of[<int>LURES] += times * (do == DO_MOVE_INSECT or do == DO_KILL_INSECT)
        total.of[<int>LOOKS] += times * (do == DO_LOOK or do == DO_LOOK_FAR)
        total.of[<int>CALM] += times * ((do == DO_CALM) - (do == DO_RANIDAE))
        total.of[<int>TIME] += times * ((do == DO_REMOVE_TOKEN or do == DO_CLEAR) - (do == DO_TOKEN))
        total.of[<int>REACH] += times * (do == DO_SCOUT or do == DO_SHOO_INSECT or do == DO_TRADE)
        total.of[<int>SLAYING] += times * (do == DO_KILL_MONSTER)


cdef inline Yield yield_of(const Effects* effects, const Yields* yields) noexcept nogil:
    cdef Yield total
    memset(&total, 0, sizeof(Yield))
    add_effects(&total, effects, yields, 1)
    return total


cdef inline float times_a_day(const Rules* rules, const Yields* yields, int index) noexcept nogil:
    if rules.setup.triggers[<int>WHEN_EXPLORING] & bit(index):
        return (<int>DAILY * yields.challenge_length * count_bits(rules.cards[index].terrains & rules.setup.terrains)
                / count_bits(rules.setup.terrains))
    return 1


cdef inline void sum_cards(const Rules* rules, Yields* yields, u64 cards) noexcept nogil:
    cdef const Card* card
    cdef int index, good
    cdef bint is_threat
    while cards:
        index = pop_lowest(&cards)
        card = &rules.cards[index]
        is_threat = rules.setup.decks[<int>DECK_THREATS] & bit(index) != 0
        yields.taken[index], yields.failed[index] = yield_of(&card.then, yields), yield_of(&card.otherwise, yields)
        add_effects(&yields.daily[index], &card.triggered, yields, times_a_day(rules, yields, index))
        yields.taken[index].of[<int>HAUNTING] += is_threat and card.lasting
        yields.taken[index].of[<int>OTHER_GOODS] -= 0 if is_threat else card.any_cost
        for good in range(0 if is_threat else <int>GOODS):
            yields.taken[index].of[kind_of_good(good)] -= card.cost[good]


cdef inline Yield mean_of(const Yield* each, u64 cards) noexcept nogil:
    cdef Yield mean
    cdef float share = 1.0 / max(1, count_bits(cards))
    memset(&mean, 0, sizeof(Yield))
    while cards:
        add(&mean, &each[pop_lowest(&cards)], share)
    return mean


cdef inline void sum_box(const Rules* rules, Yields* yields) noexcept nogil:
    """The decks that other cards draw from come first."""
    cdef const u64* decks = &rules.setup.decks[0]
    cdef u64 challenges = decks[<int>DECK_CHALLENGES]
    cdef int index, good
    memset(yields, 0, sizeof(Yields))
    for index in range(<int>MAX_CARDS):
        if challenges & bit(index):
            yields.challenge_length += <float>rules.cards[index].paths / count_bits(challenges)
            for good in range(<int>GOODS):
                yields.demand[good] += <float>(rules.cards[index].cost[good] > 0) / count_bits(challenges)
    sum_cards(rules, yields, decks[<int>DECK_DESTINY])
    yields.destiny = mean_of(yields.taken, decks[<int>DECK_DESTINY])
    sum_cards(rules, yields, decks[<int>DECK_THREATS])
    yields.threat = mean_of(yields.taken, decks[<int>DECK_THREATS])
    sum_cards(rules, yields, challenges | decks[<int>DECK_ACTIONS])
    sum_cards(rules, yields, decks[<int>DECK_CHARACTERS] | decks[<int>DECK_GEAR])
    yields.met, yields.missed = mean_of(yields.taken, challenges), mean_of(yields.failed, challenges)
    yields.night, yields.exposed = yield_of(&rules.setup.night, yields), yield_of(&rules.setup.exposed, yields)
    yields.overloaded = yield_of(&rules.setup.overloaded, yields)
    for index in range(<int>TERRAIN_COUNT):
        yields.exploring[index] = yield_of(&rules.setup.exploring[index], yields)
