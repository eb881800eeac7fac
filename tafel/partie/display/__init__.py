"""What the Tafel's templates and scripts are given."""
