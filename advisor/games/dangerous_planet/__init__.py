"""The Captain Is Dead: Dangerous Planet."""
