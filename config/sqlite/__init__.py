"""The Django backend for the embedded database."""
