"""What self-play asks of a game, beyond what the search does. `advisor/training/episodes.py` plays the games."""

from libc.string cimport memset

from advisor.ext.basics cimport Random, random_bits, u8, u64
from advisor.ext.game cimport (
    ACTOR_CHANCE, ENDING_FACTS, MAX_MOVES, CompiledGame, Game, Marks, Move, StateBuffer, Value,
)
from advisor.ext.greedy cimport value_after

cdef int OTHER_DEALS = 4  # stand for all that a face-up place could have shown


def describe(CompiledGame engine not None, bytes state not None):
    cdef const Game* game = &engine.game
    cdef bytearray features = bytearray(game.feature_count)
    cdef StateBuffer buffer
    cdef float progress = 0
    if not game.feature_count:
        raise ValueError("this game has no learned value")
    engine.load(state, &buffer)
    if not game.describe(game.rules, &buffer, engine.shared_scratch(), <u8*>features, &progress):
        return None
    return bytes(features), progress


def mark_moves(CompiledGame engine not None, bytes state not None):
    cdef const Game* game = &engine.game
    cdef Move[MAX_MOVES] moves
    cdef Marks[MAX_MOVES] marks
    cdef StateBuffer buffer
    engine.load(state, &buffer)
    if game.mark_moves == NULL or game.actor(game.rules, &buffer) < 0:
        return None
    cdef int index, count = game.candidates(game.rules, &buffer, moves)
    if not game.mark_moves(game.rules, &buffer, engine.shared_scratch(), moves, count, marks):
        return None
    return [moves[index] for index in range(count)], (<const char*>marks)[:count * sizeof(Marks)]


def describe_ending(CompiledGame engine not None, bytes state not None):
    cdef float[ENDING_FACTS] facts
    cdef StateBuffer buffer
    engine.load(state, &buffer)
    memset(facts, 0, sizeof(facts))
    if engine.game.describe_ending != NULL:
        engine.game.describe_ending(engine.game.rules, &buffer, facts)
    return facts


def expected_value(CompiledGame engine not None, bytes state not None, u64 seed):
    cdef const Game* game = &engine.game
    cdef Move[MAX_MOVES] moves
    cdef float[MAX_MOVES] chances
    cdef StateBuffer buffer
    cdef Random stream = Random(seed)
    cdef Value value, mean = Value(0, 0)
    cdef int index, count = OTHER_DEALS
    engine.load(state, &buffer)
    if game.actor(game.rules, &buffer) == ACTOR_CHANCE:
        count = game.outcomes(game.rules, &buffer, moves, chances)
    else:
        for index in range(count):
            if not game.deal(game.rules, &buffer, random_bits(&stream), &moves[index]):
                raise ValueError("there is no card to show here")
            chances[index] = 1.0 / count
    for index in range(count):
        value = value_after(game, &buffer, moves[index], engine.shared_scratch())
        mean = Value(mean.win + chances[index] * value.win, mean.progress + chances[index] * value.progress)
    return mean.win, mean.progress
