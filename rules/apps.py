from django.apps import AppConfig
from django.db.models.signals import post_migrate


class RulesConfig(AppConfig):
    name = "rules"
    verbose_name = "Catalogs"

    def ready(self) -> None:
        from rules.catalogs import curators, revisions

        revisions.watch(self)
        post_migrate.connect(curators.grant, sender=self)
