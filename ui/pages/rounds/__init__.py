"""Where each round of the loop was weak, and why."""
