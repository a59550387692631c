"""Corporate tax rules and their dated parameters."""
