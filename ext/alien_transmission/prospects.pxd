"""What a board is worth: the sectors' outlooks, put together."""

from advisor.ext.alien_transmission.board cimport lift_wards
from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.alien_transmission.model cimport LEVELS, Board, Rules, State
from advisor.ext.alien_transmission.outlook cimport sector_code
from advisor.ext.alien_transmission.rounds cimport cards_due, play_out, verdict
from advisor.ext.basics cimport count_bits, i16
from advisor.ext.game cimport Value


cdef inline float survival(const Rules* rules, float foresight, int code, int left, bint surprise) noexcept nogil:
    cdef float above = foresight * LEVELS - 1
    cdef int level = min(<int>above, LEVELS - 2)
    cdef float low = rules.survival[level][left][surprise][code]
    return min(<float>1, low + (above - level) * (rules.survival[level + 1][left][surprise][code] - low))


cdef inline Value final_value(const State* state, int outcome, int left) noexcept nogil:
    return Value(1, 1) if outcome == OUTCOME_WON else Value(0, (state.size - left) / <float>(state.size + 1))


cdef inline float side_weight(const State* state, float chance) noexcept nogil:
    """What a sector counts for beside the one that decides the game.

    Most threats strike all sectors at once, so a strong one adds less than its own chance. A frail one adds more, since
    its seat can reclaim a neighbour's planet and be helped in turn, which its outlook leaves out.
    """
    return <float>0.5 * chance if state.all_sectors else chance / (<float>0.5 + chance)


cdef inline float win_chance(const Rules* rules, const State* state, const float* sectors, float mean) noexcept nogil:
    """The chance to win, from each sector's to stand, which is 0 for an empty seat."""
    cdef float rescue = 0.1  # of the sectors' mean chance: what a lost sector is worth in All Sectors Standing
    cdef float[SEATS] chances
    cdef float rest = 1
    cdef int seat, deciding = 0
    for seat in range(SEATS):
        chances[seat] = sectors[seat]
        if state.all_sectors and rules.box.seated >> seat & 1:  # from here on, the chance to fail
            chances[seat] = (1 - chances[seat]) * (1 - rescue * mean)
        if chances[seat] > chances[deciding]:
            deciding = seat
    for seat in range(SEATS):
        rest *= 1 - (chances[seat] if seat == deciding else side_weight(state, chances[seat]))
    return rest if state.all_sectors else 1 - rest


cdef inline Value board_value(
    const Rules* rules, const State* state, const Board* board, int left, bint surprise
) noexcept nogil:
    cdef float[SEATS] sectors
    cdef float mean = 0, done = final_value(state, OUTCOME_PLAYING, left).progress
    cdef int seat
    for seat in range(SEATS):
        sectors[seat] = 0
        if rules.box.seated >> seat & 1:
            sectors[seat] = survival(rules, state.forecast.foresight[seat], sector_code(board, seat), left, surprise)
        mean += sectors[seat] / count_bits(rules.box.seated)
    cdef float win = min(<float>0.9999, win_chance(rules, state, sectors, mean))
    return Value(win, win + (1 - win) * (done + (1 - done) * (0.3 + 0.3 * mean)))


cdef inline Value after_plays(
    const Rules* rules, const State* state, const i16* plays, const i16* cards, int count
) noexcept nogil:
    cdef Board board = state.board
    cdef int index, left = state.left - count
    cdef bint surprise = count < cards_due(&rules.box, state, cards, count)
    play_out(&rules.box, &board, state.lookout, plays, cards, count, NULL)
    lift_wards(&board)
    for index in range(count):
        surprise |= rules.box.threats[cards[index]].storm != 0
    cdef int outcome = verdict(&rules.box, state, &board, left)
    return final_value(state, outcome, left) if outcome else board_value(rules, state, &board, left, surprise)
