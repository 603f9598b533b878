"""The network's inputs: small whole numbers about the three races, to fill the boat, to lure Insects and to last.

None names a card. The box comes in through what its cards yield, so the network follows cards that it never met.
"""

from libc.math cimport expf, logf
from libc.string cimport memset

from advisor.ext.basics cimport count_bits, pop_lowest, u8, u64
from advisor.ext.insecta.codes cimport *
from advisor.ext.insecta.logic cimport around, beside
from advisor.ext.insecta.model cimport (
    FULL_BOAT, Card, Rules, State, affords, covered, crews_cards, doing, excess, finishers_cards, kills_lacking, load,
    meal, perk, price_of, row_of, spare, toll, wealth,
)
from advisor.ext.insecta.moves cimport guess_refusal, shelter_sites, surcharge
from advisor.ext.insecta.survey cimport Survey, rank, survey
from advisor.ext.insecta.yields cimport (
    CALM, FOOD, HAUNTING, INSECTS, LOOKS, LURES, MEAT, OTHER_GOODS, REACH, SLAYING, TIME, WATER, YIELDS, Yield, Yields,
    add,
)

cdef enum:
    FEATURES = 256
    MOST = 63  # of one feature: larger ones would leave their weights too few bits
    SURE = 24  # a chance of 1

cdef struct Writer:
    u8* features
    int count

cdef struct Prospects:  # what the crew can expect to gain and lose
    Yield today, tonight, a_day  # `a_day` is each later day with its night, the Paths aside
    Yield a_path
    Yield once, daily  # from the cards that it holds


cdef inline void put(Writer* out, float value) noexcept nogil:
    if out.count < FEATURES:
        out.features[out.count] = <u8>max(<float>0, min(value + <float>0.5, <float>MOST))
    out.count += 1


cdef inline void put_signed(Writer* out, float value) noexcept nogil:
    put(out, value + <int>MOST // 2)


cdef inline void put_flag(Writer* out, bint flag) noexcept nogil:
    put(out, 3 * (flag != 0))


cdef inline void put_ladder(Writer* out, float value, int rungs) noexcept nogil:
    """One feature for each unit, since the first few matter most."""
    cdef int rung
    for rung in range(rungs):
        put(out, 3 * min(<float>1, value - rung))


cdef inline float progress_made(const Rules* rules, const State* state) noexcept nogil:
    """Lasting longer counts a little, so that a lost game is still played sensibly."""
    cdef float goods = <float>count_bits(state.boat & rules.setup.boat) / count_bits(rules.setup.boat)
    cdef float lasted = <float>count_bits(state.explored) / count_bits(rules.setup.board)
    return 0.4 * goods + 0.4 * (1 - kills_lacking(state) / <float>KILLS_TO_WIN) + 0.15 * lasted


cdef inline float share_payable(const Yields* yields, const State* state) noexcept nogil:
    """Of the Challenges to come, with what the crew has now."""
    cdef float share = wealth(state) > 0
    cdef int good
    for good in range(<int>GOODS):
        share -= yields.demand[good] * (spare(state, good) <= 0)
    return max(<float>0, share)


cdef inline void write_today(const Rules* rules, const Yields* yields, const State* state, Prospects* ahead,
                             Writer* out) noexcept nogil:
    """Meets today's Challenges in order, as far as the supplies of now would go."""
    cdef State left = state[0]
    cdef const Card* card
    cdef float share = share_payable(yields, state), failures = 0, least_water = 0
    cdef int slot, good, index, first = NONE if doing(state) == DO_NIGHT else state.challenges[state.slot]
    for slot in range(<int>DAILY if doing(state) == DO_NIGHT else state.slot, <int>DAILY):
        index = state.challenges[slot]
        card = &rules.cards[max(index, 0)]
        if index == NONE:
            add(&ahead.today, &yields.met, share)
            add(&ahead.today, &yields.missed, 1 - share)
            failures += 1 - share
        elif affords(&left, card):
            add(&ahead.today, &yields.taken[index], 1)
            for good in range(<int>GOODS):
                left.pack[good] -= card.cost[good]
        else:
            add(&ahead.today, &yields.failed[index], 1)
            failures += 1
        least_water = min(least_water, ahead.today.of[<int>WATER])
    put(out, 3 * failures)
    put(out, SURE * share)
    put_ladder(out, state.pack[<int>TERRAIN_WATER] + least_water, 3)
    for index in range(<int>TIME):
        put_signed(out, 4 * ahead.today.of[index])
    cdef bint fails = first != NONE and not affords(state, &rules.cards[first])
    put_flag(out, first == NONE)
    put_flag(out, fails)
    put(out, 0 if first == NONE else 2 * (rules.cards[first].paths - state.tokens))
    put_flag(out, fails and state.pack[<int>TERRAIN_WATER] + yields.failed[first].of[<int>WATER] < 0.5)
    put_flag(out, fails and state.distracted and yields.failed[first].of[<int>CALM] < 0)


cdef inline void write_night(const Rules* rules, const Yields* yields, const State* state, const Survey* seen,
                             Prospects* ahead, Writer* out) noexcept nogil:
    cdef u64 cards = state.held & rules.setup.decks[<int>DECK_THREATS], actions = rules.setup.decks[<int>DECK_ACTIONS]
    cdef Yield haunts
    cdef int index, do, removable = 0
    cdef bint may_shelter = False, may_light = False, may_forage = False
    memset(&haunts, 0, sizeof(Yield))
    put(out, 3 * count_bits(cards) * (seen.nights > 0))
    while cards:
        index = pop_lowest(&cards)
        add(&haunts, &yields.failed[index], 1)
        removable += price_of(&rules.cards[index]) > 0 and affords(state, &rules.cards[index])
    while actions:
        index = pop_lowest(&actions)
        do = rules.cards[index].then.ops[0] if affords(state, &rules.cards[index]) else DO_ACT
        may_shelter |= do == DO_SHELTER and shelter_sites(state) != 0
        may_light |= do == DO_FIRE
        may_forage |= do == DO_GAIN_ANY or do == DO_GAIN | <int>TERRAIN_FOOD << <int>OP_BITS
    if seen.nights:
        add(&ahead.tonight, &yields.night, 1)
        add(&ahead.tonight, &yields.exposed, not state.sheltered)
        if doing(state) == DO_NIGHT:
            add(&ahead.tonight, &yields.overloaded, excess(rules, state, rules.setup.soft_limit) > 0)
        add(&ahead.tonight, &haunts, not state.fire)
        ahead.tonight.of[<int>FOOD] -= meal(rules, state)
        add(&ahead.a_day, &yields.night, 1)
        add(&ahead.a_day, &yields.exposed, 1)
        add(&ahead.a_day, &haunts, 1)
        ahead.a_day.of[<int>FOOD] -= meal(rules, state)
    for index in range(<int>MEAT):
        put_signed(out, 4 * ahead.tonight.of[index])
        put_signed(out, 3 * seen.nights * haunts.of[index])
    put(out, 3 * removable * (seen.nights > 0))
    may_shelter &= seen.nights > 0
    put(out, -4 * (yields.exposed.of[<int>WATER] + yields.exposed.of[<int>OTHER_GOODS] / 2) * may_shelter)
    put(out, 3 * min(seen.nights, count_bits(shelter_sites(state))))
    put_flag(out, may_light and seen.nights and not state.fire and haunts.of[<int>WATER] + haunts.of[<int>FOOD] < 0)
    put_flag(out, may_forage)
    put_flag(out, doing(state) == DO_NIGHT and state.pack[<int>TERRAIN_FOOD] < meal(rules, state))
    put_flag(out, doing(state) == DO_NIGHT and state.pack[<int>TERRAIN_WATER] + ahead.tonight.of[<int>WATER] < 0.5)


cdef inline void write_cards(const Rules* rules, const Yields* yields, const State* state, const Survey* seen,
                             Prospects* ahead, Writer* out) noexcept nogil:
    cdef u64 cards = state.held | crews_cards(state), now = state.held | state.own[state.turn] | finishers_cards(state)
    cdef int index
    cdef float scouts = 0, looks = 0
    while cards:
        index = pop_lowest(&cards)
        add(&ahead.daily, &yields.daily[index], 1)
        if rules.setup.decks[<int>DECK_THREATS] >> index & 1:
            continue
        add(&ahead.daily, &yields.taken[index], rules.cards[index].exhausts)
        if not state.exhausted >> index & 1:
            add(&ahead.once, &yields.taken[index], 1)
            scouts += (now >> index & 1) * yields.taken[index].of[<int>REACH]
            looks += (now >> index & 1) * yields.taken[index].of[<int>LOOKS]
    for index in range(<int>YIELDS):
        if index != HAUNTING and index != INSECTS:
            put_signed(out, 3 * ahead.once.of[index])
        if index != HAUNTING and index != SLAYING:
            put_signed(out, 2 * seen.nights * ahead.daily.of[index])
    put(out, 3 * scouts)
    put(out, 3 * looks)
    put(out, 3 * toll(rules, state))
    put_flag(out, perk(rules, state, PERK_DIAGONAL) or perk(rules, state, PERK_FROM_ROCK))
    put_flag(out, state.scouting)


cdef inline void write_supplies(const Rules* rules, const Yields* yields, const State* state, const Survey* seen,
                                Prospects* ahead, Writer* out) noexcept nogil:
    """The supplies now, and as they would be after tonight and at the end."""
    cdef int index, good, kinds = 0, paths = count_bits(seen.paths)
    cdef float held, by_dawn, later = seen.nights, turns = min(seen.turns, <float>paths)
    for index in range(<int>TERRAIN_COUNT):
        add(&ahead.a_path, &yields.exploring[index], seen.stock[index] / max(1, paths))
    for good in range(<int>GOODS):
        kinds += state.pack[good] > 0
    put_ladder(out, state.pack[<int>TERRAIN_WATER] - 1, 5)
    put_ladder(out, state.pack[<int>TERRAIN_FOOD], 4)
    put_ladder(out, state.pack[<int>TERRAIN_WOOD], 2)
    put_ladder(out, load(state), 3)
    put(out, 2 * kinds)
    put(out, 3 * (2 + excess(rules, state, rules.setup.soft_limit)))
    put(out, 3 * (2 + excess(rules, state, rules.setup.hard_limit)))
    for index in range(<int>MEAT):
        held = state.pack[<int>TERRAIN_WATER if index == WATER else <int>TERRAIN_FOOD]
        held = load(state) - held if index == OTHER_GOODS else held
        by_dawn = held + ahead.today.of[index] + ahead.tonight.of[index]
        put(out, 2 * held)
        put_signed(out, 3 * by_dawn)
        put_ladder(out, by_dawn + ahead.once.of[index] + 1, 3)
        put_signed(out, 2 * later * <int>DAILY * yields.met.of[index])
        put_signed(out, 2 * later * <int>DAILY * yields.missed.of[index])
        put_signed(out, 2 * max(<float>0, later - 1) * ahead.a_day.of[index])
        put(out, 3 * turns * ahead.a_path.of[index])
        by_dawn += ahead.once.of[index] + later * (ahead.daily.of[index] + <int>DAILY * yields.met.of[index])
        by_dawn += max(<float>0, later - 1) * ahead.a_day.of[index] + turns * ahead.a_path.of[index]
        put_signed(out, 2 * by_dawn)
    for index in range(<int>TERRAIN_OTHER):
        if index != TERRAIN_HILL:
            put(out, SURE * seen.best[0][index])
    put(out, SURE * seen.best[1][<int>TERRAIN_WATER])
    put(out, SURE * seen.best[1][<int>TERRAIN_FOOD])
    put(out, 2 * seen.stock[<int>TERRAIN_TIPI])


cdef inline float chance_to_fill(const State* state, const Survey* seen, float calm_paths) noexcept nogil:
    """As a logarithm, if so many Paths were explored while the Ranidae is distracted, the likely ones first."""
    cdef float chance = 1, share = min(<float>1, calm_paths / max(1, count_bits(seen.paths)))
    cdef int good
    for good in range(<int>GOODS):
        if not state.boat >> good & 1:
            chance *= 1 - expf(-share * (seen.stock[good] + 2 * seen.likely[good]))
    return logf(max(chance, <float>1e-5))


cdef inline void write_boat(const Rules* rules, const Yields* yields, const State* state, const Survey* seen,
                            const Prospects* ahead, Writer* out) noexcept nogil:
    """A full boat leaves all of these at 0."""
    cdef int good, ring, place, scarcest, lacking = FULL_BOAT & ~state.boat, start = out.count
    cdef float calm = seen.today * state.distracted, soon = 0, sure_find = 0
    cdef float meat = state.meat + ahead.once.of[<int>MEAT] + seen.nights * ahead.daily.of[<int>MEAT]
    put_ladder(out, count_bits(lacking), <int>GOODS)
    for _ in range(4):  # the scarcest goods first
        scarcest = NONE
        for good in range(<int>GOODS):
            if lacking >> good & 1 and (scarcest == NONE or seen.stock[good] < seen.stock[scarcest]):
                scarcest = good
        put(out, 0 if scarcest == NONE else 2 * SURE / (1 + seen.stock[scarcest]))
        for ring in range(3):
            put(out, 0 if scarcest == NONE else SURE * (1 - seen.best[ring][scarcest]))
        lacking &= 0 if scarcest == NONE else ~(1 << scarcest)
    for good in range(<int>GOODS):
        if not state.boat >> good & 1:
            sure_find = max(sure_find, seen.best[0][good])
    for ring in range(<int>TERRAIN_COUNT):
        soon = max(soon, seen.best[1][ring])
    put_flag(out, state.distracted)
    put(out, 2 * calm)
    put_ladder(out, calm - 1, 3)
    put(out, SURE * seen.next_find * state.distracted)
    put(out, SURE * seen.next_find)
    for place in range(3):
        put(out, SURE * seen.finds[place] * (calm > place))
    put(out, -4 * chance_to_fill(state, seen, calm))
    put(out, -8 * chance_to_fill(state, seen, calm + <int>DAILY * yields.challenge_length))
    put(out, -8 * chance_to_fill(state, seen, seen.turns))
    put(out, SURE * seen.guesses[0] * (not state.distracted))
    put(out, SURE * seen.guesses[0])
    put(out, SURE * seen.guesses[1])
    put(out, SURE * soon)
    put(out, SURE * sure_find * (not state.distracted))
    put_ladder(out, seen.sure, 3)
    put(out, 2 * seen.sure)
    put_ladder(out, state.meat, 3)
    put(out, 3 * (meat + seen.nights * <int>DAILY * yields.met.of[<int>MEAT]))
    put(out, 3 * (1 + surcharge(rules, state)))
    put_flag(out, guess_refusal(rules, state) == REFUSAL_NO_BAIT)
    put(out, -12 * yields.missed.of[<int>CALM] * seen.nights)
    put(out, seen.turns)
    if state.boat == FULL_BOAT:
        memset(out.features + start, 0, out.count - start)


cdef inline void write_insects(const Rules* rules, const Yields* yields, const State* state, const Survey* seen,
                               const Prospects* ahead, Writer* out) noexcept nogil:
    """Each kill takes an Insect next to an Explored Path, and a card or a row that is still to be completed."""
    cdef u64 row, loose = state.insects & ~state.explored, bait = beside(state.explored & ~state.insects)
    cdef u64 threats = rules.setup.decks[<int>DECK_THREATS] & ~state.drawn
    cdef float[SIDE] ease, bare  # of each open row, the easiest first; the second leaves out rows with an Insect
    cdef int index, rows = 0, free_rows = 0, wanted = kills_lacking(state), start = out.count, last_paths = 0
    cdef float cost, lures = max(<float>0, wanted - ahead.once.of[<int>LURES]), work = 0, coming = 0, spawns = 0
    for index in range(<int>SIDE):
        ease[index] = bare[index] = 0
    for index in range(<int>SIDE):
        row = row_of(rules, index) & ~state.explored
        if row and not row & ~seen.paths:
            rows, free_rows = rows + 1, free_rows + (not row & loose)
            cost = count_bits(row) + count_bits(row & loose) + 0.25 * count_bits(row & around(loose))
            rank(ease, <int>SIDE, 12 - cost)
            rank(bare, <int>SIDE, 0 if row & loose else 12 - count_bits(row))
            last_paths += count_bits(row) == 1 and row & seen.near != 0
    for index in range(<int>SIDE):
        work += (12 - ease[index]) * max(<float>0, min(<float>1, lures - index))
    while threats:
        coming += yields.taken[pop_lowest(&threats)].of[<int>INSECTS]
    spawns = ahead.today.of[<int>INSECTS] + ahead.tonight.of[<int>INSECTS]
    spawns += max(0, seen.nights - 1) * ahead.a_day.of[<int>INSECTS] + seen.nights * yields.missed.of[<int>INSECTS]
    spawns += min(seen.turns, <float>count_bits(seen.paths)) * ahead.a_path.of[<int>INSECTS]
    put_ladder(out, wanted, <int>KILLS_TO_WIN)
    put_ladder(out, lures, <int>KILLS_TO_WIN)
    put_ladder(out, wanted - count_bits(loose), <int>KILLS_TO_WIN)
    put_ladder(out, wanted - count_bits(loose & bait), <int>KILLS_TO_WIN)
    put_ladder(out, count_bits(loose & bait), 2)
    put(out, 3 * min(wanted, count_bits(loose & ~bait & beside(bait & covered(rules, state)))))
    put(out, 3 * coming)
    put(out, 4 * spawns * (count_bits(loose) < wanted))
    put_signed(out, 4 * min(<float>4, spawns + count_bits(loose) - wanted))
    put(out, SURE * seen.best[1][<int>TERRAIN_SKULL] * (count_bits(loose) < wanted))
    index = count_bits(covered(rules, state) & ~rules.setup.edge & ~loose)
    put(out, (12 - index) * (count_bits(loose) < wanted))  # the room for new ones runs out
    for index in range(5):
        put(out, 2 * (12 - ease[index]) * (index < lures + 1))
    for index in range(3):
        put(out, 2 * (12 - bare[index]) * (index < lures))
    put_ladder(out, rows - lures + 1, 4)
    put_ladder(out, free_rows - lures + 2, 4)
    put(out, 3 * min(last_paths, count_bits(loose & bait)))
    put(out, 3 * last_paths)
    put(out, work)
    put_signed(out, seen.turns - work)
    put_ladder(out, (seen.turns - work + 2) / 2, 4)
    put_signed(out, 2 * (seen.today - work))
    put(out, 12 * seen.nights * yields.met.of[<int>LURES])
    if not wanted:
        memset(out.features + start, 0, out.count - start)
    put(out, 2 * count_bits(loose))
    put(out, count_bits(seen.paths & around(state.insects)))
    put_ladder(out, count_bits(seen.near & ~around(state.insects)), 2)


cdef inline void write_features(const Rules* rules, const Yields* yields, const State* state,
                                u8* features) noexcept nogil:
    """The last few of the FEATURES are spare, and are left at 0."""
    cdef Writer out = Writer(features, 0)
    cdef Survey seen
    cdef Prospects ahead
    memset(&ahead, 0, sizeof(Prospects))
    survey(rules, yields, state, &seen)
    put(&out, 2 * seen.today)
    put_ladder(&out, seen.today, 3)
    put_ladder(&out, seen.nights, 4)
    put(&out, seen.turns)
    put(&out, count_bits(seen.paths))
    put_ladder(&out, count_bits(seen.near), 2)
    put(&out, count_bits(seen.near))
    write_today(rules, yields, state, &ahead, &out)
    write_night(rules, yields, state, &seen, &ahead, &out)
    write_cards(rules, yields, state, &seen, &ahead, &out)
    write_supplies(rules, yields, state, &seen, &ahead, &out)
    write_boat(rules, yields, state, &seen, &ahead, &out)
    write_insects(rules, yields, state, &seen, &ahead, &out)
