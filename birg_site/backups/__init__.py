"""Backups: every row and every upload in one file, which any later version restores."""
