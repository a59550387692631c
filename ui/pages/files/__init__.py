"""The Files page: what was read from each file, and the consultant's corrections."""
