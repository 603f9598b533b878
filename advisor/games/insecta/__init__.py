"""Corps of Discovery: Insecta."""
