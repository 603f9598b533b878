"""The compiled rules of Dangerous Planet."""
