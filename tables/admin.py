from django.contrib import admin
from django.http import HttpRequest

from tables.models import Table


@admin.register(Table)
class TableAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """To look tables up. They are made and run from their own pages."""

    list_display = ("name", "setting", "created", "deleted")
    readonly_fields = ("setting", "created")
    search_fields = ("name",)
    view_on_site = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Table | None = None) -> bool:
        return False
