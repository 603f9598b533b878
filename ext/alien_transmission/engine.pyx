"""Alien Transmission as ``game.pxd`` wants it. A state holds one seat's knowledge, and nothing that it cannot see."""

from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from advisor.ext.alien_transmission.advancing cimport advance, pass_over, settle
from advisor.ext.alien_transmission.board cimport may_play, obstacle, room
from advisor.ext.alien_transmission.chances cimport message_weights, play_weights, threat_weights
from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.alien_transmission.dealer cimport coded_message, scripted_play, top_card
from advisor.ext.alien_transmission.evaluation cimport evaluate_state, likely_play
from advisor.ext.alien_transmission.forecast cimport foresee
from advisor.ext.alien_transmission.language cimport ACCOUNTS, Language, learn, share_of
from advisor.ext.alien_transmission.lexicon cimport count_deck
from advisor.ext.alien_transmission.messages cimport is_message
from advisor.ext.alien_transmission.model cimport (
    HOME_PLAYS, KEYED_BYTES, LEVELS, SECTOR_CODES, TOKENS, Board, Box, Forecast, Glossary, Journal, Round, Rules, State,
)
from advisor.ext.alien_transmission.outlook cimport solve
from advisor.ext.alien_transmission.rounds cimport cards_due, move_of, next_seat, phase, play_move, play_out
from advisor.ext.alien_transmission.speech cimport (
    MAX_MESSAGES, Aim, Phrasebook, aim_at, best_phrase, consider, open_book,
)
from advisor.ext.alien_transmission.stated cimport begin
from advisor.ext.basics cimport count_bits, hash_bytes, i16, u16, u64
from advisor.ext.game cimport ACTOR_CHANCE, ACTOR_OVER, CompiledGame, Move, StateBuffer, Value


cdef inline int phase_of(const void* rules, const void* state) noexcept nogil:
    return phase(&(<const Rules*>rules).box, <const State*>state)


cdef int actor(const void* rules, const void* state) noexcept nogil:
    cdef int now = phase_of(rules, state)
    if now == PHASE_SEND:
        return (<const State*>state).lookout
    return next_seat(<const State*>state) if now == PHASE_ACT else ACTOR_OVER if now == PHASE_OVER else ACTOR_CHANCE


cdef int messages_for(const Rules* rules, const State* state, Move* moves) noexcept nogil:
    cdef Language language
    cdef Phrasebook book
    cdef int[MAX_MESSAGES] messages
    learn(rules, state, state.round_count, True, &language)
    open_book(&rules.box, state, &language, &book)
    cdef int index, count = consider(&rules.box, state, &language, &book, messages)
    for index in range(count):
        moves[index] = move_of(KIND_MESSAGE, messages[index])
    return count


cdef int candidates(const void* shared, const void* flat, Move* moves) noexcept nogil:
    cdef const Rules* rules = <const Rules*>shared
    cdef const State* state = <const State*>flat
    if phase_of(rules, state) == PHASE_SEND:
        return messages_for(rules, state, moves)
    cdef int play, count = 1, seat = next_seat(state)
    moves[0] = play_move(seat, likely_play(rules, state, seat))
    for play in range(NO_PLAY):
        if may_play(&rules.box, &state.board, seat, play) and play_move(seat, play) != moves[0]:
            moves[count] = play_move(seat, play)
            count += 1
    return count


cdef int legal(const void* rules, const void* state, Move* moves) noexcept nogil:
    """Of the five million messages: the candidates, silence, and each single symbol. `may_show` allows the rest."""
    cdef const Box* box = &(<const Rules*>rules).box
    cdef int message, index, count = candidates(rules, state, moves), listed = count
    if phase_of(rules, state) == PHASE_SEND:
        for message in range(5 * SYMBOLS + 1):
            moves[count], index = move_of(KIND_MESSAGE, message), 0
            while index < listed and moves[index] != moves[count]:
                index += 1
            count += index == listed and is_message(box, message, (<const State*>state).lookout)
    return count


cdef int outcomes(const void* rules, const void* state, Move* moves, float* chances) noexcept nogil:
    cdef int index, count, now = phase_of(rules, state)
    cdef float total = 0
    if now == PHASE_THREAT:
        count = threat_weights(&(<const Rules*>rules).box, <const State*>state, moves, chances)
    elif now == PHASE_RECEIVE:
        count = message_weights(<const Rules*>rules, <const State*>state, moves, chances)
    else:
        count = play_weights(<const Rules*>rules, <const State*>state, moves, chances)
    for index in range(count):
        total += chances[index]
    for index in range(count):
        chances[index] /= total
    return count


cdef bint may_show(const void* rules, const void* flat, Move move) noexcept nogil:
    """Any card, any message, and the plays that are turned over together in any order.

    At a whole table, a player may also swap a card that still lies face down.
    """
    cdef const Box* box = &(<const Rules*>rules).box
    cdef const State* state = <const State*>flat
    cdef long long kind = move >> KIND_SHIFT, content = move & 0xFFFFFFFFULL
    cdef int now = phase(box, state), seat = content >> SEAT_SHIFT, play = content & ((1 << SEAT_SHIFT) - 1)
    if kind == KIND_THREAT:
        return now == PHASE_THREAT and content < box.threat_count
    if kind == KIND_MESSAGE:
        return now in (PHASE_SEND, PHASE_RECEIVE) and is_message(box, content, state.lookout)
    if kind != KIND_PLAY or not (now == PHASE_SHOW or now == PHASE_ACT and state.seat >= SEATS):
        return False
    if seat >= SEATS or play >= NO_PLAY or state.plays[seat] == NO_PLAY:
        return False
    return (state.plays[seat] == NOT_YET or state.seat == WHOLE_TABLE) and may_play(box, &state.board, seat, play)


cdef bint apply(const void* rules, void* state, Move move) noexcept nogil:
    return advance(<const Rules*>rules, <State*>state, move)


cdef u64 observed_key(const void* rules, const void* state, int seat) noexcept nogil:
    """An open table has no use for the history."""
    return hash_bytes(state, KEYED_BYTES if (<const State*>state).seat == OPEN_TABLE else sizeof(State))


cdef Value evaluate(const void* rules, const void* state, void* scratch) noexcept nogil:
    return evaluate_state(<const Rules*>rules, <const State*>state)


cdef bint may_win_now(const void* rules, const void* flat) noexcept nogil:
    """In an open table's last round. For one seat nothing is sure: `outcomes` only guesses at the others."""
    cdef const State* state = <const State*>flat
    cdef int due = cards_due(&(<const Rules*>rules).box, state, state.drawn, state.drawn_count)
    return state.seat == OPEN_TABLE and due == state.left


cdef bint deal(const void* shared, const void* flat, u64 seed, Move* move) noexcept nogil:
    cdef const Rules* rules = <const Rules*>shared
    cdef const State* state = <const State*>flat
    cdef int now = phase_of(rules, state)
    if now == PHASE_THREAT:
        move[0] = move_of(KIND_THREAT, top_card(&rules.box, state, seed))
    elif now == PHASE_RECEIVE:
        move[0] = move_of(
            KIND_MESSAGE, coded_message(seed, rules.box.threats[top_card(&rules.box, state, seed)].tags, state.lookout)
        )
    elif now == PHASE_SHOW:
        move[0] = play_move(next_seat(state), scripted_play(rules, state, seed, next_seat(state)))
    return now in (PHASE_THREAT, PHASE_RECEIVE, PHASE_SHOW)


cdef bint sound_board(const Board* board) noexcept nogil:
    cdef int planet
    for planet in range(PLANETS):
        if board.marks[planet] & ~(TOKENS if board.population[planet] else MARK_INFILTRATED):
            return False
        if board.population[planet] < 0 or room(board, planet) < 0 or not 0 <= board.ships[planet // 2] <= CAPACITY:
            return False
    return True


cdef bint sound_round(const Box* box, const Round* past) noexcept nogil:
    cdef int seat
    for seat in range(SEATS):
        if not NOT_YET <= past.plays[seat] <= NO_PLAY:
            return False
    if not (0 <= past.lookout < SEATS and box.seated >> past.lookout & 1):
        return False
    return 0 <= past.threat < box.threat_count and is_message(box, past.message, past.lookout)


cdef bint sound_forecast(const Forecast* forecast) noexcept nogil:
    cdef float total = forecast.knowing
    cdef int slot, seat
    for slot in range(ANSWERS):
        total += forecast.answers[slot].chance
        for seat in range(SEATS):
            if not 0 <= forecast.answers[slot].plays[seat] <= NO_PLAY:
                return False
            if not 1 <= LEVELS * forecast.foresight[seat] <= LEVELS:
                return False
    return 0.99 < total < 1.01


cdef bint sound(const Box* box, const State* state) noexcept nogil:
    cdef Round now
    cdef int index
    now.message, now.lookout, now.threat = max(0, state.message), state.lookout, state.drawn[0]
    memcpy(now.plays, state.plays, sizeof(now.plays))
    if not (
        0 <= state.seat <= WHOLE_TABLE and 0 <= state.outcome < OUTCOME_COUNT and state.message >= NOT_YET
        and (0 if state.outcome else 1) <= state.left <= state.size <= MAX_DECK and 0 <= state.storm <= MAX_DECK
        and 0 <= state.drawn_count <= state.left and 0 <= state.round_count <= MAX_DECK - state.left
        and not state.seen >> THREATS and count_bits(state.seen) + state.left <= THREATS
    ):
        return False
    for index in range(MAX_DECK):
        if not 0 <= state.drawn[index] < box.threat_count:
            return False
        if index < state.round_count and not sound_round(box, &state.history[index]):
            return False
    return sound_board(&state.board) and sound_round(box, &now)


cdef class Engine(CompiledGame):
    cdef Rules* rules

    def __cinit__(self, dict box not None):
        self.rules = <Rules*>calloc(1, sizeof(Rules))
        if self.rules == NULL:
            raise MemoryError
        self.rules.box = box
        if not 0 < self.rules.box.seated < 1 << SEATS:
            raise ValueError("nobody is seated")
        self.rules.follows = <u16*>calloc(SECTOR_CODES * HOME_PLAYS * self.rules.box.view_count, sizeof(u16))
        if self.rules.follows == NULL:
            raise MemoryError
        with nogil:
            solve(self.rules)
            begin(&self.rules.box.vocabulary, &self.rules.stated)
        self.game.rules, self.game.state_size = self.rules, sizeof(State)
        self.game.actor, self.game.legal, self.game.candidates = actor, legal, candidates
        self.game.outcomes, self.game.may_show, self.game.apply = outcomes, may_show, apply
        self.game.observed_key, self.game.evaluate, self.game.deal = observed_key, evaluate, deal
        self.game.may_win_now = may_win_now

    def __dealloc__(self):
        if self.rules != NULL:
            free(self.rules.follows)
        free(self.rules)

    cdef int check(self, const StateBuffer* buffer) except -1:
        if not (sound(&self.rules.box, <const State*>buffer) and sound_forecast(&(<const State*>buffer).forecast)):
            raise ValueError("this state is not sound")
        return 0

    cdef State read(self, bytes state) except *:
        cdef StateBuffer buffer
        cdef State found
        self.load(state, &buffer)
        memcpy(&found, &buffer, sizeof(State))
        return found

    def pack(self, dict fields not None):
        cdef State state
        memset(&state, 0, sizeof(State))
        state = dict(state) | fields
        if not sound(&self.rules.box, &state):
            raise ValueError("this state is not sound")
        pass_over(self.rules, &state)
        foresee(self.rules, &state)
        settle(self.rules, &state)
        return self.dump(<const StateBuffer*>&state)

    def unpack(self, bytes state not None):
        return self.read(state)

    def phase(self, bytes state not None):
        cdef State found = self.read(state)
        return phase(&self.rules.box, &found)

    def glossaries(self, bytes state not None):
        cdef State found = self.read(state)
        cdef Language language
        cdef Glossary* glossary
        learn(self.rules, &found, found.round_count, False, &language)
        glossaries = []
        for account in range(ACCOUNTS):
            for way in range(self.rules.box.vocabulary.way_count):
                glossary = &language.lexicons[account].glossaries[way]
                topic = self.rules.box.vocabulary.ways[way].topic
                count = self.rules.box.vocabulary.meaning_count[topic]
                entries = [glossary.entries[index] for index in range(glossary.count)]
                words = [(entry["word"], entry["sent"], entry["meanings"][:count]) for entry in entries]
                glossaries.append((topic, share_of(&language, account) * glossary.weight, words))
        return glossaries

    def phrases(self, bytes state not None):
        cdef State found = self.read(state)
        cdef Language language
        cdef Phrasebook book
        cdef Aim aim
        cdef float rating = 0
        learn(self.rules, &found, found.round_count, False, &language)
        count_deck(&self.rules.box.vocabulary, 0, &language.deck)
        open_book(&self.rules.box, &found, &language, &book)
        usual = []
        for card in range(self.rules.box.threat_count):
            aim_at(&self.rules.box, self.rules.box.vocabulary.kind_of[card], False, &aim)
            phrase = best_phrase(&self.rules.box, &language, &book, &aim, &rating)
            usual.append((phrase, rating))
        return usual

    def obstacle(self, bytes state not None, int seat, int play):
        cdef State found = self.read(state)
        if not (0 <= seat < SEATS and 0 <= play < NO_PLAY):
            raise ValueError("there is no such play")
        return obstacle(&self.rules.box, &found.board, seat, play)

    def play_out(self, bytes state not None, dict plays not None, cards):
        cdef State found = self.read(state)
        cdef Journal journal
        cdef i16[SEATS] chosen
        cdef i16[MAX_DECK] struck
        if not all(0 <= play <= NO_PLAY for play in plays.values()):
            raise ValueError("there is no such play")
        if len(cards) > MAX_DECK or not all(0 <= card < self.rules.box.threat_count for card in cards):
            raise ValueError("there is no such card")
        for seat in range(SEATS):
            chosen[seat] = plays.get(seat, NO_PLAY)
        for index, card in enumerate(cards):
            struck[index] = card
        journal.count = 0
        play_out(&self.rules.box, &found.board, found.lookout, chosen, struck, len(cards), &journal)
        return found.board, [(fact.change, fact.at, fact.amount) for fact in journal.facts[:journal.count]]
