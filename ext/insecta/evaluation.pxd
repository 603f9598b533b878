"""A state's worth without search. The network judges a crew that is about to explore or to sleep.

Any other state is first played on by default moves, and averaged over what its Path or card may show.
"""

from advisor.ext.basics cimport u8, u64
from advisor.ext.game cimport ACTOR_CHANCE, ACTOR_OVER, Move, Value
from advisor.ext.insecta.belief cimport best_look, likeliest, list_outcomes
from advisor.ext.insecta.boat cimport check_boat
from advisor.ext.insecta.codes cimport *
from advisor.ext.insecta.features cimport FEATURES, progress_made, write_features
from advisor.ext.insecta.model cimport MAX_CHOICES, Rules, State, doing, explorable, make_move
from advisor.ext.insecta.moves cimport list_moves, look_targets
from advisor.ext.insecta.turn cimport actor_of, play
from advisor.ext.insecta.yields cimport Yields
from advisor.ext.network.weights cimport Accumulator, Model, predict

cdef struct Context:  # what the search knows as the rules
    Rules rules  # first, so that a pointer to either will do
    Yields yields
    Model model

cdef struct Scratch:
    Accumulator accumulator
    u8 features[FEATURES]


cdef inline bint is_quiet(const State* state) noexcept nogil:
    return not state.outcome and (doing(state) == DO_NIGHT or not state.agenda_size and state.guess == NONE)


cdef inline Move default_move(const Rules* rules, const State* state) noexcept nogil:
    """A guess is followed by its likeliest Path, and a look goes where it would make the next guess sure."""
    cdef Move[MAX_CHOICES] moves
    cdef u64 paths
    list_moves(rules, state, moves)
    if moves[0] & 255 == ACT_EXPLORE:
        return make_move(ACT_EXPLORE, likeliest(rules, state, explorable(rules, state), state.guess), 0)
    if moves[0] & 255 == ACT_LOOK:
        paths = look_targets(rules, state, doing(state))
        paths = paths & explorable(rules, state) if paths & explorable(rules, state) else paths
        return make_move(ACT_LOOK, best_look(rules, state, paths), 0)
    return moves[0]


cdef inline Value evaluate_state(const Context* context, const State* start, Scratch* scratch,
                                 float weight) noexcept nogil:
    """`weight` is the chance of this line. On an unlikely one, a reveal shows its likeliest outcome."""
    cdef const Rules* rules = &context.rules
    cdef State after, state = start[0]
    cdef Move[MAX_CARDS] moves
    cdef float[MAX_CARDS] chances
    cdef Value each, mean = Value(0, 0)
    cdef float total = 0
    cdef int index, count, best
    while not (is_quiet(&state) or actor_of(&state) == ACTOR_OVER):
        if actor_of(&state) != ACTOR_CHANCE:
            play(rules, &state, default_move(rules, &state), NULL)
            continue
        count, best = list_outcomes(rules, &state, moves, chances), 0
        if weight < (0.03 if doing(&state) == DO_THREAT else 0.5):  # a Skull's Threat is most of what it costs
            for index in range(count):
                best = index if chances[index] > chances[best] else best
            play(rules, &state, moves[best], NULL)
            continue
        for index in range(count):
            if chances[index] > 0.002:
                after = state
                play(rules, &after, moves[index], NULL)
                each = evaluate_state(context, &after, scratch, weight * min(chances[index], <float>0.7))
                mean = Value(mean.win + chances[index] * each.win, mean.progress + chances[index] * each.progress)
                total += chances[index]
        return Value(min(<float>1, mean.win / total), min(<float>1, mean.progress / total))
    check_boat(rules, &state, False)
    if state.outcome == OUTCOME_WON:
        return Value(1, 1)
    if state.outcome or context.model.weights == NULL:
        return Value(0, progress_made(rules, &state))
    write_features(rules, &context.yields, &state, scratch.features)
    return predict(&context.model, &scratch.accumulator, scratch.features, progress_made(rules, &state))
