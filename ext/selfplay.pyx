"""One game of self-play, as examples for the value network.

An example's target is a λ-return with the luck taken out. Each step of the game has an `expected` value (the best
move's, or the mean over what could be revealed) and a `taken` one (the move's or the card's that really came). Going
back from the result, target = expected + λ (next target - taken). So neither a lucky card nor an exploring move adds
noise, and λ can be high.
"""

from libc.math cimport logf

from advisor.ext.basics cimport Random, random_bits, random_unit, u8, u64
from advisor.ext.game cimport ACTOR_CHANCE, ACTOR_OVER, MAX_MOVES, CompiledGame, Game, Move, StateBuffer, Value, score
from advisor.ext.greedy cimport best_move, value_after

from array import array

cdef struct Choice:
    Move move
    Value value

cdef float NOISE = 0.02  # of an exploring move, as a score
cdef float LAZY_TURNS = 0.12  # leave face-up places unknown, as they are deep in a search
cdef int OTHER_DEALS = 5  # stand for all that a face-up place could have shown


cdef class Recording:
    cdef const Game* game
    cdef void* scratch
    cdef Random stream
    cdef float decay, exploring
    cdef StateBuffer state
    cdef bytearray features, row
    cdef list steps  # (expected, taken, the progress so far or None if it is no example, turn ended)

    cdef object example(self):
        cdef float progress = 0
        if not self.game.describe(self.game.rules, &self.state, self.scratch, <u8*>self.row, &progress):
            return None
        self.features += self.row
        return progress

    cdef bint play(self, Move move, Value expected, Value taken, progress) except -1:
        cdef bint turn_ended = self.game.apply(self.game.rules, &self.state, move)
        self.steps.append((expected.win, expected.progress, taken.win, taken.progress, progress, turn_ended))
        return turn_ended

    cdef bint reveal(self, Move move, progress) except -1:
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
        return self.play(move, mean, value_after(self.game, &self.state, move, self.scratch), progress)

    cdef Choice noisy_choice(self) noexcept:
        cdef Move[MAX_MOVES] moves
        cdef Choice choice = Choice(0, Value(0, 0))
        cdef Value value
        cdef float rating, best = -100
        cdef int index
        for index in range(self.game.candidates(self.game.rules, &self.state, moves)):
            value = value_after(self.game, &self.state, moves[index], self.scratch)
            rating = score(value) - NOISE * logf(-logf(1e-9 + random_unit(&self.stream) * 0.999999))
            if rating > best:
                best, choice = rating, Choice(moves[index], value)
        return choice

    cdef bint decide(self, choose, progress) except -1:
        cdef Choice best = Choice(0, Value(0, 0))
        if random_unit(&self.stream) < self.exploring:
            best = self.noisy_choice()
        elif choose is None:
            best.move = best_move(self.game, &self.state, self.scratch, &best.value)
        else:
            best.move, best.value.win, best.value.progress = choose((<const char*>&self.state)[:self.game.state_size])
        return self.play(best.move, best.value, best.value, progress)

    cdef object targets(self, Value result):
        cdef double win = result.win, final = result.progress, decay
        backwards = array("f")
        for expected_win, expected_final, taken_win, taken_final, progress, turn_ended in reversed(self.steps):
            decay = self.decay if turn_ended else 1
            win = expected_win + decay * (win - taken_win)
            final = expected_final + decay * (final - taken_final)
            if progress is not None:
                backwards.extend(((final - progress) / max(0.05, 1 - progress), win))
        backwards.reverse()
        return backwards.tobytes()


def record_game(CompiledGame engine not None, bytes state not None, u64 seed, float decay, float exploring, choose=None):
    cdef Recording recording = Recording()
    cdef const Game* game = &engine.game
    cdef Move move = 0
    cdef bint turn_ended, lazy = False
    cdef int actor
    if not game.feature_count:
        raise ValueError("this game has no learned value")
    engine.load(state, &recording.state)
    recording.game, recording.scratch, recording.stream = game, engine.shared_scratch(), Random(~seed)
    recording.decay, recording.exploring = decay, exploring
    recording.features, recording.row, recording.steps = bytearray(), bytearray(game.feature_count), []
    while (actor := game.actor(game.rules, &recording.state)) != ACTOR_OVER:
        progress = recording.example()
        # A face-up card is shown only once there is an example of the state without it.
        if (actor == ACTOR_CHANCE or (progress is not None and not lazy)) and (
            game.deal(game.rules, &recording.state, seed, &move)
        ):
            turn_ended = recording.reveal(move, progress)
        else:
            turn_ended = recording.decide(choose, progress)
        if turn_ended:
            lazy = random_unit(&recording.stream) < LAZY_TURNS
    cdef Value result = game.evaluate(game.rules, &recording.state, recording.scratch)
    return bytes(recording.features), recording.targets(result), result.win == 1
