"""Printed statements: an account to a row, and a period to a column."""
