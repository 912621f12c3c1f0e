"""Debian's mirror is the one that apt uses."""

import pytest

from gpu_recipes.net.debian import apt_mirror
from gpu_recipes.util.errors import DownloadError
from support import real

MIRROR = "http://mirror.test/security-team/debian"
VENDOR = "deb [signed-by=/vendor.gpg] http://vendor.test/debian bookworm main\n"


def stanza(uri, more=""):
    return f"Types: deb\nURIs: {uri}\nSuites: bookworm\nComponents: main\n{more}\n"


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    real.system_tool("apt-get")
    for name in ("sources.list.d", "apt.conf.d", "preferences.d", "lists/partial"):
        (tmp_path / name).mkdir(parents=True)
    folders = {"Dir::Etc": "", "Dir::State::Lists": "lists", "Dir::Cache": ""}
    lines = [f'{key} "{tmp_path / name}";' for key, name in folders.items()]
    (tmp_path / "apt.conf").write_text("\n".join([*lines, 'Dir::State::status "/dev/null";']))
    monkeypatch.setenv("APT_CONFIG", str(tmp_path / "apt.conf"))

    def run(files):
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        return apt_mirror(str(tmp_path / "apt.conf"))

    return run


@pytest.mark.parametrize(
    "files",
    [
        {"sources.list": f"# deb http://old.test/debian a\ndeb [arch=amd64] {MIRROR} a main"},
        {"sources.list.d/a.sources": stanza(f"{MIRROR}-security") + stanza(MIRROR)},
        {
            "sources.list.d/a.sources": stanza("http://a.test/debian", "Enabled: no\n")
            + stanza(MIRROR)
        },
        {"sources.list": f"deb http://vendor.test/debian a main\ndeb {MIRROR} a-updates main"},
        {"sources.list": f"\n{VENDOR}deb {MIRROR} bookworm main"},
        {
            "sources.list.d/a.sources": "# A vendor's\n\n"
            + stanza("http://vendor.test/debian", "Signed-By: /vendor.gpg\n")
            + stanza(MIRROR)
        },
        {
            "sources.list": "deb http://vendor.test/debian bookworm main",
            "sources.list.d/z.sources": stanza(MIRROR, "Signed-By: /debian-archive-keyring.gpg\n"),
        },
    ],
)
def test_before_apt_has_any_lists(mirror, files):
    assert mirror(files) == MIRROR


def test_with_lists_the_origin_decides(mirror):
    files = {"sources.list": ""}
    for site, origin in {"vendor.test/debian": "Vendor", "site.test/remote": "Debian"}.items():
        start = f"lists/{site.replace('/', '_')}_dists_bookworm"
        files["sources.list"] += f"deb [arch=amd64] http://ann:pw@{site} bookworm main\n"
        files[f"{start}_Release"] = f"Origin: {origin}\nLabel: {origin}\nCodename: bookworm\n"
        files[f"{start}_main_binary-amd64_Packages"] = "Package: a\nVersion: 1\n"
    assert mirror(files) == "http://ann:pw@site.test/remote"


def test_a_list_of_mirrors(mirror, tmp_path):
    files = {"sources.list.d/a.sources": stanza(f"mirror+file://{tmp_path}/debian.list")}
    assert mirror(files | {"debian.list": f"# Ours\n{MIRROR}\tpriority:1\n"}) == MIRROR


def test_a_vendors_repository_alone_is_no_mirror(mirror):
    assert mirror({"sources.list": VENDOR}) == ""


def test_sources_that_apt_refuses(mirror):
    with pytest.raises(DownloadError, match="apt cannot read its sources"):
        mirror({"sources.list": "nonsense"})
