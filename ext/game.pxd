"""What a game gives the search.

A game is a table of functions over two things that the search never looks into: its *rules*, which are shared and
read-only, and a *state*, which is flat and copied with memcpy. A state handed to the search holds only what the
advised seats know. All else comes out when it is needed: the actor is CHANCE, and `outcomes` gives the odds. Those come
from the unseen cards, from a pool of sampled maps, or from a model of the other seats.
"""

from libc.string cimport memcpy

from advisor.ext.basics cimport Random, random_below, random_weighted, u8, u64

ctypedef u64 Move
ctypedef int (*MoveGenerator)(const void* rules, const void* state, Move* moves) noexcept nogil

cdef enum:
    MAX_MOVES = 4096  # the size of every buffer of moves or chances
    MAX_STATE_WORDS = 128
    ENDING_FACTS = 7
    ACTOR_CHANCE = -1
    ACTOR_OVER = -2

cdef struct StateBuffer:
    u64 words[MAX_STATE_WORDS]

cdef struct Marks:
    u64 words[2]  # a bit for each thing that is true of a move

cdef struct Value:
    float win  # the chance to win
    float progress  # how far the game will have got when it ends, from 0 to 1; a win is worth more than any loss

cdef struct Game:
    const void* rules
    size_t state_size
    size_t scratch_size  # each thread's working memory for `evaluate` and `describe`; it starts as zeros
    int feature_count  # 0 if the game has no learned value
    float progress_weight  # in the score: 0.5, unless the game sets more because its progress is the surer estimate
    # If set, the evaluation is not trusted where the first legal moves would lose within this many turns.
    int danger_turns

    # The seat that decides, ACTOR_CHANCE or ACTOR_OVER.
    int (*actor)(const void* rules, const void* state) noexcept nogil

    # Both write moves and return how many: at least one whenever a seat decides. The first is the one that a fixed,
    # sensible rule would take. `candidates` leaves out what the search need not try, but no step towards a sure win.
    MoveGenerator legal
    MoveGenerator candidates

    # At a reveal: at least one move, each with a chance above 0. The chances add up to 1.
    int (*outcomes)(const void* rules, const void* state, Move* moves, float* chances) noexcept nogil

    # Whether the table may report this move although neither `legal` nor `outcomes` lists it. May be NULL.
    bint (*may_show)(const void* rules, const void* state, Move move) noexcept nogil

    # Plays a legal move, and runs on until a decision or a reveal. True if that ended the turn, and with it a plan.
    bint (*apply)(const void* rules, void* state, Move move) noexcept nogil

    # Equal for states that `seat` cannot tell apart.
    u64 (*observed_key)(const void* rules, const void* state, int seat) noexcept nogil

    # Exact once the game is over. It depends on the state alone: `scratch` may only make it faster.
    Value (*evaluate)(const void* rules, const void* state, void* scratch) noexcept nogil

    # False if no sure win is left in this turn. It prunes the exact search for one. May be NULL: then there is none.
    bint (*may_win_now)(const void* rules, const void* state) noexcept nogil

    # The next six may be NULL.
    # Whether two states are alike, but that `other` may have used something up. It takes idle steps out of plans.
    bint (*dominates)(const void* rules, const void* state, const void* other) noexcept nogil

    # False if no cards could bring a win in this turn. It prunes the exact search of a gamble.
    bint (*may_win_by_luck)(const void* rules, const void* state) noexcept nogil

    # True only if nothing can win the game any more. It is asked where `evaluate` gives exactly no chance.
    bint (*is_hopeless)(const void* rules, const void* state) noexcept nogil

    # The most turns that the game can last, this one included. The last one is searched for the win alone.
    int (*turns_to_live)(const void* rules, const void* state) noexcept nogil

    # Whether a pending reveal rests on cards that the owner has not confirmed; in any other state, whether any card
    # that is still to be turned does. No result that passes such a card is called certain.
    bint (*is_doubtful)(const void* rules, const void* state) noexcept nogil

    # Writes a logit for each move, from the state alone; False if it has none. A new node then evaluates only the
    # likeliest moves, and the rest once it has been visited a few times.
    bint (*policy)(const void* rules, const void* state, void* scratch, const Move* moves, int count,
                   float* logits) noexcept nogil

    # The next card that decks shuffled with `seed` show, for a reveal or for a face-up place; False if there is none.
    # This is the arena's hand, and the search never calls it.
    bint (*deal)(const void* rules, const void* state, u64 seed, Move* move) noexcept nogil

    # Writes the network's input, and the progress made so far. False for a state that `evaluate` would first play on.
    bint (*describe)(const void* rules, const void* state, void* scratch, u8* features, float* progress) noexcept nogil

    # For training a policy head: what each move is like. False for a state that the head does not serve. May be NULL.
    bint (*mark_moves)(const void* rules, const void* state, void* scratch, const Move* moves, int count,
                       Marks* marks) noexcept nogil

    # For training: ENDING_FACTS numbers from 0 to 1 on how a finished game ended, which start as zeros. May be NULL.
    void (*describe_ending)(const void* rules, const void* state, float* facts) noexcept nogil


cdef inline float score(Value value, float progress_weight) noexcept nogil:
    """What the search maximizes. Progress tells plans apart when all of them win or all of them lose."""
    return value.win + progress_weight * value.progress


cdef inline u64 state_key(const Game* game, const void* state) noexcept nogil:
    """As the seat that decides sees it."""
    return game.observed_key(game.rules, state, max(0, game.actor(game.rules, state)))


cdef inline bint is_no_worse(const Game* game, const void* state, const void* other) noexcept nogil:
    if game.dominates == NULL:
        return state_key(game, state) == state_key(game, other)
    return game.dominates(game.rules, state, other)


cdef inline bint rests_on_doubt(const Game* game, const void* state) noexcept nogil:
    return game.is_doubtful != NULL and game.is_doubtful(game.rules, state)


cdef inline Move random_move(const Game* game, const void* state, int actor, MoveGenerator generate,
                             Random* stream) noexcept nogil:
    """An outcome by its chance, or else any of the generated moves."""
    cdef Move[MAX_MOVES] moves
    cdef float[MAX_MOVES] chances
    if actor == ACTOR_CHANCE:
        return moves[random_weighted(stream, chances, game.outcomes(game.rules, state, moves, chances))]
    return moves[random_below(stream, generate(game.rules, state, moves))]


cdef inline bint passing_loses(const Game* game, const void* start, int turns, Move* moves, float* chances,
                               void* scratch) noexcept nogil:
    """Each unknown card is the first that it could be: a game that is lost by force is lost with those too."""
    cdef StateBuffer state
    cdef int actor = game.actor(game.rules, start)
    memcpy(&state, start, game.state_size)
    while turns and actor != ACTOR_OVER:
        if actor == ACTOR_CHANCE:
            game.outcomes(game.rules, &state, moves, chances)
        else:
            game.legal(game.rules, &state, moves)
        turns -= game.apply(game.rules, &state, moves[0])
        actor = game.actor(game.rules, &state)
    return actor == ACTOR_OVER and game.evaluate(game.rules, &state, scratch).win < 1


cdef class CompiledGame:
    cdef Game game  # a subclass fills it in, and owns what `game.rules` points to
    cdef void* scratch  # for calls that hold the GIL

    cdef void* new_scratch(self) except NULL
    cdef void* shared_scratch(self) except NULL
    # It fills the buffer with memcpy. A struct that was returned and then read as a game's state would break C's
    # aliasing rule, and GCC does then read stale fields.
    cdef int load(self, bytes state, StateBuffer* buffer) except -1
    cdef int check(self, const StateBuffer* buffer) except -1
    cdef int check_move(self, const StateBuffer* buffer, Move move) except -1
    cdef bytes dump(self, const StateBuffer* buffer)
    cdef list list_moves(self, bytes state, MoveGenerator generate)
