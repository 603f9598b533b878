"""Dangerous Planet as a game for the search. The rules are in the `.pxd` files beside this one, and compile into it."""

from libc.string cimport memcmp, memcpy, memset

from advisor.ext.basics cimport hash_bytes, u8, u64
from advisor.ext.dangerous_planet.chance.dealer cimport deal_next
from advisor.ext.dangerous_planet.chance.reveals cimport (
    Odds, TilePool, decks_to_come, gather_tiles, nearest_total, reveal_odds, table_may_show,
)
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.alerts cimport awaited_place, mark_anomalies_seen, unknown_place
from advisor.ext.dangerous_planet.rules.crew cimport check_ending, escape_on_offer
from advisor.ext.dangerous_planet.rules.hands cimport count_unseen, discard_face_up, shows_skills
from advisor.ext.dangerous_planet.rules.moves cimport begin, list_moves, play
from advisor.ext.dangerous_planet.rules.payment cimport Purse, can_pay, purse_of
from advisor.ext.dangerous_planet.rules.prices cimport Price, count_of, price
from advisor.ext.dangerous_planet.rules.refusals cimport why_not
from advisor.ext.dangerous_planet.rules.traits cimport full_actions, hand_limit, has_rare, modifier, speed, sum_shared
from advisor.ext.dangerous_planet.rules.turn cimport WORKING, settle, work
from advisor.ext.dangerous_planet.state.agenda cimport next_op
from advisor.ext.dangerous_planet.state.dominance cimport dominates_state
from advisor.ext.dangerous_planet.state.invariants cimport first_fault
from advisor.ext.dangerous_planet.state.packing cimport numbers, pack_rules, pack_state, unpack_facts, unpack_state
from advisor.ext.dangerous_planet.state.structs cimport (
    Journal, Op, Rules, State, move_act, move_target, move_what, tell,
)
from advisor.ext.dangerous_planet.value.candidates cimport list_candidates
from advisor.ext.dangerous_planet.value.deadline cimport out_of_time, survey_limits, turns_to_live, win_in_reach
from advisor.ext.dangerous_planet.value.evaluation cimport DANGER_TURNS, PROGRESS_WEIGHT, evaluate_state, is_quiet
from advisor.ext.dangerous_planet.value.inference cimport (
    Context, Scratch, features_of, progress_made, rate_moves, write_ending, write_marks,
)
from advisor.ext.dangerous_planet.value.inputs cimport Inputs
from advisor.ext.dangerous_planet.value.survey cimport survey_game
from advisor.ext.game cimport ACTOR_CHANCE, ACTOR_OVER, CompiledGame, Marks, Move, StateBuffer, Value
from advisor.ext.network.weights cimport FEATURE_STEP, MAX_FEATURES, Network

cdef int feature_count = sizeof(Inputs)
FEATURE_COUNT = feature_count
assert not feature_count % FEATURE_STEP and feature_count <= MAX_FEATURES and sizeof(State) + 40 <= sizeof(StateBuffer)
assert MOD_REMOTE_HEAL < 64  # see price_mods


cdef int actor(const void* rules, const void* state) noexcept nogil:
    cdef int phase = (<const State*>state).phase, seat = (<const State*>state).turn
    return ACTOR_OVER if phase == PHASE_OVER else ACTOR_CHANCE if phase >= PHASE_TILE else seat


cdef int legal(const void* rules, const void* state, Move* moves) noexcept nogil:
    return list_moves(<const Rules*>rules, <const State*>state, moves)


cdef int candidates(const void* rules, const void* state, Move* moves) noexcept nogil:
    return list_candidates(<const Rules*>rules, <const State*>state, moves)


cdef int outcomes(const void* rules, const void* state, Move* moves, float* chances) noexcept nogil:
    cdef Odds odds = Odds(moves, chances, 0)
    reveal_odds(<const Rules*>rules, <const State*>state, &odds)
    return odds.count


cdef bint may_show(const void* rules, const void* state, Move move) noexcept nogil:
    return table_may_show(<const Rules*>rules, <const State*>state, move)


cdef bint apply(const void* rules, void* state, Move move) noexcept nogil:
    return play(<const Rules*>rules, <State*>state, move)


cdef u64 observed_key(const void* rules, const void* state, int seat) noexcept nogil:
    """Every seat sees everything. The unused end of the agenda is zeros, and need not be read."""
    cdef size_t unused = (MAX_AGENDA - (<const State*>state).agenda_size) * sizeof(Op)
    cdef size_t end = <const char*>&(<const State*>state).agenda[0] - <const char*>state + MAX_AGENDA * sizeof(Op)
    return hash_bytes(state, end - unused)


cdef Value evaluate(const void* rules, const void* state, void* scratch) noexcept nogil:
    return evaluate_state(<const Context*>rules, <const State*>state, <Scratch*>scratch)


cdef bint dominates(const void* rules, const void* state, const void* other) noexcept nogil:
    return dominates_state(<const Rules*>rules, <const State*>state, <const State*>other)


cdef bint may_win_now(const void* rules, const void* state) noexcept nogil:
    return win_in_reach(<const Rules*>rules, &(<const Context*>rules).limits, <const State*>state, 1, False)


cdef bint may_win_by_luck(const void* rules, const void* state) noexcept nogil:
    return win_in_reach(<const Rules*>rules, &(<const Context*>rules).limits, <const State*>state, 1, True)


cdef bint is_hopeless(const void* rules, const void* state) noexcept nogil:
    return out_of_time(<const Rules*>rules, &(<const Context*>rules).limits, <const State*>state)


cdef int most_turns(const void* rules, const void* state) noexcept nogil:
    return turns_to_live(<const Rules*>rules, &(<const Context*>rules).limits, <const State*>state)


cdef bint deal(const void* rules, const void* state, u64 seed, Move* move) noexcept nogil:
    return deal_next(<const Rules*>rules, <const State*>state, seed, move)


cdef bint describe(const void* rules, const void* state, void* scratch, u8* features, float* progress) noexcept nogil:
    if not is_quiet(<const Rules*>rules, <const State*>state):
        return False
    memcpy(features, features_of(<const Context*>rules, <const State*>state, <Scratch*>scratch), feature_count)
    progress[0] = progress_made(<const Rules*>rules, <const State*>state)
    return True


cdef bint mark_moves(const void* rules, const void* state, void* scratch, const Move* moves, int count,
                     Marks* marks) noexcept nogil:
    return write_marks(<const Context*>rules, <const State*>state, <Scratch*>scratch, moves, count, marks) != NULL


cdef bint policy(const void* rules, const void* state, void* scratch, const Move* moves, int count,
                 float* logits) noexcept nogil:
    return rate_moves(<const Context*>rules, <const State*>state, <Scratch*>scratch, moves, count, logits)


cdef bint is_doubtful(const void* rules, const void* state) noexcept nogil:
    return decks_to_come(<const State*>state) & (<const Context*>rules).doubted != 0


cdef void describe_ending(const void* rules, const void* state, float* facts) noexcept nogil:
    write_ending(<const Rules*>rules, <const State*>state, facts)


cdef class CompiledEngine(CompiledGame):
    cdef Context context
    cdef Network network  # keeps the weights alive

    def __cinit__(self, rules, Network network=None, int doubted=0, bytes copies=None):
        self.context.doubted = doubted
        try:
            pack_rules(rules, copies, &self.context.rules)
        except OverflowError as error:
            raise ValueError(f"a number in the rules is out of the engine's range: {error}") from None
        survey_game(&self.context.rules, &self.context.survey)
        survey_limits(&self.context.rules, &self.context.limits)
        self.game.rules = &self.context
        self.game.state_size = sizeof(State)
        self.game.scratch_size = sizeof(Scratch)
        self.game.feature_count = feature_count
        self.game.progress_weight = PROGRESS_WEIGHT
        self.game.danger_turns = DANGER_TURNS
        self.game.actor = actor
        self.game.legal = legal
        self.game.candidates = candidates
        self.game.outcomes = outcomes
        self.game.may_show = may_show
        self.game.apply = apply
        self.game.observed_key = observed_key
        self.game.evaluate = evaluate
        self.game.dominates = dominates
        self.game.may_win_now = may_win_now
        self.game.may_win_by_luck = may_win_by_luck
        self.game.is_hopeless = is_hopeless
        self.game.turns_to_live = most_turns
        self.game.deal = deal
        self.game.describe = describe
        self.game.policy = policy
        self.game.is_doubtful = is_doubtful
        self.game.mark_moves = mark_moves
        self.game.describe_ending = describe_ending
        if network is not None:
            self.use_network(network)

    def use_network(self, Network network not None):
        if network.model.feature_count > feature_count:
            raise ValueError("the network was trained on other features")
        self.network = network
        self.context.model = network.model
        if self.scratch != NULL:
            memset(self.scratch, 0, sizeof(Scratch))

    cdef int check(self, const StateBuffer* buffer) except -1:
        cdef State settled
        memcpy(&settled, buffer, sizeof(State))
        self.check_invariants(<const State*>buffer)
        settle(&self.context.rules, &settled)
        if memcmp(&settled, buffer, sizeof(State)):
            raise ValueError("this state is in the middle of a move")
        return 0

    cdef int check_invariants(self, const State* state) except -1:
        cdef const char* fault = first_fault(&self.context.rules, state)
        if fault != NULL:
            raise ValueError(fault.decode("ascii"))
        return 0

    cdef const State* view(self, bytes state, int seat=0) except NULL:
        """For reading only: it may be in the middle of a move."""
        if state is None or <size_t>len(state) != sizeof(State) or not 0 <= seat < self.context.rules.crew_size:
            raise ValueError("this is not a state, or not a seat, of this game")
        self.check_invariants(<const State*><const char*>state)
        return <const State*><const char*>state

    cdef int pack_checked(self, snapshot, State* state) except -1:
        try:
            pack_state(&self.context.rules, snapshot, state)
        except OverflowError as error:
            raise ValueError(f"a number in the state is out of the engine's range: {error}") from None
        self.check_invariants(state)
        sum_shared(&self.context.rules, state)
        if not shows_skills(&self.context.rules, state):
            discard_face_up(&self.context.rules, state)
        mark_anomalies_seen(&self.context.rules, state)
        check_ending(&self.context.rules, state)
        return 0

    def pack(self, snapshot):
        cdef StateBuffer buffer
        self.pack_checked(snapshot, <State*>&buffer)
        settle(&self.context.rules, <State*>&buffer)
        return self.dump(&buffer)

    def fields(self, bytes state):
        return unpack_state(&self.context.rules, self.view(state))

    def faults(self, bytes state):
        try:
            self.view(state)
        except ValueError as error:
            return [str(error)]
        return []

    def phase(self, bytes state):
        return self.view(state).phase

    cdef list settle_with_journal(self, State* state, const Move* move):
        """Makes the move, if there is one, and settles the state."""
        cdef Journal journal
        cdef Rules rules = self.context.rules  # a search may be reading the original
        cdef int phase = WORKING
        rules.journal, journal.size = &journal, 0
        if move != NULL:
            begin(&rules, state, move[0])
        episodes, cause = [], None
        while phase < 0:
            if state.outcome != OUTCOME_PLAYING:
                tell(&rules, TOLD_GAME_ENDED, state.outcome)
            episodes.append((cause, unpack_facts(&journal)))
            cause = next_op(state).code if state.agenda_size else None
            journal.size = 0
            phase = work(&rules, state)
        state.phase = phase
        return episodes

    def report(self, bytes state not None, Move move):
        cdef StateBuffer buffer
        self.load(state, &buffer)
        self.check_move(&buffer, move)
        episodes = self.settle_with_journal(<State*>&buffer, &move)
        return self.dump(&buffer), episodes

    def resume(self, snapshot):
        cdef StateBuffer buffer
        self.pack_checked(snapshot, <State*>&buffer)
        episodes = self.settle_with_journal(<State*>&buffer, NULL)
        return self.dump(&buffer), episodes

    def refusal(self, bytes state, Move move):
        cdef const State* current = self.view(state)
        self.check_names(current, move)
        return why_not(&self.context.rules, current, move)

    def modifier(self, bytes state, int seat, int mod):
        if not 0 <= mod < MOD_COUNT:
            raise ValueError(f"{mod} is not a modifier")
        if mod >= SUMMED_MODS:
            return int(has_rare(&self.context.rules, self.view(state, seat), seat, mod))
        return modifier(&self.context.rules, self.view(state, seat), seat, mod)

    def hand_limit(self, bytes state, int seat):
        return hand_limit(&self.context.rules, self.view(state, seat), seat)

    def full_actions(self, bytes state, int seat):
        return full_actions(&self.context.rules, self.view(state, seat), seat)

    def speed(self, bytes state):
        return speed(self.view(state))

    cdef int check_names(self, const State* state, Move move) except -1:
        cdef const Rules* rules = &self.context.rules
        cdef int act = move_act(move), what = move_what(move)
        limits = {
            ACT_DEPLOY: DEVICE_COUNT, ACT_REPAIR: SYSTEM_COUNT, ACT_RESEARCH: rules.anomaly_count,
            ACT_POWER: rules.power_count, ACT_USE: SKILL_COUNT + 2 * rules.tool_count, ACT_TELEPORT: rules.crew_size,
            ACT_OVERRIDE: 0 if state.drawn == NOWHERE else rules.crew_size,
        }
        if act >= ACT_COUNT or what >= limits.get(act, 256) or (act == ACT_USE and what < SKILL_COUNT) or (
            act in (ACT_GIVE, ACT_TAKE) and move_target(move) >= rules.crew_size
        ):
            raise ValueError(f"move {move:#x} refers to something that does not exist")
        return 0

    def price(self, bytes state, Move move):
        cdef const State* current = self.view(state)
        self.check_names(current, move)
        cdef Price cost = price(&self.context.rules, current, move)
        return cost.actions, tuple([count_of(cost.skills, skill) for skill in range(SKILL_COUNT)])

    def could_pay(self, bytes state, Move move, hand):
        cdef State supposed = self.view(state)[0]
        self.check_names(&supposed, move)
        for skill in range(SKILL_COUNT):
            supposed.crew[supposed.turn].hand[skill] = hand[skill]
        cdef const Rules* rules = &self.context.rules
        cdef Purse purse = purse_of(rules, &supposed, supposed.turn)
        return can_pay(rules, &supposed, &purse, move, price(rules, &supposed, move))

    def unknown_place(self, bytes state):
        cdef int place = unknown_place(self.view(state))
        return None if place == NOWHERE or self.view(state).phase == PHASE_OVER else place

    def awaited_place(self, bytes state):
        return awaited_place(self.view(state)) if self.view(state).phase == PHASE_ALERT else 0

    def escape(self, bytes state):
        cdef const State* current = self.view(state)
        if current.phase != PHASE_CHOOSE or next_op(current).code != DO_ESCAPE:
            return None
        return escape_on_offer(&self.context.rules, current, next_op(current))

    def unseen_skills(self, bytes state):
        cdef u8[SKILL_COUNT] unseen
        count_unseen(&self.context.rules, self.view(state), unseen)
        return numbers(unseen, SKILL_COUNT)

    def artifact_gap(self, bytes state):
        cdef TilePool pool
        cdef double[ARTIFACT_TOKENS + 1] chosen
        gather_tiles(&self.context.rules, self.view(state), &pool)
        return pool.missing - nearest_total(&pool, chosen)
