"""The real server, over loopback."""

import gzip
import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.remote import Remote
from tests.support.server import PATIENCE, Server, birg

MB = 1024 * 1024
PASSWORD = "lantern-moss-42"


def fetch(server, path, body=None, **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request("GET" if body is None else "POST", path, body, headers)
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def create_owner(server, username, **headers):
    token = "a" * 32
    return fetch(
        server,
        server.setup_path,
        urlencode({"username": username, "password": PASSWORD, "csrfmiddlewaretoken": token}),
        Cookie=f"csrftoken={token}",
        Content_Type="application/x-www-form-urlencoded",
        **headers,
    )


def test_of_simultaneous_uses_of_the_set_up_link_one_succeeds(server):
    with ThreadPoolExecutor(6) as threads:
        responses = threads.map(lambda n: create_owner(server, f"owner{n}"), range(6))
    assert sorted(response.status for response in responses) == [302] + [404] * 5


def test_static_files_are_hashed_compressed_and_collected_once(data_dir):
    manifest = data_dir / "static-cache" / "staticfiles.json"
    collected = manifest.stat().st_mtime_ns
    names = json.loads(manifest.read_text())["paths"]
    with Server(data_dir) as server:
        response = fetch(server, f"/static/{names['admin/css/base.css']}", Accept_Encoding="gzip")
    assert "immutable" in response.headers["Cache-Control"]
    assert b"body {" in gzip.decompress(response.body)
    assert manifest.stat().st_mtime_ns == collected


def test_a_body_over_the_cap_is_refused_with_or_without_a_length(server):
    for body in (bytes(12 * MB + 1), (bytes(MB) for _ in range(13))):
        response = fetch(server, "/nowhere/", body)
        assert response.status == 413
        assert b"12 MB" in response.body
    assert fetch(server, "/nowhere/", bytes(12 * MB)).status == 404


def test_only_someone_who_has_opened_the_import_page_may_send_it_more(server):
    large = bytes(12 * MB + 1)
    for cookie in ("", "import_pass=:1abcde:forged", "import_pass=é"):
        assert fetch(server, "/import/", large, Cookie=cookie).status == 413
    gm = Remote.owner(server)
    gm.get("/import/")
    with gm.open("/import/", large) as response:
        assert "Choose the file of an exported campaign." in response.read().decode()


def test_a_socket_to_an_unknown_path_is_refused(server):
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{server.port}/nowhere/", origin=server.local_url, proxy=None)


def test_a_busy_port_is_an_error(server):
    second = birg(server.data_dir, "serve", "--port", str(server.port))
    assert second.returncode == 1
    assert second.stdout == ""
    assert second.stderr.startswith(f"Can't listen on port {server.port}: another program")


def test_a_server_error_is_logged_and_shown_plainly(data_dir):
    server = Server(data_dir)
    server.start()
    try:
        drop = "from django.db import connection as c; c.cursor().execute('DROP TABLE {}')"
        birg(data_dir, "shell", "-c", drop.format("django_session"))
        response = fetch(server, "/sign-in/", Cookie=f"sessionid={'a' * 32}")
    finally:
        server.stop()
    assert response.status == 500
    assert b"Something went wrong" in response.body
    assert "no such table: django_session" in server.log


def test_lan_and_public_addresses_are_printed_and_the_public_one_is_trusted(data_dir):
    with Server(data_dir, "--lan", "--public-url", "HTTPS://Table.test:443/") as server:
        assert re.search(rf"network: http://[\d.]+:{server.port}|No network addr", server.output)
        assert f"https://table.test{server.setup_path}" in server.output
        assert create_owner(server, "mal", Origin="https://other.test").status == 403
        response = create_owner(server, "gwen", Origin="https://table.test")
    assert response.status == 302
    assert all("Secure" in cookie for cookie in response.headers.get_all("Set-Cookie"))


def test_the_invite_link_follows_a_laptop_to_another_network(data_dir):
    (data_dir / "address").write_text("192.0.2.1")
    with Server(data_dir, "--lan", settings="tests.birg_site.roaming") as server:
        gm = Remote.owner(server)
        invite, old = gm.create_table(), f"192.0.2.1:{server.port}"
        assert f"http://{old}{invite}" in gm.get(gm.table)
        (data_dir / "address").write_text("192.0.2.2")
        new, deadline = f"http://192.0.2.2:{server.port}{invite}", time.monotonic() + PATIENCE
        while new not in gm.get(gm.table):
            assert time.monotonic() < deadline
            time.sleep(0.2)
        cookies = gm.socket_options()["additional_headers"]
        assert new in fetch(server, gm.table, Host=old, **cookies).body.decode()
