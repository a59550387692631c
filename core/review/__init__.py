"""A finished run's record, the consultant's decisions on it, and what has changed since the last."""
