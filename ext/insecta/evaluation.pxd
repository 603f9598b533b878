"""A state's worth without search: the product of the chances to fill the boat, to lure four Insects, and to last.

Each is a rough model of its race, with constants set by hand.
"""

from libc.math cimport expf, logf

from advisor.ext.basics cimport count_bits, lowest_bit, u64
from advisor.ext.game cimport ACTOR_CHANCE, ACTOR_OVER, Move, Value
from advisor.ext.insecta.belief cimport awaits_path, path_outcomes
from advisor.ext.insecta.codes cimport *
from advisor.ext.insecta.logic cimport around, beside
from advisor.ext.insecta.model cimport (
    FULL_BOAT, Rules, State, affords, covered, doing, explorable, frontier, kills_lacking, known, load, make_move,
    row_of, terrain_at,
)
from advisor.ext.insecta.moves cimport list_moves, threats_that
from advisor.ext.insecta.turn cimport actor_of, drawable, play, pop, settle

cdef struct Outlook:
    float today, turns  # Paths to explore: before night, and in all
    float days, covered  # after today; Paths
    float stock[TERRAIN_COUNT]  # how many covered Paths are expected to have it
    float findable[TERRAIN_COUNT]  # the same, with more weight on the likely Paths, which the crew can go to
    float nearest[TERRAIN_COUNT]  # its best chance on the next Path
    float guess  # the best of those


cdef inline float odds(float slack) noexcept nogil:
    return 1 / (1 + expf(-slack))


cdef inline float calibrated(float chance) noexcept nogil:
    """The models are far too gloomy about a crew that follows the search. This line was fitted to 60 such games."""
    chance = max(1e-7, min(chance, 0.99))
    cdef float log_odds = logf(chance / (1 - chance))
    return odds(2.1 + 0.45 * log_odds + 0.7 * min(0, log_odds + 4.2))


cdef inline float chance_of(const Rules* rules, const State* state, u64 seen, int path, int terrain) noexcept nogil:
    return state.terrain[terrain] >> path & 1 if seen >> path & 1 else rules.belief.chances[path][terrain]


cdef inline void survey(const Rules* rules, const State* state, Outlook* outlook) noexcept nogil:
    cdef u64 paths = covered(rules, state), seen = known(state), near = frontier(rules, state) & ~state.insects
    cdef float[TERRAIN_COUNT] sure
    cdef const float* chances
    cdef int index, path
    outlook.today, outlook.days, outlook.covered = -state.tokens, rules.setup.days - state.day, count_bits(paths)
    for index in range(state.slot, <int>DAILY):
        path = state.challenges[index]
        outlook.today += rules.day_length / <int>DAILY if path == NONE else rules.cards[path].paths
    outlook.today = max(outlook.today, 1)
    outlook.turns = outlook.today + outlook.days * rules.day_length
    for index in range(<int>TERRAIN_COUNT):
        outlook.stock[index] = outlook.findable[index] = outlook.nearest[index] = 0
    while paths:
        path, paths = lowest_bit(paths), paths & (paths - 1)
        chances = rules.belief.chances[path]
        if seen >> path & 1:
            for index in range(<int>TERRAIN_COUNT):
                sure[index] = index == terrain_at(state, path)
            chances = sure
        for index in range(<int>TERRAIN_COUNT):
            outlook.stock[index] += chances[index]
            outlook.findable[index] += chances[index] * (1 + 2 * chances[index])
        for index in range(<int>TERRAIN_COUNT if near >> path & 1 else 0):
            outlook.nearest[index] = max(outlook.nearest[index], chances[index])
    outlook.guess = 0
    for index in range(<int>TERRAIN_COUNT):
        outlook.guess = max(outlook.guess, outlook.nearest[index])


cdef inline float fill_boat(const Rules* rules, const State* state, const Outlook* outlook, float water,
                            float* expected) noexcept nogil:
    """Guesses buy days of calm, and the Paths explored in them hold the goods or do not. `water` can be spared."""
    cdef int good, missing = <int>GOODS - count_bits(state.boat)
    cdef float found, chance = 1, calm = outlook.today if state.distracted else 0
    cdef float guesses = state.meat + max(0.15 * state.pack[<int>TERRAIN_WATER], 0.7 * water)
    cdef float right = guesses * (0.3 + 0.15 * outlook.guess) * (0.8 if threats_that(rules, state, True) else 1)
    cdef float days = (min(outlook.turns, outlook.covered) - calm) / rules.day_length
    if days > 0:
        calm += 0.75 * rules.day_length * days * (1 - expf(-right / days))
    expected[0] = <int>GOODS - missing
    for good in range(<int>GOODS):
        if not state.boat >> good & 1:
            found = (0.7 + 0.7 / missing) * outlook.findable[good] * min(1, calm / max(outlook.covered, 1))
            found = 1 - expf(-found - 0.5 * state.distracted * outlook.nearest[good])
            chance *= found
            expected[0] += 0.7 * found
    return chance


cdef inline float lure_insects(const Rules* rules, const State* state, const Outlook* outlook,
                               float* work) noexcept nogil:
    """Each kill takes a row that is still to be completed, or a card, and an Insect next to an Explored Path."""
    cdef float[SIDE] costs
    cdef u64 row, loose = state.insects & ~state.explored, cards = state.held & ~state.exhausted
    cdef int index, place, rows = 0, clear = 0, wanted = kills_lacking(state), lures = wanted
    cdef float cost, slack
    work[0] = 0
    if not wanted:
        return 1
    while cards:
        lures -= lures > 0 and rules.cards[lowest_bit(cards)].then.ops[0] == DO_MOVE_INSECT
        cards &= cards - 1
    for index in range(<int>SIDE):
        row = row_of(rules, index) & ~state.explored
        if row:
            cost = count_bits(row) + 0.3 * count_bits(row & around(loose)) + 1.5 * count_bits(row & loose)
            clear += not row & loose
            place, rows = rows, rows + 1
            while place and costs[place - 1] > cost:
                costs[place] = costs[place - 1]
                place -= 1
            costs[place] = cost
    for index in range(min(lures, rows)):
        work[0] += costs[index]
    work[0] += 0.7 * (wanted - min(wanted, count_bits(loose & beside(state.explored))))
    slack = outlook.turns - work[0]
    cost = odds((slack - 1) / (0.7 + 0.07 * work[0])) * odds(1.2 * (rows - lures) + 0.8 if rows >= lures else -3)
    if count_bits(loose) < wanted:
        slack = 0.6 * (outlook.days + outlook.stock[<int>TERRAIN_SKULL] * min(1, outlook.turns / (outlook.covered + 1)))
        slack = min(slack, 0.25 * count_bits(covered(rules, state) & ~rules.setup.edge & ~loose))
        cost *= odds(1.2 * (slack - wanted + count_bits(loose)) + 0.5)
    return cost * (1 if clear or lures < wanted else 0.1)


cdef inline float provisions(const Rules* rules, const State* state) noexcept nogil:
    """What the Backpack and the cards in play will save, in Water."""
    cdef u64 threats = state.held & rules.setup.decks[<int>DECK_THREATS], own = 0
    cdef float saved = 0.22 * min(load(state), rules.setup.soft_limit) + 0.05 * load(state)
    cdef int index
    for index in range(state.slot, <int>DAILY):
        if state.challenges[index] != NONE:
            saved += 0.3 * affords(state, &rules.cards[state.challenges[index]]) - 0.15
    for index in range(<int>GOODS):
        saved += 0.1 * (state.pack[index] > 0)
    for index in range(state.crew):
        own |= state.own[index]
    saved += 0.4 * count_bits(state.held & ~threats) + 0.25 * count_bits(own) - 0.03 * count_bits(state.exhausted)
    return saved + 0.9 * state.sheltered - 0.25 * count_bits(threats) * (rules.setup.days - state.day - state.fire)


cdef inline Value at_rest(const Rules* rules, const State* state) noexcept nogil:
    cdef Outlook outlook
    cdef float work = 0, goods = 0
    survey(rules, state, &outlook)
    cdef float lure = lure_insects(rules, state, &outlook, &work)
    cdef float turns = max(1.25 * work, 0 if state.boat == FULL_BOAT else 0.8 * min(outlook.turns, outlook.covered))
    cdef float nights = max(0, min(outlook.days, (turns - outlook.today) / rules.day_length + 0.6))
    cdef float share = min(1, turns / (outlook.covered + 1))
    cdef float water = state.pack[<int>TERRAIN_WATER] - 2 + provisions(rules, state) - nights - 0.06 * turns
    cdef float food = state.pack[<int>TERRAIN_FOOD] + 0.7 * share * outlook.stock[<int>TERRAIN_FOOD] - nights
    water += 0.7 * share * outlook.stock[<int>TERRAIN_WATER]
    cdef float boat = fill_boat(rules, state, &outlook, water, &goods)
    cdef float lasting = odds(0.55 * water + 1.2) * (1 - min(1, nights) * odds(-0.9 * food - 0.2 * water - 1.8))
    if not explorable(rules, state):
        lasting *= 0.4
    cdef float kills = <int>KILLS_TO_WIN - kills_lacking(state) * (1 - 0.7 * lure)
    return Value(calibrated(boat * lure * lasting), 0.06 * goods + 0.09 * kills + 0.2 * lasting)


cdef inline Value evaluate_state(const Rules* rules, const State* start, bint looks_ahead) noexcept nogil:
    """Plays the rest of the turn by habit. The next Path is averaged over; a card is taken to be an ordinary one."""
    cdef State after, state = start[0]
    cdef Move[256] moves
    cdef float[TERRAIN_COUNT] chances
    cdef Value each = Value(0, 0), mean = each
    cdef u64 cards
    cdef int index
    while actor_of(&state) != ACTOR_OVER and (state.agenda_size or state.guess != NONE and looks_ahead):
        if actor_of(&state) != ACTOR_CHANCE:
            list_moves(rules, &state, moves)
            if not state.agenda_size and moves[0] & 255 == ACT_EXPLORE:
                moves[0] = make_move(ACT_EXPLORE, likeliest(rules, &state, explorable(rules, &state), state.guess), 0)
            play(rules, &state, moves[0], NULL)
        elif awaits_path(&state):
            for index in range(path_outcomes(&rules.belief, &state, moves, chances)):
                if chances[index] > 1e-3:
                    after = state
                    play(rules, &after, moves[index], NULL)
                    each = evaluate_state(rules, &after, False)
                    mean = Value(mean.win + chances[index] * each.win, mean.progress + chances[index] * each.progress)
                if not looks_ahead and mean.progress:
                    return each
            return mean
        elif doing(&state) == DO_DESTINY:
            pop(&state)
            settle(rules, &state, NULL)
        else:
            cards = drawable(rules, &state, doing(&state))
            play(rules, &state, make_move(ACT_DRAW, ordinary(rules, cards), 0), NULL)
    if state.outcome == OUTCOME_WON:
        return Value(1, 1)
    if state.outcome:
        return Value(0, 0.06 * count_bits(state.boat) + 0.09 * (<int>KILLS_TO_WIN - kills_lacking(&state)))
    return at_rest(rules, &state)


cdef inline int likeliest(const Rules* rules, const State* state, u64 paths, int terrain) noexcept nogil:
    cdef int best = lowest_bit(paths)
    cdef u64 seen = known(state)
    while paths:
        if chance_of(rules, state, seen, lowest_bit(paths), terrain) > chance_of(rules, state, seen, best, terrain):
            best = lowest_bit(paths)
        paths &= paths - 1
    return best


cdef inline int ordinary(const Rules* rules, u64 cards) noexcept nogil:
    """Most Threats do not last."""
    while cards & (cards - 1) and rules.cards[lowest_bit(cards)].lasting:
        cards &= cards - 1
    return lowest_bit(cards)
