"""A skirmish on a square grid: the tables of its reference sheet, and our house rules."""
