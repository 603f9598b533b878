"""Any compiled game, from Python. Every state and move is checked here before the game's own code sees it."""

from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from advisor.ext.basics cimport Random, random_below, random_weighted, u8, u64
from advisor.ext.greedy cimport best_move, finish_greedily

CHANCE = ACTOR_CHANCE
OVER = ACTOR_OVER


cdef class CompiledGame:
    def __cinit__(self):
        self.game.progress_weight = 0.5

    def __dealloc__(self):
        free(self.scratch)

    cdef void* shared_scratch(self) except NULL:
        if self.scratch == NULL:
            self.scratch = calloc(1, self.game.scratch_size + 1)
            if self.scratch == NULL:
                raise MemoryError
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
        cdef StateBuffer buffer
        cdef Move[MAX_MOVES] moves
        self.load(state, &buffer)
        if self.game.actor(self.game.rules, &buffer) < 0:
            return []
        return [moves[index] for index in range(self.game.legal(self.game.rules, &buffer, moves))]

    def candidates(self, bytes state not None):
        cdef StateBuffer buffer
        cdef Move[MAX_MOVES] moves
        self.load(state, &buffer)
        if self.game.actor(self.game.rules, &buffer) < 0:
            return []
        return [moves[index] for index in range(self.game.candidates(self.game.rules, &buffer, moves))]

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

    def evaluate(self, bytes state not None):
        cdef StateBuffer buffer
        self.load(state, &buffer)
        cdef Value value = self.game.evaluate(self.game.rules, &buffer, self.shared_scratch())
        return value.win, value.progress

    def turns_to_live(self, bytes state not None):
        cdef StateBuffer buffer
        self.load(state, &buffer)
        return None if self.game.turns_to_live == NULL else self.game.turns_to_live(self.game.rules, &buffer)

    def features(self, bytes state not None):
        cdef StateBuffer buffer
        cdef float progress = 0
        cdef bytearray features = bytearray(self.game.feature_count)
        self.load(state, &buffer)
        if features and self.game.describe(self.game.rules, &buffer, self.shared_scratch(), <u8*>features, &progress):
            return bytes(features)
        return None

    def use_network(self, network):
        raise ValueError("this game has no learned value")

    def greedy_move(self, bytes state not None):
        cdef StateBuffer buffer
        cdef Value value = Value(0, 0)
        self.load(state, &buffer)
        if self.game.actor(self.game.rules, &buffer) < 0:
            raise ValueError("no seat has a decision here")
        return best_move(&self.game, &buffer, self.shared_scratch(), &value)

    def play_greedily(self, bytes state not None, u64 seed):
        cdef StateBuffer buffer
        self.load(state, &buffer)
        finish_greedily(&self.game, &buffer, seed, self.shared_scratch())
        return self.dump(&buffer)

    def play_randomly(self, bytes state not None, int games, u64 seed):
        cdef StateBuffer start, buffer
        cdef Random stream = Random(seed)
        cdef long long steps = 0, wins = 0
        self.load(state, &start)
        for _ in range(games):
            buffer = start
            with nogil:
                steps += play_to_the_end(&self.game, &buffer, &stream)
            wins += self.game.evaluate(self.game.rules, &buffer, self.shared_scratch()).win == 1
        return steps, wins


cdef long long play_to_the_end(const Game* game, StateBuffer* state, Random* stream) noexcept nogil:
    """Returns the players' steps."""
    cdef Move[MAX_MOVES] moves
    cdef float[MAX_MOVES] chances
    cdef long long steps = 0
    cdef int count, actor = game.actor(game.rules, state)
    while actor != ACTOR_OVER:
        if actor == ACTOR_CHANCE:
            count = game.outcomes(game.rules, state, moves, chances)
            game.apply(game.rules, state, moves[random_weighted(stream, chances, count)])
        else:
            count = game.legal(game.rules, state, moves)
            game.apply(game.rules, state, moves[random_below(stream, count)])
            steps += 1
        actor = game.actor(game.rules, state)
    return steps
