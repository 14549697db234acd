"""Filling in and editing a sheet."""
