"""A client's statements, ledger and profile, as data."""
