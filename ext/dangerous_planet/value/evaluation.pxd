"""The value of a state.

Whatever is about to happen for certain is played out first, by the rules: skipped choices, the end of a turn with no
actions left, and the better of override and accept. The network judges only the quiet state that follows,
and is overruled where the Alerts that are known leave too little time to win.
"""

from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.moves cimport list_moves, play
from advisor.ext.dangerous_planet.rules.prices cimport system_actions
from advisor.ext.dangerous_planet.state.agenda cimport next_op
from advisor.ext.dangerous_planet.state.structs cimport Rules, State, move_act, plain_move
from advisor.ext.dangerous_planet.value.candidates cimport list_candidates
from advisor.ext.dangerous_planet.value.deadline cimport out_of_time
from advisor.ext.dangerous_planet.value.inference cimport Context, Scratch, network_value, progress_made
from advisor.ext.game cimport MAX_MOVES, Move, Value, score

cdef enum:
    # A game gives one noisy bit about winning, and much more about progress, so the network learns that far better.
    PROGRESS_WEIGHT = 7
    DANGER_TURNS = 2  # as many as there are face-up Alerts


cdef inline bint out_of_actions(const Rules* rules, const State* state) noexcept nogil:
    return state.phase == PHASE_ACTION and not state.actions_left and (
        system_actions(rules, state, SYSTEM_TELEPORTER) > 0
    )


cdef inline bint is_quiet(const Rules* rules, const State* state) noexcept nogil:
    return not out_of_actions(rules, state) and (
        state.phase not in (PHASE_OVERRIDE, PHASE_DISCARD, PHASE_FIRE, PHASE_HIT, PHASE_OVER)
    ) and not (state.phase == PHASE_CHOOSE and next_op(state).code == DO_ESCAPE)


cdef inline Value bounded_value(const Context* context, const State* state, Scratch* scratch, int kind) noexcept nogil:
    """With no time to win, little more progress will be made. A trace of the network's still points the way to it."""
    cdef Value value = network_value(context, state, scratch, kind)
    if state.phase == PHASE_OVER or not out_of_time(&context.rules, &context.limits, state):
        return value
    return Value(0, <float>0.95 * progress_made(&context.rules, state) + <float>0.05 * value.progress)


cdef inline Value better(Value first, Value second) noexcept nogil:
    return second if score(second, PROGRESS_WEIGHT) > score(first, PROGRESS_WEIGHT) else first


cdef inline Value play_out(const Context* context, State* state, Scratch* scratch, int kind) noexcept nogil:
    """`kind` is 0 until the turn's end has begun, and picks the accumulator."""
    cdef const Rules* rules = &context.rules
    cdef Move[MAX_MOVES] moves
    cdef State other
    cdef Value best
    cdef int index, count
    while not is_quiet(rules, state) and state.phase != PHASE_OVER:
        if state.phase == PHASE_ACTION:
            kind = 2
            play(rules, state, plain_move(ACT_END, 0))
        elif state.phase == PHASE_OVERRIDE:
            best, count = Value(-1, -1), list_candidates(rules, state, moves)
            if count == 1:
                play(rules, state, moves[0])
                continue
            for index in range(1, count):  # the cheapest override, and each Tool or power that cancels the Alert
                if index == 1 or move_act(moves[index]) != ACT_OVERRIDE:
                    other = state[0]
                    play(rules, &other, moves[index])
                    best = better(best, play_out(context, &other, scratch, 3))
            play(rules, state, moves[0])
            return better(play_out(context, state, scratch, 2), best)
        else:
            list_moves(rules, state, moves)
            play(rules, state, moves[0])
    return bounded_value(context, state, scratch, kind or state.phase != PHASE_ACTION)


cdef inline Value evaluate_state(const Context* context, const State* state, Scratch* scratch) noexcept nogil:
    cdef State copy
    if is_quiet(&context.rules, state):
        return bounded_value(context, state, scratch, state.phase != PHASE_ACTION)
    copy = state[0]
    return play_out(context, &copy, scratch, 0)
