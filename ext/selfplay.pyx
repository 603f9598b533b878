"""One game of self-play, as examples for the value network.

An example's target is a λ-return with the luck taken out. Each step of the game has an `expected` value (the search's,
or the mean over what could be revealed) and a `taken` one (that of the card that really came). Going back from the
result, target = expected + λ (next target - taken), with λ applied where a turn ends.

The search spends most of its time on moves that are never played, so some of those become examples too. Such a *side*
example takes its own search value plus the surprise of the game that was played. The two share their noise, so the
network learns the difference between them.
"""

from libc.math cimport logf

from advisor.ext.basics cimport Random, random_bits, random_unit, u8, u64
from advisor.ext.game cimport ACTOR_CHANCE, ACTOR_OVER, MAX_MOVES, CompiledGame, Game, Move, StateBuffer, Value, score
from advisor.ext.greedy cimport best_move, value_after
from advisor.ext.policy cimport spread

from array import array

cdef float LAZY_TURNS = 0.12  # leave face-up places unknown, as they are deep in a search
cdef int OTHER_DEALS = 4  # stand for all that a face-up place could have shown


cdef class Recording:
    cdef const Game* game
    cdef void* scratch
    cdef object appraise
    cdef Random stream
    cdef StateBuffer state
    cdef bytearray features, row
    cdef list examples  # (its step, its value or None for that step's own, the progress so far)
    cdef list steps  # (expected, taken, whether it ended a turn)

    cdef bint record(self, const StateBuffer* state, value) except -1:
        cdef float progress = 0
        if not self.game.describe(self.game.rules, state, self.scratch, <u8*>self.row, &progress):
            return False
        self.features += self.row
        self.examples.append((len(self.steps), value, progress))
        return True

    cdef tuple search(self, const StateBuffer* state):
        return self.appraise((<const char*>state)[:self.game.state_size])

    cdef bint play(self, Move move, tuple expected, tuple taken) except -1:
        cdef bint turn_ended = self.game.apply(self.game.rules, &self.state, move)
        self.steps.append((expected, taken, turn_ended))
        return turn_ended

    cdef bint reveal(self, Move move) except -1:
        cdef Move[MAX_MOVES] moves
        cdef float[MAX_MOVES] chances
        cdef Value value, mean = Value(0, 0)
        cdef int index, count = OTHER_DEALS
        if self.game.actor(self.game.rules, &self.state) == ACTOR_CHANCE:
            count = self.game.outcomes(self.game.rules, &self.state, moves, chances)
        else:
            for index in range(count):
                self.game.deal(self.game.rules, &self.state, random_bits(&self.stream), &moves[index])
                chances[index] = 1.0 / count
        for index in range(count):
            value = value_after(self.game, &self.state, moves[index], self.scratch)
            mean = Value(mean.win + chances[index] * value.win, mean.progress + chances[index] * value.progress)
        value = value_after(self.game, &self.state, move, self.scratch)
        return self.play(move, (mean.win, mean.progress), (value.win, value.progress))

    cdef int look_aside(self, Move played) except -1:
        """Draws another move, a good-looking one more often, and records the first state after it that can be."""
        cdef Move[MAX_MOVES] moves
        cdef Move chosen = played
        cdef StateBuffer side = self.state
        cdef Value value = self.game.evaluate(self.game.rules, &side, self.scratch)
        cdef float rating, best = -100, noise = spread(value) / 2, progress = 0
        cdef int index
        for index in range(self.game.candidates(self.game.rules, &side, moves)):
            if moves[index] != played:
                rating = score(value_after(self.game, &side, moves[index], self.scratch))
                rating -= noise * logf(-logf(1e-9 + random_unit(&self.stream) * 0.999999))
                if rating > best:
                    best, chosen = rating, moves[index]
        if chosen == played:
            return 0
        self.game.apply(self.game.rules, &side, chosen)
        while self.game.actor(self.game.rules, &side) != ACTOR_OVER:
            if self.game.describe(self.game.rules, &side, self.scratch, <u8*>self.row, &progress):
                return self.record(&side, self.search(&side)[1:])
            self.game.apply(self.game.rules, &side, best_move(self.game, &side, self.scratch, &value))
        return 0

    cdef bint decide(self, float sides) except -1:
        move, win, progress = self.search(&self.state)
        if random_unit(&self.stream) < sides:
            self.look_aside(move)
        return self.play(move, (win, progress), (win, progress))

    cdef bytes targets(self, Value result, double turn_decay):
        cdef double win = result.win, final = result.progress, decay
        returns = []
        for expected, taken, turn_ended in reversed(self.steps):
            decay = turn_decay if turn_ended else 1
            surprise = decay * (win - taken[0]), decay * (final - taken[1])
            win, final = expected[0] + surprise[0], expected[1] + surprise[1]
            returns.append((expected, surprise))
        returns.reverse()
        pairs = array("f")
        for step, value, progress in self.examples:
            expected, surprise = returns[step]
            win, final = value or expected
            pairs.extend((win + surprise[0], (final + surprise[1] - progress) / max(0.05, 1 - progress)))
        return pairs.tobytes()


def record_game(CompiledGame engine not None, bytes state not None, u64 seed, appraise, double decay, float sides):
    cdef Recording recording = Recording()
    cdef const Game* game = &engine.game
    cdef Move move = 0
    cdef bint turn_ended, recorded, lazy = False
    cdef int actor
    if not game.feature_count:
        raise ValueError("this game has no learned value")
    engine.load(state, &recording.state)
    recording.game, recording.scratch, recording.appraise = game, engine.shared_scratch(), appraise
    recording.stream, recording.examples, recording.steps = Random(~seed), [], []
    recording.features, recording.row = bytearray(), bytearray(game.feature_count)
    while (actor := game.actor(game.rules, &recording.state)) != ACTOR_OVER:
        recorded = recording.record(&recording.state, None)
        # A face-up card is shown only once there is an example of the state without it.
        if (actor == ACTOR_CHANCE or (recorded and not lazy)) and game.deal(game.rules, &recording.state, seed, &move):
            turn_ended = recording.reveal(move)
        else:
            turn_ended = recording.decide(sides)
        if turn_ended:
            lazy = random_unit(&recording.stream) < LAZY_TURNS
    cdef Value result = game.evaluate(game.rules, &recording.state, recording.scratch)
    return bytes(recording.features), recording.targets(result, decay), result.win == 1
