"""What the templates and the browser's scripts are given to show."""
