"""A Partie apart from the database, and the file formats that export and import share."""
