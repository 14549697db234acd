"""BIRG, the Basic Interdimensional Roleplaying Game, by Will Zev Prahl."""
