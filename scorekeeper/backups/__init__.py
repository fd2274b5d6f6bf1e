"""Making backups, keeping them, and restoring one."""
