"""The embedded database and its backups."""
