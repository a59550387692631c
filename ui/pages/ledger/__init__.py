"""The Ledger page, and a table of entry lines that any page can use."""
