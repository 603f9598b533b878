"""The page and the advisor as a static site, which ``make app`` builds. It is no part of the Python package."""
