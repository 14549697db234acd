"""The test server's settings, with pages that say which template drew them."""

from django.template.backends.django import DjangoTemplates, Template

from tests.support.server_settings import *  # noqa: F403


class _Named(Template):
    def render(self, *args, **kwargs):
        drawn = super().render(*args, **kwargs)
        named = f'<html data-template="{self.origin.template_name}" '
        return drawn.replace("<html ", named, 1) if "<html " in drawn else drawn


class NamingTemplates(DjangoTemplates):
    def get_template(self, name):
        return _Named(super().get_template(name).template, self)


ROOT_URLCONF = "tests.support.staging_urls"
TEMPLATES[0] |= {"BACKEND": f"{__name__}.NamingTemplates", "NAME": "django"}  # noqa: F405
