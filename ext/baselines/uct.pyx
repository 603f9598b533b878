"""UCT with random rollouts: the textbook search, as a baseline for any game.

A simulation goes down by UCB1, drawing each reveal by its odds, until it takes a move that is new. From there it plays
at random to the end, and the final state's score goes back up. It is given every help that needs no learning: it tries
only the game's candidate moves, merges transpositions, keeps its tree between decisions and scores a loss by progress.
"""

from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport log, sqrt
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from advisor.ext.basics cimport Random, random_below, u64
from advisor.ext.game cimport (
    ACTOR_CHANCE, ACTOR_OVER, MAX_MOVES, CompiledGame, Game, Move, StateBuffer, random_move, score,
)

cdef enum:
    SLOTS = 1 << 17  # at most half are used, so that probes stay short
    MAX_EDGES = 1 << 21
    MAX_DEPTH = 256
    BETWEEN_SIGNALS = 256  # simulations

cdef struct Edge:
    Move move
    float mean
    int visits

cdef struct Node:
    u64 key  # what the seat to move has observed; 0 for a free slot
    int first_edge
    int edge_count
    int visits

cdef struct Tree:
    Node nodes[SLOTS]
    Edge edges[MAX_EDGES]
    int node_count
    int edge_count


cdef Node* find_node(Tree* tree, const Game* game, const StateBuffer* state, int seat, Random* stream) noexcept nogil:
    """Adds it if it is new, with its moves in random order. NULL if there is no room."""
    cdef Move[MAX_MOVES] moves
    cdef u64 key = game.observed_key(game.rules, state, seat) | 1
    cdef int index, other, slot = (key >> 32) % SLOTS
    while tree.nodes[slot].key:
        if tree.nodes[slot].key == key:
            return &tree.nodes[slot]
        slot = (slot + 1) % SLOTS
    if tree.node_count >= SLOTS // 2 or tree.edge_count + MAX_MOVES > MAX_EDGES:
        return NULL
    cdef int count = game.candidates(game.rules, state, moves)
    cdef Edge* edges = &tree.edges[tree.edge_count]
    for index in range(count):
        other = random_below(stream, index + 1)
        edges[index] = edges[other]
        edges[other] = Edge(moves[index], 0, 0)
    tree.nodes[slot] = Node(key, tree.edge_count, count, 0)
    tree.node_count += 1
    tree.edge_count += count
    return &tree.nodes[slot]


cdef Edge* select_edge(Tree* tree, const Node* node, float exploration) noexcept nogil:
    cdef Edge* edges = &tree.edges[node.first_edge]
    cdef float bound, highest = -1, width = exploration * sqrt(log(node.visits + 1))
    cdef int index, best = 0
    for index in range(node.edge_count):
        if not edges[index].visits:
            return &edges[index]
        bound = edges[index].mean + width / <float>sqrt(edges[index].visits)
        if bound > highest:
            highest, best = bound, index
    return &edges[best]


cdef class Uct:
    cdef CompiledGame engine
    cdef Tree* tree
    cdef void* scratch
    cdef StateBuffer root
    cdef Node* root_node
    cdef Random stream
    cdef float exploration

    def __cinit__(self, CompiledGame engine not None, float exploration, u64 seed):
        self.engine, self.exploration, self.stream = engine, exploration, Random(seed)
        self.scratch = engine.new_scratch()
        self.tree = <Tree*>calloc(1, sizeof(Tree))
        if self.tree == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.tree)
        free(self.scratch)

    def start(self, bytes state not None):
        cdef const Game* game = &self.engine.game
        self.root_node = NULL
        self.engine.load(state, &self.root)
        cdef int seat = game.actor(game.rules, &self.root)
        if seat < 0:
            raise ValueError("there is nothing to decide")
        if self.tree.node_count > SLOTS // 4 or self.tree.edge_count > MAX_EDGES // 2:
            memset(self.tree.nodes, 0, sizeof(self.tree.nodes))
            self.tree.node_count = self.tree.edge_count = 0
        self.root_node = find_node(self.tree, game, &self.root, seat, &self.stream)

    def simulate(self, int count):
        cdef const Game* game = &self.engine.game
        self.check_started()
        while count > 0:
            with nogil:
                for _ in range(min(count, BETWEEN_SIGNALS)):
                    self.simulate_once(game)
            count -= BETWEEN_SIGNALS
            PyErr_CheckSignals()

    def best_move(self):
        self.check_started()
        cdef const Edge* edges = &self.tree.edges[self.root_node.first_edge]
        return max([(edges[n].visits, edges[n].mean, edges[n].move) for n in range(self.root_node.edge_count)])[2]

    cdef int check_started(self) except -1:
        if self.root_node == NULL:
            raise ValueError("the search has no root")
        return 0

    cdef void simulate_once(self, const Game* game) noexcept nogil:
        cdef (Edge*)[MAX_DEPTH] path
        cdef StateBuffer state = self.root
        cdef Node* node
        cdef Move move
        cdef int index, depth = 0, actor = game.actor(game.rules, &state)
        cdef bint in_tree = True
        while actor != ACTOR_OVER:
            node = find_node(self.tree, game, &state, actor, &self.stream) if in_tree and actor >= 0 else NULL
            if node == NULL:
                in_tree &= actor == ACTOR_CHANCE
                move = random_move(game, &state, actor, game.candidates, &self.stream)
            else:
                path[depth] = select_edge(self.tree, node, self.exploration)
                node.visits += 1
                move = path[depth].move
                in_tree = path[depth].visits > 0 and depth + 1 < MAX_DEPTH
                depth += 1
            game.apply(game.rules, &state, move)
            actor = game.actor(game.rules, &state)
        cdef float reward = score(game.evaluate(game.rules, &state, self.scratch), 0.5)
        for index in range(depth):
            path[index].visits += 1
            path[index].mean += (reward - path[index].mean) / path[index].visits
