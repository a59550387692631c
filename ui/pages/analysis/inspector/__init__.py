"""One node in detail, and the timeline of a run."""
