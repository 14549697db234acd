"""A database backend: Django's own for SQLite, but quicker to pass a statement on."""
