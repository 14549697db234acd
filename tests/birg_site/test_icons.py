from django.contrib.staticfiles import finders
from PIL import Image


def picture(url):
    return Image.open(finders.find(url.removeprefix("/static/")))


def test_each_icon_is_the_size_that_is_claimed(client):
    icons = client.get("/site.webmanifest").json()["icons"]
    assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
    for icon in icons:
        with picture(icon["src"]) as found:
            assert icon["sizes"] == f"{found.width}x{found.height}"
    with picture(client.get("/favicon.ico").url) as found:
        assert found.size == (48, 48)
