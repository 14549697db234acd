"""What each seat sees of a skirmish."""
