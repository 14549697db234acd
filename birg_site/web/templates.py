"""Loads templates without their indentation, which every frame would otherwise carry."""

from django.template import Origin
from django.template.loaders import filesystem

from birg_site.lib.markup import unindented


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        return unindented(super().get_contents(origin))
