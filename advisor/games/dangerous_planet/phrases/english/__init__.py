"""Rulebook English, read into a card's meaning. It is imported only for a text that is not phrases already.

``sentences`` cuts a text up and sets its flavour aside. ``words`` and ``grammar`` make a ``tree`` of each sentence, by
the ``.grammar`` files. ``cards`` puts a card together from the trees, and ``values`` does so for those that give costs.
``effects``, ``pieces`` and ``crew`` read what happens once, and ``rules`` what lasts; ``scene`` says what the nouns
refer to, and ``lowering`` makes the engine's operations of it all.
"""
