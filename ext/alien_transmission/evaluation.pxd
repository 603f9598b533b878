"""The chance to win: the round is played out with sensible plays, and the sectors' outlooks are put together."""

from advisor.ext.alien_transmission.board cimport lift_wards
from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.alien_transmission.language cimport Lexicon, learn, speak
from advisor.ext.alien_transmission.model cimport LEVELS, Board, Rules, State
from advisor.ext.alien_transmission.outlook cimport sector_code, sensible_play
from advisor.ext.alien_transmission.rounds cimport advance, cards_due, move_of, phase, play_out, verdict
from advisor.ext.basics cimport count_bits, i16
from advisor.ext.game cimport Value

cdef enum:
    NEGLIGIBLE = 60  # in a belief, whose likeliest card weighs 60,000


cdef inline float survival(const Rules* rules, const State* state, int code, int left, bint surprise) noexcept nogil:
    cdef float above = state.foresight * LEVELS - 1
    cdef int level = min(<int>above, LEVELS - 2)
    cdef float low = rules.survival[level][left][surprise][code]
    return low + (above - level) * (rules.survival[level + 1][left][surprise][code] - low)


cdef inline Value ended(const State* state, int outcome, int left) noexcept nogil:
    return Value(1, 1) if outcome == OUTCOME_WON else Value(0, (state.size - left) / <float>(state.size + 1))


cdef inline Value prospect(
    const Rules* rules, const State* state, const Board* board, int left, bint surprise
) noexcept nogil:
    """Most threats strike all sectors at once, so beyond the deciding sector each counts for only a part."""
    cdef float apart = 0.5 if state.all_sectors else 0.3  # these match the odds shown to the games won
    cdef float rescue = 0.1  # of the sectors' mean chance: what a lost sector is worth in All Sectors Standing
    cdef float[SEATS] chances
    cdef float mean = 0, rest = 1, win, done = ended(state, OUTCOME_PLAYING, left).progress
    cdef int seat, deciding = 0
    for seat in range(SEATS):
        chances[seat] = min(<float>1, survival(rules, state, sector_code(board, seat), left, surprise))
        chances[seat] *= rules.box.seated >> seat & 1
        mean += chances[seat] / count_bits(rules.box.seated)
    for seat in range(SEATS):
        if state.all_sectors and rules.box.seated >> seat & 1:  # from here on, the chance to fail
            chances[seat] = 1 - (chances[seat] + (1 - chances[seat]) * rescue * mean)
        if chances[seat] > chances[deciding]:
            deciding = seat
    for seat in range(SEATS):
        rest *= 1 - chances[seat] * (1 if seat == deciding else apart)
    win = min(<float>0.9999, rest if state.all_sectors else 1 - rest)
    return Value(win, win + (1 - win) * (done + (1 - done) * (0.3 + 0.3 * mean)))


cdef inline int likely_play(const Rules* rules, const State* state, int seat, int card) noexcept nogil:
    if state.plays[seat] != NOT_YET:
        return state.plays[seat]
    if state.seat == OPEN_TABLE or seat == state.lookout:
        return sensible_play(rules, state, seat, NULL, card)
    return state.expected[seat]


cdef inline Value after_round(const Rules* rules, const State* state, const i16* cards, int count) noexcept nogil:
    cdef Board board = state.board
    cdef i16[SEATS] plays
    cdef int index, left = state.left - count
    cdef bint surprise = count < cards_due(&rules.box, state, cards, count)
    for index in range(SEATS):
        plays[index] = likely_play(rules, state, index, cards[0])
    play_out(&rules.box, &board, state.lookout, plays, cards, count, NULL)
    lift_wards(&board)
    for index in range(count):
        surprise |= rules.box.threats[cards[index]].storm != 0
    cdef int outcome = verdict(&rules.box, state, &board, left)
    return ended(state, outcome, left) if outcome else prospect(rules, state, &board, left, surprise)


cdef inline int advised_message(const Rules* rules, const State* state) noexcept nogil:
    cdef Lexicon lexicon
    learn(&rules.box, state, &lexicon)
    return speak(&lexicon, rules.box.threats[state.drawn[0]].tags, state.lookout)


cdef inline Value appraise(const Rules* rules, const State* state) noexcept nogil:
    cdef State sent
    cdef Value value, total = Value(0, 0)
    cdef float weights = 0
    cdef i16 card
    if state.outcome:
        return ended(state, state.outcome, state.left)
    if phase(&rules.box, state) == PHASE_SEND:
        sent = state[0]
        advance(rules, &sent, move_of(KIND_MESSAGE, advised_message(rules, state)))
        return appraise(rules, &sent)
    if state.drawn_count:
        return after_round(rules, state, state.drawn, state.drawn_count)
    if state.message == NOT_YET:
        return prospect(rules, state, &state.board, state.left, state.storm != 0)
    for card in range(THREATS):
        if state.belief[card] > NEGLIGIBLE:
            value = after_round(rules, state, &card, 1)
            total.win += state.belief[card] * value.win
            total.progress += state.belief[card] * value.progress
            weights += state.belief[card]
    return Value(min(<float>1, total.win / weights), min(<float>1, total.progress / weights))
