"""The commands of a BIRG table, one topic a file."""
