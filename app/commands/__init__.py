"""The subcommands of `jupan`."""
