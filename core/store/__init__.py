"""What Jupan keeps in SQLite."""
