"""Which edge a simulation follows, and which move is named as the best."""

from libc.math cimport logf, sqrtf

from advisor.ext.basics cimport scramble, u64
from advisor.ext.game cimport score
from advisor.ext.search.danger cimport borne_out, is_wary
from advisor.ext.search.tree cimport LOST, PENDING, SETTLED, Edge, Node
from advisor.ext.search.tuning cimport Tuning, spread, stride_after, tier

cdef enum:
    SHALLOW = 1000  # visits; below this, depth is worth more than breadth


cdef inline int closing_flags(const Node* node) noexcept nogil:
    """A lost line is searched, for its progress, only when all are lost."""
    return SETTLED | PENDING | (LOST & ~node.flags)


cdef inline int pick_move(const Node* node, const Tuning* tuning, bint root) noexcept nogil:
    """PUCT.

    What a search learns is often true of every move, so without the depth bias the first to be searched
    would keep every visit.
    """
    cdef float scale = spread(node.value, tuning)
    cdef float rating, best = -1, bonus = tuning.exploration * scale * sqrtf(1 + node.visits)
    cdef float floor = root * tuning.root_floor * min(<float>1, node.visits / <float>SHALLOW)
    cdef int index, chosen = -1, closed = closing_flags(node)
    cdef const Edge* edge
    for index in range(node.edge_count):
        edge = &node.edges[index]
        if not edge.flags & closed:
            rating = score(edge.value, tuning.progress_weight)
            rating += bonus * (edge.prior + floor) / (1 + edge.visits + 2 * edge.in_flight)
            if edge.visits > SHALLOW:
                rating -= tuning.depth_bias * scale * logf(edge.visits / <float>SHALLOW)
            if rating > best or chosen < 0:
                best, chosen = rating, index
            if index >= node.opened:
                break
    return chosen


cdef inline int pick_warily(const Node* node, const Tuning* tuning) noexcept nogil:
    """PUCT on what has been seen. The further the evaluation was out, the less its priors are followed."""
    cdef float shortfall = score(node.hope, tuning.progress_weight) - score(node.seen, tuning.progress_weight)
    cdef float scale = tuning.exploration * spread(node.value, tuning) + tuning.wary_exploration * max(0, shortfall)
    cdef float rating, best = -1, bonus = scale * sqrtf(1 + node.visits), even = <float>1 / node.edge_count
    cdef int index, chosen = -1, closed = closing_flags(node)
    cdef const Edge* edge
    for index in range(node.edge_count):
        edge = &node.edges[index]
        if not edge.flags & closed:
            rating = score(borne_out(node, edge, tuning), tuning.progress_weight)
            rating += bonus * (edge.prior + even) / (2 + 2 * edge.visits + 4 * edge.in_flight)
            if rating > best or chosen < 0:
                best, chosen = rating, index
    return chosen


cdef inline int pick_outcome(const Node* node, const Tuning* tuning, u64 seed) noexcept nogil:
    """Visits follow the chances. Ties fall by the card and the seed alone, so rival plans meet the same cards."""
    cdef float rating, best = -1
    cdef int index, chosen = -1, closed = closing_flags(node)
    cdef const Edge* edge
    for index in range(node.edge_count):
        edge = &node.edges[index]
        if not edge.flags & closed:
            rating = (256 + (scramble(edge.move ^ seed) & 255)) / <float>512 + tuning.reluctance * (not edge.visits)
            rating = edge.prior / (edge.visits + edge.in_flight + rating)
            if rating > best:
                best, chosen = rating, index
    return chosen


cdef inline int pick_edge(Node* node, const Tuning* tuning, u64 seed, bint root) noexcept nogil:
    """-1 if every edge is closed. One more visit hardly changes a busy edge's rating, so it gets several in a row."""
    cdef int place
    if node.repeats and not node.edges[node.habit].flags & closing_flags(node):
        node.repeats -= 1
        return node.habit
    if node.is_reveal:
        place = pick_outcome(node, tuning, seed)
    else:
        place = pick_warily(node, tuning) if is_wary(node, tuning) else pick_move(node, tuning, root)
    if place >= 0:
        node.habit, node.repeats = place, stride_after(node.edges[place].visits, tuning)
    return place


cdef inline float safe_score(const Edge* edge, const Node* node, const Tuning* tuning) noexcept nogil:
    """For naming the best move: an estimate from few visits may be high by luck."""
    cdef float doubt = 0 if edge.flags & SETTLED else tuning.caution * spread(node.value, tuning)
    cdef float rating = score(borne_out(node, edge, tuning), tuning.progress_weight)
    return tier(edge.flags, tuning) + rating - doubt / sqrtf(1 + edge.visits)
