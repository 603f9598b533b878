"""Making a node: its moves or outcomes are played and evaluated. This is where the time goes."""

from libc.math cimport expf
from libc.string cimport memcpy

from advisor.ext.basics cimport observe, prefetch, publish, u64
from advisor.ext.game cimport (
    ACTOR_CHANCE, ACTOR_OVER, MAX_MOVES, Game, Move, StateBuffer, Value, idling_loses, rests_on_doubt, state_key,
)
from advisor.ext.search.tree cimport (
    GROUNDED, LOST, MAX_EDGES, NARROW, NO_NODE, PROVED, SETTLED, WIDE, WON, Edge, Node, state_of,
)
from advisor.ext.search.tuning cimport Tuning, spread, standing
from advisor.ext.search.weighing cimport weigh

cdef enum:
    BATCH = 16  # children are played before any is looked up, so that their cache entries arrive meanwhile
    CACHE_SIZE = 1 << 16  # most orders of a turn's moves meet again, and soon

# A recent state's value, shared by all threads. A value depends on its state alone, so a race changes no result.
cdef struct Cached:
    u64 check  # the key, xor the value: the halves of two threads' writes do not pass for one entry
    u64 value

# One thread's working memory.
cdef struct Bench:
    void* scratch
    Cached* cache
    Move moves[MAX_MOVES]
    float chances[MAX_MOVES]  # of the outcomes; for moves, the policy's logits
    u64 keys[MAX_MOVES]
    StateBuffer children[BATCH]


cdef inline u64 key_of(const Game* game, const void* state) noexcept nogil:
    return state_key(game, state) | 1  # 0 marks a free slot


cdef inline int skip_forced(const Game* game, void* state, Move* moves) noexcept nogil:
    """A node is a state with something to choose or to reveal, or the end of the game. Returns the turns that ended."""
    cdef int turns = 0
    while game.actor(game.rules, state) >= 0 and game.candidates(game.rules, state, moves) == 1:
        turns += game.apply(game.rules, state, moves[0])
    return turns


cdef inline Cached* entry_for(Cached* cache, u64 key) noexcept nogil:
    return &cache[(key >> 8) % CACHE_SIZE]


cdef inline Value look_up_value(const Game* game, const void* state, u64 key, Bench* bench) noexcept nogil:
    cdef Cached* entry = entry_for(bench.cache, key)
    cdef Value value = Value(0, 0)
    cdef u64 bits = observe(&entry.value)
    if observe(&entry.check) ^ bits == key:
        memcpy(&value, &bits, sizeof(Value))
        return value
    value = game.evaluate(game.rules, state, bench.scratch)
    memcpy(&bits, &value, sizeof(Value))
    publish(&entry.value, bits)
    publish(&entry.check, key ^ bits)
    return value


cdef inline int sure_flags(const Game* game, const void* state, Value value) noexcept nogil:
    if game.actor(game.rules, state) == ACTOR_OVER:
        return GROUNDED | SETTLED | PROVED | (WON if value.win == 1 else LOST)
    if value.win == 0 and game.is_hopeless != NULL and game.is_hopeless(game.rules, state):
        return GROUNDED | LOST | (0 if rests_on_doubt(game, state) else PROVED)
    return 0


cdef inline float rank(const Node* node, const Edge* edge, const Tuning* tuning) noexcept nogil:
    return edge.prior if node.is_reveal else standing(edge, tuning)


cdef inline void insert_edge(Node* node, const Edge* edge, const Tuning* tuning) noexcept nogil:
    cdef int place = node.edge_count
    cdef float rating = rank(node, edge, tuning)
    if place == MAX_EDGES:
        node.complete = False
        place -= 1
        if rating <= rank(node, &node.edges[place], tuning):
            return
    node.edge_count = place + 1
    while place and rating > rank(node, &node.edges[place - 1], tuning):
        node.edges[place] = node.edges[place - 1]
        place -= 1
    node.edges[place] = edge[0]


cdef inline void set_priors(Node* node, const Tuning* tuning) noexcept nogil:
    """A softmax of the first values, with a floor so that a long search tries every move."""
    cdef float total = 0, steepness = 1 / (tuning.prior_temperature * spread(node.first_value, tuning))
    cdef float best = standing(&node.edges[0], tuning)
    cdef int index
    for index in range(node.edge_count):
        node.edges[index].prior = tuning.prior_floor + expf(
            max(<float>-20, steepness * (standing(&node.edges[index], tuning) - best))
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
    cdef Edge edge = Edge(0, Value(0, 0), Value(0, 0), 0, NO_NODE, 0, 0, 0)
    cdef int index
    for index in range(first, end):
        after = &bench.children[index - first]
        memcpy(after, state_of(node), game.state_size)
        game.apply(game.rules, after, bench.moves[index])
    for index in range(first, end):
        bench.keys[index] = key_of(game, &bench.children[index - first])
        prefetch(entry_for(bench.cache, bench.keys[index]))
    for index in range(first, end):
        after = &bench.children[index - first]
        if node.is_reveal or not repeats(bench.keys, index):
            edge.move, edge.prior = bench.moves[index], bench.chances[index]
            edge.value = edge.seen = look_up_value(game, after, bench.keys[index], bench)
            edge.flags = sure_flags(game, after, edge.value) or node.premise
            insert_edge(node, &edge, tuning)


cdef inline void put_likeliest_first(Bench* bench, int count, int wanted) noexcept nogil:
    cdef int place, index, best
    for place in range(wanted):
        best = place
        for index in range(place + 1, count):
            if bench.chances[index] > bench.chances[best]:
                best = index
        bench.moves[place], bench.moves[best] = bench.moves[best], bench.moves[place]
        bench.chances[place], bench.chances[best] = bench.chances[best], bench.chances[place]


cdef inline int choose_moves(const Game* game, Node* node, bint wide, const Tuning* tuning,
                             Bench* bench) noexcept nogil:
    """Puts the moves to evaluate on the bench, and returns how many they are."""
    cdef int legal = game.legal(game.rules, state_of(node), bench.moves)
    cdef int count = game.candidates(game.rules, state_of(node), bench.moves)
    node.complete = count == legal
    if wide or node.in_danger or game.policy == NULL or count < 2 * tuning.first_width:
        return count
    if not game.policy(game.rules, state_of(node), bench.scratch, bench.moves, count, bench.chances):
        return count
    put_likeliest_first(bench, count, tuning.first_width)
    node.breadth = NARROW
    return tuning.first_width


cdef inline void expand(const Game* game, Node* node, u64 key, bint wide, const Tuning* tuning,
                        Bench* bench) noexcept nogil:
    """Fills in a node whose state and horizon are in place. It touches nothing else of the tree."""
    cdef const void* state = state_of(node)
    cdef int index, count = 0, actor = game.actor(game.rules, state)
    node.hope = node.first_value = look_up_value(game, state, key, bench)
    node.flags = node.premise = sure_flags(game, state, node.hope)
    node.is_reveal, node.complete, node.breadth = actor == ACTOR_CHANCE, True, WIDE
    node.visits = node.edge_count = node.opened = node.repeats = node.unweighed = 0
    node.in_danger = node.horizon and not node.premise and idling_loses(
        game, state, node.horizon, bench.moves, bench.chances, bench.scratch
    )
    if node.is_reveal:
        count = game.outcomes(game.rules, state, bench.moves, bench.chances)
        node.complete = not rests_on_doubt(game, state)
    elif actor != ACTOR_OVER:
        count = choose_moves(game, node, wide, tuning, bench)
    for index in range((count + BATCH - 1) // BATCH):
        add_children(game, node, BATCH * index, min(count, BATCH * (index + 1)), tuning, bench)
    if not node.is_reveal:
        set_priors(node, tuning)
    weigh(node, tuning)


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
    weigh(node, tuning)
