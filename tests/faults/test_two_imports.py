"""One adventure, sent to one table through two processes at the same moment."""

import re
from concurrent.futures import ThreadPoolExecutor

from rules.games.registry import GAMES
from tests.faults.test_kills import post_file
from tests.support.remote import Remote
from tests.support.server import Server
from tests.support.vaults import zip_of


def test_only_one_adds_it_and_its_map_stays(server):
    folder = GAMES["birg"].adventures()["lost-property"].folder
    files = (path for path in folder.rglob("*") if path.is_file())
    content = zip_of({path.relative_to(folder).as_posix(): path.read_bytes() for path in files})
    gm = Remote.owner(server)
    gm.create_table()

    def send(process):
        page = post_file(gm.at(process), "/import/", "file", content, table=gm.table.split("/")[2])
        return re.search(r"pages added|pages unchanged|Another import into this Book", page)[0]

    with Server(server.data_dir, **server.env) as other, ThreadPoolExecutor(2) as threads:
        assert list(threads.map(send, (server, other))).count("pages added") == 1
        assert [send(server), send(other)] == ["pages unchanged"] * 2

    with gm.socket() as socket:
        scene = socket.hello(map={})["board"]["head"]["all"]["id"]
    assert gm.open(f"{gm.table}map/{scene}/0/0/0?v=all").status == 200
