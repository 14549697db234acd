"""Storing a bundle in a table's Book. It all arrives private, and may be sent again."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.db import transaction

from birg_site.lib import turns
from birg_site.lib.rows import one_of_many
from rules.games.registry import GAMES
from rules.memo import Memo
from rules.models import new_revision
from rules.refusal import Refusal
from rules.words import count
from tables.book import copies, store
from tables.campaigns.books import reading, updating, worlds
from tables.campaigns.books.attaching import Attachments
from tables.campaigns.books.reading import Bundle, Draft
from tables.campaigns.books.updating import Clash
from tables.engine.context import CommandContext, Undo
from tables.engine.execute import Run, execute_for_server
from tables.models import Page, Table
from tables.realtime.pubsub import nudge
from tables.worlds import layer

# Other tables wait for every transaction.
_BATCH_PAGES, _BATCH_CHARACTERS = 25, 60_000


class BadFiles(Refusal):
    """Some of a folder's files can't be read, so nothing was added."""

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(" ".join(bundle.problems[:20]))
        self.problems = bundle.problems
        # An adventure without one of its parts would not play.
        self.rest = not bundle.manifest and any(not page.is_folder for page in bundle.pages)


@dataclass
class Report:
    first: str = ""  # the key of the page to open
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    files: Counter[str] = field(default_factory=Counter)  # that were added, by kind
    clashes: list[tuple[str, str, list[Clash]]] = field(default_factory=list)  # by key and title
    notes: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        counted = [
            (self.added, f"{count(self.added, 'page')} added"),
            (self.updated, f"{count(self.updated, 'page')} updated"),
            (self.unchanged, f"{count(self.unchanged, 'page')} unchanged"),
            *((number, f"{count(number, kind)} added") for kind, number in self.files.items()),
        ]
        return f"{', '.join(words for number, words in counted if number) or 'Nothing is new'}."


@contextmanager
def _alone(table_id: str) -> Iterator[None]:
    """Two imports of one file give its maps the same ids, and the loser would take them back."""
    with turns.if_free(f"import-{table_id}") as is_free:
        if not is_free:
            raise Refusal("Another import into this Book is under way. Try again when it is done.")
        yield


def add_to(
    table_id: str, bundle: Bundle, ids: Mapping[str, str] | None = None, rest: bool = False
) -> Report:
    """With `rest`, it goes on without the files that have problems.

    `ids` gives maps, backdrops and sounds that the table has already, by their ids in the manifest.
    """
    with _alone(table_id), TemporaryDirectory(dir=settings.FILE_UPLOAD_TEMP_DIR) as scratch:
        table = Table.objects.select_related("setting").get(pk=table_id)
        return _Import(table, bundle).run(ids or {}, scratch, rest)


def batches(pages: list[Page]) -> Iterator[list[Page]]:
    batch: list[Page] = []
    for page in pages:
        if len(batch) == _BATCH_PAGES or sum(len(one.text) for one in batch) > _BATCH_CHARACTERS:
            yield batch
            batch = []
        batch.append(page)
    if batch:
        yield batch


def insert(table: Table, pages: list[Page]) -> None:
    """Add pages a few at a time. Nobody is told of them."""
    for batch in batches(pages):
        with Memo().in_use():
            for page in batch:  # reading its text is the slow part, and is remembered
                copies.index(table.game, page)
            with one_of_many():
                store.create_many(copy(table), batch)


class _Import:
    def __init__(self, table: Table, bundle: Bundle) -> None:
        self.table, self.bundle, self.report = table, bundle, Report()
        rows = Page.objects.filter(table=table, author=None)
        self.binned = dict(rows.values_list("key", "deleted"))  # by every page's key
        self.sources = {key: source for key, source in rows.values_list("key", "source") if source}
        self.vault, self.earlier = updating.earlier_keys(bundle, self.sources)
        bundle.rename(self.vault)

    def run(self, ids: Mapping[str, str], scratch: str, rest: bool) -> Report:
        table, bundle, report = self.table, self.bundle, self.report
        self._check_game()
        self._refuse_bad_files(rest)
        files = Attachments(table, bundle, ids, scratch)
        self._refuse_bad_files(rest)
        listed = bundle.manifest.worlds if bundle.manifest else ()
        arriving = worlds.Arriving(table, listed, bundle.notes)
        files.ids |= arriving.keys
        new, changed = self._pages(files)
        store.check_room(table, len(new))
        files.check_room()
        try:
            for one in files.new:
                files.store_files(one)
                self._execute(partial(files.add, one, files.board_of(one)))
            insert(table, new)
            self._execute(partial(self._finish, arriving, files.ids))
        except BaseException:
            for batch in batches(new):
                # Only its own rows: it may have failed because another page has one of these keys.
                keys, pks = [page.key for page in batch], [page.pk for page in batch]
                Page.objects.filter(table=table, key__in=keys, pk__in=pks).delete()
            self._execute(files.take_back)
            raise
        for batch in batches(changed):
            self._execute(partial(self._update, batch))
        self._execute(files.retire_pictures)
        nudge(table.pk)
        report.files = Counter(one.kind for one in files.new)
        report.notes = [*bundle.problems, *reading.table_faults(bundle), *bundle.notes]
        return report

    def _execute(self, run: Run) -> None:
        def quietly(context: CommandContext) -> None:
            context.undo = Undo.NEVER
            run(context)

        execute_for_server(self.table.pk, "import", quietly)

    def _check_game(self) -> None:
        bundle, game = self.bundle, self.table.game
        if bundle.manifest and (its := GAMES[bundle.manifest.game]).slug != game.slug:
            raise Refusal(f"It is for {its.name}, and this table plays {game.name}.")
        drafts, bundle.pages = bundle.pages, []
        for draft in drafts:
            with bundle.blaming(draft.path):
                draft.fields = reading.check_fields(game, draft.kind, draft.fields)
                bundle.pages.append(draft)

    def _refuse_bad_files(self, rest: bool) -> None:
        if self.bundle.problems and not (rest and BadFiles(self.bundle).rest):
            raise BadFiles(self.bundle)

    def _pages(self, files: Attachments) -> tuple[list[Page], list[Page]]:
        """As the files have them: those that are new here, and those that may have changed."""
        report, last = self.report, store.last_order(self.table, "")
        keys: dict[str, str] = {}
        new, changed, binned = [], [], []
        for done, draft in enumerate(self.bundle.pages, 1):
            # Each random key lets go of the interpreter too briefly for another thread to take it.
            if done % _BATCH_PAGES == 0:
                time.sleep(0.001)
            key = draft.key if draft.keyed else self.earlier.get(draft.path, new_revision())
            parent = keys.get(draft.parent, "")
            if self.binned.get(key):
                binned.append(draft.title)
                keys[draft.key] = parent  # what is new inside it goes beside it
                continue
            keys[draft.key], report.first = key, report.first or key
            page = self._page(draft, key, parent, files)
            if key not in self.binned:
                page.order += 0 if parent else last
                new.append(page)
                report.added += not draft.is_folder
            elif page.source != self.sources.get(key):
                changed.append(page)
            else:
                report.unchanged += not draft.is_folder
        self.bundle.note(binned, "Left in the bin")
        return new, changed

    def _page(self, draft: Draft, key: str, parent: str, files: Attachments) -> Page:
        page = Page(
            table=self.table,
            key=key,
            kind=draft.kind,
            parent=parent,
            order=draft.order or 0,
            title=draft.title,
            aliases=draft.aliases,
            text=draft.text,
            fields=files.renamed(draft.fields),
            picture_id=files.ids.get(draft.picture),
        )
        store.check(self.table, page)
        manifest, place = self.bundle.manifest, {"vault": self.vault, "path": draft.path}
        if not self.vault and key in self.sources:  # sent without the folder that it came in
            place = {part: self.sources[key][part] for part in place}
        page.source = updating.content_of(page) | {
            **place,
            "aliases": page.aliases,
            "picture": page.picture_id,
            "exported": manifest.exported.get(key, "") if manifest else "",
        }
        return page

    def _finish(
        self, arriving: worlds.Arriving, ids: dict[str, str], context: CommandContext
    ) -> None:
        if self.bundle.manifest:
            layer.adopt(context, self.bundle.manifest.catalog)
        arriving.add(context, ids)
        store.touch(context.table)

    def _update(self, batch: list[Page], context: CommandContext) -> None:
        for new in batch:
            page = store.rows(context.table).filter(key=new.key).first()
            if page is None or new.source is None:  # it has been deleted this very moment
                continue
            try:
                with transaction.atomic():
                    self._join(context, page, new, new.source)
            except Refusal as refusal:
                self.bundle.notes.append(f"{new.source['path']} is left as it was. {refusal}")

    def _join(self, context: CommandContext, page: Page, new: Page, source: Any) -> None:
        if page.kind != new.kind and (page.fields.keys() | new.fields.keys()) - {"version"}:
            raise Refusal("It is another kind of page in the Book.")
        store.check(context.table, page)
        before, was = (updating.content_of(page), page.picture_id), page.source or {}
        content = updating.content_of(new)
        clashes = updating.join(page, updating.base_of(page, content, source["exported"]), content)
        dropped = set(was.get("aliases", ())) - set(new.aliases)
        page.aliases = [alias for alias in (*page.aliases, *new.aliases) if alias not in dropped]
        if page.picture_id == was.get("picture"):
            page.picture_id = new.picture_id
        page.source = source
        store.save(context, page)
        if clashes:
            self.report.clashes.append((page.key, page.title, clashes))
        if before != (updating.content_of(page), page.picture_id):
            self.report.updated += 1
        elif not source["path"].endswith("/"):
            self.report.unchanged += 1
