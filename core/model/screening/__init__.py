"""The code checks that a model's words must pass. `screen.screen` runs them all."""
