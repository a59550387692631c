"""Guidance notes and their search."""
