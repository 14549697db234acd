"""Pictures that the real worker cuts up once in each process. Later uploads get a copy."""

import hashlib
import shutil
from copy import deepcopy
from io import BytesIO

import pytest

from tables.board import uploads


@pytest.fixture(scope="session", autouse=True)
def _each_picture_is_cut_once(tmp_path_factory):
    cut_up, done = uploads.cut_up, {}

    def once(body, sending, folder):
        content = body.read()
        key = hashlib.sha256(content).digest(), sending.purpose, sending.pages
        if key in done:
            shutil.copytree(done[key][1], folder, dirs_exist_ok=True)
        else:
            cut = cut_up(BytesIO(content), sending, folder)
            files = shutil.copytree(folder, tmp_path_factory.mktemp("cut"), dirs_exist_ok=True)
            done[key] = cut, files
        return deepcopy(done[key][0])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(uploads, "cut_up", once)
        yield
