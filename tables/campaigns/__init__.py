"""A campaign as one file: what its GM may know of a table, to play on at another server."""
