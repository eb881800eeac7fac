"""A Skatrunde's pages."""
