"""Skat itself: values, seating, counting and standings. Nothing in here knows of Django."""
