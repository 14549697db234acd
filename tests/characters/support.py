import json
import uuid
from io import BytesIO

from PIL import Image

from characters.models import Character
from rules.catalogs import catalog_of
from rules.models import Setting
from tests.rules.catalogs.support import imported


def url(character, rest=""):
    return f"/characters/{character}/{rest}"


def stored(character):
    found = Character.objects.get(pk=character)
    return found.game.sheet_type.model_validate(found.sheet)


def post(client, address, **body):
    return client.post(address, json.dumps(body), content_type="application/json")


def do(person, character, command, **fields):
    """Send a command from the sheet's own page. Returns the answer."""
    fields = {"id": uuid.uuid4().hex, "type": command} | fields
    return post(person.client, url(character), **fields).json()


def type_in(person, character, *path, was="", value):
    return post(person.client, url(character, "field"), path=path, was=was, value=value).json()


def begin(client, setting="starter", table=""):
    """Follow “Build your own”. Returns the character's id."""
    return client.get(f"/characters/new?setting={setting}&table={table}").url.split("/")[2]


def picture(size=(60, 40), kind="PNG", colour="teal", **options):
    file = BytesIO()
    Image.new("RGB", size, colour).save(file, kind, **options)
    return file.getvalue()


def upload(content, name="file"):
    file = BytesIO(content)
    file.name = name
    return file


def large_setting(size=2000):
    """The starter's descriptors over and over, with backgrounds that speak of every copy."""
    starter = catalog_of(Setting.objects.get(slug="starter")).model_dump(mode="json")
    originals = starter["descriptors"]

    def copied(name, copy):
        return f"{name} {copy}" if copy else name

    descriptors = [
        entry
        | {
            "name": copied(entry["name"], copy),
            "key": "",
            "requires_descriptors": [copied(name, copy) for name in entry["requires_descriptors"]],
        }
        for copy in range(size // len(originals) + 1)
        for entry in originals
    ][:size]
    for background in starter["backgrounds"]:
        copies = range(size // len(originals))
        background["ordinary"] = [copied(n, c) for c in copies for n in background["ordinary"]]
    setting = Setting.objects.create(slug="large", name="Large")
    assert imported(setting, starter | {"name": "Large", "descriptors": descriptors}).problems == []
    return setting
