"""Reductions and credits. Each is a screen: the company may qualify, for about this much."""
