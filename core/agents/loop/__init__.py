"""The nodes of the investigation's loop."""
