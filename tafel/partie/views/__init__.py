"""A Partie's pages."""
