"""The Analysis page: the agents at work, beside the report."""
