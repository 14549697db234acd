"""Torchbearer, first edition. docs/torchbearer.md says which mechanics are unconfirmed."""
