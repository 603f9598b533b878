"""Making a node: its moves or outcomes are played and evaluated. This is where the time goes."""

from libc.math cimport expf
from libc.string cimport memcpy

from advisor.ext.basics cimport prefetch, u64
from advisor.ext.game cimport (
    ACTOR_CHANCE, ACTOR_OVER, MAX_MOVES, Game, Move, StateBuffer, Value, passing_loses, rests_on_doubt, state_key,
)
from advisor.ext.search.backup cimport update_value
from advisor.ext.search.tree cimport (
    LOST, MAX_EDGES, NO_NODE, PROVED, SETTLED, VERIFIED, WON, Edge, Node, Tree, draft, insert_node, state_of,
)
from advisor.ext.search.tuning cimport Tuning, edge_score, score_scale

cdef enum:
    BATCH = 16  # children are played before any is looked up, so that their cache entries arrive meanwhile
    CACHE_SIZE = 1 << 14  # most orders of a turn's moves meet again, and soon

cdef struct CacheEntry:
    u64 key
    Value value

# A graph, and the working memory of the one thread that searches it.
cdef struct Graph:
    const Game* game
    Tuning tuning
    u64 seed
    Tree tree
    long long simulations
    void* scratch
    CacheEntry cache[CACHE_SIZE]  # of the evaluation
    Move moves[MAX_MOVES]
    float chances[MAX_MOVES]  # of the outcomes; for moves, the policy's logits
    u64 keys[MAX_MOVES]
    StateBuffer children[BATCH]


cdef inline u64 node_key(const Game* game, const void* state) noexcept nogil:
    return state_key(game, state) | 1  # 0 marks a node that has been replaced


cdef inline int skip_forced(Graph* graph, void* state, int* turns) noexcept nogil:
    """A node is a state with something to choose or to reveal, or the end of the game.

    Takes the turns that end on the way off `turns`. Returns how many candidates it has left in `graph.moves`.
    """
    cdef const Game* game = graph.game
    cdef int count
    while game.actor(game.rules, state) >= 0:
        count = game.candidates(game.rules, state, graph.moves)
        if count > 1:
            return count
        turns[0] -= game.apply(game.rules, state, graph.moves[0])
    return 0


cdef inline CacheEntry* entry_for(Graph* graph, u64 key) noexcept nogil:
    return &graph.cache[(key >> 8) % CACHE_SIZE]


cdef inline Value look_up_value(Graph* graph, const void* state, u64 key) noexcept nogil:
    cdef CacheEntry* entry = entry_for(graph, key)
    if entry.key != key:
        entry[0] = CacheEntry(key, graph.game.evaluate(graph.game.rules, state, graph.scratch))
    return entry.value


cdef inline int terminal_flags(const Game* game, const void* state, Value value) noexcept nogil:
    if game.actor(game.rules, state) == ACTOR_OVER:
        return VERIFIED | SETTLED | PROVED | (WON if value.win == 1 else LOST)
    if value.win == 0 and game.is_hopeless != NULL and game.is_hopeless(game.rules, state):
        return VERIFIED | LOST | (0 if rests_on_doubt(game, state) else PROVED)
    return 0


cdef inline float sort_key(const Node* node, const Edge* edge, const Tuning* tuning) noexcept nogil:
    return edge.prior if node.is_reveal else edge_score(edge, tuning)


cdef inline void insert_edge(Node* node, const Edge* edge, const Tuning* tuning) noexcept nogil:
    cdef int place = node.edge_count
    cdef float rating = sort_key(node, edge, tuning)
    if place == MAX_EDGES:
        node.complete = False
        place -= 1
        if rating <= sort_key(node, &node.edges[place], tuning):
            return
    node.edge_count = place + 1
    while place and rating > sort_key(node, &node.edges[place - 1], tuning):
        node.edges[place] = node.edges[place - 1]
        place -= 1
    node.edges[place] = edge[0]


cdef inline void set_priors(Node* node, const Tuning* tuning) noexcept nogil:
    """A softmax of the static values, with a floor so that a long search tries every move."""
    cdef float total = 0, steepness = 1 / (tuning.prior_temperature * score_scale(node.static_value, tuning))
    cdef float best = edge_score(&node.edges[0], tuning)
    cdef int index
    for index in range(node.edge_count):
        node.edges[index].prior = tuning.prior_floor + expf(
            max(<float>-20, steepness * (edge_score(&node.edges[index], tuning) - best))
        )
        total += node.edges[index].prior
    for index in range(node.edge_count):
        node.edges[index].prior /= total


cdef inline bint is_duplicate(const u64* keys, int index) noexcept nogil:
    cdef int earlier
    for earlier in range(index):
        if keys[earlier] == keys[index]:
            return True
    return False


cdef inline void add_children(Graph* graph, Node* node, int first, int end) noexcept nogil:
    cdef const Game* game = graph.game
    cdef StateBuffer* after
    cdef Edge edge = Edge(0, Value(0, 0), Value(0, 0), 0, NO_NODE, 0, 0)
    cdef int index
    for index in range(first, end):
        after = &graph.children[index - first]
        memcpy(after, state_of(&graph.tree, node), game.state_size)
        game.apply(game.rules, after, graph.moves[index])
    for index in range(first, end):
        graph.keys[index] = node_key(game, &graph.children[index - first])
        prefetch(entry_for(graph, graph.keys[index]))
    for index in range(first, end):
        after = &graph.children[index - first]
        if node.is_reveal or not is_duplicate(graph.keys, index):
            edge.move, edge.prior = graph.moves[index], graph.chances[index]
            edge.value = edge.verified = look_up_value(graph, after, graph.keys[index])
            edge.flags = terminal_flags(game, after, edge.value) or node.own_flags
            insert_edge(node, &edge, &graph.tuning)


cdef inline void put_likeliest_first(Graph* graph, int count, int wanted) noexcept nogil:
    cdef int place, index, best
    for place in range(wanted):
        best = place
        for index in range(place + 1, count):
            if graph.chances[index] > graph.chances[best]:
                best = index
        graph.moves[place], graph.moves[best] = graph.moves[best], graph.moves[place]
        graph.chances[place], graph.chances[best] = graph.chances[best], graph.chances[place]


cdef inline void expand(Graph* graph, Node* node, int count, bint wide) noexcept nogil:
    """Fills in a draft that has its key and its horizon, and whose `count` candidates are in `graph.moves`."""
    cdef const Game* game = graph.game
    cdef const void* state = state_of(&graph.tree, node)
    cdef Move[MAX_MOVES] others
    cdef int index, width = graph.tuning.initial_width
    node.estimate = node.static_value = look_up_value(graph, state, node.key)
    node.flags = node.own_flags = terminal_flags(game, state, node.estimate)
    node.is_reveal = game.actor(game.rules, state) == ACTOR_CHANCE
    node.visits = node.edge_count = node.opened = node.repeats = node.updates_to_skip = 0
    node.in_danger = node.horizon and not node.own_flags and passing_loses(
        game, state, node.horizon, others, graph.chances, graph.scratch
    )
    node.is_narrow = not (wide or node.in_danger or game.policy == NULL or count < 2 * width) and game.policy(
        game.rules, state, graph.scratch, graph.moves, count, graph.chances
    )
    if node.is_reveal:
        count = game.outcomes(game.rules, state, graph.moves, graph.chances)
        node.complete = not rests_on_doubt(game, state)
    elif node.is_narrow:
        put_likeliest_first(graph, count, width)
        count, node.complete = width, False
    else:
        node.complete = not count or count == game.legal(game.rules, state, others)
    for index in range((count + BATCH - 1) // BATCH):
        add_children(graph, node, BATCH * index, min(count, BATCH * (index + 1)))
    if node.edge_count and not node.is_reveal:
        set_priors(node, &graph.tuning)
    update_value(node, &graph.tuning)


cdef inline Node* widen(Graph* graph, Node* narrow) noexcept nogil:
    """The node that takes its place, with all of its moves. Those that simulations have used stay first."""
    cdef const Game* game = graph.game
    cdef Node* node = draft(&graph.tree, state_of(&graph.tree, narrow))
    cdef Edge used
    cdef int index, place
    node.key, node.horizon = narrow.key, narrow.horizon
    expand(graph, node, game.candidates(game.rules, state_of(&graph.tree, node), graph.moves), True)
    for index in range(narrow.opened):
        used, place = narrow.edges[index], index
        while place < node.edge_count and node.edges[place].move != used.move:
            place += 1
        if place < node.edge_count:
            used.prior = node.edges[place].prior
        elif place < MAX_EDGES:
            node.edge_count += 1
        else:
            place, node.complete = place - 1, False
        while place > index:
            node.edges[place] = node.edges[place - 1]
            place -= 1
        node.edges[index] = used
    node.visits, node.opened = narrow.visits, narrow.opened
    update_value(node, &graph.tuning)
    insert_node(&graph.tree, node)
    return node
