"""Any compiled game, from Python. Every state and move is checked here before the game's own code sees it."""

from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from advisor.ext.basics cimport Random, random_bits, u8, u64

CHANCE = ACTOR_CHANCE
OVER = ACTOR_OVER

cdef int OTHER_DEALS = 32  # stand for all that a face-up place could have shown


cdef class CompiledGame:
    def __cinit__(self):
        self.game.progress_weight = 0.5

    def __dealloc__(self):
        free(self.scratch)

    cdef void* new_scratch(self) except NULL:
        """The caller frees it."""
        cdef void* scratch = calloc(1, self.game.scratch_size + 1)
        if scratch == NULL:
            raise MemoryError
        return scratch

    cdef void* shared_scratch(self) except NULL:
        if self.scratch == NULL:
            self.scratch = self.new_scratch()
        return self.scratch

    cdef int load(self, bytes state, StateBuffer* buffer) except -1:
        if self.game.state_size == 0 or <size_t>len(state) != self.game.state_size:
            raise ValueError("this is not a state of this game")
        memset(buffer, 0, sizeof(StateBuffer))
        memcpy(buffer, <const char*>state, self.game.state_size)
        return self.check(buffer)

    cdef int check(self, const StateBuffer* buffer) except -1:
        """A game raises ValueError here for a state that it cannot play on safely."""
        return 0

    cdef int check_move(self, const StateBuffer* buffer, Move move) except -1:
        cdef Move[MAX_MOVES] moves
        cdef float[MAX_MOVES] chances
        cdef int index, count = 0, actor = self.game.actor(self.game.rules, buffer)
        if self.game.may_show != NULL and self.game.may_show(self.game.rules, buffer, move):
            return 0
        if actor == ACTOR_CHANCE:
            count = self.game.outcomes(self.game.rules, buffer, moves, chances)
        elif actor != ACTOR_OVER:
            count = self.game.legal(self.game.rules, buffer, moves)
        for index in range(count):
            if moves[index] == move:
                return 0
        raise ValueError(f"move {move:#x} is not legal here")

    cdef bytes dump(self, const StateBuffer* buffer):
        return (<const char*>buffer)[:self.game.state_size]

    cdef list list_moves(self, bytes state, MoveGenerator generate):
        cdef StateBuffer buffer
        cdef Move[MAX_MOVES] moves
        self.load(state, &buffer)
        if self.game.actor(self.game.rules, &buffer) < 0:
            return []
        return [moves[index] for index in range(generate(self.game.rules, &buffer, moves))]

    @property
    def feature_count(self):
        return self.game.feature_count

    @property
    def progress_weight(self):
        return self.game.progress_weight

    def actor(self, bytes state not None):
        cdef StateBuffer buffer
        self.load(state, &buffer)
        return self.game.actor(self.game.rules, &buffer)

    def legal(self, bytes state not None):
        return self.list_moves(state, self.game.legal)

    def candidates(self, bytes state not None):
        return self.list_moves(state, self.game.candidates)

    def outcomes(self, bytes state not None):
        cdef StateBuffer buffer
        cdef Move[MAX_MOVES] moves
        cdef float[MAX_MOVES] chances
        self.load(state, &buffer)
        if self.game.actor(self.game.rules, &buffer) != ACTOR_CHANCE:
            return []
        cdef int count = self.game.outcomes(self.game.rules, &buffer, moves, chances)
        return [(moves[index], chances[index]) for index in range(count)]

    def apply(self, bytes state not None, Move move):
        return self.step(state, move)[0]

    def step(self, bytes state not None, Move move):
        cdef StateBuffer buffer
        self.load(state, &buffer)
        self.check_move(&buffer, move)
        cdef bint turn_ended = self.game.apply(self.game.rules, &buffer, move)
        return self.dump(&buffer), turn_ended

    def deal(self, bytes state not None, u64 seed):
        cdef StateBuffer buffer
        cdef Move move = 0
        self.load(state, &buffer)
        return move if self.game.deal(self.game.rules, &buffer, seed, &move) else None

    def deal_all(self, bytes state not None, u64 seed):
        cdef StateBuffer buffer
        cdef Move move = 0
        self.load(state, &buffer)
        while self.game.deal(self.game.rules, &buffer, seed, &move):
            self.game.apply(self.game.rules, &buffer, move)
        return self.dump(&buffer)

    def dealt_successors(self, bytes state not None, u64 seed):
        cdef StateBuffer buffer, after
        cdef Move[MAX_MOVES] moves
        cdef Move card = 0
        cdef bint ended
        cdef int index
        cdef void* scratch = self.shared_scratch()
        self.load(state, &buffer)
        successors, deciding = [], self.game.actor(self.game.rules, &buffer) >= 0
        for index in range(self.game.candidates(self.game.rules, &buffer, moves) if deciding else 0):
            after = buffer
            ended = self.game.apply(self.game.rules, &after, moves[index])
            while self.game.deal(self.game.rules, &after, seed, &card):
                ended |= self.game.apply(self.game.rules, &after, card)
            rating = score(self.game.evaluate(self.game.rules, &after, scratch), self.game.progress_weight)
            successors.append((rating, moves[index], self.dump(&after), ended))
        return successors

    def evaluate(self, bytes state not None):
        cdef StateBuffer buffer
        self.load(state, &buffer)
        cdef Value value = self.game.evaluate(self.game.rules, &buffer, self.shared_scratch())
        return value.win, value.progress

    def turns_to_live(self, bytes state not None):
        cdef StateBuffer buffer
        self.load(state, &buffer)
        return None if self.game.turns_to_live == NULL else self.game.turns_to_live(self.game.rules, &buffer)

    def passing_loses(self, bytes state not None, int turns=1):
        cdef StateBuffer buffer
        cdef Move[MAX_MOVES] moves
        cdef float[MAX_MOVES] chances
        self.load(state, &buffer)
        return passing_loses(&self.game, &buffer, turns, moves, chances, self.shared_scratch())

    def dominates(self, bytes state not None, bytes other not None):
        cdef StateBuffer first, second
        self.load(state, &first)
        self.load(other, &second)
        return is_no_worse(&self.game, &first, &second)

    def use_network(self, network):
        raise ValueError("this game has no learned value")

    def greedy_move(self, bytes state not None):
        cdef StateBuffer buffer
        self.load(state, &buffer)
        if self.game.actor(self.game.rules, &buffer) < 0:
            raise ValueError("no seat has a decision here")
        return best_move(&self.game, &buffer, self.shared_scratch())

    def play_greedily(self, bytes state not None, u64 seed):
        cdef StateBuffer buffer
        cdef Move move = 0
        self.load(state, &buffer)
        while self.game.actor(self.game.rules, &buffer) != ACTOR_OVER:
            if not self.game.deal(self.game.rules, &buffer, seed, &move):
                move = best_move(&self.game, &buffer, self.shared_scratch())
            self.game.apply(self.game.rules, &buffer, move)
        return self.dump(&buffer)

    def play_randomly(self, bytes state not None, int games, u64 seed):
        cdef StateBuffer buffer, start
        cdef Random stream = Random(seed)
        cdef long long steps = 0, wins = 0
        self.load(state, &start)
        for _ in range(games):
            buffer = start
            with nogil:
                steps += play_to_the_end(&self.game, &buffer, &stream)
            wins += self.game.evaluate(self.game.rules, &buffer, self.shared_scratch()).win == 1
        return steps, wins

    def describe(self, bytes state not None):
        cdef bytearray features = bytearray(self.game.feature_count)
        cdef StateBuffer buffer
        cdef float progress = 0
        self.load(state, &buffer)
        if not self.game.feature_count:
            raise ValueError("this game has no learned value")
        if self.game.describe(self.game.rules, &buffer, self.shared_scratch(), <u8*>features, &progress):
            return bytes(features), progress
        return None

    def mark_moves(self, bytes state not None):
        cdef Move[MAX_MOVES] moves
        cdef Marks[MAX_MOVES] marks
        cdef StateBuffer buffer
        self.load(state, &buffer)
        if self.game.mark_moves == NULL or self.game.actor(self.game.rules, &buffer) < 0:
            return None
        cdef int index, count = self.game.candidates(self.game.rules, &buffer, moves)
        if not self.game.mark_moves(self.game.rules, &buffer, self.shared_scratch(), moves, count, marks):
            return None
        return [moves[index] for index in range(count)], (<const char*>marks)[:count * sizeof(Marks)]

    def describe_ending(self, bytes state not None):
        cdef float[ENDING_FACTS] facts
        cdef StateBuffer buffer
        self.load(state, &buffer)
        memset(facts, 0, sizeof(facts))
        if self.game.describe_ending != NULL:
            self.game.describe_ending(self.game.rules, &buffer, facts)
        return facts

    def expected_value(self, bytes state not None, u64 seed):
        cdef Move[MAX_MOVES] moves
        cdef float[MAX_MOVES] chances
        cdef StateBuffer buffer
        cdef Random stream = Random(seed)
        cdef Value value, mean = Value(0, 0)
        cdef int index, count = OTHER_DEALS
        self.load(state, &buffer)
        if self.game.actor(self.game.rules, &buffer) == ACTOR_CHANCE:
            count = self.game.outcomes(self.game.rules, &buffer, moves, chances)
        else:
            for index in range(count):
                if not self.game.deal(self.game.rules, &buffer, random_bits(&stream), &moves[index]):
                    raise ValueError("there is no card to show here")
                chances[index] = 1.0 / count
        for index in range(count):
            value = value_after(&self.game, &buffer, moves[index], self.shared_scratch())
            mean = Value(mean.win + chances[index] * value.win, mean.progress + chances[index] * value.progress)
        return mean.win, mean.progress


cdef inline Value value_after(const Game* game, const void* state, Move move, void* scratch) noexcept nogil:
    cdef StateBuffer after
    memcpy(&after, state, game.state_size)
    game.apply(game.rules, &after, move)
    return game.evaluate(game.rules, &after, scratch)


cdef Move best_move(const Game* game, const void* state, void* scratch) noexcept nogil:
    """Looks one step ahead, with the value alone."""
    cdef Move[MAX_MOVES] moves
    cdef float rating, best = 0
    cdef int index, chosen = 0
    for index in range(game.candidates(game.rules, state, moves)):
        rating = score(value_after(game, state, moves[index], scratch), game.progress_weight)
        if not index or rating > best:
            chosen, best = index, rating
    return moves[chosen]


cdef long long play_to_the_end(const Game* game, StateBuffer* state, Random* stream) noexcept nogil:
    """Returns the players' steps."""
    cdef long long steps = 0
    cdef int actor = game.actor(game.rules, state)
    while actor != ACTOR_OVER:
        game.apply(game.rules, state, random_move(game, state, actor, game.legal, stream))
        steps += actor != ACTOR_CHANCE
        actor = game.actor(game.rules, state)
    return steps
