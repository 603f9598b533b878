"""Making a node: its moves or outcomes are played and evaluated. This is where the time goes."""

from libc.math cimport expf
from libc.string cimport memcpy

from advisor.ext.basics cimport load_acquire, prefetch, store_release, u64
from advisor.ext.game cimport (
    ACTOR_CHANCE, ACTOR_OVER, MAX_MOVES, Game, Move, StateBuffer, Value, passing_loses, rests_on_doubt, state_key,
)
from advisor.ext.search.backup cimport update_value
from advisor.ext.search.tree cimport (
    LOST, MAX_EDGES, NARROW, NO_NODE, PROVED, SETTLED, VERIFIED, WIDE, WON, Edge, Node, state_of,
)
from advisor.ext.search.tuning cimport Tuning, edge_score, score_scale

cdef enum:
    BATCH = 16  # children are played before any is looked up, so that their cache entries arrive meanwhile
    CACHE_SIZE = 1 << 16  # most orders of a turn's moves meet again, and soon

# A recent state's value, shared by all threads. A value depends on its state alone, so a race changes no result.
cdef struct CacheEntry:
    u64 check  # the key, xor the value: the halves of two threads' writes do not pass for one entry
    u64 value

# One thread's working memory.
cdef struct Workspace:
    void* scratch
    CacheEntry* cache
    Move moves[MAX_MOVES]
    float chances[MAX_MOVES]  # of the outcomes; for moves, the policy's logits
    u64 keys[MAX_MOVES]
    StateBuffer children[BATCH]


cdef inline u64 node_key(const Game* game, const void* state) noexcept nogil:
    return state_key(game, state) | 1  # 0 marks a free slot


cdef inline int skip_forced(const Game* game, void* state, Move* moves) noexcept nogil:
    """A node is a state with something to choose or to reveal, or the end of the game. Returns the turns that ended."""
    cdef int turns = 0
    while game.actor(game.rules, state) >= 0 and game.candidates(game.rules, state, moves) == 1:
        turns += game.apply(game.rules, state, moves[0])
    return turns


cdef inline CacheEntry* entry_for(CacheEntry* cache, u64 key) noexcept nogil:
    return &cache[(key >> 8) % CACHE_SIZE]


cdef inline Value look_up_value(const Game* game, const void* state, u64 key, Workspace* workspace) noexcept nogil:
    cdef CacheEntry* entry = entry_for(workspace.cache, key)
    cdef Value value = Value(0, 0)
    cdef u64 bits = load_acquire(&entry.value)
    if load_acquire(&entry.check) ^ bits == key:
        memcpy(&value, &bits, sizeof(Value))
        return value
    value = game.evaluate(game.rules, state, workspace.scratch)
    memcpy(&bits, &value, sizeof(Value))
    store_release(&entry.value, bits)
    store_release(&entry.check, key ^ bits)
    return value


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


cdef inline void add_children(const Game* game, Node* node, int first, int end, const Tuning* tuning,
                              Workspace* workspace) noexcept nogil:
    cdef StateBuffer* after
    cdef Edge edge = Edge(0, Value(0, 0), Value(0, 0), 0, NO_NODE, 0, 0, 0)
    cdef int index
    for index in range(first, end):
        after = &workspace.children[index - first]
        memcpy(after, state_of(node), game.state_size)
        game.apply(game.rules, after, workspace.moves[index])
    for index in range(first, end):
        workspace.keys[index] = node_key(game, &workspace.children[index - first])
        prefetch(entry_for(workspace.cache, workspace.keys[index]))
    for index in range(first, end):
        after = &workspace.children[index - first]
        if node.is_reveal or not is_duplicate(workspace.keys, index):
            edge.move, edge.prior = workspace.moves[index], workspace.chances[index]
            edge.value = edge.verified = look_up_value(game, after, workspace.keys[index], workspace)
            edge.flags = terminal_flags(game, after, edge.value) or node.own_flags
            insert_edge(node, &edge, tuning)


cdef inline void put_likeliest_first(Workspace* workspace, int count, int wanted) noexcept nogil:
    cdef int place, index, best
    for place in range(wanted):
        best = place
        for index in range(place + 1, count):
            if workspace.chances[index] > workspace.chances[best]:
                best = index
        workspace.moves[place], workspace.moves[best] = workspace.moves[best], workspace.moves[place]
        workspace.chances[place], workspace.chances[best] = workspace.chances[best], workspace.chances[place]


cdef inline int choose_moves(const Game* game, Node* node, bint wide, const Tuning* tuning,
                             Workspace* workspace) noexcept nogil:
    """Puts the moves to evaluate in the workspace, and returns how many they are."""
    cdef int legal = game.legal(game.rules, state_of(node), workspace.moves)
    cdef int count = game.candidates(game.rules, state_of(node), workspace.moves)
    node.complete = count == legal
    if wide or node.in_danger or game.policy == NULL or count < 2 * tuning.initial_width:
        return count
    if not game.policy(game.rules, state_of(node), workspace.scratch, workspace.moves, count, workspace.chances):
        return count
    put_likeliest_first(workspace, count, tuning.initial_width)
    node.breadth = NARROW
    return tuning.initial_width


cdef inline void expand(const Game* game, Node* node, u64 key, bint wide, const Tuning* tuning,
                        Workspace* workspace) noexcept nogil:
    """Fills in a node whose state and horizon are in place. It touches nothing else of the tree."""
    cdef const void* state = state_of(node)
    cdef int index, count = 0, actor = game.actor(game.rules, state)
    node.estimate = node.static_value = look_up_value(game, state, key, workspace)
    node.flags = node.own_flags = terminal_flags(game, state, node.estimate)
    node.is_reveal, node.complete, node.breadth = actor == ACTOR_CHANCE, True, WIDE
    node.visits = node.edge_count = node.opened = node.repeats = node.updates_to_skip = 0
    node.in_danger = node.horizon and not node.own_flags and passing_loses(
        game, state, node.horizon, workspace.moves, workspace.chances, workspace.scratch
    )
    if node.is_reveal:
        count = game.outcomes(game.rules, state, workspace.moves, workspace.chances)
        node.complete = not rests_on_doubt(game, state)
    elif actor != ACTOR_OVER:
        count = choose_moves(game, node, wide, tuning, workspace)
    for index in range((count + BATCH - 1) // BATCH):
        add_children(game, node, BATCH * index, min(count, BATCH * (index + 1)), tuning, workspace)
    if not node.is_reveal:
        set_priors(node, tuning)
    update_value(node, tuning)


cdef inline void widen(Node* node, const Node* wide, const Tuning* tuning) noexcept nogil:
    """Takes the edges of a wide node of the same state. Those that simulations have used keep their places."""
    cdef int index, place
    node.edge_count, node.complete, node.breadth = node.opened, wide.complete, WIDE
    for index in range(wide.edge_count):
        place = 0
        while place < node.opened and node.edges[place].move != wide.edges[index].move:
            place += 1
        if place < node.opened:
            node.edges[place].prior = wide.edges[index].prior
        elif node.edge_count < MAX_EDGES:
            node.edges[node.edge_count] = wide.edges[index]
            node.edge_count += 1
        else:
            node.complete = False
    update_value(node, tuning)
