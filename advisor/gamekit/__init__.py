"""What every game would otherwise write for itself. The protocols are the contracts, and these are a start on them."""
