"""How long one sector lasts by itself, solved exactly for the catalog when the engine is made.

A sector has 980 states. Working back from the last card gives each one's chance to stand at the end, if threats come
independently from the whole box, no neighbour helps, and its seat knows the threat in a given share of the rounds.
That table is the evaluation's raw material, and the model of what a sensible seat plays.
"""

from libc.string cimport memset

from advisor.ext.alien_transmission.board cimport act, apply_threat, may_play, stands
from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.alien_transmission.model cimport (
    HOME_PLAYS, LEVELS, PLANET_CODES, SECTOR_CODES, TOKENS, Board, Rules, State,
)
from advisor.ext.basics cimport count_bits, u16

cdef enum:
    BARRED = 0xFFFF  # in `follows`: the play is not legal


cdef inline int planet_code(const Board* board, int planet) noexcept nogil:
    cdef int tokens = board.marks[planet] & TOKENS
    return board.population[planet] + (2 + 3 * tokens if tokens else 0)


cdef inline int sector_code(const Board* board, int seat) noexcept nogil:
    cdef int planets = planet_code(board, 2 * seat) * PLANET_CODES + planet_code(board, 2 * seat + 1)
    return planets * (CAPACITY + 1) + board.ships[seat]


cdef inline void decode_sector(Board* board, int code) noexcept nogil:
    """The first seat's sector with this code, on an empty board."""
    cdef int planet, part, tokens
    memset(board, 0, sizeof(Board))
    board.ships[0] = code % (CAPACITY + 1)
    for planet in range(2):
        part = code // (CAPACITY + 1) // (1 if planet else PLANET_CODES) % PLANET_CODES
        tokens = (part >= 5) + (part >= 9) + (part >= 12)
        board.marks[planet], board.population[planet] = tokens, part - (2 + 3 * tokens if tokens else 0)


cdef inline int play_of(int home) noexcept nogil:
    return 4 * (home // 2) + home % 2


cdef inline u16* follows(const Rules* rules, int code, int home) noexcept nogil:
    return rules.follows + (code * HOME_PLAYS + home) * rules.box.view_count


cdef inline void tabulate_moves(Rules* rules) noexcept nogil:
    cdef Board start, acted, after
    cdef int code, home, view
    for code in range(SECTOR_CODES):
        decode_sector(&start, code)
        for home in range(HOME_PLAYS):
            if play_of(home) != NO_PLAY and not may_play(&rules.box, &start, 0, play_of(home)):
                follows(rules, code, home)[0] = BARRED
                continue
            acted = start
            act(&rules.box, &acted, 0, play_of(home), NULL)
            for view in range(rules.box.view_count):
                after = acted
                apply_threat(&rules.box, &after, &rules.box.views[view], 1, NULL)
                follows(rules, code, home)[view] = sector_code(&after, 0)


cdef inline const float* after_view(const Rules* rules, int level, int left, int view, int storm) noexcept nogil:
    """The chances once the top card of `left` has struck. A storm is counted as if it broke at once."""
    return rules.survival[level][left - 1][storm or rules.box.views[view].draws or rules.box.views[view].storm]


cdef inline void step_back(Rules* rules, int level, int left, const float* shares) noexcept nogil:
    cdef const float* later[MAX_CARDS * SEATS]
    cdef float[MAX_CARDS * SEATS] best
    cdef const u16* codes
    cdef Board board
    cdef float outlived = 0.3
    cdef float blind, mean, knowing, value, foresight = (level + 1) / <float>LEVELS
    cdef int code, home, view, views = rules.box.view_count
    for view in range(views):
        later[view] = after_view(rules, level, left, view, 0)
    for code in range(SECTOR_CODES):
        memset(best, 0, views * sizeof(float))
        blind = knowing = mean = 0
        for home in range(HOME_PLAYS):
            codes = follows(rules, code, home)
            if codes[0] != BARRED:
                mean = 0
                for view in range(views):
                    value = later[view][codes[view]]
                    mean += shares[view] * value
                    best[view] = max(best[view], value)
                blind = max(blind, mean)
        decode_sector(&board, code)
        if not stands(&board, 0):  # it can reclaim only if another sector outlived the same threats
            blind, mean = outlived * blind, outlived * mean
            for view in range(views):
                best[view] *= outlived
        for view in range(views):
            knowing += shares[view] * best[view]
        rules.survival[level][left][0][code] = foresight * knowing + (1 - foresight) * blind
        rules.survival[level][left][1][code] = mean  # the last home play is none


cdef inline void solve(Rules* rules) noexcept nogil:
    cdef float[MAX_CARDS * SEATS] shares
    cdef Board board
    cdef int card, seat, code, level, left
    cdef float value
    tabulate_moves(rules)
    memset(shares, 0, sizeof(shares))
    for card in range(THREATS):
        for seat in range(SEATS):
            if rules.box.seated >> seat & 1:
                shares[rules.box.view_of[card][seat]] += <float>1 / (THREATS * count_bits(rules.box.seated))
    for level in range(LEVELS):
        for code in range(SECTOR_CODES):
            decode_sector(&board, code)
            # A trace of the population keeps a safe sector from playing carelessly.
            value = stands(&board, 0) * (0.992 + 0.001 * (board.population[0] + board.population[1]))
            rules.survival[level][0][0][code] = rules.survival[level][0][1][code] = value
        for left in range(1, MAX_DECK + 1):
            step_back(rules, level, left, shares)


cdef inline int level_of(const State* state, int seat) noexcept nogil:
    """The nearest to the seat's foresight."""
    return <int>(state.forecast.foresight[seat] * LEVELS - <float>0.5)


cdef inline void rate_plays(
    const Rules* rules, const State* state, int seat, const u16* belief, int card, float* worth
) noexcept nogil:
    """Adds up each home play's worth to its own sector: against one card, or if that is -1 over a belief."""
    cdef int home, view, each, code = sector_code(&state.board, seat)
    cdef int level = level_of(state, seat)
    cdef const float* later
    cdef float weight
    for home in range(HOME_PLAYS):
        worth[home] = -1 if follows(rules, code, home)[0] == BARRED else 0
    for each in range(max(card, 0), card + 1 if card >= 0 else THREATS):
        weight = 1 if card >= 0 else belief[each]
        if weight:
            view = rules.box.view_of[each][seat]
            later = after_view(rules, level, state.left, view, state.storm)
            for home in range(HOME_PLAYS):
                if worth[home] >= 0:
                    worth[home] += weight * later[follows(rules, code, home)[view]]


cdef inline int first_legal(const Rules* rules, const Board* board, int seat) noexcept nogil:
    cdef int play
    for play in range(NO_PLAY):
        if may_play(&rules.box, board, seat, play):
            return play
    return NO_PLAY


cdef inline int sensible_play(
    const Rules* rules, const State* state, int seat, const u16* belief, int card
) noexcept nogil:
    cdef float[HOME_PLAYS] worth
    cdef int home, best = 0
    rate_plays(rules, state, seat, belief, card, worth)
    for home in range(HOME_PLAYS - 1):
        if worth[home] > worth[best]:
            best = home
    return play_of(best) if worth[best] >= 0 else first_legal(rules, &state.board, seat)
