"""An adventure as a zip of Markdown, with all that it uses. It says nothing of who played it."""

import json
from collections.abc import Iterator
from typing import IO, Any

from birg_site.lib import archives
from birg_site.lib.rows import one_moment
from rules.board.board import Board
from rules.board.stored import BOARD
from rules.book import page_file, text
from rules.book.links import PICTURES, Link, Names
from rules.book.page_file import Facts, file_name
from rules.games.scene import UPLOADED
from rules.names import folded
from rules.refusal import Refusal
from tables.board import face_uploads, image_worker
from tables.book import store
from tables.book.kinds import kind_of
from tables.book.outline import Outline, outline_of
from tables.campaigns.books import entries, manifest, staging, updating, worlds
from tables.campaigns.books.entries import strings_in
from tables.engine.atlas import atlas_of
from tables.engine.snapshot import Snapshot
from tables.models import Media, Page, Picture, Upload

_SOUND_ENDINGS = {"audio/mpeg": ".mp3", "audio/mp4": ".m4a", "audio/ogg": ".ogg"}
_USED = ("person", "thing", "table", "note")  # the kinds that a link or a pin brings along
_MAX_FOLDERS = 700  # characters of a path. Pages that lie deeper are put beside their parent.


class _Export:
    def __init__(self, snapshot: Snapshot, archive: archives.Writer) -> None:
        self.snapshot, self.table, self.archive = snapshot, snapshot.table, archive
        self.outline: Outline = outline_of(self.table, store.GM)
        self.taken = {archives.MANIFEST}  # folded paths
        self.pages: dict[str, Page] = {}
        self.files: list[tuple[Link, Page]] = []  # that their texts name
        self.named: set[str] = set()  # every string of their fields
        self.boards: dict[str, Board] = {}  # of the maps that go with them

    def gather(self, key: str) -> None:
        """The page, those inside it, and those elsewhere that they use."""
        inside = [key, *(heading.key for heading in self.outline.descendants(key))]
        waiting, own = [one for one in inside if one], set(inside)
        while waiting:
            batch, waiting = waiting[:500], waiting[500:]
            rows = store.rows(self.table).filter(key__in=batch)
            for page in rows.defer("search", "shown_search", "shown"):
                if page.key not in self.pages:
                    self.pages[page.key] = page
                    waiting += self._used_by(page, page.key in own) - own - self.pages.keys()

    def _take_maps(self, strings: set[str]) -> set[str]:
        """Those that are named, and those that their stairs lead to. Gives their pins' pages."""
        assets, pinned = self.snapshot.assets, set()
        waiting = list(strings)
        for id in waiting:
            if id not in assets.names or id in self.boards or (board := assets.board(id)) is None:
                continue
            self.boards[id] = board
            for one in board.features.values():
                if one.kind == "stairs":
                    waiting.append(one.link)
                elif one.kind == "prop":
                    self.named.add(one.link)
                elif one.kind == "pin":
                    pinned.add(one.link)
        pages = self.outline.pages
        return {key for key in pinned if key in pages and pages[key].kind in _USED}

    def _used_by(self, page: Page, is_inside: bool) -> set[str]:
        strings = set(strings_in(page.fields))
        # A catalog's entry may be named as "section/key".
        self.named |= strings | {string.partition("/")[2] for string in strings}
        used = (strings & self.outline.pages.keys()) | self._take_maps(strings)
        texts = (page.text, *kind_of(page.kind).texts(store.fields_of(self.table, page)))
        for reading in (text.read(one, secrets=True) for one in texts if "[" in one):
            self.files += [(link, page) for link in reading.files]
            for link in reading.links:
                found = self.outline.find(link, page.key, by_gm=True)
                # Notes that lead to more notes would bring the whole campaign.
                if found and found.kind in _USED and (is_inside or found.kind != "note"):
                    used.add(found.key)
        return used

    def path(self, folder: str, name: str, ending: str) -> str:
        """One that no other file has, in any letter case. It comes without its ending."""
        stem = path = f"{folder}{file_name(name)}"
        number = 1
        while folded(path + ending) in self.taken:
            number += 1
            path = f"{stem} ({number})"
        self.taken.add(folded(path + ending))
        return path

    def add(self, folder: str, name: str, ending: str, id: str, stored: str) -> str:
        path = self.path(folder, name, ending) + ending
        self.archive.add_stored(path, f"tables/{self.table.pk}/{id}/{stored}")
        return path

    def pictures(self) -> dict[str, manifest.Picture]:
        """By their uploads' ids."""
        held = {picture.pk: picture for picture in Picture.objects.filter(table=self.table)}
        names = Names((id, picture.name.split("/"), ()) for id, picture in held.items())
        used = {page.picture_id for page in self.pages.values()} | self.named
        for link, page in self.files:
            used.add(names.find(link, self.outline.path(page.key)))
        written = {}
        for id in sorted(held.keys() & used):
            # Under the name that the text has for it, or Obsidian would not find it.
            *folders, name = held[id].name.split("/")
            extension = Link(name).extension
            ending = name[-len(extension) - 1 :] if extension in PICTURES else ".webp"
            folder = "".join(f"{file_name(step)}/" for step in folders) or "attachments/"
            path = self.add(
                folder, name.removesuffix(ending), ending, id, image_worker.HANDOUT_FILE
            )
            written[id] = manifest.Picture(name=held[id].name, file=path)
        return written

    def maps(self) -> Iterator[manifest.Map]:
        for id, name in self.snapshot.assets.names.items():
            if id not in self.boards:
                continue
            board, path = staging.bare(self.boards[id]), self.path("maps/", name, ".json")
            self.named |= {token.face for token in board.tokens.values()}
            self.archive.writestr(f"{path}.json", BOARD.dump_json(board))
            for stored in archives.stored_files(f"tables/{self.table.pk}/{id}"):
                self.archive.add_stored(f"{path}/{stored.rpartition('/')[2]}", stored)
            tiles = path if board.layout.pictured else ""
            yield manifest.Map(id=id, name=name, board=f"{path}.json", tiles=tiles)

    def media(self) -> Iterator[manifest.Media]:
        embedded = {folded(link.title.rpartition(".")[0]) for link, _ in self.files}
        for one in self.snapshot.assets.media:
            is_embedded = one.kind == Media.SOUND and folded(one.title) in embedded
            if one.id not in self.named and not is_embedded:
                continue
            path, ending = "", _SOUND_ENDINGS.get(one.media_type, ".webp")
            if one.media_type:
                name = one.title or one.kind
                path = self.add("attachments/", name, ending, one.id, Media.FILES[one.kind])
            yield manifest.Media.model_validate(vars(one) | {"file": path})
        for face in face_uploads.of_table(self.table.pk):
            if UPLOADED + face.pk in self.named:
                path = self.add("attachments/", "face", ".webp", face.pk, Upload.FACE_FILE)
                yield manifest.Media(id=face.pk, kind="face", file=path)

    def write_pages(self, root: str, pictures: dict[str, manifest.Picture]) -> None:
        tops = [page for page in self.pages.values() if page.parent not in self.pages]
        tops.sort(key=lambda page: (page.key != root, page.order, page.key))
        waiting = [("", order, page) for order, page in enumerate(tops, start=1)]
        for folder, order, page in waiting:
            path = self.path(folder, page.title, ".md")
            fields = store.fields_of(self.table, page)
            own = {folded(alias) for alias in text.aliases(page.text)}
            facts = Facts(
                key=page.key,
                kind=page.kind,
                order=order,
                title="" if path == folder + page.title else page.title,
                picture=pictures[page.picture_id].file if page.picture_id in pictures else "",
                aliases=[alias for alias in page.aliases if folded(alias) not in own],
                fields=_short(fields),
            )
            self.archive.writestr(f"{path}.md", page_file.write(page.text, facts))
            inside = f"{path}/" if len(path) < _MAX_FOLDERS else folder
            children = (self.pages.get(child.key) for child in self.outline.children(page.key))
            waiting += [(inside, n, child) for n, child in enumerate(filter(None, children), 1)]


def _short(fields: Any) -> dict[str, Any]:
    """Without their defaults, but with their version, by which a later release reads them."""
    short: dict[str, Any] = fields.model_dump(mode="json", exclude_defaults=True)
    short.pop("version", None)
    return {"version": fields.version, **short} if short else {}


def _heading(root: Page | None) -> dict[str, Any]:
    if root is None or root.kind != "adventure":
        return {}
    return {"key": root.key, "title": root.title, "pitch": root.fields["pitch"]}


def write(snapshot: Snapshot, key: str, file: IO[bytes]) -> None:
    """The page that has this key with all that it needs, or with no key the GM's whole Book."""
    with archives.Writer(file) as archive, one_moment():
        export = _Export(snapshot, archive)
        export.gather(key)
        if not export.pages or (key and key not in export.pages):
            raise Refusal(store.GONE if key else "The Book has no pages yet.")
        atlas = atlas_of(snapshot.table)
        set_in = worlds.written(atlas, export.named)
        export.named |= {one.picture for one in set_in if one.picture}
        try:
            pictures = export.pictures()
            maps = list(export.maps())
            media = list(export.media())
        except FileNotFoundError:
            raise Refusal(
                "A picture or a sound was deleted during the export. Try again."
            ) from None
        export.write_pages(key, pictures)
        pages = export.pages.values()
        listing = manifest.Manifest(
            game=snapshot.game.slug,
            **_heading(export.pages.get(key)),
            worlds=set_in,
            maps=maps,
            media=media,
            pictures=list(pictures.values()),
            catalog=entries.needed(
                snapshot.scene.catalog, export.named - worlds.native_keys(atlas, set_in)
            ),
            exported={page.key: updating.digest(updating.content_of(page)) for page in pages},
        )
        fields = json.loads(listing.model_dump_json(exclude_defaults=True))
        archive.add_manifest(manifest.FORMAT, manifest.VERSION, **fields)
