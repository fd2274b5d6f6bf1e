"""A guest’s phone."""
