"""The read-only tools that answer a question. Each is a function decorated with `TOOLS.add`."""
