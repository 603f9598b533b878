"""The search's constants. ``ext/search/tuning.pxd`` says what each one does."""

import sys

TUNING = {
    "exploration": 0.7,
    "prior_temperature": 0.35,
    "backup_temperature": 0.5,
    "lcb_width": 1.2,
    "visit_penalty": 0.15,
    "static_weight": 0.15,
    "prior_floor": 0.003,
    "root_floor": 0.15,
    "shared_gain": 0.8,
    "new_outcome_penalty": 1.5,
    "initial_width": 3,
    "widening_visits": 6,
    "visits_per_skip": 16,
    "verify_after_visits": 12,
    "verified_half_visits": 8,
    "verified_tolerance": 15,
    "verified_share": 0.5,
    "verified_exploration": 0.5,
}
# Progress is the surer guide while the end is far off. In the last turn the win decides, and only lines
# that were played to the end count.
LAST_TURN = {"progress_weight": 0.1, "verify_after_visits": 0, "verified_tolerance": 0, "verified_share": 1}
MEMORY = 288 << 20  # for the nodes; with Python and the threads' own, a process stays under 500 MB
SIDE_MEMORY = 64 << 20  # for a short search beside that one, such as a review while the game goes on
if sys.platform == "emscripten":  # a phone closes a page that takes much more than 300 MB
    MEMORY, SIDE_MEMORY = 32 << 20, 8 << 20
