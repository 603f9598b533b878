"""The compiled modules. Their sources are in the top-level ``ext`` folder."""
