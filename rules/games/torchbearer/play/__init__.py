"""The commands of a Torchbearer table, one topic a file."""
