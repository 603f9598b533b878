"""One game of self-play, as examples for the value network.

An example's target is a λ-return with the luck taken out. Each step of the game has an `expected` value (the search's,
or the mean over what could be revealed) and a `taken` one (that of the card that really came). Going back from the
result, target = expected + λ (next target - taken), with λ applied where a turn ends.
"""

from advisor.ext.basics cimport Random, random_bits, random_unit, u8, u64
from advisor.ext.game cimport ACTOR_CHANCE, ACTOR_OVER, MAX_MOVES, CompiledGame, Game, Move, StateBuffer, Value
from advisor.ext.greedy cimport value_after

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
    cdef list examples  # (its step, the progress so far)
    cdef list steps  # (expected, taken, whether it ended a turn)

    cdef bint record(self) except -1:
        cdef float progress = 0
        if not self.game.describe(self.game.rules, &self.state, self.scratch, <u8*>self.row, &progress):
            return False
        self.features += self.row
        self.examples.append((len(self.steps), progress))
        return True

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

    cdef bint decide(self) except -1:
        move, win, progress = self.appraise((<const char*>&self.state)[:self.game.state_size])
        return self.play(move, (win, progress), (win, progress))

    cdef bytes targets(self, Value result, double turn_decay):
        cdef double win = result.win, final = result.progress, decay
        returns = []
        for expected, taken, turn_ended in reversed(self.steps):
            decay = turn_decay if turn_ended else 1
            win, final = expected[0] + decay * (win - taken[0]), expected[1] + decay * (final - taken[1])
            returns.append((win, final))
        returns.reverse()
        pairs = array("f")
        for step, progress in self.examples:
            win, final = returns[step]
            pairs.extend((win, (final - progress) / max(0.05, 1 - progress)))
        return pairs.tobytes()


def record_game(CompiledGame engine not None, bytes state not None, u64 seed, appraise, double decay):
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
        recorded = recording.record()
        # A face-up card is shown only once there is an example of the state without it.
        if (actor == ACTOR_CHANCE or (recorded and not lazy)) and game.deal(game.rules, &recording.state, seed, &move):
            turn_ended = recording.reveal(move)
        else:
            turn_ended = recording.decide()
        if turn_ended:
            lazy = random_unit(&recording.stream) < LAZY_TURNS
    cdef Value result = game.evaluate(game.rules, &recording.state, recording.scratch)
    return bytes(recording.features), recording.targets(result, decay), result.win == 1
