"""A second model of the rules, written to be read. It shares no code or data with the product.

A game is a generator: it yields a ``Question``, is sent one of its options, and raises ``GameOver`` at the end.
Everything goes by name: locations as players write them, Skills as letters, cards as their phrases.
"""
