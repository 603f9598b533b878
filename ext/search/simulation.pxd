"""Simulations: each goes down the graph, adds a node, and goes back up."""

from cpython.time cimport perf_counter
from libc.math cimport INFINITY

from advisor.ext.game cimport Move, StateBuffer, Value, passing_loses
from advisor.ext.search.backup cimport update_value
from advisor.ext.search.danger cimport capped_value, is_unverified, needs_verifying
from advisor.ext.search.expansion cimport Graph, expand, node_key, skip_forced, widen
from advisor.ext.search.selection cimport select_edge
from advisor.ext.search.tree cimport (
    NO_NODE, SETTLED, VERIFIED, Edge, Node, draft, find, has_room, insert_node, node_at, offset_of, prefetch_node,
    prune, state_of,
)
from advisor.ext.search.tuning cimport skips_after

cdef enum:
    MAX_DEPTH = 256
    MOST_VISITS = 2_000_000_000

cdef struct Path:
    int depth
    Node* nodes[MAX_DEPTH]
    Edge* edges[MAX_DEPTH]


cdef inline Node* node_of_draft(Graph* graph, Node* node, int horizon, bint wide) noexcept nogil:
    """The graph's node for a draft's state, which is the draft itself if the state is new."""
    cdef int count = skip_forced(graph, state_of(&graph.tree, node), &horizon)
    node.key, node.horizon = node_key(graph.game, state_of(&graph.tree, node)), max(0, horizon)
    cdef Node* known = find(&graph.tree, node.key)
    if known != NULL:
        return widen(graph, known) if wide and known.is_narrow else known
    expand(graph, node, count, wide)
    insert_node(&graph.tree, node)
    return node


cdef inline Node* root_at(Graph* graph, const StateBuffer* state, bint next_turn) noexcept nogil:
    """A node with all of its moves. Any node that was found before this call may have moved."""
    if not has_room(&graph.tree, 1):
        prune(&graph.tree)
    return node_of_draft(graph, draft(&graph.tree, state), graph.game.danger_turns - next_turn, True)


cdef inline Node* child_after(Graph* graph, const Node* parent, Move move) noexcept nogil:
    cdef Node* node = draft(&graph.tree, state_of(&graph.tree, parent))
    cdef bint turn_ended = graph.game.apply(graph.game.rules, state_of(&graph.tree, node), move)
    return node_of_draft(graph, node, parent.horizon - turn_ended, False)


cdef inline void descend(Graph* graph, Node* node, Path* path) noexcept nogil:
    """Down to a new edge or node, or to one that is due for its other moves. In a danger it may play on."""
    cdef bint verifies = is_unverified(node, &graph.tuning)
    cdef Edge* edge = NULL
    cdef int place, nodes
    path.depth = 0
    while not node.flags & SETTLED and path.depth < MAX_DEPTH and has_room(&graph.tree, 1):
        place = select_edge(node, &graph.tuning, graph.seed, edge == NULL)
        if node.is_narrow and (place < 0 or node.visits >= graph.tuning.widening_visits):
            edge.child = offset_of(&graph.tree, widen(graph, node))
            return
        if place < 0:
            return
        verifies |= needs_verifying(node, &graph.tuning)
        edge, node.opened = &node.edges[place], max(<int>node.opened, place + 1)
        path.nodes[path.depth], path.edges[path.depth] = node, edge
        path.depth += 1
        prefetch_node(node_at(&graph.tree, edge.child))
        nodes = graph.tree.count
        if edge.child == NO_NODE or not node_at(&graph.tree, edge.child).key:
            edge.child = offset_of(&graph.tree, child_after(graph, node, edge.move))
        node = node_at(&graph.tree, edge.child)
        if (not edge.visits or graph.tree.count > nodes) and (node.flags & VERIFIED or not verifies):
            return


cdef inline void back_up(Graph* graph, const Path* path) noexcept nogil:
    """A busy node's value moves little with one visit. It is updated at once only in danger, or if a flag changed."""
    cdef int depth
    cdef bint urgent
    cdef Node* node
    cdef const Node* child
    cdef Edge* edge
    for depth in range(path.depth - 1, -1, -1):
        node, edge = path.nodes[depth], path.edges[depth]
        child = node_at(&graph.tree, edge.child)
        urgent = node.in_danger or edge.flags != child.flags
        edge.value, edge.verified, edge.flags = child.value, child.verified, child.flags
        edge.visits += 1
        node.visits += 1
        if node.updates_to_skip and not urgent:
            node.updates_to_skip -= 1
        else:
            node.updates_to_skip = skips_after(node.visits, &graph.tuning)
            update_value(node, &graph.tuning)


cdef inline bint is_finished(const Node* root) noexcept nogil:
    return root.flags & SETTLED or root.visits >= MOST_VISITS


cdef inline Node* simulate(Graph* graph, const StateBuffer* state, long long simulations,
                           double deadline) noexcept nogil:
    """Returns the root. It stops early if more search can change nothing."""
    cdef Path path
    cdef Node* root = root_at(graph, state, False)
    while simulations > 0 and not is_finished(root) and (deadline == INFINITY or perf_counter() < deadline):
        if not has_room(&graph.tree, 1):
            root = root_at(graph, state, False)
        descend(graph, root, &path)
        back_up(graph, &path)
        graph.simulations += 1
        simulations -= 1
    return root


cdef inline Value value_of(const Graph* graph, const Node* node) noexcept nogil:
    return capped_value(node, &graph.tuning) if node.flags & VERIFIED else node.estimate


cdef inline bint knows(Graph* graph, const StateBuffer* start) noexcept nogil:
    """Whether the search has been at this state, and no danger has since come into sight."""
    cdef StateBuffer state = start[0]
    cdef int ended = 0, turns = graph.game.danger_turns
    skip_forced(graph, &state, &ended)
    cdef const Node* node = find(&graph.tree, node_key(graph.game, &state))
    if node == NULL or turns - node.horizon > 1:
        return False
    return node.horizon == turns or not passing_loses(
        graph.game, &state, turns, graph.moves, graph.chances, graph.scratch
    )
