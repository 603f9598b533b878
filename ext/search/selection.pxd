"""Which edge a simulation follows, and what a node is worth given its edges."""

from libc.math cimport logf, sqrtf

from advisor.ext.basics cimport scramble, u64
from advisor.ext.game cimport Value, score
from advisor.ext.search.tree cimport LOST, PENDING, PROVED, SETTLED, WON, Edge, Node

cdef enum:
    SHALLOW = 1000  # visits; below this, depth is worth more than breadth

# The first five are in units of `spread`. `advisor/search/tuning.py` has the values.
cdef struct Tuning:
    float exploration
    float prior_temperature
    float backup_temperature  # an edge this much worse than the best counts a quarter as much
    float caution  # taken off an unvisited move when the best one is named
    float depth_bias  # taken off a move for each e-fold of its visits past SHALLOW, when choosing what to search
    float first_weight  # of a node's own evaluation, in visits
    float prior_floor  # of any move, against 1 for the best
    float progress_weight  # the game's


cdef inline float spread(Value value, const Tuning* tuning) noexcept nogil:
    """How far apart the scores of sensible moves tend to be: least where the game is all but decided."""
    return <float>0.03 * tuning.progress_weight + <float>0.1 * sqrtf(max(<float>0, value.win * (1 - value.win)))


cdef inline int pick_move(const Node* node, const Tuning* tuning) noexcept nogil:
    """PUCT. -1 if every edge is settled or pending.

    What a search learns is often true of every move, so without the depth bias the first to be searched
    would keep every visit.
    """
    cdef float rating, best = -1, bonus = tuning.exploration * spread(node.value, tuning) * sqrtf(1 + node.visits)
    cdef float bias = tuning.depth_bias * spread(node.value, tuning)
    cdef int index, chosen = -1
    cdef const Edge* edge
    for index in range(node.edge_count):
        edge = &node.edges[index]
        if not edge.flags & (SETTLED | PENDING):
            rating = score(edge.value, tuning.progress_weight)
            rating += bonus * edge.prior / (1 + edge.visits + 2 * edge.in_flight)
            if edge.visits > SHALLOW:
                rating -= bias * logf(edge.visits / <float>SHALLOW)
            if rating > best or chosen < 0:
                best, chosen = rating, index
            if index >= node.opened:
                break
    return chosen


cdef inline int pick_outcome(const Node* node, u64 seed) noexcept nogil:
    """Visits follow the chances. Ties fall by the card and the seed alone, so rival plans meet the same cards."""
    cdef float rating, best = -1
    cdef int index, chosen = -1
    cdef const Edge* edge
    for index in range(node.edge_count):
        edge = &node.edges[index]
        if not edge.flags & (SETTLED | PENDING):
            rating = (256 + (scramble(edge.move ^ seed) & 255)) / <float>512
            rating = edge.prior / (edge.visits + edge.in_flight + rating)
            if rating > best:
                best, chosen = rating, index
    return chosen


cdef inline float standing(const Edge* edge, const Tuning* tuning) noexcept nogil:
    """The score, but any chance to win comes before a sure loss, however much progress the loss would make."""
    cdef int tier = 1 if edge.flags & WON else -1 if edge.flags & LOST else 0
    return tier * (2 + 2 * tuning.progress_weight) + score(edge.value, tuning.progress_weight)


cdef inline float safe_score(const Edge* edge, const Node* node, const Tuning* tuning) noexcept nogil:
    """For naming the best move: an estimate from few visits may be high by luck."""
    cdef float doubt = tuning.caution * spread(node.value, tuning) / sqrtf(1 + edge.visits)
    return standing(edge, tuning) - (0 if edge.flags & SETTLED else doubt)


cdef inline void weigh_outcomes(Node* node) noexcept nogil:
    cdef int index, shared = SETTLED | WON | LOST | PROVED
    cdef double win = 0, progress = 0, chances = 0
    for index in range(node.edge_count):
        win += node.edges[index].prior * node.edges[index].value.win
        progress += node.edges[index].prior * node.edges[index].value.progress
        chances += node.edges[index].prior
        shared &= node.edges[index].flags
    node.value = Value(win / chances, progress / chances)
    node.flags = shared if node.complete and shared & (WON | LOST) else shared & ~PROVED


cdef inline void weigh_moves(Node* node, const Tuning* tuning) noexcept nogil:
    """A mean that leans to the best edges. The plain maximum would collect the evaluation's errors."""
    cdef int index, count = node.edge_count, shared = SETTLED | LOST | PROVED
    cdef const Edge* edge
    cdef const Edge* best = &node.edges[0]
    cdef float weight, weights = 0, win = 0, progress = 0
    cdef float steepness = 1 / (tuning.backup_temperature * spread(node.first_value, tuning))
    for index in range(node.edge_count):
        edge = &node.edges[index]
        shared &= edge.flags
        if standing(edge, tuning) > standing(best, tuning):
            best = edge
        if index >= node.opened and not edge.flags & SETTLED:
            count = index + 1
            break
    if best.flags & WON:
        node.flags = best.flags & ~PENDING
    else:
        node.flags = shared if node.complete else shared & ~PROVED
    if best.flags & SETTLED:
        node.value = best.value
        return
    for index in range(count):
        edge = &node.edges[index]
        if not edge.flags & LOST and (edge.visits or edge == best):
            weight = 1 + steepness * (standing(best, tuning) - standing(edge, tuning))
            weight = (edge.visits + (edge == best)) / (weight * weight)
            weights += weight
            win += weight * edge.value.win
            progress += weight * edge.value.progress
    weight = tuning.first_weight / (tuning.first_weight + 1 + node.visits)
    node.value.win = weight * node.first_value.win + (1 - weight) * win / weights
    node.value.progress = weight * node.first_value.progress + (1 - weight) * progress / weights


cdef inline void weigh(Node* node, const Tuning* tuning) noexcept nogil:
    if node.is_reveal:
        weigh_outcomes(node)
    elif node.edge_count:
        weigh_moves(node, tuning)
