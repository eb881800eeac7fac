"""The rules of Skat: values, seating, counting and ranking. This package does not import Django."""
