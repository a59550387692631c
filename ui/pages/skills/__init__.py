"""Editing skills and memory, with a preview of the prompt."""
