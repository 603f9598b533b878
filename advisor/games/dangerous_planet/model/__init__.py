"""Plain records, and the map."""
