"""The contracts that a game fulfils: ``Game``, ``View``, ``Companion``, its table of fields and its capabilities."""
