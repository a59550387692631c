"""The live drawing of the TaskGraph."""
