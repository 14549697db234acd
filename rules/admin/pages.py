from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.models import Setting


def page(request: HttpRequest, setting: Setting, name: str, **context: object) -> HttpResponse:
    """One of the pages about a setting, in the admin's frame."""
    frame = {"setting": setting, "title": name.capitalize(), "subtitle": setting.name}
    template = f"admin/rules/setting/{name}.html"
    return render(request, template, admin.site.each_context(request) | frame | context)
