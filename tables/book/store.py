"""Reading and writing pages. This is their only writer, and it writes only within a command."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Max, Q, QuerySet
from django.utils import timezone
from pydantic import BaseModel, ValidationError

from rules.book.text import aliases
from rules.faults import explain
from rules.games.scene import EVERYONE, GM_ONLY, Audience, Entry, Viewer
from rules.models import new_revision
from rules.names import folded
from rules.refusal import Refusal
from tables.book import copies
from tables.book.kinds import SLUGS, kind_of
from tables.book.kinds.base import PageView
from tables.book.outline import GM as GM
from tables.book.outline import MAX_DEPTH, outline_of
from tables.engine.context import CommandContext
from tables.models import Page, PageLink, PageVersion, Picture, Table

MAX_PAGES = 10_000  # of the GM's, with those in the bin
MAX_OWN_PAGES = 500  # of each player's
MAX_TITLE, MAX_TEXT, MAX_ALIASES, MAX_VERSIONS = 120, 200_000, 50, 100
ONE_VERSION = timedelta(minutes=10)
GONE = "That page has been deleted."
_IN_THE_TREE = (
    *("parent", "order", "title", "aliases", "icon", "badge"),
    *("audience", "deleted", "shown_heading"),
)


def rows(table: Table) -> QuerySet[Page]:
    """The GM's pages, whole: none of the players' own, and none from the bin."""
    return Page.objects.filter(table=table, deleted=None, author=None)


def fields_of(table: Table, page: Page) -> Any:
    """Its fields, in their kind's shape."""
    return kind_of(page.kind).shape(table.game).model_validate(page.fields)


def may_edit(viewer: Viewer, page: Page) -> bool:
    return page.author_id == viewer.seat if page.author_id else viewer.is_gm


def view_of(table: Table, viewer: Viewer, page: Page) -> PageView | None:
    """As much of a page as the viewer may know."""
    if may_edit(viewer, page):
        fields, picture = fields_of(table, page), page.picture_id or ""
        return PageView(page.key, page.kind, page.title, page.text, fields, picture, whole=True)
    if page.shown is None or not viewer.hears(page.audience):
        return None
    return view_of_copy(table, page, page.shown)


def view_of_copy(table: Table, page: Page, copy: dict[str, Any]) -> PageView:
    fields = kind_of(page.kind).shape(table.game).model_validate(copy["fields"])
    title, text, pictures = copy["title"], copy["text"], copy.get("pictures", {})
    return PageView(page.key, page.kind, title, text, fields, copy["picture"], False, pictures)


def find(table: Table, key: str) -> Page | None:
    """Whoever's it is. What a seat may know of it is its `view_of`."""
    return Page.objects.filter(table=table, key=key, deleted=None).first()


def read(table: Table, viewer: Viewer, key: str) -> PageView | None:
    """None if there is no such page, or the viewer may not see it."""
    page = find(table, key)
    return view_of(table, viewer, page) if page else None


def get(context: CommandContext, key: str, kind: str = "") -> Page:
    """The whole of a page that the actor can see, to be saved. See also `editable`."""
    page = find(context.table, key)
    actor = context.turn.actor
    if page is None or not (may_edit(actor, page) or actor.hears(page.audience)):
        raise Refusal(GONE)
    if kind and page.kind != kind:
        raise Refusal(f"That page is not of this kind: {kind_of(kind).label}.")
    return page


def editable(context: CommandContext, key: str) -> Page:
    page = get(context, key)
    if not may_edit(context.turn.actor, page):
        raise Refusal("Only the GM can change that page.")
    return page


def check(table: Table, page: Page) -> Any:
    """Refuse a page that can't be stored, and put it in its stored form. Gives its fields."""
    if page.kind not in SLUGS:
        raise Refusal("There is no such kind of page.")
    page.title = " ".join(page.title.split())
    if not 0 < len(page.title) <= MAX_TITLE:
        raise Refusal(f"A page needs a title, of up to {MAX_TITLE} characters.")
    page.text = page.text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    if len(page.text) > MAX_TEXT:
        raise Refusal(f"A page holds up to {MAX_TEXT:,} characters. Split it into two.")
    names = {folded(alias): alias.strip()[:MAX_TITLE] for alias in page.aliases if alias.strip()}
    names.pop(folded(page.title), None)
    page.aliases = list(names.values())[-MAX_ALIASES:]
    if isinstance(page.fields, BaseModel):
        page.fields = page.fields.model_dump(mode="json")
    try:
        fields = fields_of(table, page)
    except ValidationError as error:
        raise Refusal(explain(error)) from None
    page.fields = fields.model_dump(mode="json")
    return fields


def check_room(table: Table, more: int, author: int | None = None) -> None:
    most, holder = (MAX_OWN_PAGES, "A player") if author else (MAX_PAGES, "A Book")
    if Page.objects.filter(table=table, author=author).count() + more > most:
        raise Refusal(f"{holder} has at most {most:,} pages. Delete some, and empty the bin.")


def last_order(table: Table, parent: str) -> float:
    siblings = Page.objects.filter(table=table, parent=parent)
    return float(siblings.aggregate(last=Max("order"))["last"] or 0)


def create(
    context: CommandContext, kind: str, title: str, fields: Any = None, **columns: Any
) -> Page:
    """Add a page after its parent's last child. `columns` are any others of `Page`'s."""
    table = context.table
    page = Page(table=table, kind=kind, title=title, fields=fields or {}, **columns)
    if "key" not in columns:
        page.key = context.turn.new_id()
    if "order" not in columns:
        page.order = last_order(table, page.parent) + 1
    check_room(table, 1, page.author_id)
    if page.parent and len(outline_of(table, GM).ancestors(page.parent)) >= MAX_DEPTH - 1:
        raise Refusal(f"Pages lie at most {MAX_DEPTH} deep.")
    save(context, page, publish=bool(page.audience))
    return page


def create_many(table: Table, pages: Sequence[Page]) -> None:
    """Add pages as they are, with their keys, parents and order.

    `table` is a command's `context.table`, or one that nobody can open yet. A page that has an
    audience and no shown copy is given one.
    """
    check_room(table, sum(page.author_id is None for page in pages))
    links = []
    for page in pages:
        page.table = table
        check(table, page)
        if page.audience and not (page.shown and page.shown_heading):
            copies.publish(table, page, [])
        links += copies.index(table.game, page)
    Page.objects.bulk_create(pages)
    PageLink.objects.bulk_create(links)
    touch(table)


def save(context: CommandContext, page: Page, publish: bool = False) -> None:
    """Store a changed page, whose `fields` may be a model. With `publish`, players get it too."""
    table, kind = context.table, kind_of(page.kind)
    before = Page.objects.filter(pk=page.pk).first() if page.pk else None
    if before and before.title != page.title and before.title != untitled(page.kind):
        page.aliases = [*page.aliases, before.title]
    if before and before.text != page.text:
        dropped = aliases(before.text)  # by its front matter, which may have been half typed
        page.aliases = [name for name in page.aliases if name not in dropped]
    page.aliases = [*page.aliases, *aliases(page.text)]
    fields = check(table, page)
    kind.check(context, page, fields)
    page.fields = fields.model_dump(mode="json")
    if publish:
        above = outline_of(table, GM).path(page.parent) if page.parent else []
        copies.publish(table, page, above)
    elif page.shown and kind.fields_at_once:
        page.shown = page.shown | {"fields": copies.shared_fields(table.game, page)}
    links = copies.index(table.game, page)
    page.revision = new_revision()
    page.save()
    stored = PageLink.objects.filter(page=page)
    wanted = {(link.name, link.target, link.shown) for link in links}
    if set(stored.values_list("name", "target", "shown")) != wanted:
        stored.delete()
        PageLink.objects.bulk_create(links)
    _keep_version(context.turn.actor, before, page)
    same = before and all(getattr(before, name) == getattr(page, name) for name in _IN_THE_TREE)
    touch(table, tree=not same)


def untitled(kind: str) -> str:
    return f"New {kind_of(kind).label}"


def touch(table: Table, tree: bool = True) -> None:
    """Tell those who have the Book open to look again, once the command is committed."""
    table.book_revision = new_revision()
    if tree:
        table.tree_revision = new_revision()


def _content(page: Page | PageVersion) -> dict[str, Any]:
    return {"title": page.title, "text": page.text, "fields": page.fields}


def _keep_version(actor: Viewer, before: Page | None, page: Page) -> None:
    if before and _content(before) == _content(page):
        return
    last = before and page.versions.order_by("-pk").only("seat", "at", "page").first()
    if last and last.seat == actor.seat != 0 and timezone.now() - last.at < ONE_VERSION:
        page.versions.filter(pk=last.pk).update(**_content(page))
        return
    if before and not last:  # it was imported
        page.versions.create(**_content(before))
    page.versions.create(seat=actor.seat, name=actor.name, **_content(page))
    oldest = page.versions.order_by("-pk").values_list("pk", flat=True)[MAX_VERSIONS:]
    if last and oldest:
        page.versions.filter(pk__in=list(oldest)).delete()


def close_version(page: Page) -> None:
    """See that the next save keeps the page as it is now among its versions."""
    if last := page.versions.order_by("-pk").first():
        page.versions.filter(pk=last.pk).update(seat=0)


def show(context: CommandContext, page: Page, audience: Audience) -> None:
    """Show it to these and no others, and tell those to whom it is new.

    There is one copy for all of them. If anyone has it already, edits wait for Show changes.
    """
    before, page.audience = page.audience, list(audience)
    new = tuple(group for group in audience if group not in before and before != list(EVERYONE))
    players = (seat.viewer() for seat in context.snapshot.seats if not seat.is_gm)
    afresh = bool(new) and not any(player.hears(before) for player in players)
    if afresh:
        page.shown_heading = None
    elif new and page.shown_heading:  # its earlier titles were told to others
        page.shown_heading = page.shown_heading | {"titles": []}
    save(context, page, publish=afresh)
    if new and page.shown:
        title, pictured = page.shown["title"], bool(page.shown["picture"])
        data = {"what": f"handout-{page.key}", "title": title, "pictured": pictured}
        told = EVERYONE if audience == EVERYONE else GM_ONLY + new
        context.turn.log(Entry("shown", f"The GM shows “{title}”.", told, data))
        if audience == EVERYONE:
            kind_of(page.kind).shown_to_all(context, title)


def bin_pages(context: CommandContext, keys: Iterable[str]) -> None:
    """Put pages in the bin together, so that they come back together."""
    Page.objects.filter(table=context.table, key__in=list(keys)).update(deleted=timezone.now())
    touch(context.table)


def in_the_bin(table: Table, viewer: Viewer) -> QuerySet[Page]:
    theirs = Q(author=viewer.seat) | Q(author=None) if viewer.is_gm else Q(author=viewer.seat)
    return Page.objects.filter(theirs, table=table).exclude(deleted=None)


def bring_back(context: CommandContext, pages: QuerySet[Page]) -> None:
    pages.update(deleted=None)
    touch(context.table)


def erase(context: CommandContext, pages: QuerySet[Page]) -> None:
    pages.only("pk").delete()
    touch(context.table)


def erase_picture(context: CommandContext, picture: Picture) -> None:
    having = Page.objects.filter(table=context.table, shown__icontains=picture.pk)
    for pk, shown in list(having.values_list("pk", "shown")):
        assert shown
        named = shown.get("pictures", {}).items()
        shown["pictures"] = {name: id for name, id in named if id != picture.pk}
        if shown["picture"] == picture.pk:
            shown["picture"] = ""
        Page.objects.filter(pk=pk).update(shown=shown)
    picture.upload.delete()
    touch(context.table)


def renumber(context: CommandContext, parent: str) -> None:
    """Space a page's children evenly, once there is no room left between two of them."""
    siblings = Page.objects.filter(table=context.table, parent=parent).order_by("order", "key")
    pages = [Page(pk=pk, order=n) for n, pk in enumerate(siblings.values_list("pk", flat=True))]
    Page.objects.bulk_update(pages, ["order"], batch_size=500)
    touch(context.table)
