"""The report pane: its view, the source of each figure, the review, and printing."""
