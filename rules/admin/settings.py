"""A setting's own admin pages: its contents, health, copying and export."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.http import content_disposition_header

from rules.admin.entries import SETTING_FILTER, add_query, with_id
from rules.admin.importing import import_page
from rules.admin.layers import layer_page, world_page
from rules.admin.merging import MergingForm
from rules.admin.pages import page, setting_url
from rules.admin.saving import CatalogAdmin
from rules.catalogs import catalog_of, copying, exporting, health, inheriting
from rules.catalogs.games import SCHEMAS
from rules.games.registry import GAMES, NAMES, game_choices
from rules.models import Setting, Starter
from rules.refusal import Refusal
from rules.words import listed


class CopyForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Setting
        fields = ["name", "slug"]


class NewSettingForm(MergingForm):
    builds_on = forms.ChoiceField(
        required=False,
        help_text="It has all of that setting’s entries, and follows its later edits.",
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        others = [
            (f"slug:{s.slug}", f"{s} ({NAMES[s.game]})")
            for s in Setting.objects.filter(game__in=GAMES)
        ]
        field = self.fields["builds_on"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [
            ("", "The game’s starter"),
            ("nothing", "Nothing: it starts empty"),
            *others,
        ]

    def clean(self) -> dict[str, Any] | None:
        choice, setting = self.cleaned_data.get("builds_on", "nothing"), self.instance
        if choice.startswith("slug:"):
            setting.parent = Setting.objects.filter(slug=choice.removeprefix("slug:")).first()
        elif not choice:
            setting.parent = Setting.starter_of(self.cleaned_data.get("game", ""))
        if setting.parent:
            setting.budget = None
        return super().clean()


class SettingForm(MergingForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if field := self.fields.get("parent"):
            assert isinstance(field, forms.ModelChoiceField)
            field.queryset, field.empty_label = (
                Setting.objects.filter(game=self.instance.game),
                "Nothing",
            )
        inherited = catalog_of(self.instance.parent) if self.instance.parent else None
        for name in (
            n for n in SCHEMAS[self.instance.game].at_once if inherited and n in self.fields
        ):
            self.fields[name].widget.attrs["placeholder"] = getattr(inherited, name)
            self.fields[name].help_text += f" Left empty, it follows {self.instance.parent}."

    def clean(self) -> dict[str, Any] | None:
        cleaned, setting = super().clean(), self.instance
        parent = self.cleaned_data.get("parent", setting.parent)
        if parent != setting.parent:
            try:
                if parent and (fault := setting.fault_in_building_on(parent)):
                    raise Refusal(fault)
                inheriting.check_move(setting, parent)
            except Refusal as refusal:
                self.add_error("parent", str(refusal))
        return cleaned


def health_page(request: HttpRequest, setting: Setting) -> HttpResponse:
    return page(request, setting, "health", report=list(health.report(catalog_of(setting)).items()))


def copy_page(request: HttpRequest, setting: Setting) -> HttpResponse:
    initial = {"name": f"{setting.name[:70]} (copy)", "slug": f"{setting.slug[:45]}-copy"}
    form = CopyForm(request.POST or None, initial=initial)
    if not form.is_valid():
        return page(request, setting, "copy", form=form)
    copy = copying.copy_setting(setting, **form.cleaned_data)
    admin.site.get_model_admin(Setting).log_addition(request, copy, f"Copied from {setting}.")
    return redirect("admin:rules_setting_change", copy.pk)


def export(request: HttpRequest, setting: Setting, suffix: str) -> HttpResponse:
    if suffix not in SCHEMAS[setting.game].formats:
        raise Http404
    own_layer = "own-layer" in request.GET
    name = f"{setting.slug}-layer" if own_layer else setting.slug
    disposition = content_disposition_header(True, f"{name}.{suffix}")
    return HttpResponse(
        exporting.exported(setting, suffix, own_layer),
        content_type="application/octet-stream",
        headers={"Content-Disposition": disposition},
    )


def _is_starter(setting: Setting | None) -> bool:
    return bool(setting) and Starter.objects.filter(setting=setting).exists()


@admin.register(Setting)
class SettingAdmin(CatalogAdmin):
    change_form_template = "admin/rules/setting/change_form.html"
    list_display = ["name", "slug", "game", "builds_on", "text"]
    list_select_related = ["parent"]
    actions = None

    def setting_of(self, request: HttpRequest) -> Setting | None:
        pk = request.resolver_match.kwargs.get("object_id", "") if request.resolver_match else ""
        return with_id(Setting.objects.all(), pk).first()

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        if obj is None:
            return ["name", "slug", "game", "builds_on", "text"]
        name, *others = SCHEMAS[obj.game].heading
        return ["contents", name, "slug", "parent", *others]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kw: Any
    ) -> Any:
        return super().get_form(
            request, obj, change, **kw | {"form": SettingForm if obj else NewSettingForm}
        )

    def save_model(self, request: HttpRequest, obj: Setting, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "parent" in form.changed_data:
            inheriting.follow_move(obj)

    def response_add(self, request: HttpRequest, obj: Any, post_url_continue: Any = None) -> Any:
        """Its own page comes next, since that is where its entries are."""
        response = super().response_add(request, obj, post_url_continue)
        return (
            redirect(setting_url("change", obj))
            if "_save" in request.POST and "_popup" not in request.POST
            else response
        )

    @admin.display(description="builds on")
    def builds_on(self, setting: Setting) -> str:
        return str(setting.parent or "nothing")

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "game":
            return forms.ChoiceField(choices=game_choices)
        if db_field.name == "parent":
            return db_field.formfield()  # without the admin's buttons that add and delete one
        return super().formfield_for_dbfield(db_field, request, **options)

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        if setting := context["original"]:
            schema = SCHEMAS[setting.game]
            context |= {"formats": schema.formats, "columns": schema.columns}
            context["at_once_fields"] = listed(schema.at_once)
        return super().render_change_form(request, context, *args, **kw)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        # The documents and people's scripts know a starter by its short name.
        return ["contents", "slug", "parent"] if _is_starter(obj) else ["contents"]

    def get_prepopulated_fields(self, request: HttpRequest, obj: Any = None) -> dict[str, Any]:
        return {} if obj else {"slug": ["name"]}

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_delete_permission(request, obj) and not _is_starter(obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """What goes with a setting that nobody uses: its entries, which can't be deleted singly."""
        _, counts, _, protected = super().get_deleted_objects(objs, request)
        shown = {name: number for name, number in counts.items() if "relationship" not in name}
        return [str(setting) for setting in objs], shown, set(), protected

    def contents(self, setting: Setting) -> str:
        rows, setting = [], Setting.objects.get(pk=setting.pk)  # as stored, whatever was typed
        for kind in SCHEMAS[setting.game].kinds.values():
            meta = kind.model._meta
            listing = reverse(f"admin:rules_{meta.model_name}_changelist")
            row = {
                "name": kind.plural,
                "count": kind.model.objects.seen_from(setting).filter(retired=False).count(),
                "list": f"{listing}?{SETTING_FILTER}={setting.pk}",
                "add": f"{listing}add/{add_query(setting)}",
            }
            if setting.parent:
                numbers = Counter(one.status for one in inheriting.standings(setting, kind))
                row["layer"] = ", ".join(f"{n} {status}" for status, n in sorted(numbers.items()))
                row["list"] = setting_url("layer", setting, kind.section)
            rows.append(row)
        return render_to_string("admin/rules/setting/contents.html", {"rows": rows})

    def get_urls(self) -> list[URLPattern]:
        view, add, change = ["view"], ["add"], ["change"]
        return [
            self._route("health/", "health", health_page, view),
            self._route("export.<slug:suffix>", "export", export, view),
            self._route("copy/", "copy", copy_page, view + add),
            self._route("import/", "import", import_page, add + change),
            self._route("world/", "world", world_page, change),
            self._route("layer/<slug:section>/", "layer", layer_page, add + change),
            *super().get_urls(),
        ]

    def _route(
        self, tail: str, name: str, view: Callable[..., HttpResponse], verbs: list[str]
    ) -> URLPattern:
        def guarded(request: HttpRequest, pk: int, **parts: str) -> HttpResponse:
            setting = get_object_or_404(Setting, pk=pk)
            models = [Setting, *(kind.model for kind in SCHEMAS[setting.game].kinds.values())]
            needed = [f"rules.{verb}_{m._meta.model_name}" for verb in verbs for m in models]
            if not request.user.has_perms(needed):
                raise PermissionDenied
            return view(request, setting, **parts)

        guarded_view = self.admin_site.admin_view(guarded)
        return path(f"<int:pk>/{tail}", guarded_view, name=f"rules_setting_{name}")
