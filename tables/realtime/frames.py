"""The frame that brings a browser up to date."""

from collections.abc import Hashable

from django.conf import settings
from django.utils.functional import cached_property

from birg_site.lib.addresses import address_for_phones
from rules.games.scene import ONLOOKER, Viewer
from tables.board.frames import Boards
from tables.engine.snapshot import LoadedSeat, Snapshot
from tables.models import Event
from tables.realtime import presence, rows
from tables.realtime.client import GONE, RECAST, Client, Frame
from tables.rendering import log, panels
from tables.rendering.projection import Projection
from tables.rendering.stash import stash_view

# A browser further behind than this starts again from the newest page.
CATCH_UP = 300
_NEVER_SENT = object()


class FrameBuilder:
    """One snapshot, made into a frame for each watcher. `newest` spares a query, if known."""

    def __init__(self, snapshot: Snapshot, newest: Event | None = None) -> None:
        self.snapshot, self.table = snapshot, snapshot.table
        connected = presence.connected(snapshot.table.pk)
        self._connected, self._networks = connected, tuple(settings.LAN_URLS)
        self._source = (snapshot.head, connected, self._networks)
        self._basis = (snapshot.basis, *self._source[1:])
        self._follows_command = newest is not None
        self._boards = Boards(snapshot)
        self._renderer = log.Renderer()
        self._since: dict[int, list[Event]] = {self.table.seq: []}
        self._struck: dict[int, Event] = {}
        self._drawn: dict[str, list[tuple[Hashable, panels.Panel]]] = {}
        self._fragments: panels.Fragments = {}
        if newest:
            self._since[newest.seq - 1] = [newest]

    @cached_property
    def _projection(self) -> Projection:
        return Projection(self.snapshot, self._connected)

    def _has_panels(self, client: Client) -> bool:
        """Whether the command changed none. Any other look may find a change outside the table."""
        return self._follows_command and client.basis == self._basis

    def has_sent_all(self, client: Client) -> bool:
        """Whether the client's last frame was made from just what this one would be."""
        seat = self.snapshot.seat_of(client.user)
        choosing = seat and not (seat.member or seat.is_gm)  # among characters kept elsewhere
        return client.source == self._source and not choosing

    def frame(self, client: Client) -> Frame:
        if client.screen:
            return self._screen_frame(client)
        seat = self.snapshot.seat_of(client.user)
        if seat is None:
            return GONE
        if client.seq is None:
            return {}
        if client.outdated or client.as_gm not in (None, seat.is_gm):
            return RECAST
        viewer = seat.viewer(client.focus)
        views = {} if self._has_panels(client) else self._views(client, seat, viewer)
        frame = self._frame(client, viewer, views)
        if stamps := client.book.news(self.table, viewer):
            frame["book"] = stamps
        return frame

    def _views(self, client: Client, seat: LoadedSeat, viewer: Viewer) -> dict[str, Hashable]:
        projection, views = self._projection, {}
        source = projection.steady_source, self._networks
        if not (self._follows_command and client.steady_source == source):
            if viewer.is_gm and client.origin:
                client.address = address_for_phones(client.origin)  # a laptop changes networks
            views = projection.steady_panels(seat, viewer, client.address)
            client.steady_source = source
        views |= projection.changing_panels(viewer, client.selected)
        if client.stash:
            views["tables/stash/stash.html"] = stash_view(self.snapshot, viewer)
        return views

    def _screen_frame(self, client: Client) -> Frame:
        if client.screen != self.table.screen:
            return GONE
        if client.outdated:
            return RECAST
        if client.seq is None:
            return {}
        return self._frame(client, ONLOOKER, {} if self._has_panels(client) else self._on_screen)

    @cached_property
    def _on_screen(self) -> dict[str, Hashable]:
        return self._projection.screen_panels()

    def _frame(self, client: Client, viewer: Viewer, views: dict[str, Hashable]) -> Frame:
        frame = self._log(viewer, client.seq or 0)
        client.seq, client.source, client.basis = self.table.seq, self._source, self._basis
        if client.board.open and (board := self._boards.frame(client.board, viewer)):
            frame["board"] = board
        had = client.views
        for template, view in views.items():
            last = had.get(template, _NEVER_SENT)
            if last is view or last == view:
                continue
            had[template] = view
            if last is not _NEVER_SENT:
                self._add(frame, client, template, self._redraw(client, template, view))
            elif client.digests.get(panels.name_of(template)) != panels.digest(template, view):
                self._add(frame, client, template, panels.panel(template, view))
        return frame

    def _redraw(self, client: Client, template: str, view: Hashable) -> panels.Panel:
        """Equal views and fragments are drawn once, whichever seats they are for."""
        drawn = self._drawn.setdefault(template, [])
        panel = next((panel for other, panel in drawn if other is view or other == view), None)
        if panel is None:
            earlier = client.fragments.get(template, {}) | self._fragments
            panel = panels.redraw(template, view, earlier)
            self._fragments |= panel.fragments
            drawn.append((view, panel))
        client.fragments[template] = panel.fragments
        return panel

    def _add(self, frame: Frame, client: Client, template: str, panel: panels.Panel) -> None:
        name = panels.name_of(template)
        if client.digests.get(name) == panel.digest:
            return
        client.digests[name] = panel.digest
        if client.rows is not None and len(panel.html) > rows.LONG:
            patch, client.rows[name] = rows.patch(panel.html, client.rows.get(name, ()))
            frame.setdefault("rows", {})[name] = patch
        else:
            frame.setdefault("panels", {})[name] = panel.html

    def _log(self, viewer: Viewer, seq: int) -> Frame:
        recent = self._missed(viewer, seq) if seq >= 0 else []
        if seq < 0 or len(recent) > CATCH_UP:
            page = log.page(self.table.pk, viewer, self.table.seq)
            return {"log": page.html, "restart": True, "earlier": page.earlier}
        events = [e for e in recent if e.entries and any(e.heard_by(viewer))]
        if not events:
            return {}
        struck = [self._event(e.undoes) for e in events if e.undoes and e.undoes <= seq]
        parts = {"log": events, "struck": struck}
        drawn = {key: self._renderer.html(part, viewer) for key, part in parts.items()}
        return {key: html for key, html in drawn.items() if html}

    def _missed(self, viewer: Viewer, seq: int) -> list[Event]:
        if self.table.seq - seq > CATCH_UP:  # secret events must not decide what is sent
            return log.heard_since(self.table.pk, viewer, seq, self.table.seq, CATCH_UP + 1)
        if seq not in self._since:
            missed = log.logged(self.table.pk).filter(seq__gt=seq, seq__lte=self.table.seq)
            self._since[seq] = list(missed.order_by("seq"))
        return self._since[seq]

    def _event(self, seq: int) -> Event:
        if seq not in self._struck:
            self._struck[seq] = self.table.events.get(seq=seq)
        return self._struck[seq]
