"""The search's constants. ``ext/search/tuning.pxd`` says what each one does."""

TUNING = {
    "exploration": 0.7,
    "prior_temperature": 0.7,
    "backup_temperature": 0.5,
    "caution": 0.5,
    "depth_bias": 0.15,
    "first_weight": 0.25,
    "prior_floor": 0.005,
    "first_width": 5,
    "widening_visits": 4,
    "unchecked_visits": 3,
    "patience": 4,
    "trust": 0.6,
    "wary_exploration": 0.5,
}
# Progress is the surer guide while the end is far off. In the last turns the search sees the end, and the win decides.
LAST_TURNS, LAST_TURNS_PROGRESS_WEIGHT = 2, 0.1
MEMORY = 320 << 20  # for the nodes; with Python and the threads' own, a process stays under 500 MB
