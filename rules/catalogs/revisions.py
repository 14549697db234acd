"""Gives a setting a new revision whenever one of its entries is saved, by whatever path."""

from django.apps import AppConfig
from django.db.models.signals import m2m_changed, post_delete, post_save

from rules.models import Setting
from rules.models.entry import Entry, Part


def watch(app: AppConfig) -> None:
    for model in app.get_models():
        if issubclass(model, Entry | Part):
            post_save.connect(_revise, model)
            post_delete.connect(_revise, model)
            for field in model._meta.many_to_many:
                m2m_changed.connect(_revise, field.remote_field.through)


def _revise(
    instance: Entry | Part, action: str = "post", origin: object = None, **_: object
) -> None:
    goes_with_its_setting = isinstance(origin, Setting)
    if goes_with_its_setting or not action.startswith("post"):
        return
    if isinstance(instance, Entry):
        Setting.objects.filter(pk=instance.setting_id).revise()
    else:
        Setting.objects.filter(pk__in=instance.owners().values("setting")).revise()
