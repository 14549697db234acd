"""The admin's pages, which are set up when one of them is first asked for or linked to."""

from django.contrib import admin

admin.autodiscover()
urlpatterns = admin.site.get_urls()
