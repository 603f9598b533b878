"""Alien Transmission as ``game.pxd`` wants it. A state holds one seat's knowledge, and nothing that it cannot see."""

from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from advisor.ext.alien_transmission.board cimport may_play, obstacle, room
from advisor.ext.alien_transmission.chances cimport message_weights, play_weights, threat_weights
from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.alien_transmission.dealer cimport coded_message, scripted_play, top_card
from advisor.ext.alien_transmission.evaluation cimport advised_message, appraise, likely_play
from advisor.ext.alien_transmission.language cimport Lexicon, is_message, learn
from advisor.ext.alien_transmission.model cimport (
    HOME_PLAYS, KEYED_BYTES, LEVELS, SECTOR_CODES, TOKENS, Board, Box, Journal, Round, Rules, State,
)
from advisor.ext.alien_transmission.outlook cimport solve
from advisor.ext.alien_transmission.rounds cimport (
    advance, cards_due, derive, move_of, next_seat, phase, play_move, play_out, settle,
)
from advisor.ext.basics cimport count_bits, hash_bytes, i16, u16, u64
from advisor.ext.game cimport ACTOR_CHANCE, ACTOR_OVER, CompiledGame, Move, StateBuffer, Value


cdef inline int phase_of(const void* rules, const void* state) noexcept nogil:
    return phase(&(<const Rules*>rules).box, <const State*>state)


cdef int actor(const void* rules, const void* state) noexcept nogil:
    cdef int now = phase_of(rules, state)
    if now == PHASE_SEND:
        return (<const State*>state).lookout
    return next_seat(<const State*>state) if now == PHASE_ACT else ACTOR_OVER if now == PHASE_OVER else ACTOR_CHANCE


cdef int candidates(const void* shared, const void* flat, Move* moves) noexcept nogil:
    cdef const Rules* rules = <const Rules*>shared
    cdef const State* state = <const State*>flat
    if phase_of(rules, state) == PHASE_SEND:
        moves[0] = move_of(KIND_MESSAGE, advised_message(rules, state))
        return 1
    cdef int play, count = 1, seat = next_seat(state)
    moves[0] = play_move(seat, likely_play(rules, state, seat, state.drawn[0]))
    for play in range(NO_PLAY):
        if may_play(&rules.box, &state.board, seat, play) and play_move(seat, play) != moves[0]:
            moves[count] = play_move(seat, play)
            count += 1
    return count


cdef int legal(const void* rules, const void* state, Move* moves) noexcept nogil:
    """Of the five million messages: the advised one, silence, and each single symbol. `may_show` allows the rest."""
    cdef const Box* box = &(<const Rules*>rules).box
    cdef int message, count = candidates(rules, state, moves)
    if phase_of(rules, state) == PHASE_SEND:
        for message in range(5 * SYMBOLS + 1):
            if is_message(box, message, (<const State*>state).lookout) and move_of(KIND_MESSAGE, message) != moves[0]:
                moves[count] = move_of(KIND_MESSAGE, message)
                count += 1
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
    return appraise(<const Rules*>rules, <const State*>state)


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
        and 0 <= state.level < LEVELS and 1 <= LEVELS * state.foresight <= LEVELS
    ):
        return False
    for index in range(MAX_DECK):
        if not 0 <= state.drawn[index] < box.threat_count or not 0 <= state.expected[index % SEATS] <= NO_PLAY:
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
        if not sound(&self.rules.box, <const State*>buffer):
            raise ValueError("this state is not sound")
        return 0

    cdef State read(self, bytes state) except *:
        cdef StateBuffer buffer
        cdef State found
        self.load(state, &buffer)
        memcpy(&found, &buffer, sizeof(State))
        return found

    def pack(self, dict fields not None):
        cdef State state = fields
        self.check(<const StateBuffer*>&state)
        derive(self.rules, &state)
        settle(self.rules, &state)
        return self.dump(<const StateBuffer*>&state)

    def unpack(self, bytes state not None):
        return self.read(state)

    def phase(self, bytes state not None):
        cdef State found = self.read(state)
        return phase(&self.rules.box, &found)

    def lexicon(self, bytes state not None):
        cdef State found = self.read(state)
        cdef Lexicon lexicon
        learn(&self.rules.box, &found, &lexicon)
        return lexicon

    def obstacle(self, bytes state not None, int seat, int play):
        cdef State found = self.read(state)
        if not (0 <= seat < SEATS and 0 <= play < NO_PLAY):
            raise ValueError("there is no such play")
        return obstacle(&self.rules.box, &found.board, seat, play)

    def play_out(self, bytes state not None, dict plays not None, cards):
        cdef State found = self.read(state)
        cdef Journal journal
        cdef i16[SEATS] chosen = [plays.get(seat, NO_PLAY) for seat in range(SEATS)]
        cdef i16[MAX_DECK] struck = [*cards, *[0] * (MAX_DECK - len(cards))]
        if not 0 <= min(chosen) <= max(chosen) <= NO_PLAY:
            raise ValueError("there is no such play")
        if not 0 <= min(struck) <= max(struck) < self.rules.box.threat_count:
            raise ValueError("there is no such card")
        journal.count = 0
        play_out(&self.rules.box, &found.board, found.lookout, chosen, struck, len(cards), &journal)
        return found.board, [(line.change, line.at, line.amount) for line in journal.lines[:journal.count]]
