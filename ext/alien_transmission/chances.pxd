"""The odds of what a seat has yet to see: a threat, the lookout's message, and the other seats' plays."""

from advisor.ext.alien_transmission.board cimport may_play
from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.alien_transmission.evaluation cimport fill_in
from advisor.ext.alien_transmission.language cimport SAID_TAGS, Language, learn
from advisor.ext.alien_transmission.messages cimport message_of, receiver_for
from advisor.ext.alien_transmission.model cimport Box, Rules, State
from advisor.ext.alien_transmission.rounds cimport move_of, next_seat, play_move, used_cards
from advisor.ext.alien_transmission.speech cimport Aim, Phrasebook, aim_at, best_phrase, open_book
from advisor.ext.basics cimport i16, u64
from advisor.ext.game cimport Move

# Each function writes moves with weights, and returns how many.


cdef inline int threat_weights(const Box* box, const State* state, Move* moves, float* weights) noexcept nogil:
    cdef u64 used = used_cards(state)
    cdef bint announced = not state.drawn_count and state.message != NOT_YET
    cdef int card, count = 0, kind = -1
    for card in range(THREATS):
        if not used >> card & 1:
            if box.first_copy[card] != kind:
                moves[count], weights[count], kind = move_of(KIND_THREAT, card), 0, box.first_copy[card]
                count += 1
            weights[count - 1] += state.forecast.belief[card] if announced else 1
    return count


cdef inline int add_weight(Move* moves, float* weights, int count, Move move, float weight) noexcept nogil:
    cdef int index
    for index in range(count):
        if moves[index] == move:
            weights[index] += weight
            return count
    moves[count], weights[count] = move, weight
    return count + 1


cdef inline int message_weights(const Rules* rules, const State* state, Move* moves, float* weights) noexcept nogil:
    """The lookout says what is usual at this table, and is silent about as often as the other seats have been."""
    cdef const Box* box = &rules.box
    cdef Language language
    cdef Aim aim
    cdef Move move
    cdef float rating
    cdef Phrasebook book
    cdef int[MAX_CARDS] phrases
    cdef const int* tags = &box.vocabulary.tags[0]
    cdef int index, kind, alike, receiver, count = 0
    cdef float silences = 0.005, rounds = 0.12
    learn(rules, state, state.round_count, True, &language)
    open_book(box, state, &language, &book)
    for kind in range(box.vocabulary.kind_count):
        if language.deck.kinds[kind]:
            alike = 0
            while (tags[alike] ^ tags[kind]) & SAID_TAGS or not language.deck.kinds[alike]:
                alike += 1
            aim_at(box, kind, False, &aim)
            phrases[kind] = phrases[alike] if alike < kind else best_phrase(box, &language, &book, &aim, &rating)
            receiver = receiver_for(tags[kind], state.lookout) if language.addressing >= 0.5 else EVERYONE
            move = move_of(KIND_MESSAGE, message_of(phrases[kind], receiver))
            count = add_weight(moves, weights, count, move, language.deck.kinds[kind])
    for index in range(state.round_count):
        if state.history[index].lookout != state.seat:
            silences, rounds = silences + (not state.history[index].message), rounds + 1
    return add_weight(moves, weights, count, move_of(KIND_MESSAGE, 0), silences / (rounds - silences))


cdef inline int play_weights(const Rules* rules, const State* state, Move* moves, float* weights) noexcept nogil:
    """As the forecast has it, given the plays that have been turned over. Every legal play keeps a chance."""
    cdef float[NO_PLAY + 1] chances
    cdef i16[SEATS] plays
    cdef float weight, total = 0
    cdef int slot, play, count = 0, seat = next_seat(state)
    for play in range(NO_PLAY + 1):
        chances[play] = 0
    for slot in range(ANSWERS + 1):
        weight = fill_in(rules, state, slot, state.drawn[0], plays)
        if weight:
            chances[plays[seat]] += weight
            total += weight
    for play in range(NO_PLAY):
        if may_play(&rules.box, &state.board, seat, play):
            moves[count], weights[count] = play_move(seat, play), chances[play] + <float>0.0001 * total
            count += 1
    return count
