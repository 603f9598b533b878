"""What a node is worth, and what is known for sure about it, given its edges."""

from advisor.ext.game cimport Value
from advisor.ext.search.danger cimport weigh_danger
from advisor.ext.search.tree cimport GROUNDED, LOST, PENDING, PROVED, SETTLED, WIDE, WON, Edge, Node
from advisor.ext.search.tuning cimport Tuning, mix, spread, standing


cdef inline int sum_up(const Node* node, int shared, bint closed) noexcept nogil:
    """`shared` are the flags of all edges, and `closed` says that each is settled or lost."""
    if node.breadth != WIDE:
        return node.premise
    if not shared & (WON | LOST):
        return node.premise or closed * SETTLED
    return node.premise | (shared if node.complete else shared & ~PROVED)


cdef inline void weigh_outcomes(Node* node, const Tuning* tuning) noexcept nogil:
    """The mean over all cards. What the search finds after one card, it would mostly find after the others too."""
    cdef int index, shared = SETTLED | WON | LOST | PROVED
    cdef bint closed = True
    cdef double win = 0, progress = 0, chances = 0, tried = 0, untried = 0, carry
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
    node.hope = Value(win / chances, progress / chances)
    if not tried:
        node.first_value = node.hope
    elif untried:
        carry = tuning.carry * untried / tried * node.visits / (node.visits + 1.0)
        node.hope.win = min(1, max(0, node.hope.win + carry * (node.hope.win - node.first_value.win)))
        node.hope.progress += carry * (node.hope.progress - node.first_value.progress)
    node.flags = sum_up(node, shared, closed)


cdef inline void weigh_moves(Node* node, const Tuning* tuning) noexcept nogil:
    """A mean that leans to the best edges. The plain maximum would collect the evaluation's errors."""
    cdef int index, count = node.edge_count, shared = SETTLED | LOST | PROVED
    cdef bint closed = True
    cdef const Edge* edge
    cdef const Edge* best = &node.edges[0]
    cdef float rating, top = standing(best, tuning), weight, weights = 0, win = 0, progress = 0
    for index in range(node.edge_count):
        edge = &node.edges[index]
        shared &= edge.flags
        rating = standing(edge, tuning)
        if rating > top:
            best, top = edge, rating
        if not edge.flags & (SETTLED | LOST):
            closed = False
            if index >= node.opened:
                count = index + 1
                break
    node.flags = best.flags & ~(PENDING | GROUNDED) if best.flags & WON else sum_up(node, shared, closed)
    if best.flags & SETTLED:
        node.hope = best.value
        return
    cdef float steepness = 1 / (tuning.backup_temperature * spread(node.first_value, tuning))
    for index in range(count):
        edge = &node.edges[index]
        if not edge.flags & LOST & ~best.flags and (edge.visits or edge == best):
            weight = 1 + steepness * (top - standing(edge, tuning))
            weight = (edge.visits + (edge == best)) / (weight * weight)
            weights += weight
            win += weight * edge.value.win
            progress += weight * edge.value.progress
    weight = 0 if best.flags & LOST else tuning.first_weight / (tuning.first_weight + 1 + node.visits)
    node.hope = mix(node.first_value, Value(win / weights, progress / weights), weight)


cdef inline void weigh(Node* node, const Tuning* tuning) noexcept nogil:
    if node.is_reveal:
        weigh_outcomes(node, tuning)
    elif node.edge_count:
        weigh_moves(node, tuning)
    weigh_danger(node, tuning)
