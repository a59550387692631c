"""Tax. The modules here run any regime; each subfolder is a regime, with one folder for each of its rules."""
