"""The consultant's review of a report: decisions, their own paragraphs, and sign-off. Start at `memory`."""
