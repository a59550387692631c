"""Stored clients and their runs."""
