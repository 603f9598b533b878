"""Monte Carlo search on a graph of states.

A simulation walks down from the root, by PUCT where a seat decides and by the cards' own odds at a reveal, until it
leaves the graph. It adds one node there, with a static value for each of its moves, and on the way back every node is
updated from its edges. In a known danger it may add several (`danger.pxd`). States that several orders of moves
reach are one node.

A graph belongs to one thread at a time. Threads share nothing but the rules.
"""

from cpython.time cimport perf_counter
from libc.math cimport INFINITY
from libc.stdlib cimport calloc, free

from advisor.ext.basics cimport u8, u64
from advisor.ext.game cimport CompiledGame, Game, StateBuffer, Value
from advisor.ext.search.danger cimport edge_value
from advisor.ext.search.expansion cimport Graph
from advisor.ext.search.selection cimport lower_bound
from advisor.ext.search.simulation cimport MAX_DEPTH, Path, back_up, is_finished, knows, root_at, simulate, value_of
from advisor.ext.search.tree cimport (
    LOST, NO_NODE, PROVED, SETTLED, VERIFIED, WON, Edge, Node, Tree, allocate_tree, clear, first_node, free_tree,
    has_room, next_free, node_after, offset_of, prune, state_of,
)
from advisor.ext.search.trial cimport play_trial, study

cdef enum:
    SUGGESTED_VISITS = 30  # enough to outweigh the static values along the line


cdef class Search:
    cdef CompiledGame engine
    cdef Graph* graph
    cdef StateBuffer state  # the last one that it was given

    def __cinit__(self, CompiledGame engine not None, u64 seed, tuning, size_t memory):
        if not 4 << 20 <= memory < 1 << 31:
            raise ValueError("a search has from 4 MB to 2 GB")
        self.engine, self.graph = engine, <Graph*>calloc(1, sizeof(Graph))
        if self.graph == NULL or not allocate_tree(&self.graph.tree, engine.game.state_size, memory):
            raise MemoryError
        self.graph.game, self.graph.seed, self.graph.scratch = &engine.game, seed, engine.new_scratch()
        self.graph.tuning = {"progress_weight": engine.game.progress_weight, **tuning}

    def __dealloc__(self):
        if self.graph != NULL:
            free(self.graph.scratch)
            free_tree(&self.graph.tree)
        free(self.graph)

    @property
    def simulations(self):
        return self.graph.simulations

    @property
    def nodes(self):
        return self.graph.tree.count

    def run(self, bytes state not None, long long simulations, double seconds=INFINITY):
        cdef bint finished
        self.engine.load(state, &self.state)
        with nogil:
            finished = is_finished(simulate(self.graph, &self.state, simulations, perf_counter() + seconds))
        return finished

    def trial(self, bytes state not None, u64 seed, int turns, int visits):
        cdef Value value
        self.engine.load(state, &self.state)
        with nogil:
            value = play_trial(self.graph, &self.state, seed, turns, visits)
        return value.win, value.progress

    def knows(self, bytes state not None):
        self.engine.load(state, &self.state)
        return knows(self.graph, &self.state)

    def keep_only_if_known(self, bytes state not None):
        if not self.knows(state):
            clear(&self.graph.tree)

    cdef Node* node_for(self, bytes state, bint next_turn=False) except NULL:
        self.engine.load(state, &self.state)
        return root_at(self.graph, &self.state, next_turn)

    def searched_states(self, float share):
        cdef const Game* game = self.graph.game
        cdef const Tree* tree = &self.graph.tree
        cdef const Node* node = first_node(tree)
        cdef bytearray row = bytearray(game.feature_count), features = bytearray(), values = bytearray()
        cdef float[3] known
        cdef Value value
        while game.feature_count and node != next_free(tree):
            if node.key and (node.key >> 48) < share * (1 << 16) and game.describe(
                game.rules, state_of(tree, node), self.graph.scratch, <u8*>row, &known[2]
            ):
                value = value_of(self.graph, node)
                known[0], known[1] = value.win, value.progress
                features += row
                values += (<char*>known)[:sizeof(known)]
            node = node_after(tree, node)
        return features, values

    def suggest(self, bytes state not None, moves):
        cdef Path path
        cdef Node* node
        if not has_room(&self.graph.tree, 2 * MAX_DEPTH):
            prune(&self.graph.tree)
        path.depth = 0
        for move in moves[:MAX_DEPTH - 1]:
            after, turn_ended = self.engine.step(state, move)
            if len(self.engine.candidates(state)) > 1:
                node = path.nodes[path.depth] = self.node_for(state)
                path.edges[path.depth] = self.edge_to(node, state, move)
                path.edges[path.depth].child = offset_of(&self.graph.tree, self.node_for(after, turn_ended))
                path.depth += 1
            state = after
        for _ in range(SUGGESTED_VISITS):
            back_up(self.graph, &path)

    cdef Edge* edge_to(self, Node* node, bytes state, move) except NULL:
        """Opens the edge that leads where the move does. A move that the node left out takes the place of its last."""
        cdef int place
        after = self.engine.apply(state, move)
        for place in range(node.edge_count):
            if self.engine.apply(state, node.edges[place].move) == after:
                break
        else:
            place = node.edge_count - 1
            node.edges[place] = Edge(move, node.value, node.value, node.edges[place].prior, NO_NODE, 0, 0)
            node.complete = False
        node.opened = max(<int>node.opened, place + 1)
        return &node.edges[place]

    def estimate(self, bytes state not None, bint next_turn=False):
        cdef const Node* node = self.node_for(state, next_turn)
        cdef Value value = value_of(self.graph, node)
        return value.win, value.progress, node.visits, knowledge(node.flags)

    cdef list ranking(self, const Node* node):
        """Scores and places of its moves, best first."""
        cdef int place, count = 0 if node.is_reveal else node.edge_count
        rated = [(-lower_bound(&node.edges[place], node, &self.graph.tuning), place) for place in range(count)]
        return [(-rating, rank) for rating, rank in sorted(rated)]

    def ranked_moves(self, bytes state not None):
        cdef const Node* node = self.node_for(state)
        return [(rating, node.edges[<int>place].move) for rating, place in self.ranking(node)]

    def study(self, bytes state not None, int visits):
        cdef const Game* game = self.graph.game
        cdef const Edge* edge
        self.engine.load(state, &self.state)
        if game.actor(game.rules, &self.state) < 0:
            raise ValueError("no seat has a decision here")
        cdef bint forced = game.candidates(game.rules, &self.state, self.graph.moves) == 1
        first = self.graph.moves[0]
        cdef const Node* node = study(self.graph, &self.state, 0 if forced else visits)
        cdef Value value, own = value_of(self.graph, node)
        edges = [(first, own.win, own.progress, node.visits)] if forced else []
        for _, place in () if forced else self.ranking(node):
            edge = &node.edges[<int>place]
            value = edge_value(node, edge, &self.graph.tuning)
            edges.append((edge.move, value.win, value.progress, edge.visits))
        return edges[0][0], own.win, own.progress, edges


cdef str knowledge(int flags):
    if flags & (WON | LOST):
        return "proved" if flags & PROVED else "lost" if flags & LOST else "settled"
    return "settled" if flags & SETTLED else "open" if flags & VERIFIED else "unchecked"
