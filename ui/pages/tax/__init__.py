"""The Tax page: the client profile, and the bridge that follows it at once."""
