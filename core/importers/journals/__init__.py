"""Journals and what follows from them."""
