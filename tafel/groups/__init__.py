"""What a Skatrunde does with its people, evenings and money."""
