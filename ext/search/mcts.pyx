"""Monte Carlo search on a graph of states.

A simulation walks down from the root, by PUCT where a seat decides and by the cards' own odds at a reveal, until it
leaves the graph. It adds one node there, with a first value for each of its moves, and on the way back every node is
weighed again from its edges. States that several orders of moves reach are one node.

Only thread 0 walks the graph, which therefore stays in one core's cache. Its simulations wait in a queue, and any
thread may make their nodes. Each is begun, and later backed up, in queue order, so the result does not depend on
the threads' timing.
"""

from cpython.pythread cimport (
    WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock, PyThread_type_lock,
)
from cpython.time cimport monotonic
from libc.math cimport INFINITY
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from advisor.ext.basics cimport i32, observe, publish, take_number, u8, u64
from advisor.ext.search.cache cimport CACHE_SIZE, Cached
from advisor.ext.search.expansion cimport Bench, expand, key_of, skip_forced
from advisor.ext.game cimport MAX_MOVES, CompiledGame, Game, Move, StateBuffer
from advisor.ext.search.selection cimport Tuning, pick_move, pick_outcome, safe_score, weigh
from advisor.ext.search.tree cimport (
    LOST, MAX_EDGES, NO_NODE, PENDING, PROVED, SETTLED, WON, Edge, Node, Tree, clear, enter, find, node_at, plant,
    release, reserve, state_of, thin_out, uproot,
)

cdef extern from "pythread.h" nogil:
    int PyThread_acquire_lock_timed(PyThread_type_lock lock, long long microseconds, int interruptible)

cdef enum:
    MAX_DEPTH = 256
    MOST_THREADS = 64
    MAX_QUEUE = 250  # an edge counts the simulations in flight in one byte
    QUEUE_PER_THREAD = 32  # enough that a slow node seldom holds the others up
    VISITS_PER_PLACE = 64  # a simulation in the queue teaches the later ones nothing, so a young search uses less of it
    SPINS = 100_000  # before a thread with no job takes naps, which cost it the time of several nodes
    SUGGESTED_VISITS = 30  # enough to outweigh the first values along the line
    MOST_VISITS = 2_000_000_000

MAX_THREADS = MOST_THREADS

cdef struct Simulation:
    i32 nodes[MAX_DEPTH]
    u8 edges[MAX_DEPTH]
    int depth
    int slot  # of the node to make, or NO_NODE
    u64 key
    bint counts  # false if it found every way blocked by others
    u64 done
    StateBuffer state

# The simulations that need a node. The arrays keep apart the words that different threads write.
cdef struct Jobs:
    u64 before[8]
    u64 over
    u64 posted
    Simulation* waiting[MAX_QUEUE]
    u64 taken
    u64 after[8]


cdef class Search:
    cdef CompiledGame engine
    cdef const Game* game
    cdef Tuning tuning
    cdef Tree tree
    cdef u64 seed
    cdef int root, threads, queue_size
    cdef Bench* benches
    cdef Cached* cache
    cdef Simulation* queue
    cdef Jobs jobs
    cdef long long begun, finished  # places in the queue, counted from the start
    cdef long long limit
    cdef readonly long long simulations
    cdef double deadline
    cdef bint stopping
    cdef PyThread_type_lock never  # it stays locked: waiting on it is a portable nap

    def __cinit__(self, CompiledGame engine not None, int threads, u64 seed, tuning, size_t memory):
        cdef int thread
        if not 1 <= threads <= MOST_THREADS or memory < 4 << 20:
            raise ValueError(f"a search has 1 to {MOST_THREADS} threads, and at least 4 MB")
        self.engine, self.game, self.seed, self.root = engine, &engine.game, seed, NO_NODE
        self.tuning = {"progress_weight": engine.game.progress_weight, **tuning}
        self.queue_size = 1 if threads == 1 else min(<int>MAX_QUEUE, QUEUE_PER_THREAD * threads)
        self.queue = <Simulation*>calloc(self.queue_size, sizeof(Simulation))
        self.benches = <Bench*>calloc(threads, sizeof(Bench))
        self.cache, self.never = <Cached*>calloc(CACHE_SIZE, sizeof(Cached)), PyThread_allocate_lock()
        if not (self.queue and self.benches and self.cache and self.never):
            raise MemoryError
        PyThread_acquire_lock(self.never, WAIT_LOCK)
        self.threads = threads
        for thread in range(threads):
            self.benches[thread].cache = self.cache
            self.benches[thread].scratch = calloc(1, self.game.scratch_size + 1)
            if self.benches[thread].scratch == NULL:
                raise MemoryError
        if not plant(&self.tree, self.game.state_size, memory):
            raise MemoryError

    def __dealloc__(self):
        for thread in range(self.threads):
            free(self.benches[thread].scratch)
        free(self.benches)
        free(self.queue)
        uproot(&self.tree)
        free(self.cache)
        if self.never:
            PyThread_free_lock(self.never)

    cdef void begin(self, Simulation* simulation) noexcept nogil:
        """Walks down to an edge that has no node yet."""
        cdef Move[MAX_MOVES] moves
        cdef int place, index = self.root
        cdef Node* node
        cdef Edge* edge
        simulation.depth, simulation.slot, simulation.counts, simulation.done = 0, NO_NODE, True, True
        while simulation.depth < MAX_DEPTH:
            node = node_at(&self.tree, index)
            if node.flags & SETTLED:
                return
            place = pick_outcome(node, self.seed) if node.is_reveal else pick_move(node, &self.tuning)
            if place < 0:
                simulation.counts = False
                return
            edge = &node.edges[place]
            edge.in_flight += 1
            node.opened = max(<int>node.opened, place + 1)
            simulation.nodes[simulation.depth], simulation.edges[simulation.depth] = index, place
            simulation.depth += 1
            index = edge.child
            if index == NO_NODE:
                memcpy(&simulation.state, state_of(node), self.game.state_size)
                self.game.apply(self.game.rules, &simulation.state, edge.move)
                skip_forced(self.game, &simulation.state, moves)
                simulation.key = key_of(self.game, &simulation.state)
                index = edge.child = find(&self.tree, simulation.key)
                if index == NO_NODE:
                    edge.flags |= PENDING
                    simulation.slot, simulation.done = reserve(&self.tree), False
                return

    cdef void make_node(self, int slot, const StateBuffer* state, u64 key, int thread) noexcept nogil:
        memcpy(state_of(node_at(&self.tree, slot)), state, self.game.state_size)
        expand(self.game, node_at(&self.tree, slot), key, &self.tuning, &self.benches[thread])

    cdef void back_up(self, const Simulation* simulation) noexcept nogil:
        cdef int depth
        cdef Node* node
        cdef Edge* edge
        for depth in range(simulation.depth - 1, -1, -1):
            node = node_at(&self.tree, simulation.nodes[depth])
            edge = &node.edges[simulation.edges[depth]]
            if edge.child == NO_NODE:
                edge.child = find(&self.tree, simulation.key)
                if edge.child == NO_NODE:
                    edge.child = simulation.slot
                    enter(&self.tree, simulation.slot, simulation.key)
                else:
                    release(&self.tree, simulation.slot)
            edge.value, edge.flags = node_at(&self.tree, edge.child).value, node_at(&self.tree, edge.child).flags
            edge.in_flight -= 1
            edge.visits += simulation.counts
            node.visits += simulation.counts
            weigh(node, &self.tuning)

    cdef bint has_room(self) noexcept nogil:
        cdef int places = 2 * self.threads + node_at(&self.tree, self.root).visits // VISITS_PER_PLACE
        return self.begun - self.finished < min(places, self.queue_size) and self.tree.live < self.tree.capacity

    cdef bint wants_more(self) noexcept nogil:
        cdef const Node* root = node_at(&self.tree, self.root)
        if root.flags & SETTLED or <int>root.visits >= MOST_VISITS:
            return False
        return not self.stopping and self.simulations < self.limit

    cdef void turn_queue(self) noexcept nogil:
        """Tops the queue up after each simulation that it backs up, so that the order of the two is fixed."""
        cdef Simulation* simulation
        while True:
            if self.tree.live == self.tree.capacity and self.finished == self.begun:
                thin_out(&self.tree, self.root)
            while self.has_room() and self.wants_more():
                simulation = &self.queue[self.begun % self.queue_size]
                self.begin(simulation)
                self.begun += 1
                self.simulations += simulation.counts
                if not simulation.done:
                    self.jobs.waiting[self.jobs.posted % MAX_QUEUE] = simulation
                    publish(&self.jobs.posted, self.jobs.posted + 1)
            simulation = &self.queue[self.finished % self.queue_size]
            if self.finished == self.begun or not observe(&simulation.done):
                return
            self.back_up(simulation)
            self.finished += 1

    cdef bint do_job(self, int thread) noexcept nogil:
        """False if none is waiting."""
        cdef Simulation* simulation
        cdef u64 number = observe(&self.jobs.taken)
        while number < observe(&self.jobs.posted):
            if take_number(&self.jobs.taken, number):
                simulation = self.jobs.waiting[number % MAX_QUEUE]
                self.make_node(simulation.slot, &simulation.state, simulation.key, thread)
                publish(&simulation.done, True)
                return True
            number = observe(&self.jobs.taken)
        return False

    cdef void work_through(self, int thread) noexcept nogil:
        cdef int idle = 0
        while not observe(&self.jobs.over):
            if thread == 0:
                self.stopping |= monotonic() >= self.deadline
                self.turn_queue()
                if self.finished == self.begun:
                    publish(&self.jobs.over, True)
            idle = 0 if self.do_job(thread) else idle + 1
            if idle > (SPINS if thread else SPINS // 50):  # thread 0 goes round more slowly
                PyThread_acquire_lock_timed(self.never, 10, 0)

    cdef int node_for(self, bytes state, bint make) except -2:
        cdef Move[MAX_MOVES] moves
        cdef StateBuffer buffer
        self.engine.load(state, &buffer)
        skip_forced(self.game, &buffer, moves)
        cdef u64 key = key_of(self.game, &buffer)
        cdef int index = find(&self.tree, key)
        if index == NO_NODE and make:
            if self.tree.live == self.tree.capacity:
                thin_out(&self.tree, self.root)
            index = reserve(&self.tree)
            self.make_node(index, &buffer, key, 0)
            enter(&self.tree, index, key)
        return index

    def start(self, bytes state not None, long long simulations, double seconds):
        self.root = self.node_for(state, True)
        self.limit, self.deadline, self.stopping = self.simulations + simulations, monotonic() + seconds, False
        self.jobs.over = False

    def work(self, int thread):
        if not 0 <= thread < self.threads or self.root == NO_NODE:
            raise ValueError("there is no such thread, or the search has not been started")
        with nogil:
            self.work_through(thread)

    def stop(self):
        self.deadline = 0

    def keep_only_if_known(self, bytes state not None):
        if self.node_for(state, False) == NO_NODE:
            clear(&self.tree)
            self.root = NO_NODE

    def suggest(self, bytes state not None, moves):
        cdef Simulation* simulation = &self.queue[0]
        cdef Node* node
        cdef int depth, place
        if self.tree.live + MAX_DEPTH > self.tree.capacity:
            thin_out(&self.tree, self.root)
        simulation.depth, simulation.counts = 0, True
        for move in moves[:MAX_DEPTH - 1]:
            after = self.engine.apply(state, move)
            if len(self.engine.candidates(state)) > 1:
                depth = simulation.depth
                simulation.nodes[depth] = self.node_for(state, True)
                node = node_at(&self.tree, simulation.nodes[depth])
                place = simulation.edges[depth] = place_for(node, move)
                node.edges[place].child = self.node_for(after, True)
                simulation.depth += 1
            state = after
        for _ in range(SUGGESTED_VISITS):
            for depth in range(simulation.depth):
                node_at(&self.tree, simulation.nodes[depth]).edges[simulation.edges[depth]].in_flight += 1
            self.back_up(simulation)

    def estimate(self, bytes state not None):
        cdef const Node* node = node_at(&self.tree, self.node_for(state, True))
        return node.value.win, node.value.progress, node.visits, describe(node.flags)

    def ranked_moves(self, bytes state not None):
        cdef const Node* node = node_at(&self.tree, self.node_for(state, True))
        cdef int index, count = 0 if node.is_reveal else node.edge_count
        moves = [(safe_score(&node.edges[index], node, &self.tuning), node.edges[index].move) for index in range(count)]
        return sorted(moves, key=lambda rated: -rated[0])

    def appraise(self, int visits, bytes state not None):
        cdef Move[MAX_MOVES] moves
        cdef int index, best = 0
        self.start(state, 0, INFINITY)
        cdef const Node* node = node_at(&self.tree, self.root)
        self.limit += min(visits, 2 * node.edge_count) - <long long>node.visits
        self.work(0)
        for index in range(node.edge_count):
            if safe_score(&node.edges[index], node, &self.tuning) > safe_score(&node.edges[best], node, &self.tuning):
                best = index
        moves[0] = 0
        if self.game.actor(self.game.rules, <const char*>state) >= 0:
            if self.game.candidates(self.game.rules, <const char*>state, moves) > 1:
                moves[0] = node.edges[best].move
        return moves[0], node.value.win, node.value.progress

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
        node.edges[place] = Edge(move, node.value, node.edges[place - 1].prior, NO_NODE, 0, 0, 0)
        node.edge_count = place + 1
    node.opened = max(<int>node.opened, place + 1)
    return place


cdef str describe(int flags):
    if flags & (WON | LOST):
        return "proved" if flags & PROVED else "lost" if flags & LOST else "settled"
    return "settled" if flags & SETTLED else "open"
