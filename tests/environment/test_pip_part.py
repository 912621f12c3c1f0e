"""pip's part of an environment: which wheels become ours, and why the others stay pip's."""

import base64
import hashlib
import io
import json
import sys
import tarfile
from pathlib import Path

import pytest
import yaml

from support import pip_site, pretend, real, tiny, wheels
from support.folders import snapshot
from support.packages import publish_files
from support.pip_site import CUBLAS, NODES, NVRTC, RELEASE, wheel

LINUX = "py3-none-manylinux2014_x86_64"
BOTH = {CUBLAS: RELEASE, NVRTC: RELEASE}


def yml(*pip, conda=("python=3.12",)):
    document = {
        "channels": ["conda-forge", "nodefaults"],
        "dependencies": [*conda, {"pip": [*pip]}],
    }
    return yaml.safe_dump(document)


def stand_ins(result):
    return {each["name"]: each["version"] for each in result["stand_ins"]}


def reasons(result):
    return {each["name"]: each["reason"] for each in result["stays_pips"]}


def recorded():
    """The first environment's pip part, without the hashes."""
    environment = yaml.safe_load(Path("channel/channel.yaml").read_text())["environments"][0]
    return [line.partition(" --hash")[0] for line in environment["pip"]]


@pytest.fixture
def dry(serve):
    def run(*pip, conda=("python=3.12",), flags=(), expect=0):
        return serve("e.yml", yml(*pip, conda=conda), "--dry-run", *flags, expect=expect)

    return run


def test_the_wheels_of_torch_become_ours(serve, cli):
    result = serve("e.yml", yml("torch"))
    assert stand_ins(result) == BOTH and not reasons(result)
    assert {"libcublas", "cuda-nvrtc", CUBLAS, NVRTC} <= {*result["ours"]}
    (written,) = result["written"]
    assert result["install"].endswith(f"conda env create -f {written} -p ./env")
    assert yaml.safe_load(Path(written).read_text()) == {
        "channels": [Path("channel").absolute().as_uri(), "conda-forge", "nodefaults"],
        "dependencies": [
            *(
                "python=3.12",
                "pip",
                f"{CUBLAS}={RELEASE}=*_py312_*",
                f"{NVRTC}={RELEASE}=*_py312_*",
            ),
            {"pip": ["torch", f"{CUBLAS}=={RELEASE}", f"{NVRTC}=={RELEASE}"]},
        ],
    }
    assert sorted(recorded()) == ["numpy==3", "plain==1", "torch==2"]
    assert f"/{CUBLAS}-{RELEASE}-" in Path(result["lock"]).read_text()
    # The channel protects it, and the file that we wrote can be served in its turn.
    assert cli("doctor", "channel", "--json").json["environments"][0]["findings"] == []
    assert "would harm e" in cli("remove", CUBLAS, expect=1).err
    again = cli("build", "--for", written, *NODES, "--dry-run", "--json").json
    assert stand_ins(again) == BOTH and all(each["reused"] for each in again["packages"])


def test_a_dry_run_writes_nothing(dry, tmp_path):
    assert stand_ins(dry("torch")) == BOTH
    assert not [*tmp_path.glob("gpu-recipes.*"), *tmp_path.glob("channel")]


def test_a_range_takes_our_version_and_says_so(dry, index):
    index(wheel(CUBLAS, "12.9.100", tag=LINUX))
    result = dry("jax")
    assert stand_ins(result) == {CUBLAS: RELEASE}
    assert f"{CUBLAS} {RELEASE} for 12.9.100" in " ".join(result["notes"])


def test_no_other_project_goes_back_to_suit_us(serve, index):
    index(wheel(CUBLAS, "12.9.100", tag=LINUX) | wheel("torch", "3", f"{CUBLAS}==12.9.100", NVRTC))
    result = serve("e.yml", yml("torch"))
    assert stand_ins(result) == {NVRTC: RELEASE} and "torch==3" in recorded()
    assert reasons(result) == {
        CUBLAS: "the catalog lacks this version; try `gpu-recipes update cudatoolkit`"
    }


def test_a_wheel_that_conflicts_with_the_conda_part_stays_pips(dry):
    result = dry("torch", "nvidia-ml-py", conda=["python=3.12", "old-blas-user"])
    assert stand_ins(result) == {NVRTC: RELEASE} and result["ok"]
    assert reasons(result) == {
        CUBLAS: "it conflicts with the conda part, where old-blas-user 1 needs libcublas 12.9.1.4",
        "nvidia-ml-py": "no recipe is made from it",
    }


def test_both_parts_share_one_library(dry):
    result = dry("jax", conda=["python=3.12", "blas-user"])
    built = [each["version"] for each in result["packages"] if each["name"] == "libcublas"]
    assert built == [RELEASE] and stand_ins(result) == {CUBLAS: RELEASE}


def test_a_driver_that_is_too_old(cli, index):
    Path("e.yml").write_text(yml("jax"))
    result = cli("build", "--for=e.yml", "--cuda=11.8", *NODES[1:], "--dry-run", "--json").json
    assert reasons(result) == {CUBLAS: "it is for CUDA 12.9, and the nodes' driver is for 11.8"}


def test_other_bytes_under_the_same_version_stay_pips(dry, index):
    index(wheel(CUBLAS, RELEASE, files={"other.py": ""}, tag=LINUX))
    assert "sha256 differs" in reasons(dry("jax"))[CUBLAS]


def test_what_conda_installs_is_not_resolved_again(serve):
    result = serve("e.yml", yml("lightning", conda=["python=3.12", "pytorch=*=cpu*"]))
    assert not result["stand_ins"] and recorded() == ["lightning==1"]


def test_on_windows_pip_keeps_its_wheels(cli, index, forge):
    forge(pip_site.FORGE, "win-64")
    index(wheel(CUBLAS, "12.9.1.4", tag="py3-none-win_amd64"))
    Path("e.yml").write_text(yml("jax"))
    result = cli("build", "--for=e.yml", "--platform=win-64", "--dry-run", "--json").json
    assert not result["packages"] and "on Windows" in reasons(result)[CUBLAS]


def test_the_target_decides_and_not_this_machine(dry, index):
    index(
        wheel(
            "picky", "1", f"{CUBLAS}; python_version == '3.12'", f"{NVRTC}; python_version < '3.12'"
        )
    )
    assert [*stand_ins(dry("picky"))] == [CUBLAS]
    result = dry("picky", conda=["python=3.11"])
    assert [each["build"][-8:] for each in result["packages"] if each["name"] == NVRTC] == [
        "_py311_3"
    ]


def test_no_packages_code_runs(dry, index, tmp_path):
    setup = f"open({str(tmp_path / 'ran')!r}, 'w')"
    Path("mine").mkdir(), Path("mine/setup.py").write_text(setup)
    Path("stated").mkdir(), Path("stated/setup.py").write_text(setup)
    Path("stated/pyproject.toml").write_text(
        "[project]\nname = 'stated'\ndependencies = ['mine']\noptional-dependencies.gpu = ['jax']\n"
        "[tool.uv.sources]\nmine = {path = '../mine', editable = true}"
    )
    with tarfile.open(fileobj=(sdist := io.BytesIO()), mode="w:gz") as archive:
        archive.add("mine", "source-1")
    index({"source-1.tar.gz": sdist.getvalue()} | wheel("user", "1", "source"))
    result = dry("-e ./mine", "-e ./stated[gpu]", "user", "git+http://127.0.0.1:9/a.git")
    assert [*stand_ins(result)] == [CUBLAS] and not (tmp_path / "ran").exists()
    unread, folders = result["notes"]
    assert unread.endswith("git+http://127.0.0.1:9/a.git, source") and folders.endswith(
        "mine, stated"
    )


def test_pips_own_settings_count(dry, index, monkeypatch, tmp_path):
    index(wheel("torch", "3", NVRTC))
    assert [*stand_ins(dry("torch"))] == [NVRTC]
    Path("cap.txt").write_text("torch<3\n")
    monkeypatch.setenv("PIP_CONSTRAINT", "cap.txt")
    assert stand_ins(dry("torch")) == BOTH
    Path("links").mkdir()
    for name, data in wheel("local", "1", CUBLAS).items():
        Path("links", name).write_bytes(data)
    monkeypatch.setenv("PIP_FIND_LINKS", f"{tmp_path}/links {tmp_path}/gone")
    assert [*stand_ins(dry("local"))] == [CUBLAS]


def test_pips_extra_index_hides_nothing_from_a_file_of_uvs(serve, monkeypatch, tmp_path):
    (folder := tmp_path / "extra/torch").mkdir(parents=True)
    ((name, data),) = wheel("torch", "1").items()
    (folder / name).write_bytes(data)
    (folder / "index.html").write_text(f'<a href="{name}">{name}</a>')
    monkeypatch.setenv("PIP_EXTRA_INDEX_URL", folder.parent.as_uri())
    for head in ("", "# This file was autogenerated by uv\n"):
        assert stand_ins(serve("requirements.txt", f"{head}torch==2", "--dry-run")) == BOTH


def test_an_index_with_a_login_leaks_it_nowhere(cli, installable, site, monkeypatch, tmp_path):
    site.login = "Basic " + base64.b64encode(b"ann:s3cret-word").decode()
    private = site.url.replace("://", "://ann:s3cret-word@") + "/simple"
    monkeypatch.setenv("PIP_INDEX_URL", private)
    Path("e.yml").write_text(yml(f"--extra-index-url {private}", "jax", "absent"))
    Path("e.yml").chmod(0o600)
    said = cli("build", "--for=e.yml", *NODES, "--no-test", expect=1)
    Path("e.yml").write_text(yml(f"--extra-index-url {private}", "jax"))
    built = cli("build", "--for=e.yml", *NODES, "--no-test")
    bundled = cli("bundle", "--name=e", "--to=out")
    assert "absent" in said.err and "s3cret" not in f"{said}{built}{bundled}"
    assert Path("gpu-recipes.linux-64.e.yml").stat().st_mode & 0o777 == 0o600
    kept = [p for top in ("channel", "cache", "out") for p in Path(top).rglob("*") if p.is_file()]
    assert not [path for path in kept if b"s3cret" in path.read_bytes()]


def test_with_pips_index_down_the_conda_part_is_still_served(dry, serve, monkeypatch):
    monkeypatch.setenv("PIP_INDEX_URL", "http://127.0.0.1:9/simple")
    result = dry("torch", conda=["python=3.12", "blas-user"])
    assert "libcublas" in result["ours"] and "cannot be resolved here" in result["notes"][0]
    assert "uv cannot resolve" in serve("requirements.txt", "torch", expect=1)


@pytest.mark.parametrize(
    ("name", "text", "then"),
    [
        ("requirements.txt", "torch", "./env/bin/python -m pip install -r requirements.txt -c "),
        (
            "pins.txt",
            "# This file was autogenerated by uv via the following command:\ntorch==2",
            "uv pip install --python ./env -r pins.txt -c ",
        ),
        ("a/pyproject.toml", "[project]\nname='a'\ndependencies=['torch']", "pip install ./a/ -c "),
    ],
)
def test_a_file_that_is_all_for_pip(serve, name, text, then):
    result = serve(name, text, "--python=3.12")
    assert stand_ins(result) == BOTH
    assert f"conda create -p ./env --file {result['lock']} && " in result["install"]
    assert result["install"].endswith(then + result["written"][0])
    assert Path(result["written"][0]).read_text().endswith(f"{NVRTC}=={RELEASE}\n")


@pytest.mark.parametrize("extra", ["", "cpu"])
def test_a_projects_own_index_for_one_package(serve, site, extra):
    other = wheel("torch", "2+cpu")
    ((name, data),) = other.items()
    site.files[f"/files/{name}"] = data
    page = json.dumps({"files": [{"filename": name, "url": f"/files/{name}", "hashes": {}}]})
    site.pages["/cpu/torch/"] = (
        page.encode(),
        {"Content-Type": "application/vnd.pypi.simple.v1+json"},
    )
    text = f"""
        project.name = "a"
        project.{"optional-dependencies.cpu" if extra else "dependencies"} = ["torch"]
        tool.uv.sources.torch = [{{index = "cpu", extra = "{extra}"}}, {{index = "x", extra = "b"}}]
        tool.uv.index = [{{name = "cpu", url = "{site.url}/cpu", explicit = true}}]"""
    assert not serve("pyproject.toml", text, *["--environment=cpu"] * bool(extra))["stand_ins"]
    assert recorded() == [f"--extra-index-url {site.url}/cpu", "torch==2+cpu"]


def test_doctor_names_the_wheels_that_could_be_ours(cli, serve):
    serve("other.yml", "dependencies: [blas-user]")
    Path("e.yml").write_text(yml("jax"))
    before = snapshot(Path("channel"))
    (finding,) = cli("doctor", "channel", "--for=e.yml", *NODES, "--json").json["findings"]
    assert (finding["kind"], finding["package"], finding["harm"]) == ("not_ours", CUBLAS, False)
    assert snapshot(Path("channel")) == before
    cli(*finding["remedy"].split()[1:], "--no-test")
    result = cli("doctor", "channel", "--for=e.yml", *NODES, "--json").json
    assert not result["findings"] and [*stand_ins(result)] == [CUBLAS]


@pytest.fixture
def installable(index, forge, tmp_path):
    """The small conda-forge, with files."""
    names = ("python", "pip", "libgcc", "libstdcxx", "numpy")
    made = [tiny.package(tmp_path / "made", r) for r in pip_site.FORGE if r["name"] in names]
    forge([pretend.record("unused", "1")])
    publish_files(made, tmp_path / "conda-forge")


@pytest.mark.parametrize("how", [["--for=e.yml", *NODES], ["--name=e"]])
def test_a_bundle_carries_the_wheels_that_pip_still_needs(installable, serve, cli, how):
    serve("e.yml", yml("torch", conda=["python=3.12", "numpy"]))
    result = cli("bundle", *how, "--to=out", "--json").json
    assert sorted(each["name"] for each in result["wheels"]) == ["plain", "torch"]
    assert {CUBLAS, "numpy"} <= {each["name"] for each in result["packages"]}
    real.run("sha256sum", "--check", "SHA256SUMS", cwd="out")
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "-r", "requirements.txt"]
    real.run(*pip, "--target=../site", cwd="out")
    assert Path("site/torch.py").exists()
    Path("out/wheels/plain-1-py3-none-any.whl").write_bytes(*wheel("plain", "1", "x").values())
    assert "DO NOT MATCH" in real.run(*pip, "--target=../again", cwd="out", expect=1).stderr
    cli("merge", "out", "--channel=there")


def test_a_bundle_with_no_channel_carries_nvidias_wheels_too(installable, cli):
    digests = {
        n: hashlib.sha256(d).hexdigest()
        for n, d in (pip_site.toolkit() | pip_site.PROJECTS).items()
    }
    Path("e.yml").write_text(yml("jax"))
    carried = cli("bundle", "--for=e.yml", "--to=out", "--json").json["wheels"]
    assert {each["name"] for each in carried} == {"jax", CUBLAS}
    assert all(digests[Path(each["file"]).name] == each["sha256"] for each in carried)


def test_a_bundle_is_refused_if_something_has_no_wheel(installable, serve, cli):
    serve("e.yml", yml("plain", "git+http://127.0.0.1:9/a.git"))
    for how in ("--for=e.yml", "--name=e"):
        assert "has none of git+http" in cli("bundle", how, "--to=out", expect=1).err
    assert not Path("out").exists()


def test_a_folder_that_cannot_be_written_leaves_the_channels_lock(serve):
    Path("gpu-recipes.linux-64.e.yml").mkdir()
    result = serve("e.yml", yml("jax"))
    assert result["install"].endswith(f"--file {result['lock']}") and not result["written"]
    assert wheels.RELEASE in Path(result["lock"]).read_text()


def test_a_recorded_bundle_never_takes_another_wheel_of_that_name(
    installable, serve, cli, monkeypatch
):
    ((name, data),) = wheel("plain", "1", files={"private.py": ""}).items()
    Path("own").mkdir(), Path("own", name).write_bytes(data)
    serve("e.yml", yml(f"./own/{name}"))
    assert "has a listed sha256" in cli("bundle", "--name=e", "--to=out", expect=1).err
    monkeypatch.setenv("PIP_FIND_LINKS", "own")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    cli("bundle", "--name=e", "--to=out")
    assert Path("out/wheels", name).read_bytes() == data


def test_a_variable_in_a_url_stays_one(serve, site, monkeypatch):
    monkeypatch.setenv("TOKEN", "s3cretword")
    base = site.url + "/${TOKEN}"
    said = str(serve("e.yml", yml("plain", f"{base}/p-1.tar.gz", f"-r {base}/r.txt")))
    said += serve("f.yml", yml(f"{base}/a-1-py3-none-any.whl"), "--dry-run")["notes"][0]
    said += serve("requirements.txt", f"{base}/a-1-py3-none-any.whl", expect=1)
    assert (
        "${TOKEN}/a-1" in said and "s3cret" not in said + Path("channel/channel.yaml").read_text()
    )
    assert Path("cache/v1/tools/.uv").stat().st_mode & 0o077 == 0


def test_a_later_release_that_has_no_wheel_is_named_and_nothing_is_pinned(serve, index):
    index(wheel("deep", "0.1", "jax") | {"deep-9.tar.gz": b""})
    result = serve("requirements.txt", "deep", "--python=3.12")
    assert result["notes"] == [
        "taken at its last release with a wheel, where pip would build a later one: deep 0.1"
    ]
    assert stand_ins(result) and not result["written"] and " -c " not in result["install"]
    assert not serve("requirements.txt", "deep<9", "--python=3.12")["notes"]


def test_a_marker_holds_for_what_cannot_be_read_too(dry):
    Path("mac").mkdir()
    Path("mac/pyproject.toml").write_text("[project]\nname = 'mac'\ndependencies = ['absent']")
    only = " ; sys_platform == 'darwin'"
    result = dry("jax", f"./mac{only}", f"x @ git+http://127.0.0.1:9/a.git{only}")
    assert stand_ins(result) and not [note for note in result["notes"] if "git+" in note]


def test_a_wheel_that_depends_on_a_folder(dry, tmp_path):
    Path("m").mkdir()
    Path("m/pyproject.toml").write_text("[project]\nname = 'm'\nversion = '1'")
    ((name, data),) = wheel("user", "1", f"m @ {(tmp_path / 'm').as_uri()}").items()
    Path(name).write_bytes(data)
    assert dry(f"./{name}")["notes"][0].endswith("what it needs: m")


@pytest.mark.parametrize("others", [["1"], ["3rc1"], ["1", "1.5rc1", "3rc1"]])
def test_a_dependency_with_no_wheel_sends_no_project_to_another_release(serve, index, others):
    files = wheel("app", "2", "jax", "docs") | {"docs-1.tar.gz": b""}
    index(files | dict(file for other in others for file in wheel("app", other, NVRTC).items()))
    result = serve("requirements.txt", "app")
    assert "app==2" in recorded() and [*stand_ins(result)] == [CUBLAS]
    assert result["notes"][-1].endswith("what it needs: docs")


def test_a_note_says_if_pip_replaces_what_conda_installs(dry):
    result = dry("torch>=2", conda=["python=3.12", "pytorch=*=cpu*"])
    assert result["notes"] == ["pip will replace what conda installs: torch 1.5 with 2"]


def test_another_file_of_the_same_name_is_not_replaced_in_silence(cli, serve):
    serve("requirements.txt", "plain")
    Path("requirements.txt").write_text("numpy")
    said = cli("build", "--for=requirements.txt", *NODES).err
    assert "replaces the environment requirements, which asked for plain" in said


def test_old_releases_with_no_wheel_do_not_count_as_later_ones(serve, index):
    files = wheel("app", "2", f"{CUBLAS}; extra == 'gpu'") | {"app-1.tar.gz": b""}
    index(files | wheel("app", "3", "absent; extra == 'gpu'"))
    result = serve("requirements.txt", "app[gpu]", "--python=3.12")
    assert not result["notes"] and result["written"]
