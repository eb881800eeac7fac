"""Results as pictures for a group chat."""
