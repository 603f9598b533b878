"""Monte Carlo search on a graph of states.

A simulation walks down from the root, by PUCT where a seat decides and by the cards' own odds at a reveal, until it
leaves the graph. It adds one node there, with a static value for each of its moves, and on the way back every node is
updated from its edges. In a known danger it may add several (`danger.pxd`). States that several orders of moves
reach are one node.

Only thread 0 walks the graph, which therefore stays in one core's cache. Its simulations wait in a queue, and any
thread may make their nodes. Each is begun, and later backed up, in queue order, so the result does not depend on
the threads' timing.
"""

from cpython.pythread cimport (
    WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock, PyThread_type_lock,
)
from cpython.time cimport perf_counter
from libc.math cimport INFINITY
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from advisor.ext.basics cimport compare_and_increment, load_acquire, store_release, u8, u64
from advisor.ext.game cimport MAX_MOVES, CompiledGame, Game, Move, StateBuffer, Value, passing_loses
from advisor.ext.search.danger cimport capped_value, edge_value, is_unverified
from advisor.ext.search.expansion cimport CACHE_SIZE, CacheEntry, Workspace, expand, node_key, skip_forced, widen
from advisor.ext.search.selection cimport lower_bound
from advisor.ext.search.simulation cimport MAX_DEPTH, Graph, Simulation, attach, back_up, descend, make_node
from advisor.ext.search.tree cimport (
    LOST, MAX_EDGES, MOST_RESERVED, NO_NODE, PROVED, SETTLED, VERIFIED, WIDE, WON, Edge, Node, Tree, allocate_tree,
    clear, find, free_tree, insert_node, node_at, prune, release, reserve, state_of,
)

cdef extern from "pythread.h" nogil:
    int PyThread_acquire_lock_timed(PyThread_type_lock lock, long long microseconds, int interruptible)

cdef enum:
    MOST_THREADS = 64
    MAX_QUEUE = MOST_RESERVED  # an edge counts the simulations in flight in one byte
    QUEUE_PER_THREAD = 32  # enough that a slow node seldom holds the others up
    VISITS_PER_PLACE = 64  # a simulation in the queue teaches the later ones nothing, so a young search uses less of it
    SPINS = 100_000  # before a thread with no job takes naps, which cost it the time of several nodes
    SUGGESTED_VISITS = 30  # enough to outweigh the static values along the line
    MOST_VISITS = 2_000_000_000

MAX_THREADS = MOST_THREADS

# The simulations that need a node. The arrays keep apart the words that different threads write.
cdef struct Jobs:
    u64 padding_before[8]
    u64 over
    u64 posted
    Simulation* waiting[MAX_QUEUE]
    u64 taken
    u64 padding_after[8]


cdef class Search:
    cdef CompiledGame engine
    cdef Graph graph
    cdef Tree* tree
    cdef int root, threads, queue_size
    cdef Workspace* workspaces
    cdef CacheEntry* cache
    cdef Simulation* queue
    cdef Jobs jobs
    cdef long long begun, finished  # places in the queue, counted from the start
    cdef long long limit
    cdef readonly long long simulations
    cdef double deadline
    cdef bint stopping
    cdef PyThread_type_lock sleep_lock  # it stays locked: waiting on it is a portable nap

    def __cinit__(self, CompiledGame engine not None, int threads, u64 seed, tuning, size_t memory):
        cdef int thread
        if not 1 <= threads <= MOST_THREADS or memory < 4 << 20:
            raise ValueError(f"a search has 1 to {MOST_THREADS} threads, and at least 4 MB")
        self.engine, self.tree, self.root = engine, &self.graph.tree, NO_NODE
        self.graph.game, self.graph.seed = &engine.game, seed
        self.graph.tuning = {"progress_weight": engine.game.progress_weight, **tuning}
        self.queue_size = 1 if threads == 1 else min(<int>MAX_QUEUE, QUEUE_PER_THREAD * threads)
        self.queue = <Simulation*>calloc(self.queue_size, sizeof(Simulation))
        self.workspaces = <Workspace*>calloc(threads, sizeof(Workspace))
        self.cache, self.sleep_lock = <CacheEntry*>calloc(CACHE_SIZE, sizeof(CacheEntry)), PyThread_allocate_lock()
        if not (self.queue and self.workspaces and self.cache and self.sleep_lock):
            raise MemoryError
        PyThread_acquire_lock(self.sleep_lock, WAIT_LOCK)
        self.threads = threads
        for thread in range(threads):
            self.workspaces[thread].cache = self.cache
            self.workspaces[thread].scratch = engine.new_scratch()
        if not allocate_tree(self.tree, engine.game.state_size, memory):
            raise MemoryError

    def __dealloc__(self):
        for thread in range(self.threads):
            free(self.workspaces[thread].scratch)
        free(self.workspaces)
        free(self.queue)
        free_tree(&self.graph.tree)
        free(self.cache)
        if self.sleep_lock:
            PyThread_free_lock(self.sleep_lock)

    cdef void post(self, Simulation* simulation) noexcept nogil:
        """Takes the next place in the queue, which must be this simulation's."""
        self.begun += 1
        simulation.done = simulation.slot == NO_NODE
        if not simulation.done:
            self.jobs.waiting[self.jobs.posted % MAX_QUEUE] = simulation
            store_release(&self.jobs.posted, self.jobs.posted + 1)

    cdef void begin(self) noexcept nogil:
        cdef Simulation* simulation = &self.queue[self.begun % self.queue_size]
        simulation.depth, simulation.verifies = 0, is_unverified(node_at(self.tree, self.root), &self.graph.tuning)
        simulation.counts = descend(&self.graph, simulation, self.root)
        self.simulations += simulation.counts
        self.post(simulation)

    cdef void finish(self, Simulation* simulation) noexcept nogil:
        """Backs it up; or, if it has to play on, sends it to the end of the queue."""
        cdef Simulation* continuation = &self.queue[self.begun % self.queue_size]
        cdef int onward = NO_NODE if simulation.slot == NO_NODE else attach(&self.graph, simulation, self.workspaces)
        self.finished += 1
        if onward == NO_NODE or self.stopping or self.tree.live == self.tree.capacity:
            back_up(&self.graph, simulation)
        else:
            continuation[0] = simulation[0]
            descend(&self.graph, continuation, onward)
            self.post(continuation)

    cdef bint has_room(self) noexcept nogil:
        cdef int places = 2 * self.threads + node_at(self.tree, self.root).visits // VISITS_PER_PLACE
        return self.begun - self.finished < min(places, self.queue_size) and self.tree.live < self.tree.capacity

    cdef bint wants_more(self) noexcept nogil:
        cdef const Node* root = node_at(self.tree, self.root)
        if root.flags & SETTLED or <int>root.visits >= MOST_VISITS:
            return False
        return not self.stopping and self.simulations < self.limit

    cdef void advance_queue(self) noexcept nogil:
        """Tops the queue up after each simulation that it backs up, so that the order of the two is fixed."""
        cdef Simulation* simulation
        while True:
            if self.tree.live == self.tree.capacity and self.finished == self.begun:
                prune(self.tree, self.root)
            while self.has_room() and self.wants_more():
                self.begin()
            simulation = &self.queue[self.finished % self.queue_size]
            if self.finished == self.begun or not load_acquire(&simulation.done):
                return
            self.finish(simulation)

    cdef bint do_job(self, int thread) noexcept nogil:
        """False if none is waiting."""
        cdef Simulation* simulation
        cdef u64 number = load_acquire(&self.jobs.taken)
        while number < load_acquire(&self.jobs.posted):
            if compare_and_increment(&self.jobs.taken, number):
                simulation = self.jobs.waiting[number % MAX_QUEUE]
                make_node(&self.graph, simulation, &self.workspaces[thread])
                store_release(&simulation.done, True)
                return True
            number = load_acquire(&self.jobs.taken)
        return False

    cdef bint work_through(self, int thread, double pause) noexcept nogil:
        cdef int idle = 0
        cdef double now
        while not load_acquire(&self.jobs.over):
            if thread == 0:
                now = perf_counter()
                if now >= pause:
                    return False
                self.stopping |= now >= self.deadline
                self.advance_queue()
                if self.finished == self.begun:
                    store_release(&self.jobs.over, True)
            idle = 0 if self.do_job(thread) else idle + 1
            if idle > (SPINS if thread else SPINS // 50):  # thread 0 goes round more slowly
                PyThread_acquire_lock_timed(self.sleep_lock, 10, 0)
        return True

    cdef u64 load_node_state(self, bytes state, StateBuffer* buffer) except 0:
        """Returns the key of the state's node."""
        cdef Move[MAX_MOVES] moves
        self.engine.load(state, buffer)
        skip_forced(self.graph.game, buffer, moves)
        return node_key(self.graph.game, buffer)

    cdef int node_for(self, bytes state, bint next_turn=False) except -1:
        """Makes it, and evaluates all of its moves, if that has not been done."""
        cdef StateBuffer buffer
        cdef u64 key = self.load_node_state(state, &buffer)
        if self.tree.live == self.tree.capacity:
            prune(self.tree, self.root)
        cdef int slot, index = find(self.tree, key)
        if index != NO_NODE and node_at(self.tree, index).breadth == WIDE:
            return index
        slot = reserve(self.tree)
        memcpy(state_of(node_at(self.tree, slot)), &buffer, self.graph.game.state_size)
        node_at(self.tree, slot).horizon = max(0, self.graph.game.danger_turns - next_turn)
        expand(self.graph.game, node_at(self.tree, slot), key, True, &self.graph.tuning, self.workspaces)
        if index == NO_NODE:
            insert_node(self.tree, slot, key)
            return slot
        widen(node_at(self.tree, index), node_at(self.tree, slot), &self.graph.tuning)
        release(self.tree, slot)
        return index

    def start(self, bytes state not None, long long simulations, double seconds):
        self.root = self.node_for(state)
        self.limit, self.deadline, self.stopping = self.simulations + simulations, perf_counter() + seconds, False
        self.jobs.over = False

    def work(self, int thread, double seconds=INFINITY):
        cdef bint over
        if not 0 <= thread < self.threads or self.root == NO_NODE:
            raise ValueError("there is no such thread, or the search has not been started")
        with nogil:
            over = self.work_through(thread, perf_counter() + seconds)
        return over

    def stop(self):
        self.deadline = 0

    def knows(self, bytes state not None):
        cdef StateBuffer buffer
        cdef int index = find(self.tree, self.load_node_state(state, &buffer))
        cdef int turns = self.graph.game.danger_turns
        cdef int missed = 0 if index == NO_NODE else turns - node_at(self.tree, index).horizon
        return not (index == NO_NODE or missed > 1 or (missed and passing_loses(
            self.graph.game, &buffer, turns, self.workspaces.moves, self.workspaces.chances, self.workspaces.scratch
        )))

    def keep_only_if_known(self, bytes state not None):
        if not self.knows(state):
            clear(self.tree)
            self.root = NO_NODE

    def searched_states(self, float share):
        cdef const Game* game = self.graph.game
        cdef const Node* node
        cdef bytearray row = bytearray(game.feature_count), features = bytearray(), values = bytearray()
        cdef float[3] known
        cdef Value value
        cdef int index
        for index in range(self.tree.used if game.feature_count else 0):
            node = node_at(self.tree, index)
            if node.key and (node.key >> 48) < share * (1 << 16) and game.describe(
                game.rules, state_of(node), self.workspaces.scratch, <u8*>row, &known[2]
            ):
                value = self.value_of(node)
                known[0], known[1] = value.win, value.progress
                features += row
                values += (<char*>known)[:sizeof(known)]
        return features, values

    def suggest(self, bytes state not None, moves):
        cdef Simulation* simulation = &self.queue[0]
        cdef Node* node
        cdef int depth, place
        if self.tree.live + MAX_DEPTH > self.tree.capacity:
            prune(self.tree, self.root)
        simulation.depth, simulation.counts = 0, True
        for move in moves[:MAX_DEPTH - 1]:
            after, turn_ended = self.engine.step(state, move)
            if len(self.engine.candidates(state)) > 1:
                depth = simulation.depth
                simulation.nodes[depth] = self.node_for(state)
                node = node_at(self.tree, simulation.nodes[depth])
                place = simulation.edges[depth] = place_for(node, move)
                node.edges[place].child = self.node_for(after, turn_ended)
                simulation.depth += 1
            state = after
        for _ in range(SUGGESTED_VISITS):
            for depth in range(simulation.depth):
                node_at(self.tree, simulation.nodes[depth]).edges[simulation.edges[depth]].in_flight += 1
            back_up(&self.graph, simulation)

    def estimate(self, bytes state not None, bint next_turn=False):
        cdef const Node* node = node_at(self.tree, self.node_for(state, next_turn))
        cdef Value value = self.value_of(node)
        return value.win, value.progress, node.visits, knowledge(node.flags)

    cdef Value value_of(self, const Node* node) noexcept nogil:
        return capped_value(node, &self.graph.tuning) if node.flags & VERIFIED else node.estimate

    cdef list ranking(self, const Node* node):
        """Scores and places of its moves, best first."""
        cdef int place, count = 0 if node.is_reveal else node.edge_count
        rated = [(-lower_bound(&node.edges[place], node, &self.graph.tuning), place) for place in range(count)]
        return [(-rating, rank) for rating, rank in sorted(rated)]

    def ranked_moves(self, bytes state not None):
        cdef const Node* node = node_at(self.tree, self.node_for(state))
        return [(rating, node.edges[<int>place].move) for rating, place in self.ranking(node)]

    def study(self, bytes state not None, int simulations):
        cdef Move[MAX_MOVES] moves
        cdef const Edge* edge
        self.keep_only_if_known(state)
        self.start(state, 0, INFINITY)
        cdef const Node* node = node_at(self.tree, self.root)
        cdef Value value = self.value_of(node)
        if self.graph.game.actor(self.graph.game.rules, <const char*>state) < 0:
            raise ValueError("no seat has a decision here")
        if self.graph.game.candidates(self.graph.game.rules, <const char*>state, moves) == 1:
            return moves[0], value.win, value.progress, [(moves[0], value.win, value.progress, node.visits)]
        self.limit += simulations - <long long>node.visits
        self.work(0)
        edges = []
        for _, place in self.ranking(node):
            edge = &node.edges[<int>place]
            value = edge_value(node, edge, &self.graph.tuning)
            edges.append((edge.move, value.win, value.progress, edge.visits))
        value = self.value_of(node)
        return edges[0][0], value.win, value.progress, edges

    @property
    def nodes(self):
        return self.tree.live


cdef int place_for(Node* node, Move move) noexcept:
    """Opens the move's edge. One that the node left out takes the place of its last."""
    cdef int place = 0
    while place < node.edge_count and node.edges[place].move != move:
        place += 1
    if place == node.edge_count:
        place = min(place, MAX_EDGES - 1)
        node.edges[place] = Edge(move, node.value, node.value, node.edges[place - 1].prior, NO_NODE, 0, 0, 0)
        node.edge_count = place + 1
    node.opened = max(<int>node.opened, place + 1)
    return place


cdef str knowledge(int flags):
    if flags & (WON | LOST):
        return "proved" if flags & PROVED else "lost" if flags & LOST else "settled"
    return "settled" if flags & SETTLED else "open" if flags & VERIFIED else "unchecked"
