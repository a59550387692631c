"""Follow-up questions about a client. Start at `conversation`."""
