"""``advisor review``: grading a saved game, and showing the grades as text, JSON or a page."""
