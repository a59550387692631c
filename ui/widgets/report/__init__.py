"""Showing a report, and the cell or page that one of its figures came from."""
