"""The parts of a report. Each takes the `Subject` and a `Writer`, and gives blocks."""
