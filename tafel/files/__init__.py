"""Exports, imports and pictures of a list, and what they share."""
