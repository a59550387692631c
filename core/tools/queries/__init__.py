"""One tool in each file. See `TOOLS` in `core.tools.view`."""
