"""The value of a state.

Whatever is about to happen for certain is played out first, by the rules: skipped choices, the end of a turn with no
actions left, and the better of override and accept. The network judges only the quiet state that follows.
"""

from libc.string cimport memcpy

from advisor.ext.basics cimport combine, hash_bytes, u8, u64
from advisor.ext.dangerous_planet.rules.alerts cimport alerts_left
from advisor.ext.dangerous_planet.value.candidates cimport list_candidates
from advisor.ext.dangerous_planet.codes cimport (
    ACT_END, MAX_TILES, MOD_DEVICE_KILLS, MOD_DEVICE_RANGE, OUTCOME_WON, PHASE_ACTION, PHASE_DISCARD, PHASE_FIRE,
    PHASE_HIT, PHASE_OVER, PHASE_OVERRIDE, SYSTEM_TELEPORTER,
)
from advisor.ext.dangerous_planet.rules.crew cimport artifacts_carried, artifacts_on_board
from advisor.ext.dangerous_planet.value.features cimport View, describe_state
from advisor.ext.dangerous_planet.value.inputs cimport Inputs
from advisor.ext.dangerous_planet.state.structs cimport Board, Rules, State, plain_move
from advisor.ext.dangerous_planet.rules.moves cimport list_moves, play
from advisor.ext.dangerous_planet.rules.prices cimport system_actions
from advisor.ext.dangerous_planet.value.survey cimport BoardSurvey, GameSurvey, survey_board
from advisor.ext.dangerous_planet.rules.traits cimport speed
from advisor.ext.dangerous_planet.state.tunnels cimport face_down_tiles
from advisor.ext.game cimport MAX_MOVES, Move, Value, score
from advisor.ext.network.weights cimport MAX_FEATURES, Accumulator, Model, predict

cdef enum:
    SURVEYS = 128  # boards remembered by each thread; most moves leave the board alone
    ACCUMULATORS = 4
    # A game gives one noisy bit about winning, and much more about progress, so the network learns that far better.
    PROGRESS_WEIGHT = 7

cdef struct Context:
    Rules rules  # first, so that a pointer to the context is one to its rules
    GameSurvey survey
    Model model

cdef struct Scratch:
    # One for each kind of state, so that each is compared with its like: in the turn, or after it, overridden or not.
    Accumulator accumulators[ACCUMULATORS]
    u8 features[MAX_FEATURES]
    u64 survey_keys[SURVEYS]
    BoardSurvey surveys[SURVEYS]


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


cdef inline bint out_of_actions(const Rules* rules, const State* state) noexcept nogil:
    return state.phase == PHASE_ACTION and not state.actions_left and (
        system_actions(rules, state, SYSTEM_TELEPORTER) > 0
    )


cdef inline bint is_quiet(const Rules* rules, const State* state) noexcept nogil:
    return not out_of_actions(rules, state) and (
        state.phase not in (PHASE_OVERRIDE, PHASE_DISCARD, PHASE_FIRE, PHASE_HIT, PHASE_OVER)
    )


cdef inline void write_features(
    const Context* context, const State* state, Scratch* scratch, u8* features
) noexcept nogil:
    cdef u8[160] board = [0] * 160
    memcpy(board, &state.board, sizeof(Board))
    board[157], board[158] = state.shared.mods[MOD_DEVICE_KILLS], state.shared.mods[MOD_DEVICE_RANGE]
    board[159] = speed(state)
    cdef u64 key = combine(state.revealed, hash_bytes(board, 160))
    cdef int slot = key % SURVEYS
    if scratch.survey_keys[slot] != key:
        scratch.survey_keys[slot] = key
        survey_board(&context.rules, state, &scratch.surveys[slot])
    cdef View view = View(&context.rules, state, &context.survey, &scratch.surveys[slot])
    describe_state(&view, <Inputs*>features)


cdef inline Value judge(const Context* context, const State* state, Scratch* scratch, int kind) noexcept nogil:
    cdef float progress = progress_made(&context.rules, state)
    if state.phase == PHASE_OVER or context.model.weights == NULL:
        return Value(state.outcome == OUTCOME_WON, progress)
    write_features(context, state, scratch, scratch.features)
    return predict(&context.model, &scratch.accumulators[kind], scratch.features, progress)


cdef inline Value play_out(const Context* context, State* state, Scratch* scratch, int kind) noexcept nogil:
    """`kind` is 0 until the turn's end has begun, and picks the accumulator."""
    cdef const Rules* rules = &context.rules
    cdef Move[MAX_MOVES] moves
    cdef State other
    cdef Value accepted, overridden
    while not is_quiet(rules, state) and state.phase != PHASE_OVER:
        if state.phase == PHASE_ACTION:
            kind = 2
            play(rules, state, plain_move(ACT_END, 0))
        elif state.phase == PHASE_OVERRIDE and list_candidates(rules, state, moves) > 1:
            other = state[0]
            play(rules, &other, moves[1])
            overridden = play_out(context, &other, scratch, 3)
            play(rules, state, moves[0])
            accepted = play_out(context, state, scratch, 2)
            return overridden if score(overridden, PROGRESS_WEIGHT) > score(accepted, PROGRESS_WEIGHT) else accepted
        else:
            list_moves(rules, state, moves)
            play(rules, state, moves[0])
    return judge(context, state, scratch, kind or state.phase != PHASE_ACTION)


cdef inline Value evaluate_state(const Context* context, const State* state, Scratch* scratch) noexcept nogil:
    cdef State copy
    if is_quiet(&context.rules, state):
        return judge(context, state, scratch, state.phase != PHASE_ACTION)
    copy = state[0]
    return play_out(context, &copy, scratch, 0)


cdef inline bint win_in_reach(const Rules* rules, const State* state) noexcept nogil:
    """A sure win needs its Artifacts in sight, and an action for each pile."""
    cdef int needed = rules.target - state.collected - artifacts_carried(rules, state)
    cdef int location, largest = 0
    if needed <= 0:
        return True
    if artifacts_on_board(state) < needed:
        return False
    for location in range(2 * MAX_TILES + 1):
        largest = max(largest, state.board.artifacts[location])
    return rules.gives_actions or largest * state.actions_left >= needed
