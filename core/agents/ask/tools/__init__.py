"""The read-only tools that answer a question. `toolbox` lists them."""
