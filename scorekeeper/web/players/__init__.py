"""Records and players."""
