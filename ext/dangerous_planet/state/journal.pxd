"""Telling what happens, for those who ask. The search does not, so it pays for one branch that is never taken."""

from advisor.ext.dangerous_planet.codes cimport NOWHERE
from advisor.ext.dangerous_planet.state.structs cimport MAX_FACTS, Fact, Rules

cdef extern from * nogil:
    bint unlikely(bint condition) noexcept  # Cython's own macro


cdef inline void tell_fact(const Rules* rules, Fact fact) noexcept nogil:
    if unlikely(rules.journal != NULL) and rules.journal.size < MAX_FACTS:
        rules.journal.facts[rules.journal.size] = fact
        rules.journal.size += 1


cdef inline void tell(const Rules* rules, int told, int what) noexcept nogil:
    tell_fact(rules, Fact(told, what, 0, NOWHERE, NOWHERE, NOWHERE))


cdef inline void tell_count(const Rules* rules, int told, int count) noexcept nogil:
    tell_fact(rules, Fact(told, 0, count, NOWHERE, NOWHERE, NOWHERE))


cdef inline void tell_at(const Rules* rules, int told, int what, int count, int at) noexcept nogil:
    tell_fact(rules, Fact(told, what, count, at, NOWHERE, NOWHERE))


cdef inline void tell_way(const Rules* rules, int told, int what, int count, int at, int to) noexcept nogil:
    tell_fact(rules, Fact(told, what, count, at, to, NOWHERE))


cdef inline void tell_card(const Rules* rules, int told, int what, int count, int card) noexcept nogil:
    tell_fact(rules, Fact(told, what, count, NOWHERE, NOWHERE, card))
