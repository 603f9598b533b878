"""The compiled half of Insecta."""
