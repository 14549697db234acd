from rules.admin import birg, settings, skirmish, torchbearer

__all__ = ["birg", "settings", "skirmish", "torchbearer"]
