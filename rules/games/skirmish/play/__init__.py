"""The commands of a skirmish."""
