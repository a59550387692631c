"""Skills, memory and prompt assembly."""
