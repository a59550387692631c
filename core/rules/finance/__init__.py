"""Ratios, trends and the findings that they lead to."""
