"""Asking the network about a quiet state."""

from advisor.ext.basics cimport u8
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.alerts cimport alerts_left
from advisor.ext.dangerous_planet.rules.crew cimport artifacts_carried
from advisor.ext.dangerous_planet.state.structs cimport Rules, State
from advisor.ext.dangerous_planet.state.tunnels cimport face_down_tiles
from advisor.ext.dangerous_planet.value.deadline cimport Limits
from advisor.ext.dangerous_planet.value.features cimport Tables, describe_state
from advisor.ext.dangerous_planet.value.inputs cimport Inputs
from advisor.ext.dangerous_planet.value.marks cimport mark_all
from advisor.ext.dangerous_planet.value.survey cimport GameSurvey
from advisor.ext.dangerous_planet.value.table cimport View
from advisor.ext.game cimport MAX_MOVES, Marks, Move, Value
from advisor.ext.network.weights cimport Accumulator, Model, predict, rate_marks

cdef enum:
    ACCUMULATORS = 4

cdef struct Context:
    Rules rules  # first, so that a pointer to the context is one to its rules
    GameSurvey survey
    Limits limits
    Model model
    int doubted  # a bit for each deck that has unconfirmed cards, as `decks_to_come` numbers them

cdef struct Scratch:
    # Each state is compared with its like: one of the same player's turn, and in it or after it, overridden or not.
    Accumulator accumulators[MAX_CREW][ACCUMULATORS]
    Tables tables
    Marks marks[MAX_MOVES]


cdef inline float progress_made(const Rules* rules, const State* state) noexcept nogil:
    """Artifacts, exploring and survival; for a win, speed. Without the tiles, the network is slow to start learning."""
    cdef int deck = rules.alert_counts[0] + rules.alert_counts[1] + rules.alert_counts[2]
    cdef int drawn = deck * state.alert_pass - alerts_left(state)
    cdef float time = min(1.0, max(0.0, drawn / (1.0 + deck * rules.alert_passes)))
    if state.outcome == OUTCOME_WON:
        return 1 - <float>0.1 * time
    cdef float found = state.collected + <float>0.8 * artifacts_carried(rules, state)
    cdef float explored = 1 - face_down_tiles(rules, state) / <float>MAX_TILES
    return <float>0.55 * min(<float>1, found / rules.target) + <float>0.25 * explored + <float>0.1 * time


cdef inline const u8* features_of(const Context* context, const State* state, Scratch* scratch) noexcept nogil:
    cdef View view
    return <const u8*>describe_state(&context.rules, &context.survey, state, &scratch.tables, &view)


cdef inline Value network_value(const Context* context, const State* state, Scratch* scratch, int kind) noexcept nogil:
    cdef float progress = progress_made(&context.rules, state)
    if state.phase == PHASE_OVER or context.model.weights == NULL:
        return Value(state.outcome == OUTCOME_WON, progress)
    cdef const u8* features = features_of(context, state, scratch)
    return predict(&context.model, &scratch.accumulators[state.turn][kind], features, progress)


cdef inline const u8* write_marks(const Context* context, const State* state, Scratch* scratch, const Move* moves,
                                  int count, Marks* marks) noexcept nogil:
    """Returns the state's features. NULL unless it is the choice of an action, which alone the policy head serves."""
    cdef View view
    if state.phase != PHASE_ACTION or not state.actions_left:
        return NULL
    cdef const Inputs* inputs = describe_state(&context.rules, &context.survey, state, &scratch.tables, &view)
    mark_all(&view, inputs, moves, count, marks)
    return <const u8*>inputs


cdef inline bint rate_moves(const Context* context, const State* state, Scratch* scratch, const Move* moves, int count,
                            float* logits) noexcept nogil:
    cdef const u8* features = NULL
    if context.model.policy != NULL:
        features = write_marks(context, state, scratch, moves, count, scratch.marks)
    if features != NULL:
        rate_marks(&context.model, &scratch.accumulators[state.turn][0], features, scratch.marks, count, logits)
    return features != NULL


cdef inline void write_ending(const Rules* rules, const State* state, float* facts) noexcept nogil:
    """The cause of a loss, and what was left of the Hull, the Artifacts to spare and those to collect."""
    facts[0], facts[1] = state.outcome == OUTCOME_LOST_HULL, state.outcome == OUTCOME_LOST_ARTIFACTS
    facts[2], facts[3] = state.outcome == OUTCOME_LOST_BUGS, state.outcome == OUTCOME_LOST_ALERTS
    facts[4] = min(4, state.hull) / 4.0
    facts[5] = min(4, max(0, ARTIFACT_TOKENS + 1 - rules.target - state.destroyed)) / 4.0
    facts[6] = max(0, rules.target - state.collected) / <float>ARTIFACT_TOKENS
