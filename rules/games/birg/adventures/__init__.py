"""Adventures for one evening. Each folder here holds one: adventure.toml, and its pictures."""
