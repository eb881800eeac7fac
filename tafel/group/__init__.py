"""A Skatrunde: a regular group with its season, records and Kasse."""
