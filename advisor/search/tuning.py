"""The search's constants. ``ext/search/tuning.pxd`` says what each one does."""

TUNING = {
    "exploration": 0.7,
    "prior_temperature": 0.35,
    "backup_temperature": 0.5,
    "caution": 1.2,
    "depth_bias": 0.15,
    "first_weight": 0.15,
    "prior_floor": 0.003,
    "root_floor": 0.15,
    "carry": 0.8,
    "reluctance": 1.5,
    "first_width": 3,
    "widening_visits": 6,
    "stride": 16,
    "unchecked_visits": 12,
    "patience": 8,
    "allowance": 15,
    "trust": 0.5,
    "wary_exploration": 0.5,
}
# Progress is the surer guide while the end is far off. In the last turn the win decides, and only lines
# that were played to the end count.
LAST_TURN = {"progress_weight": 0.1, "unchecked_visits": 0, "allowance": 0, "trust": 1}
MEMORY = 320 << 20  # for the nodes; with Python and the threads' own, a process stays under 500 MB
SIDE_MEMORY = 64 << 20  # for a short search beside that one, such as a review while the game goes on
