"""Every client of the office in one go. Start at `runner`."""
