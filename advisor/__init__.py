"""Best moves and honest odds for co-operative board games."""
