"""Typed, read-only queries about a client, for the agents."""
