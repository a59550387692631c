"""The consultant's review of a report as data: decisions, their own paragraphs, and signatures."""
