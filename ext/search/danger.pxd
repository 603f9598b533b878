"""Known danger, which the evaluation may be blind to.

A state is in danger if doing nothing would lose the game within the table's next few turns. The evaluation of such a
state assumes that the danger will be met, and a turn has so many lines that a search could go on believing that for
ever. So beside its `estimate` the node keeps a `verified` value, from only those lines that were played until the
danger was past or the game was over. While that falls short, simulations do not stop at their first new node but play
on, moves are chosen by the verified values, and the node's value sinks to the verified one.

The turns are counted from the real table, and not from each node. Otherwise a hard game would always be in some danger,
and be judged by a few barely searched lines to its very end.
"""

from libc.math cimport sqrtf

from advisor.ext.basics cimport u32
from advisor.ext.game cimport Value, score
from advisor.ext.search.tree cimport LOST, SETTLED, VERIFIED, Edge, Node
from advisor.ext.search.tuning cimport Tuning, mix, result_bonus


cdef inline bint is_unverified(const Node* node, const Tuning* tuning) noexcept nogil:
    return node.in_danger and (
        not node.flags & VERIFIED or node.verified.win < tuning.verified_share * node.estimate.win
    )


cdef inline bint needs_verifying(const Node* node, const Tuning* tuning) noexcept nogil:
    """The evaluation is right about most dangers, and one barely searched line would only add noise."""
    return is_unverified(node, tuning) and node.visits >= tuning.verify_after_visits


cdef inline bint selects_by_verified(const Node* node, const Tuning* tuning) noexcept nogil:
    return needs_verifying(node, tuning) and node.flags & VERIFIED


cdef inline Value capped(Value estimate, Value verified, u32 visits, const Tuning* tuning) noexcept nogil:
    """The estimate, as far as it is verified. A few lines miss the best play, so they may fall somewhat short of it."""
    cdef float shortfall = estimate.win - verified.win
    if shortfall <= 0:
        return estimate
    cdef float share = tuning.verified_tolerance / sqrtf(1 + visits) * verified.win / shortfall
    return mix(estimate, verified, min(<float>1, share))


cdef inline Value capped_value(const Node* node, const Tuning* tuning) noexcept nogil:
    return capped(node.estimate, node.verified, node.visits, tuning)


cdef inline Value edge_value(const Node* node, const Edge* edge, const Tuning* tuning) noexcept nogil:
    """Where the node selects by verified values, it is capped by its own, or failing that by its siblings'."""
    if not selects_by_verified(node, tuning):
        return edge.value
    if edge.flags & VERIFIED:
        return capped(edge.value, edge.verified, edge.visits, tuning)
    return capped(edge.value, node.verified, node.visits, tuning)


cdef inline bint verify_by_best_move(Node* node, const Tuning* tuning) noexcept nogil:
    """A move that loses on the spot says nothing about the others, so only those that were searched count."""
    cdef const Edge* edge
    cdef float rating, best = 0
    cdef bint found = False, searched = False
    cdef int index
    for index in range(node.edge_count):
        edge = &node.edges[index]
        if edge.flags & VERIFIED:
            searched |= edge.visits > 0
            rating = result_bonus(edge.flags, tuning) + score(edge.verified, tuning.progress_weight)
            if rating > best or not found:
                found, best, node.verified = True, rating, edge.verified
    return searched


cdef inline bint verify_by_outcomes(Node* node) noexcept nogil:
    """The cards that were searched stand for those that were not."""
    cdef const Edge* edge
    cdef Value known = Value(0, 0), sample = Value(0, 0)
    cdef float known_chance = 0, sample_chance = 0, chance = 0
    cdef int index
    for index in range(node.edge_count):
        edge = &node.edges[index]
        chance += edge.prior
        if edge.flags & VERIFIED:
            known_chance += edge.prior
            known = mix(edge.verified, known, edge.prior / known_chance)
            if edge.visits:
                sample_chance += edge.prior
                sample = mix(edge.verified, sample, edge.prior / sample_chance)
    node.verified = mix(known, sample, known_chance / chance)
    return sample_chance > 0


cdef inline void update_verified(Node* node, const Tuning* tuning) noexcept nogil:
    """Also sets the value, from that and the estimate."""
    cdef float lines = node.visits / tuning.verified_half_visits
    node.value = node.estimate
    if not node.in_danger or node.flags & (SETTLED | LOST):
        node.verified = node.estimate
        node.flags |= VERIFIED
    elif verify_by_outcomes(node) if node.is_reveal else verify_by_best_move(node, tuning):
        node.value = mix(node.estimate, capped_value(node, tuning), 1 / (1 + lines * lines))
        node.flags |= VERIFIED
