"""The search's constants, whose values are in `advisor/search/tuning.py`, and the scale on which it compares moves."""

from libc.math cimport sqrtf

from advisor.ext.game cimport Value, score
from advisor.ext.search.tree cimport LOST, WON, Edge

cdef enum:
    BUSY = 48  # visits

# The first five are in units of `score_scale`.
cdef struct Tuning:
    float exploration
    float prior_temperature
    float backup_temperature  # an edge this much worse than the best counts a quarter as much
    float lcb_width  # of the lower confidence bound that names the best move: taken off one with no visits
    float visit_penalty  # taken off a move for each e-fold of its visits past SHALLOW, when choosing what to search
    float static_weight  # of a node's own evaluation, in visits
    float prior_floor  # of any move, against 1 for the best
    float root_floor  # added to every prior at the root once it has SHALLOW visits, so that no move is overlooked
    float shared_gain  # the share of what was learnt after the cards tried so far that is taken to hold for the others
    float new_outcome_penalty  # in visits: before one more card is tried, the others are searched more deeply
    float progress_weight  # the game's
    int initial_width  # how many moves a new node evaluates, if the game has a policy
    unsigned int widening_visits  # after which it evaluates the rest
    unsigned int visits_per_skip  # for every so many past BUSY, a node goes one more without choosing or updating
    unsigned int verify_after_visits  # that a node in danger may have before it wants lines played through the danger
    float verified_half_visits  # the visits at which such lines count as much as the evaluation
    float verified_tolerance  # the estimate may exceed their chance to win by this multiple of it, over sqrt(visits)
    float verified_share  # the share of the estimated chance to win that they must bear out
    float verified_exploration  # where they do not, in units of what they fall short by


cdef inline int skips_after(unsigned int visits, const Tuning* tuning) noexcept nogil:
    return min(<unsigned int>255, (visits - BUSY) // tuning.visits_per_skip) if visits > BUSY else 0


cdef inline float score_scale(Value value, const Tuning* tuning) noexcept nogil:
    """How far apart the scores of sensible moves tend to be: least where the game is all but decided."""
    return <float>0.03 * tuning.progress_weight + <float>0.1 * sqrtf(max(<float>0, value.win * (1 - value.win)))


cdef inline float result_bonus(int flags, const Tuning* tuning) noexcept nogil:
    """Added to a score: any chance to win comes before a sure loss, however much progress the loss would make."""
    return (1 if flags & WON else -1 if flags & LOST else 0) * (2 + 2 * tuning.progress_weight)


cdef inline float edge_score(const Edge* edge, const Tuning* tuning) noexcept nogil:
    return result_bonus(edge.flags, tuning) + score(edge.value, tuning.progress_weight)


cdef inline Value mix(Value first, Value second, float share) noexcept nogil:
    """`share` is the first one's."""
    return Value(share * first.win + (1 - share) * second.win, share * first.progress + (1 - share) * second.progress)
