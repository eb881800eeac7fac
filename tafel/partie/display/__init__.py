"""Builds the data for the Tafel's templates and scripts."""
