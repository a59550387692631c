"""The code checks that a model's text must pass."""
