"""Reading journals, ledgers and trial balances, joining them, and tying them out."""
