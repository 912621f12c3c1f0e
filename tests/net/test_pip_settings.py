import sys

import pytest

from gpu_recipes.net.pip_settings import from_user_configuration
from support import real, wheels
from support.folders import snapshot


def test_pips_files_are_read_and_its_variables_win(isolated, tmp_path, monkeypatch):
    (tmp_path / "pip.conf").write_text(
        "[global]\ntimeout = 7\nproxy = http://a\n[install]\nproxy = http://b\n"
    )
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    settings = from_user_configuration()
    assert (settings.timeout, str(settings.proxy)) == (7, "http://b")
    monkeypatch.setenv("PIP_PROXY", "http://c")
    assert str(from_user_configuration().proxy) == "http://c"


@pytest.mark.parametrize("status", [0, 401, 500])
def test_credentials_reach_no_output_and_no_file(
    publish, extract, site, tmp_path, monkeypatch, status
):
    publish()
    monkeypatch.setenv("PIP_INDEX_URL", site.url.replace("//", "//ann:s3cret@") + "/simple")
    if status:
        site.faults["/simple/nvidia-nvtx-cu12/"].append(lambda handler: handler.reply(status))
    result = extract("--core", expect=1 if status else 0)
    assert "s3cret" not in result.out + result.err + repr(snapshot(tmp_path))


def test_fetch_to_a_folder_serves_an_offline_extract(publish, cli, extract, site, tmp_path, prefix):
    files = publish()
    cli("fetch", *wheels.CHOICE, "--to", "blobs")
    assert snapshot(tmp_path / "blobs") == files
    site.requests.clear()
    assert "--offline, but not found" in extract("--offline", "--cache", "empty", expect=1).err
    extract("--offline", "--cache", "empty", "--blob-dir", "blobs")
    assert (prefix / "lib/libcublas.so").exists()
    assert not site.requests


def test_a_local_copy_is_checked_like_a_download(publish, extract, tmp_path, monkeypatch):
    name = next(iter(publish()))
    (tmp_path / name).write_bytes(b"PK other")
    monkeypatch.setenv("DEBUG_INSTALLER_PATH", str(tmp_path))
    assert f"from:     {tmp_path / name}" in extract(expect=1).err


@pytest.mark.parametrize("form", ["folder", "page", "served page"])
def test_pips_no_index_with_find_links(publish, extract, site, tmp_path, monkeypatch, form):
    (house := tmp_path / "wheelhouse").mkdir()
    files = publish()
    for name, data in files.items():
        (house / name).write_bytes(data)
    site.files["/files/all"] = page = "".join(f'<a href="{n}">x</a>' for n in files).encode()
    (house / "links.html").write_bytes(page if form == "page" else b"")
    place = {"folder": "wheelhouse", "page": house / "links.html"}.get(
        form, f"{site.url}/files/all"
    )
    monkeypatch.setenv("PIP_NO_INDEX", "True")
    assert "no-index is set" in extract("--core", expect=1).err
    monkeypatch.setenv("PIP_FIND_LINKS", f"{tmp_path}/gone\n{place}")
    extract("--core")
    assert not [path for path in site.paths() if path.startswith("/simple")]


def test_pips_index_as_a_plain_path(demo, cli, site, tmp_path, monkeypatch):
    ((path, data),) = site.files.items()
    (folder := tmp_path / "my index/demo").mkdir(parents=True)
    (folder / (name := path.rpartition("/")[2])).write_bytes(data)
    (folder / "index.html").write_text(f'<a href="{name}">x</a>')
    monkeypatch.setenv("PIP_INDEX_URL", str(folder.parent))
    cli("fetch", "demo")
    assert not site.requests


@pytest.mark.parametrize(("users", "indexes"), [(None, "True"), ("1", "False")])
def test_conda_builds_own_no_index_is_not_taken_for_the_users(isolated, users, indexes):
    step = (
        "from gpu_recipes.pack.step_inputs import restore_settings; restore_settings();"
        "from gpu_recipes.net.pip_settings import from_user_configuration as read;"
        "print(bool(read().indexes))"
    )
    script = 'PIP_NO_INDEX=True "$@"; true'
    said = real.run(
        "sh", "-c", script, "-", sys.executable, "-c", step, env={"PIP_NO_INDEX": users}
    )
    assert said.stdout.strip() == indexes
