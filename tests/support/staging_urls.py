"""The real routes, and one that draws pages which a healthy server seldom or never shows."""

from django.shortcuts import render
from django.urls import path

from birg_site.urls import urlpatterns as real


def staged(request, template):
    return render(request, f"{template}.html", request.GET.dict())


urlpatterns = [path("staged/<path:template>", staged), *real]
