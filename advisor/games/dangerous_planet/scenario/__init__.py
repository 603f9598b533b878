"""What is fixed for one game, and setting one up."""
