"""Known danger, which the evaluation may be blind to.

A state is in danger if doing nothing would lose the game within the table's next few turns. The evaluation's hope for
such a state is a promise that the danger will be met, and a turn has so many lines that a search could go on believing
it for ever. So the node keeps a second value, `seen`, from only those lines that were played until the danger was past
or the game was over. While that falls short, simulations do not stop at their first new node but play on, moves are
chosen by what was seen, and the node's value sinks to it.

The turns are counted from the real table, and not from each node. Otherwise a hard game would always be in some danger,
and be judged by a few hasty lines to its very end.
"""

from libc.math cimport sqrtf

from advisor.ext.basics cimport u32
from advisor.ext.game cimport Value, score
from advisor.ext.search.tree cimport GROUNDED, LOST, SETTLED, Edge, Node
from advisor.ext.search.tuning cimport Tuning, mix, tier


cdef inline bint is_unproven(const Node* node, const Tuning* tuning) noexcept nogil:
    return node.in_danger and (not node.flags & GROUNDED or node.seen.win < tuning.trust * node.hope.win)


cdef inline bint wants_proof(const Node* node, const Tuning* tuning) noexcept nogil:
    """The evaluation is right about most dangers, and one hasty line would only add noise."""
    return is_unproven(node, tuning) and node.visits >= tuning.unchecked_visits


cdef inline bint is_wary(const Node* node, const Tuning* tuning) noexcept nogil:
    return wants_proof(node, tuning) and node.flags & GROUNDED


cdef inline Value believed(Value hope, Value seen, u32 visits, const Tuning* tuning) noexcept nogil:
    """The hope, as far as it is borne out. A few lines miss the best play, so they may fall somewhat short of it."""
    cdef float shortfall = hope.win - seen.win
    if shortfall <= 0:
        return hope
    return mix(hope, seen, min(<float>1, tuning.allowance / sqrtf(1 + visits) * seen.win / shortfall))


cdef inline Value borne_out(const Node* node, const Edge* edge, const Tuning* tuning) noexcept nogil:
    """An edge's value. At a wary node it goes by what has been seen after it, or failing that after its siblings."""
    if not is_wary(node, tuning):
        return edge.value
    if edge.flags & GROUNDED:
        return believed(edge.value, edge.seen, edge.visits, tuning)
    return believed(edge.value, node.seen, node.visits, tuning)


cdef inline bint see_best_move(Node* node, const Tuning* tuning) noexcept nogil:
    """A move that loses on the spot says nothing about the others, so only those that were searched count."""
    cdef const Edge* edge
    cdef float rating, best = 0
    cdef bint found = False, searched = False
    cdef int index
    for index in range(node.edge_count):
        edge = &node.edges[index]
        if edge.flags & GROUNDED:
            searched |= edge.visits > 0
            rating = tier(edge.flags, tuning) + score(edge.seen, tuning.progress_weight)
            if rating > best or not found:
                found, best, node.seen = True, rating, edge.seen
    return searched


cdef inline bint see_outcomes(Node* node) noexcept nogil:
    """The cards that were searched stand for those that were not."""
    cdef const Edge* edge
    cdef Value known = Value(0, 0), sample = Value(0, 0)
    cdef float known_chance = 0, sample_chance = 0, chance = 0
    cdef int index
    for index in range(node.edge_count):
        edge = &node.edges[index]
        chance += edge.prior
        if edge.flags & GROUNDED:
            known_chance += edge.prior
            known = mix(edge.seen, known, edge.prior / known_chance)
            if edge.visits:
                sample_chance += edge.prior
                sample = mix(edge.seen, sample, edge.prior / sample_chance)
    node.seen = mix(known, sample, known_chance / chance)
    return sample_chance > 0


cdef inline void weigh_danger(Node* node, const Tuning* tuning) noexcept nogil:
    """Sets the value from the hope."""
    cdef float lines = node.visits / tuning.patience
    node.value = node.hope
    if not node.in_danger or node.flags & (SETTLED | LOST):
        node.seen = node.hope
        node.flags |= GROUNDED
    elif see_outcomes(node) if node.is_reveal else see_best_move(node, tuning):
        node.value = mix(node.hope, believed(node.hope, node.seen, node.visits, tuning), 1 / (1 + lines * lines))
        node.flags |= GROUNDED
