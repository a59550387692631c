"""Starting, resuming, listing and reopening runs, for one client or for all."""
