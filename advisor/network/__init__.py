"""The weights of a value network, as files."""
