"""Dice: rollers, pools, notation and exact odds. Free of Django."""
