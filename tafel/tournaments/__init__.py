"""What a tournament does with its entrants, tables and results."""
