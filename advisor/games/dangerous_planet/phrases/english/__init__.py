"""Rulebook English, translated into phrases. It is imported only for a text that is not phrases already.

``words`` cuts a sentence into words, ``grammar`` turns those into drafts by the ``.grammar`` files, ``drafts`` makes
phrases of them, and ``cards`` puts a card together from its sentences.
"""
