"""The embedded database, as Django is to use it."""
