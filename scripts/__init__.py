"""Programs that write bundled files."""
