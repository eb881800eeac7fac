"""The pages of a Skatrunde."""
