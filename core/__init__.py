"""The engine. Nothing here imports Qt."""
