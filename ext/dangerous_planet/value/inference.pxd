"""Asking the network about a quiet state."""

from libc.string cimport memcpy

from advisor.ext.basics cimport combine, hash_bytes, u8, u64
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.alerts cimport alerts_left
from advisor.ext.dangerous_planet.rules.crew cimport artifacts_carried
from advisor.ext.dangerous_planet.rules.traits cimport speed
from advisor.ext.dangerous_planet.state.structs cimport Board, Rules, State
from advisor.ext.dangerous_planet.state.tunnels cimport face_down_tiles
from advisor.ext.dangerous_planet.value.deadline cimport Limits
from advisor.ext.dangerous_planet.value.features cimport View, describe_state
from advisor.ext.dangerous_planet.value.inputs cimport OUTLOOK_START, Inputs, Outlook
from advisor.ext.dangerous_planet.value.marks cimport mark_all
from advisor.ext.dangerous_planet.value.outlook cimport Outlooks, describe_outlook
from advisor.ext.dangerous_planet.value.survey cimport BoardSurvey, GameSurvey, survey_board
from advisor.ext.game cimport MAX_MOVES, Marks, Move, Value
from advisor.ext.network.weights cimport MAX_FEATURES, Accumulator, Model, predict, rate_marks

cdef enum:
    SURVEYS = 128  # boards remembered by each thread; most moves leave the board alone
    ACCUMULATORS = 4

cdef struct Context:
    Rules rules  # first, so that a pointer to the context is one to its rules
    GameSurvey survey
    Limits limits
    Model model
    int doubted  # a bit for each deck that has unconfirmed cards, as `decks_to_come` numbers them

cdef struct Scratch:
    # One for each kind of state, so that each is compared with its like: in the turn, or after it, overridden or not.
    Accumulator accumulators[ACCUMULATORS]
    u8 features[MAX_FEATURES]
    u64 survey_keys[SURVEYS]
    BoardSurvey surveys[SURVEYS]
    Outlooks outlooks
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


cdef inline View view_of(const Context* context, const State* state, Scratch* scratch) noexcept nogil:
    cdef u8[160] board = [0] * 160
    memcpy(board, &state.board, sizeof(Board))
    board[157], board[158] = state.shared.mods[MOD_DEVICE_KILLS], state.shared.mods[MOD_DEVICE_RANGE]
    board[159] = speed(state)
    cdef u64 key = combine(state.revealed, hash_bytes(board, 160))
    cdef int slot = key % SURVEYS
    if scratch.survey_keys[slot] != key:
        scratch.survey_keys[slot] = key
        survey_board(&context.rules, state, &scratch.surveys[slot])
    return View(&context.rules, state, &context.survey, &scratch.surveys[slot], key)


cdef inline View write_features(
    const Context* context, const State* state, Scratch* scratch, u8* features
) noexcept nogil:
    cdef View view = view_of(context, state, scratch)
    describe_state(&view, <Inputs*>features)
    describe_outlook(&view, <const Inputs*>features, &scratch.outlooks, <Outlook*>(features + OUTLOOK_START))
    return view


cdef inline Value network_value(const Context* context, const State* state, Scratch* scratch, int kind) noexcept nogil:
    cdef float progress = progress_made(&context.rules, state)
    if state.phase == PHASE_OVER or context.model.weights == NULL:
        return Value(state.outcome == OUTCOME_WON, progress)
    write_features(context, state, scratch, scratch.features)
    return predict(&context.model, &scratch.accumulators[kind], scratch.features, progress)


cdef inline bint write_marks(const Context* context, const State* state, Scratch* scratch, const Move* moves, int count,
                             Marks* marks) noexcept nogil:
    """Leaves the state's features in the scratch. The policy head serves the choice of an action, and no other."""
    if state.phase != PHASE_ACTION or not state.actions_left:
        return False
    cdef View view = write_features(context, state, scratch, scratch.features)
    mark_all(&view, <const Inputs*>scratch.features, moves, count, marks)
    return True


cdef inline bint rate_moves(const Context* context, const State* state, Scratch* scratch, const Move* moves, int count,
                            float* logits) noexcept nogil:
    if context.model.policy == NULL or not write_marks(context, state, scratch, moves, count, scratch.marks):
        return False
    rate_marks(&context.model, &scratch.accumulators[0], scratch.features, scratch.marks, count, logits)
    return True


cdef inline void write_ending(const Rules* rules, const State* state, float* facts) noexcept nogil:
    """The cause of a loss, and what was left of the Hull, the Artifacts to spare and those to collect."""
    facts[0], facts[1] = state.outcome == OUTCOME_LOST_HULL, state.outcome == OUTCOME_LOST_ARTIFACTS
    facts[2], facts[3] = state.outcome == OUTCOME_LOST_BUGS, state.outcome == OUTCOME_LOST_ALERTS
    facts[4] = min(4, state.hull) / 4.0
    facts[5] = min(4, max(0, ARTIFACT_TOKENS + 1 - rules.target - state.destroyed)) / 4.0
    facts[6] = max(0, rules.target - state.collected) / <float>ARTIFACT_TOKENS
