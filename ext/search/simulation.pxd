"""One simulation: down the graph, a new node, and back up. Any thread may `make_node`; the rest is for thread 0."""

from libc.string cimport memcpy

from advisor.ext.basics cimport i32, u8, u64
from advisor.ext.game cimport Game, Move
from advisor.ext.search.backup cimport update_value
from advisor.ext.search.danger cimport needs_verifying
from advisor.ext.search.expansion cimport Workspace, expand, node_key, skip_forced, widen
from advisor.ext.search.selection cimport select_edge
from advisor.ext.search.tree cimport (
    NARROW, NO_NODE, PENDING, SETTLED, VERIFIED, WIDENING, Edge, Node, Tree, find, insert_node, may_contain, node_at,
    prefault, prefetch_node, release, reserve, state_of,
)
from advisor.ext.search.tuning cimport Tuning, skips_after

cdef enum:
    MAX_DEPTH = 256

cdef struct Graph:
    const Game* game
    Tuning tuning
    u64 seed
    u64 padding[8]  # every thread reads the above, and thread 0 writes the tree
    Tree tree

cdef struct Simulation:
    # The node to make: the one after `move` from `last`, or a wide copy of `last`.
    Node* last
    Move move
    bint widens
    int slot  # NO_NODE if there is none to make
    bint is_newest  # of the slots in use
    u64 key
    bint made  # false if the graph seemed to have it
    u64 done

    bint counts  # false if it found every way blocked by others
    bint verifies  # it has passed a node that wants to see the danger played through
    int depth
    u8 edges[MAX_DEPTH]
    i32 nodes[MAX_DEPTH]


cdef inline bint descend(Graph* graph, Simulation* simulation, int index) noexcept nogil:
    """Walks on from a node until one must be made, and reserves its slot. False if every way was blocked."""
    cdef Node* node
    cdef Edge* edge
    cdef int place
    simulation.slot, simulation.widens = NO_NODE, False
    while index != NO_NODE:
        prefetch_node(&graph.tree, index)
        node = simulation.last = node_at(&graph.tree, index)
        if node.flags & SETTLED or simulation.depth == MAX_DEPTH:
            return True
        place = select_edge(node, &graph.tuning, graph.seed, simulation.depth == 0)
        if node.breadth == NARROW and (place < 0 or node.visits >= graph.tuning.widening_visits):
            node.breadth, simulation.widens = WIDENING, True
            break
        if place < 0:
            return False
        if needs_verifying(node, &graph.tuning):
            simulation.verifies = True
        edge = &node.edges[place]
        edge.in_flight += 1
        node.opened = max(<int>node.opened, place + 1)
        simulation.nodes[simulation.depth], simulation.edges[simulation.depth] = index, place
        simulation.depth += 1
        index = edge.child
        if index == NO_NODE:
            edge.flags |= PENDING
            simulation.move = edge.move
    simulation.slot = reserve(&graph.tree)
    simulation.is_newest = simulation.slot == graph.tree.used - 1
    return True


cdef inline void make_node(const Graph* graph, Simulation* simulation, Workspace* workspace) noexcept nogil:
    cdef const Game* game = graph.game
    cdef Node* node = node_at(&graph.tree, simulation.slot)
    cdef int horizon = simulation.last.horizon
    if simulation.is_newest:
        prefault(&graph.tree, simulation.slot)
    memcpy(state_of(node), state_of(simulation.last), game.state_size)
    if not simulation.widens:
        horizon -= game.apply(game.rules, state_of(node), simulation.move)
        horizon -= skip_forced(game, state_of(node), workspace.moves)
    node.horizon = max(0, horizon)
    simulation.key = node_key(game, state_of(node))
    simulation.made = simulation.widens or not may_contain(&graph.tree, simulation.key)
    if simulation.made:
        expand(game, node, simulation.key, simulation.widens, &graph.tuning, workspace)


cdef inline int attach(Graph* graph, const Simulation* simulation, Workspace* workspace) noexcept nogil:
    """Puts what was made into the graph. Returns the node that the simulation must play on from, or NO_NODE."""
    cdef Node* made = node_at(&graph.tree, simulation.slot)
    cdef Edge* edge
    if simulation.widens:
        widen(simulation.last, made, &graph.tuning)
        release(&graph.tree, simulation.slot)
        return NO_NODE
    edge = &simulation.last.edges[simulation.edges[simulation.depth - 1]]
    edge.flags &= ~PENDING
    edge.child = find(&graph.tree, simulation.key)
    if edge.child == NO_NODE:
        if not simulation.made:
            expand(graph.game, made, simulation.key, False, &graph.tuning, workspace)
        edge.child = simulation.slot
        insert_node(&graph.tree, simulation.slot, simulation.key)
    else:
        release(&graph.tree, simulation.slot)
    return edge.child if simulation.verifies and not node_at(&graph.tree, edge.child).flags & VERIFIED else NO_NODE


cdef inline void back_up(Graph* graph, const Simulation* simulation) noexcept nogil:
    """A busy node's value moves little with one visit. It is updated at once only in danger, or if a flag changed."""
    cdef int depth
    cdef bint urgent
    cdef Node* node
    cdef const Node* child
    cdef Edge* edge
    for depth in range(simulation.depth - 1, -1, -1):
        node = node_at(&graph.tree, simulation.nodes[depth])
        edge = &node.edges[simulation.edges[depth]]
        child = node_at(&graph.tree, edge.child)
        urgent = node.in_danger or edge.flags != child.flags
        edge.value, edge.verified, edge.flags = child.value, child.verified, child.flags
        edge.in_flight -= 1
        edge.visits += simulation.counts
        node.visits += simulation.counts
        if node.updates_to_skip and not urgent:
            node.updates_to_skip -= 1
        else:
            node.updates_to_skip = skips_after(node.visits, &graph.tuning)
            update_value(node, &graph.tuning)
