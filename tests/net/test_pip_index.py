"""An index page's links lead where pip takes them."""

import pytest

from gpu_recipes.net import pip_index
from gpu_recipes.net.client import Client
from gpu_recipes.net.pip_settings import NetworkSettings
from gpu_recipes.util.errors import DownloadError
from gpu_recipes.util.urls import Url

WHEEL = "demo-1-py3-none-any.whl"
OTHER = "http://127.0.0.1:1"


@pytest.fixture
def linked(isolated, site):
    """Where the one link of a page leads."""

    def run(page, kind="text/html"):
        body = page.replace("SITE", site.url).encode("latin-1")
        site.pages["/simple/demo/"] = body, {"Content-Type": kind}
        (file,) = pip_index.files(Client(NetworkSettings()), Url(f"{site.url}/simple"), "demo")
        return file.url.reveal().replace(site.url, "SITE")

    return run


@pytest.mark.parametrize(
    ("head", "folder", "expected"),
    [
        ("", "", "SITE/simple/demo"),
        ('<base href="SITE/a/b/">', "../", "SITE/a"),
        ('<base target="x"><BASE HREF="/a/"><base href="/b/">', "", "SITE/a"),
        (f'<base href="{OTHER}/a/">', "", f"{OTHER}/a"),
        (f'<base href="{OTHER}/a/">', "SITE/b/", "SITE/b"),
    ],
)
def test_links_start_from_the_first_base(linked, head, folder, expected):
    assert linked(f'{head}<a href="{folder}{WHEEL}">x</a>') == f"{expected}/{WHEEL}"


def test_a_page_is_read_in_the_charset_that_it_is_sent_with(linked):
    page = f'<a href="/café/{WHEEL}">x</a>'
    assert linked(page, "text/html; charset=ISO-8859-1") == f"SITE/café/{WHEEL}"
    with pytest.raises(DownloadError, match="simple/demo/ is not a page of utf-8 text"):
        linked(page)


def test_find_links_follows_links_and_names_what_it_cannot_read(tmp_path, caplog):
    for name in ("first", "second"):
        (tmp_path / name).mkdir()
    (tmp_path / "first" / WHEEL).symlink_to("nowhere")
    (tmp_path / "first/page.html").write_bytes(b"caf\xe9")
    (tmp_path / "wheel").touch()
    (tmp_path / "second" / WHEEL).symlink_to("../wheel")
    (tmp_path / "link").symlink_to("second")
    places = tuple(Url.of(tmp_path / name) for name in ("gone", "first", "link"))
    client = Client(NetworkSettings(find_links=places))
    assert pip_index.locate(client, WHEEL).local_path == tmp_path / "link" / WHEEL
    named = [message.split(": ")[1].removeprefix("passed over ") for message in caplog.messages]
    assert named == [str(tmp_path / name) for name in ("gone", f"first/{WHEEL}", "first/page.html")]
