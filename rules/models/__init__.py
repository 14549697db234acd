from rules.models import birg, skirmish, torchbearer
from rules.models.setting import PendingImport, Setting, Starter, new_revision

__all__ = ["PendingImport", "Setting", "Starter", "birg", "new_revision", "skirmish", "torchbearer"]
