"""What every layer may use: errors, names, seeds, files and workers. It knows no game."""
