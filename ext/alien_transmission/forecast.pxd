"""What a seat can foresee from the table's language: the threat, the receivers' answers, and the rounds to come."""

from libc.string cimport memset

from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.alien_transmission.language cimport (
    KEEPS, LEARNS, SAID_TAGS, Language, clarity, heed_address, learn, read, read_as, study, weight_of,
)
from advisor.ext.alien_transmission.messages cimport phrase_for
from advisor.ext.alien_transmission.model cimport Answer, Box, Forecast, Round, Rules, State
from advisor.ext.alien_transmission.outlook cimport sensible_play
from advisor.ext.alien_transmission.speech cimport MAX_PHRASES, add_once, gather
from advisor.ext.alien_transmission.teamwork cimport work_together
from advisor.ext.basics cimport count_bits, u16

cdef enum:
    HEDGE = 0  # the first of the answers
    BLIND = ANSWERS - 1  # the last: the symbols mean nothing to the receivers


cdef inline float reliability() noexcept nogil:
    """The chance that players who keep a code get a message in it across."""
    return 0.85


cdef inline void as_belief(
    const Box* box, const State* state, const Language* language, const float* chances, u16* belief
) noexcept nogil:
    """By card. No unseen card is ever ruled out."""
    cdef float[THREATS] weights
    cdef float most = 1e-20
    cdef int card, kind
    for card in range(THREATS):
        kind = box.vocabulary.kind_of[card]
        weights[card] = 0 if state.seen >> card & 1 else chances[kind] / max(<float>1e-6, language.deck.kinds[kind])
        most = max(most, weights[card])
    for card in range(THREATS):
        belief[card] = 0 if state.seen >> card & 1 else 1 + <int>(60000 * (weights[card] / most))


cdef inline void answer(const Rules* rules, State* state, int slot, int seat, const u16* belief) noexcept nogil:
    state.forecast.answers[slot].plays[seat] = sensible_play(rules, state, seat, belief, -1)


cdef inline bint receives(const State* state, int seat) noexcept nogil:
    return seat != state.lookout and state.plays[seat] != NO_PLAY


cdef inline void expect_silence(const Rules* rules, State* state) noexcept nogil:
    """Before a message, the receivers either will know the threat, or will have no idea."""
    cdef u16[THREATS] unseen
    cdef Forecast* forecast = &state.forecast
    cdef int card, seat, players = count_bits(rules.box.seated)
    memset(forecast.answers, 0, sizeof(forecast.answers))
    memset(forecast.belief, 0, sizeof(forecast.belief))
    forecast.knowing = (players * forecast.foresight[state.lookout] - 1) / (players - 1)
    forecast.answers[BLIND].chance = 1 - forecast.knowing
    for card in range(THREATS):
        unseen[card] = not state.seen >> card & 1
    for seat in range(SEATS):
        if receives(state, seat):
            answer(rules, state, BLIND, seat, unseen)


cdef inline void listen(const Rules* rules, State* state, const Language* language) noexcept nogil:
    """Uses only what is public. Receivers who are learning make the best of their own parts of the message."""
    cdef float[MAX_CARDS] chances
    cdef u16[THREATS] belief
    cdef int seat, phrase = -1, readings = 0
    cdef bint looks_out = state.seat == state.lookout
    read(&rules.box, language, phrase_for(state.message, state.seat), chances)
    heed_address(&rules.box, language, state.message, state.lookout, chances)
    as_belief(&rules.box, state, language, chances, state.forecast.belief)
    for seat in range(SEATS):
        if receives(state, seat):
            if phrase != phrase_for(state.message, seat):
                phrase, readings = phrase_for(state.message, seat), readings + 1
                read_as(&rules.box, language, LEARNS, phrase, chances)
                heed_address(&rules.box, language, state.message, state.lookout, chances)
                as_belief(&rules.box, state, language, chances, belief)
            answer(rules, state, HEDGE, seat, belief)
    if readings == 1:
        work_together(rules, state, belief, state.forecast.answers[HEDGE].plays)
    state.forecast.knowing = 0 if looks_out or not state.message else language.keeps * reliability()
    state.forecast.answers[BLIND].chance = 0
    state.forecast.answers[HEDGE].chance = 1 - state.forecast.knowing


cdef inline void expect_code(const Rules* rules, State* state, const Language* language) noexcept nogil:
    """A table that keeps a code does not hedge. It takes the message for one thing, if only one knew which."""
    cdef const Box* box = &rules.box
    cdef float[MAX_CARDS] chances
    cdef float[MAX_CARDS] taken
    cdef u16[THREATS] belief
    cdef int slot, kind, likeliest, alike, seat
    cdef Answer* answers = state.forecast.answers
    read_as(box, language, KEEPS, phrase_for(state.message, state.seat), chances)
    heed_address(box, language, state.message, state.lookout, chances)
    answers[HEDGE].chance, answers[BLIND].chance = 1 - language.keeps, language.keeps
    for slot in range(HEDGE + 1, BLIND):
        likeliest = 0
        for kind in range(box.vocabulary.kind_count):
            if chances[kind] > chances[likeliest]:
                likeliest = kind
        for kind in range(box.vocabulary.kind_count):
            alike = not (box.vocabulary.tags[kind] ^ box.vocabulary.tags[likeliest]) & SAID_TAGS
            taken[kind] = alike * chances[kind]
            chances[kind] -= taken[kind]
            answers[slot].chance += language.keeps * reliability() * taken[kind]
        answers[BLIND].chance -= answers[slot].chance
        as_belief(box, state, language, taken, belief)
        for seat in range(SEATS):
            if receives(state, seat):
                answer(rules, state, slot, seat, belief)


cdef inline float talk_rate(const State* state, const Round* last, int rounds) noexcept nogil:
    """The share of their rounds in which the other lookouts have sent anything."""
    cdef const Round* past
    cdef float spoken = 0.5, heard = 0.5
    cdef int index
    for index in range(rounds + (last != NULL)):
        past = last
        if index < rounds:
            past = &state.history[index]
        if past.lookout != state.seat:
            spoken, heard = spoken + (past.message != 0), heard + 1
    return spoken / heard


cdef inline void look_ahead(
    const Box* box, State* state, Language* language, const Round* last, int rounds
) noexcept nogil:
    """Sets the foresight. If the last message is the advised seat's own, this is where what it teaches counts."""
    cdef int[MAX_PHRASES] phrases
    cdef float known, learned = 0, kept = 0
    cdef int seat, players = count_bits(box.seated), count = gather(box, state, rounds, phrases)
    cdef Round lesson
    if last != NULL and last.lookout == state.seat and last.message:
        lesson = last[0]
        for seat in range(SEATS):
            lesson.plays[seat] = NOT_YET
        study(box, language, &lesson, state.seat, True)
        count = add_once(phrases, count, phrase_for(last.message, state.seat))
    if weight_of(language, LEARNS):
        learned = clarity(box, language, LEARNS, phrases, count, state.size - rounds)
    if weight_of(language, KEEPS):
        kept = clarity(box, language, KEEPS, phrases, count, state.size - rounds)
    for seat in range(SEATS):  # those who keep a code understand each other, but not always the advised seat
        known = weight_of(language, KEEPS) * (kept + (players - 2) * (kept if seat == state.seat else reliability()))
        known += weight_of(language, LEARNS) * learned * (players - 1)
        state.forecast.foresight[seat] = min(<float>1, (1 + talk_rate(state, last, rounds) * known) / players)


cdef inline void foresee(const Rules* rules, State* state) noexcept nogil:
    """Fills in the forecast. The foresight is as of the last message, so that the end of a round need not relearn."""
    cdef Language language
    cdef Round now
    cdef const Round* last = &now
    cdef int seat, rounds = state.round_count
    memset(&state.forecast, 0, sizeof(Forecast))
    if state.seat == OPEN_TABLE or state.outcome:
        for seat in range(SEATS):
            state.forecast.foresight[seat] = 1
        state.forecast.knowing = 1
        return
    now.message, now.lookout, now.threat = state.message, state.lookout, state.drawn[0]
    if state.message == NOT_YET:
        last = &state.history[rounds - 1] if rounds else NULL
        rounds = max(0, rounds - 1)
    learn(rules, state, rounds, True, &language)
    cdef Language taught = language
    look_ahead(&rules.box, state, &taught, last, rounds)
    expect_silence(rules, state)
    if state.message != NOT_YET:
        listen(rules, state, &language)
        if state.message and state.seat == state.lookout:
            expect_code(rules, state, &language)
