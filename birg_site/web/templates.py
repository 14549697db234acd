"""Loads templates without their indentation, which every frame would otherwise carry."""

from contextlib import suppress

from django.template import Origin, TemplateDoesNotExist
from django.template.loaders import base, cached, filesystem

from birg_site.lib.markup import unindented
from birg_site.web.shortcuts import Template


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        return unindented(super().get_contents(origin))


class _WithShortcuts(base.Loader):
    def get_template(self, template_name: str, skip: list[Origin] | None = None) -> Template:
        for origin in self.get_template_sources(template_name):
            if origin not in (skip or ()):
                with suppress(TemplateDoesNotExist):
                    source = origin.loader.get_contents(origin)
                    return Template(source, origin, template_name, self.engine)
        raise TemplateDoesNotExist(template_name)


class CachedLoader(cached.Loader, _WithShortcuts):
    """Compiles, once, what other loaders find."""
