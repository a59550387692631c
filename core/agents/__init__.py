"""The agent graph and its observers."""
