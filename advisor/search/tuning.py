"""The search's constants. ``ext/search/selection.pxd`` says what each one does."""

TUNING = {
    "exploration": 0.7,
    "prior_temperature": 0.7,
    "backup_temperature": 0.5,
    "caution": 0.5,
    "depth_bias": 0.15,
    "first_weight": 0.25,
    "prior_floor": 0.005,
}
MEMORY = 320 << 20  # for the nodes; with Python and the threads' own, a process stays under 500 MB
