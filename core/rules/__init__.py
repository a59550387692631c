"""Everything that code concludes about a client."""
