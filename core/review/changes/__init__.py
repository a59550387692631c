"""Month over month: how a client's findings have moved since an earlier report. Start at `compare`."""
