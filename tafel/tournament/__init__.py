"""A tournament: one event at many tables, each of which is an ordinary Partie."""
