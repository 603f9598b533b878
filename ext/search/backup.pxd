"""What a node is worth, and what is known for sure about it, given its edges."""

from advisor.ext.game cimport Value
from advisor.ext.search.danger cimport update_verified
from advisor.ext.search.tree cimport LOST, PROVED, SETTLED, VERIFIED, WON, Edge, Node
from advisor.ext.search.tuning cimport Tuning, edge_score, mix, score_scale


cdef inline int combined_flags(const Node* node, int shared, bint closed) noexcept nogil:
    """`shared` are the flags of all edges, and `closed` says that each is settled or lost."""
    if node.is_narrow:
        return node.own_flags
    if not shared & (WON | LOST):
        return node.own_flags or closed * SETTLED
    return node.own_flags | (shared if node.complete else shared & ~PROVED)


cdef inline void average_outcomes(Node* node, const Tuning* tuning) noexcept nogil:
    """The mean over all cards. What the search finds after one card, it would mostly find after the others too."""
    cdef int index, shared = SETTLED | WON | LOST | PROVED
    cdef bint closed = True
    cdef double win = 0, progress = 0, chances = 0, tried = 0, untried = 0, share
    cdef const Edge* edge
    for index in range(node.edge_count):
        edge = &node.edges[index]
        win += edge.prior * edge.value.win
        progress += edge.prior * edge.value.progress
        chances += edge.prior
        tried += edge.prior * (edge.visits > 0)
        untried += edge.prior * (not edge.visits and not edge.flags & (SETTLED | LOST))
        shared &= edge.flags
        closed &= edge.flags & (SETTLED | LOST) != 0
    node.estimate = Value(win / chances, progress / chances)
    if not tried:
        node.static_value = node.estimate
    elif untried:
        share = tuning.shared_gain * untried / tried * node.visits / (node.visits + 1.0)
        node.estimate.win = min(1, max(0, node.estimate.win + share * (node.estimate.win - node.static_value.win)))
        node.estimate.progress += share * (node.estimate.progress - node.static_value.progress)
    node.flags = combined_flags(node, shared, closed)


cdef inline void average_moves(Node* node, const Tuning* tuning) noexcept nogil:
    """A mean that leans to the best edges. The plain maximum would collect the evaluation's errors."""
    cdef int index, count = node.edge_count, shared = SETTLED | LOST | PROVED
    cdef bint closed = True
    cdef const Edge* edge
    cdef const Edge* best = &node.edges[0]
    cdef float rating, top = edge_score(best, tuning), weight, weights = 0, win = 0, progress = 0
    for index in range(node.edge_count):
        edge = &node.edges[index]
        shared &= edge.flags
        rating = edge_score(edge, tuning)
        if rating > top:
            best, top = edge, rating
        if not edge.flags & (SETTLED | LOST):
            closed = False
            if index >= node.opened:
                count = index + 1
                break
    node.flags = best.flags & ~VERIFIED if best.flags & WON else combined_flags(node, shared, closed)
    if best.flags & SETTLED:
        node.estimate = best.value
        return
    cdef float steepness = 1 / (tuning.backup_temperature * score_scale(node.static_value, tuning))
    for index in range(count):
        edge = &node.edges[index]
        if not edge.flags & LOST & ~best.flags and (edge.visits or edge == best):
            weight = 1 + steepness * (top - edge_score(edge, tuning))
            weight = (edge.visits + (edge == best)) / (weight * weight)
            weights += weight
            win += weight * edge.value.win
            progress += weight * edge.value.progress
    weight = 0 if best.flags & LOST else tuning.static_weight / (tuning.static_weight + 1 + node.visits)
    node.estimate = mix(node.static_value, Value(win / weights, progress / weights), weight)


cdef inline void update_value(Node* node, const Tuning* tuning) noexcept nogil:
    if node.is_reveal:
        average_outcomes(node, tuning)
    elif node.edge_count:
        average_moves(node, tuning)
    update_verified(node, tuning)
