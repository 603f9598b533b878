"""Between the Python records of `rules.py` and `snapshot.py`, and the C structs."""

from advisor.ext.dangerous_planet.state.structs cimport Journal, Rules, State


cdef int pack_rules(object source, Rules* rules) except -1
cdef int pack_state(const Rules* rules, object snapshot, State* state) except -1
cdef object unpack_state(const Rules* rules, const State* state)
cdef list unpack_facts(const Journal* journal)
