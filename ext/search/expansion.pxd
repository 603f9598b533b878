"""Making a node: every candidate move or possible outcome is played and evaluated. This is where the time goes."""

from libc.math cimport expf
from libc.string cimport memcpy

from advisor.ext.basics cimport u64
from advisor.ext.search.cache cimport Cached, expect, recall, remember
from advisor.ext.game cimport ACTOR_CHANCE, ACTOR_OVER, MAX_MOVES, Game, Move, StateBuffer, Value
from advisor.ext.search.selection cimport Tuning, spread, standing, weigh
from advisor.ext.search.tree cimport LOST, MAX_EDGES, NO_NODE, PROVED, SETTLED, WON, Edge, Node, state_of

cdef enum:
    BATCH = 16  # children are played before any is looked up, so that their cache entries arrive meanwhile

# One thread's working memory.
cdef struct Bench:
    void* scratch
    Cached* cache
    Move moves[MAX_MOVES]
    float chances[MAX_MOVES]
    u64 keys[MAX_MOVES]
    StateBuffer children[BATCH]


cdef inline u64 key_of(const Game* game, const void* state) noexcept nogil:
    return game.observed_key(game.rules, state, max(0, game.actor(game.rules, state))) | 1


cdef inline void skip_forced(const Game* game, void* state, Move* moves) noexcept nogil:
    """A node is a state with something to choose or to reveal, or the end of the game."""
    while game.actor(game.rules, state) >= 0 and game.candidates(game.rules, state, moves) == 1:
        game.apply(game.rules, state, moves[0])


cdef inline Value look_up_value(const Game* game, const void* state, u64 key, Bench* bench) noexcept nogil:
    cdef Value value = Value(0, 0)
    if not recall(bench.cache, key, &value):
        value = game.evaluate(game.rules, state, bench.scratch)
        remember(bench.cache, key, value)
    return value


cdef inline int end_flags(const Game* game, const void* state, Value value) noexcept nogil:
    if game.actor(game.rules, state) != ACTOR_OVER:
        return 0
    return SETTLED | PROVED | (WON if value.win == 1 else LOST)


cdef inline float rank(const Node* node, const Edge* edge, const Tuning* tuning) noexcept nogil:
    return edge.prior if node.is_reveal else standing(edge, tuning)


cdef inline void insert_edge(Node* node, const Edge* edge, const Tuning* tuning) noexcept nogil:
    cdef int place = node.edge_count
    if place == MAX_EDGES:
        node.complete = False
        place -= 1
        if rank(node, edge, tuning) <= rank(node, &node.edges[place], tuning):
            return
    node.edge_count = place + 1
    while place and rank(node, edge, tuning) > rank(node, &node.edges[place - 1], tuning):
        node.edges[place] = node.edges[place - 1]
        place -= 1
    node.edges[place] = edge[0]


cdef inline void set_priors(Node* node, const Tuning* tuning) noexcept nogil:
    """A softmax of the first values, with a floor so that a long search tries every move."""
    cdef float total = 0, steepness = 1 / (tuning.prior_temperature * spread(node.first_value, tuning))
    cdef int index
    for index in range(node.edge_count):
        node.edges[index].prior = tuning.prior_floor + expf(
            max(<float>-20, steepness * (standing(&node.edges[index], tuning) - standing(&node.edges[0], tuning)))
        )
        total += node.edges[index].prior
    for index in range(node.edge_count):
        node.edges[index].prior /= total


cdef inline bint repeats(const u64* keys, int index) noexcept nogil:
    cdef int earlier
    for earlier in range(index):
        if keys[earlier] == keys[index]:
            return True
    return False


cdef inline void add_children(const Game* game, Node* node, int first, int end, const Tuning* tuning,
                              Bench* bench) noexcept nogil:
    cdef StateBuffer* after
    cdef Edge edge = Edge(0, Value(0, 0), 0, NO_NODE, 0, 0, 0)
    cdef int index
    for index in range(first, end):
        after = &bench.children[index - first]
        memcpy(after, state_of(node), game.state_size)
        game.apply(game.rules, after, bench.moves[index])
    for index in range(first, end):
        bench.keys[index] = key_of(game, &bench.children[index - first])
        expect(bench.cache, bench.keys[index])
    for index in range(first, end):
        after = &bench.children[index - first]
        if node.is_reveal or not repeats(bench.keys, index):
            edge.move, edge.prior = bench.moves[index], bench.chances[index]
            edge.value = look_up_value(game, after, bench.keys[index], bench)
            edge.flags = end_flags(game, after, edge.value)
            insert_edge(node, &edge, tuning)


cdef inline void expand(const Game* game, Node* node, u64 key, const Tuning* tuning, Bench* bench) noexcept nogil:
    """Fills in a node whose state is in place. It touches nothing else of the tree."""
    cdef const void* state = state_of(node)
    cdef int index, legal, count = 0, actor = game.actor(game.rules, state)
    node.value = node.first_value = look_up_value(game, state, key, bench)
    node.flags = end_flags(game, state, node.value)
    node.is_reveal, node.complete = actor == ACTOR_CHANCE, True
    node.visits = node.edge_count = node.opened = 0
    if node.is_reveal:
        count = game.outcomes(game.rules, state, bench.moves, bench.chances)
    elif actor != ACTOR_OVER:
        legal = game.legal(game.rules, state, bench.moves)
        count = game.candidates(game.rules, state, bench.moves)
        node.complete = count == legal
    for index in range((count + BATCH - 1) // BATCH):
        add_children(game, node, BATCH * index, min(count, BATCH * (index + 1)), tuning, bench)
    if not node.is_reveal:
        set_priors(node, tuning)
    weigh(node, tuning)
