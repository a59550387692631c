"""The window. The modules here are its model and use no widget; `shell`, `pages` and `widgets` draw it."""
