"""Which edge a simulation follows, and which move is named as the best."""

from libc.math cimport logf, sqrtf

from advisor.ext.basics cimport scramble, u64
from advisor.ext.game cimport score
from advisor.ext.search.danger cimport edge_value, selects_by_verified
from advisor.ext.search.tree cimport LOST, SETTLED, Edge, Node
from advisor.ext.search.tuning cimport Tuning, result_bonus, score_scale, skips_after

cdef enum:
    SHALLOW = 1000  # visits; below this, depth is worth more than breadth


cdef inline int closing_flags(const Node* node) noexcept nogil:
    """A lost line is searched, for its progress, only when all are lost."""
    return SETTLED | (LOST & ~node.flags)


cdef inline int select_move(const Node* node, const Tuning* tuning, bint root) noexcept nogil:
    """PUCT.

    What a search learns is often true of every move, so without the visit penalty the first to be searched
    would keep every visit.
    """
    cdef float scale = score_scale(node.value, tuning)
    cdef float rating, best = -1, bonus = tuning.exploration * scale * sqrtf(1 + node.visits)
    cdef float floor = root * tuning.root_floor * min(<float>1, node.visits / <float>SHALLOW)
    cdef int index, chosen = -1, closed = closing_flags(node)
    cdef const Edge* edge
    for index in range(node.edge_count):
        edge = &node.edges[index]
        if not edge.flags & closed:
            rating = score(edge.value, tuning.progress_weight)
            rating += bonus * (edge.prior + floor) / (1 + edge.visits)
            if edge.visits > SHALLOW:
                rating -= tuning.visit_penalty * scale * logf(edge.visits / <float>SHALLOW)
            if rating > best or chosen < 0:
                best, chosen = rating, index
            if index >= node.opened:
                break
    return chosen


cdef inline int select_verified_move(const Node* node, const Tuning* tuning) noexcept nogil:
    """PUCT on the verified values. The further the evaluation was out, the less its priors are followed."""
    cdef float shortfall = score(node.estimate, tuning.progress_weight) - score(node.verified, tuning.progress_weight)
    cdef float scale = (
        tuning.exploration * score_scale(node.value, tuning) + tuning.verified_exploration * max(0, shortfall)
    )
    cdef float rating, best = -1, bonus = scale * sqrtf(1 + node.visits), even = <float>1 / node.edge_count
    cdef int index, chosen = -1, closed = closing_flags(node)
    cdef const Edge* edge
    for index in range(node.edge_count):
        edge = &node.edges[index]
        if not edge.flags & closed:
            rating = score(edge_value(node, edge, tuning), tuning.progress_weight)
            rating += bonus * (edge.prior + even) / (2 + 2 * edge.visits)
            if rating > best or chosen < 0:
                best, chosen = rating, index
    return chosen


cdef inline int select_outcome(const Node* node, const Tuning* tuning, u64 seed) noexcept nogil:
    """Visits follow the chances. Ties fall by the card and the seed alone, so rival plans meet the same cards."""
    cdef float rating, best = -1
    cdef int index, chosen = -1, closed = closing_flags(node)
    cdef const Edge* edge
    for index in range(node.edge_count):
        edge = &node.edges[index]
        if not edge.flags & closed:
            rating = (256 + (scramble(edge.move ^ seed) & 255)) / <float>512
            rating += tuning.new_outcome_penalty * (not edge.visits)
            rating = edge.prior / (edge.visits + rating)
            if rating > best:
                best, chosen = rating, index
    return chosen


cdef inline int select_edge(Node* node, const Tuning* tuning, u64 seed, bint root) noexcept nogil:
    """-1 if every edge is closed. One more visit hardly changes a busy edge's rating, so it gets several in a row."""
    cdef int place
    if node.repeats and not node.edges[node.last_edge].flags & closing_flags(node):
        node.repeats -= 1
        return node.last_edge
    if node.is_reveal:
        place = select_outcome(node, tuning, seed)
    elif selects_by_verified(node, tuning):
        place = select_verified_move(node, tuning)
    else:
        place = select_move(node, tuning, root)
    if place >= 0:
        node.last_edge, node.repeats = place, skips_after(node.edges[place].visits, tuning)
    return place


cdef inline float lower_bound(const Edge* edge, const Node* node, const Tuning* tuning) noexcept nogil:
    """For naming the best move: an estimate from few visits may be high by luck."""
    cdef float margin = 0 if edge.flags & SETTLED else tuning.lcb_width * score_scale(node.value, tuning)
    cdef float rating = score(edge_value(node, edge, tuning), tuning.progress_weight)
    return result_bonus(edge.flags, tuning) + rating - margin / sqrtf(1 + edge.visits)


cdef inline const Edge* best_edge(const Node* node, const Tuning* tuning) noexcept nogil:
    cdef int index, best = 0
    for index in range(1, node.edge_count):
        if lower_bound(&node.edges[index], node, tuning) > lower_bound(&node.edges[best], node, tuning):
            best = index
    return &node.edges[best]
