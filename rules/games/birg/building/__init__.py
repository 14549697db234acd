"""Making a character (1.2), and keeping its copies of catalog entries up to date."""
