"""Insecta as a game for the search. The rules are in the `.pxd` files beside this one, and compile into it."""

from libc.string cimport memcpy, memset

from advisor.ext.basics cimport bit, combine, count_bits, hash_bytes, pop_lowest, u8, u64
from advisor.ext.game cimport ACTOR_CHANCE, CompiledGame, Move, StateBuffer, Value
from advisor.ext.insecta.belief cimport awaits_path, list_outcomes
from advisor.ext.insecta.boat cimport check_boat, is_proved_hopeless
from advisor.ext.insecta.candidates cimport list_candidates, win_in_reach
from advisor.ext.insecta.codes cimport *
from advisor.ext.insecta.evaluation cimport Context, Scratch, evaluate_state, is_quiet
from advisor.ext.insecta.features cimport FEATURES, progress_made, write_features
from advisor.ext.insecta.logic cimport Options, read_logic, undecided
from advisor.ext.insecta.model cimport (
    FULL_BOAT, POOL_WORDS, Belief, Card, Journal, Rules, State, doing, kills_lacking, kind_of, known, length_of,
    make_move, meal,
)
from advisor.ext.insecta.moves cimport list_moves
from advisor.ext.insecta.refusals cimport refusal_of
from advisor.ext.insecta.turn cimport actor_of, drawable, play, settle, unnamed_slot, waits
from advisor.ext.insecta.yields cimport sum_box
from advisor.ext.network.weights cimport Network

POOL = 64 * POOL_WORDS
FEATURE_COUNT = FEATURES


cdef int actor(const void* rules, const void* state) noexcept nogil:
    return actor_of(<const State*>state)


cdef int legal(const void* rules, const void* state, Move* moves) noexcept nogil:
    return list_moves(<const Rules*>rules, <const State*>state, moves)


cdef int candidates(const void* rules, const void* state, Move* moves) noexcept nogil:
    return list_candidates(<const Rules*>rules, <const State*>state, moves)


cdef int outcomes(const void* rules, const void* state, Move* moves, float* chances) noexcept nogil:
    return list_outcomes(<const Rules*>rules, <const State*>state, moves, chances)


cdef inline bint awaits_card(const Rules* rules, const State* state) noexcept nogil:
    return actor_of(state) == ACTOR_CHANCE and not awaits_path(state) or unnamed_slot(rules, state) != NONE


cdef bint may_show(const void* rules, const void* table, Move move) noexcept nogil:
    """Any terrain, since a map may be misprinted; any copy of a card; and a Challenge that lies face up."""
    cdef const State* state = <const State*>table
    cdef u64 act = move & 255, first = move >> 8 & 255, second = move >> 16
    if act == ACT_FOUND:
        return awaits_path(state) and first < TERRAIN_COUNT and second < (16 if first == TERRAIN_HILL else 1)
    if act != ACT_DRAW or first >= MAX_CARDS or second or not awaits_card(<const Rules*>rules, state):
        return False
    return drawable(<const Rules*>rules, state, doing(state)) >> first & 1


cdef bint apply(const void* rules, void* state, Move move) noexcept nogil:
    cdef bint turn_ended = play(<const Rules*>rules, <State*>state, move, NULL)
    check_boat(<const Rules*>rules, <State*>state, False)
    return turn_ended


cdef u64 observed_key(const void* rules, const void* state, int seat) noexcept nogil:
    return hash_bytes(state, sizeof(State))


cdef Value evaluate(const void* rules, const void* state, void* scratch) noexcept nogil:
    return evaluate_state(<const Context*>rules, <const State*>state, <Scratch*>scratch, 1)


cdef bint describe(const void* rules, const void* table, void* scratch, u8* features, float* progress) noexcept nogil:
    cdef const Context* context = <const Context*>rules
    cdef const State* state = <const State*>table
    if not is_quiet(state):
        return False
    write_features(&context.rules, &context.yields, state, features)
    progress[0] = progress_made(&context.rules, state)
    return True


cdef void describe_ending(const void* rules, const void* table, float* facts) noexcept nogil:
    """The kind of loss, and how far each race got."""
    cdef const State* state = <const State*>table
    cdef int outcome
    for outcome in range(<int>OUTCOME_THIRST, <int>OUTCOME_COUNT):
        facts[outcome - <int>OUTCOME_THIRST] = state.outcome == outcome
    facts[4], facts[5] = state.boat == FULL_BOAT, kills_lacking(state) / <float>KILLS_TO_WIN


cdef bint may_win_now(const void* rules, const void* table) noexcept nogil:
    return win_in_reach(<const Rules*>rules, <const State*>table)


cdef bint deal(const void* rules, const void* table, u64 seed, Move* move) noexcept nogil:
    """Each draw is a fresh pick among the cards that are left, so copies of a card need not be told apart."""
    cdef const State* state = <const State*>table
    cdef int card, best = NONE
    if awaits_path(state):
        with gil:
            move[0] = (<object>(<const Rules*>rules).dealer)((<const char*>table)[:sizeof(State)], seed)
        return True
    if not awaits_card(<const Rules*>rules, state):
        return False
    cdef u64 cards = drawable(<const Rules*>rules, state, doing(state))
    seed = combine(seed, count_bits(cards))
    while cards:
        card = pop_lowest(&cards)
        if best == NONE or combine(seed, card) < combine(seed, best):
            best = card
    move[0] = make_move(ACT_DRAW, best, 0)
    return True


cdef bint in_range(const Rules* rules, const State* state) noexcept nogil:
    """All that keeps the engine inside its arrays."""
    cdef int index, do, what
    cdef bint fits = 0 <= state.turn < state.crew <= MAX_CREW and 0 <= state.slot < DAILY and 0 <= state.start < SIDE
    fits &= 0 <= state.agenda_size <= MAX_AGENDA and NONE <= state.guess < TERRAIN_COUNT
    fits &= count_bits(state.insects) <= INSECT_TOKENS and 0 <= state.boat <= FULL_BOAT and state.killed >= 0
    fits &= not (state.explored & ~known(state) or (state.insects | known(state)) & ~rules.setup.board)
    for index in range(<int>DAILY):
        fits &= NONE <= state.challenges[index] < MAX_CARDS
    for index in range(state.agenda_size if fits else 0):
        do, what = kind_of(state.agenda[index]), state.agenda[index] >> <int>OP_BITS
        fits &= DO_ACT < do < DO_COUNT and 0 <= what
        fits &= what <= 64 - (do == DO_STRIKE) or do == DO_INSECT or do == DO_CLEAR
        fits &= what < GOODS or not (do == DO_GAIN or do == DO_LOSE or do == DO_STOW)
        fits &= what < 64 and rules.setup.board & bit(what) != 0 or not DO_PEEK <= do <= DO_OPEN
    return fits


def unpack(bytes state not None):
    cdef State fields
    if <size_t>len(state) != sizeof(State):
        raise ValueError("this is not a state of this game")
    memcpy(&fields, <const char*>state, sizeof(State))
    return fields


cdef class Engine(CompiledGame):
    cdef Context context
    cdef object dealer
    cdef Network network  # keeps the weights alive

    def __init__(self, setup, cards, int connected, limits, dealer):
        cdef Rules* rules = &self.context.rules
        cdef int index, path, terrain
        rules.setup, self.dealer, rules.dealer = setup, dealer, <void*>dealer
        for index, card in enumerate(cards[:MAX_CARDS]):
            rules.cards[index] = <Card>card
        read_logic(&rules.logic, rules.setup.board, connected, limits)
        sum_box(rules, &self.context.yields)
        for terrain in range(<int>TERRAIN_COUNT):
            for path in range(64 if rules.setup.terrains >> terrain & 1 else 0):
                rules.belief.chances[path][terrain] = 1.0 / count_bits(rules.setup.terrains)
        for index in range(<int>GOODS):
            rules.belief.possible[index] = rules.setup.board
        self.game.rules, self.game.state_size, self.game.scratch_size = &self.context, sizeof(State), sizeof(Scratch)
        self.game.actor, self.game.legal, self.game.candidates = actor, legal, candidates
        self.game.outcomes, self.game.may_show, self.game.apply = outcomes, may_show, apply
        self.game.observed_key, self.game.evaluate = observed_key, evaluate
        self.game.may_win_now, self.game.deal = may_win_now, deal
        self.game.feature_count, self.game.describe = FEATURES, describe
        self.game.describe_ending = describe_ending

    def use_network(self, Network network not None):
        if network.model.feature_count > FEATURES:
            raise ValueError("this network was trained on other inputs")
        self.network, self.context.model = network, network.model
        memset(self.shared_scratch(), 0, sizeof(Scratch))

    def believing(self, seen, options, lawful, chances, maps):
        cdef Engine other = Engine.__new__(Engine)
        other.game, other.context, other.dealer, other.network = self.game, self.context, self.dealer, self.network
        other.game.rules = &other.context
        other.believe(seen, options, lawful, chances, maps)
        return other

    cdef believe(self, u64 seen, options, bint lawful, chances, maps):
        cdef Options allowed
        cdef u64[TERRAIN_COUNT] one
        cdef int index, path, terrain
        cdef u64 paths
        cdef Belief* belief = &self.context.rules.belief
        belief.known, belief.chances = seen, chances
        allowed.can = options
        if lawful:
            belief.rock = allowed.can[<int>TERRAIN_ROCK] & ~undecided(&allowed)
            memcpy(belief.possible, allowed.can, sizeof(belief.possible))
        for path in range(64):
            for terrain in range(<int>TERRAIN_COUNT):
                if allowed.can[terrain] >> path & 1:  # a proof of a win must cover what no sample happened to show
                    belief.chances[path][terrain] += 1e-5
        for index in range(min(len(maps), POOL)):
            one = maps[index]
            belief.everything[index // 64] |= bit(index % 64)
            for terrain in range(<int>TERRAIN_COUNT):
                paths = one[terrain]
                while paths:
                    path = pop_lowest(&paths)
                    belief.agrees[path][terrain][index // 64] |= bit(index % 64)

    cdef int check(self, const StateBuffer* buffer) except -1:
        cdef const State* state = <const State*>buffer
        if not (in_range(&self.context.rules, state) and waits(&self.context.rules, state)):
            raise ValueError("this is not a state of this game")
        return 0

    def pack(self, fields):
        cdef StateBuffer buffer
        cdef State* state = <State*>&buffer
        memset(&buffer, 0, sizeof(StateBuffer))
        state[0] = fields
        if not in_range(&self.context.rules, state):
            raise ValueError("this is not a state of this game")
        settle(&self.context.rules, state, NULL)
        check_boat(&self.context.rules, state, True)
        return self.dump(&buffer)

    def step(self, bytes state not None, Move move):
        return self.narrate(state, move)[:2]

    def narrate(self, bytes state not None, Move move):
        cdef StateBuffer buffer
        cdef Journal journal
        self.load(state, &buffer)
        self.check_move(&buffer, move)
        journal.count = 0
        cdef bint turn_ended = play(&self.context.rules, <State*>&buffer, move, &journal)
        check_boat(&self.context.rules, <State*>&buffer, True)
        return self.dump(&buffer), turn_ended, [tuple(journal.events[index]) for index in range(journal.count)]

    def refusal(self, bytes state not None, Move move):
        cdef StateBuffer buffer
        self.load(state, &buffer)
        return refusal_of(&self.context.rules, <State*>&buffer, move)

    def revived(self, bytes state not None):
        cdef StateBuffer buffer
        cdef State* now = <State*>&buffer
        self.load(state, &buffer)
        if now.outcome == OUTCOME_IMPOSSIBLE:
            now.outcome = OUTCOME_PLAYING
        return self.dump(&buffer)

    def amounts(self, bytes state not None):
        cdef StateBuffer buffer
        cdef const State* now = <const State*>&buffer
        self.load(state, &buffer)
        cdef int challenge = now.challenges[now.slot]
        cdef const Rules* rules = &self.context.rules
        return meal(rules, now), None if challenge == NONE else length_of(rules, now, challenge)

    def boat_reach(self, bytes state not None):
        cdef StateBuffer buffer
        cdef u64 reach = 0
        self.load(state, &buffer)
        is_proved_hopeless(&self.context.rules, <State*>&buffer, &reach)
        return reach
