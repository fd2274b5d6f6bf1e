"""Score sheets in and out: `plan.py` reads a family’s file, and `export.py` writes the history."""
