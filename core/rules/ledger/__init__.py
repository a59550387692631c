"""Tests over every line of a ledger."""
