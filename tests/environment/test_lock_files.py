"""A lock file keeps its versions, and is written again with our packages."""

import json
from pathlib import Path

import pytest
import tomli
import yaml
from rattler import LockFile

from support import pip_site, pretend, tiny
from support.pip_site import CUBLAS, RELEASE
from support.pretend import nvidia, record

OLD = "12.9.1.4"
LOCKED = {"python": "3.12.1-h0_cpython", "libgcc": "1-h0_0", "cuda-version": "12.9-h0_0"}
LOCKED |= {"libcublas": f"{OLD}-h0_0", "jaxlib": "1-cuda129_0", "cuda-nvcc-tools": "12.9.86-h0_0"}
ZEROS = {"md5": "0" * 32, "sha256": "0" * 64}


@pytest.fixture(autouse=True)
def no_downloads(monkeypatch):
    tiny.builds(monkeypatch)


@pytest.fixture
def urls(tmp_path):
    base = (tmp_path / "conda-forge/linux-64").as_uri()
    return {name: f"{base}/{name}-{rest}.conda" for name, rest in LOCKED.items()}


def explicit(urls):
    return "# platform: linux-64\n@EXPLICIT\n" + "".join(f"{u}#{'0' * 32}\n" for u in urls.values())


def conda_lock(urls, *more):
    packages = [
        {"name": name, "version": LOCKED[name].split("-")[0], "manager": "conda", "url": url}
        | {"platform": platform, "hash": {**ZEROS}, "category": "main", "optional": False}
        for platform in ("linux-64", "win-64")
        for name, url in urls.items()
    ]
    metadata = {"channels": [{"url": "conda-forge", "used_env_vars": []}]}
    return yaml.safe_dump({"version": 1, "metadata": metadata, "package": [*packages, *more]})


def pixi_lock(urls, *pypi):
    listed = [*({"conda": url} for url in urls.values()), *({"pypi": p["pypi"]} for p in pypi)]
    channels = [{"url": urls["python"].rsplit("/", 2)[0]}]
    environments = {
        name: {"channels": channels, "packages": {"linux-64": packages}}
        for name, packages in (("default", listed[:1]), ("gpu", listed))
    }
    packages = [*({"conda": url, "subdir": "linux-64", **ZEROS} for url in urls.values()), *pypi]
    document = {"version": 6, "environments": environments, "packages": packages}
    return yaml.safe_dump(json.loads(json.dumps(document)), sort_keys=False)


def export(_):
    specs = [f"{name}={rest.replace('-', '=')}" for name, rest in LOCKED.items()]
    return yaml.safe_dump(
        {"name": "/home/a/env", "channels": ["conda-forge"], "dependencies": specs}
    )


def listed(_):
    return "".join(f"{name}={rest.replace('-', '=')}\n" for name, rest in LOCKED.items())


def in_explicit(path):
    return [line.partition("#")[0] for line in path.read_text().splitlines() if "://" in line]


def in_conda_lock(path):
    return [
        p["url"] for p in yaml.safe_load(path.read_text())["package"] if p["platform"] == "linux-64"
    ]


def in_pixi_lock(path):
    environment = LockFile.from_path(path).environment("gpu")
    return [record.url for record in environment.conda_repodata_records()["linux-64"]]


def in_export(path):
    return [spec.replace("=", "-") for spec in yaml.safe_load(path.read_text())["dependencies"]]


def in_list(path):
    return [line.replace("=", "-") for line in path.read_text().splitlines()[1:]]


KINDS = {
    "e.lock": (explicit, in_explicit, "conda create -p ./env --file gpu-recipes.linux-64.e.lock"),
    "conda-lock.yml": (conda_lock, in_conda_lock, "conda-lock install -p ./env gpu-recipes."),
    "pixi.lock": (pixi_lock, in_pixi_lock, "pixi install --frozen --manifest-path gpu-recipes."),
    "export.yml": (export, in_export, "conda env create -f gpu-recipes.linux-64.export.yml -p"),
    "list.txt": (listed, in_list, "conda create --file gpu-recipes.linux-64.list.txt -p ./env"),
}


def builds(entries):
    stems = [entry.rpartition("/")[2].removesuffix(".conda").rsplit("-", 2) for entry in entries]
    assert len({name for name, *_ in stems}) == len(stems)
    return {name: f"{version}-{build}" for name, version, build in stems}


@pytest.mark.parametrize("name", KINDS)
def test_only_nvidias_packages_change_and_they_keep_their_versions(serve, cli, urls, name):
    write, read, command = KINDS[name]
    result = serve(name, write(urls))
    result = result.get("environments", [result])[-1]
    written = builds(read(Path(result["written"][-1])))
    assert written["libcublas"].startswith(f"{OLD}-wheel_h")
    assert {**written, "libcublas": LOCKED["libcublas"]}.items() >= LOCKED.items()
    # What ours needs and conda-forge's did not comes too, and nothing else.
    assert written.keys() - LOCKED.keys() == {"cudatoolkit-version", "cuda-nvrtc", "libstdcxx"}
    assert command in result["install"]
    checked = cli("doctor", "channel", "--json").json["environments"]
    assert all(not each["findings"] for each in checked) and "libcublas" in checked[-1]["ours"]
    assert cli("doctor", "channel", "--for", name, "--platform=linux-64", "--json").json["ok"]


def test_a_lock_with_cuda_needs_no_flag_for_the_driver(cli, index, urls, monkeypatch):
    monkeypatch.setattr("gpu_recipes.solve.virtual_packages.this_machine", lambda _: {})
    Path("e.lock").write_text(explicit(urls))
    assert (
        cli("build", "--for=e.lock", "--platform=linux-64", "--dry-run", "--json").json["cuda"]
        == "12.9"
    )


def test_other_platforms_and_other_values_stay_as_they_were(serve, urls):
    before = yaml.safe_load(text := conda_lock(urls))
    after = yaml.safe_load(Path(serve("conda-lock.yml", text)["written"][0]).read_text())
    assert (
        after["version"] == 1
        and after["metadata"]["channels"][1:] == before["metadata"]["channels"]
    )
    (changed,) = [package for package in before["package"] if package not in after["package"]]
    assert (changed["name"], changed["platform"]) == ("libcublas", "linux-64")


def test_a_version_that_the_catalog_lacks_keeps_its_line(serve, forge, urls):
    forge(
        [
            *pip_site.FORGE,
            nvidia("libcublas", "12.9.1.9"),
            nvidia("libcublas", "12.9.1.9") | {"build": "h1_1", "build_number": 1},
        ]
    )
    urls["libcublas"] = urls["libcublas"].replace(OLD, "12.9.1.9")
    urls["libcurand"] = urls["libcublas"].replace("libcublas-12.9.1.9", "libcurand-10.3.10.19")
    result = serve("e.lock", explicit(urls))
    for lock in (result["written"][0], result["lock"]):
        assert urls["libcublas"] in in_explicit(Path(lock))
    assert "libcurand" in result["ours"]
    assert "e.lock needs libcublas==12.9.1.9" in next(
        s["reason"] for s in result["stays"] if s["name"] == "libcublas"
    )


def test_components_of_two_patch_releases(serve, forge, urls):
    forge([*pip_site.FORGE, nvidia("libcufft", "11.4.0.6"), nvidia("libcurand", "10.3.10.19")])
    urls["libcufft"] = urls["libcublas"].replace(f"libcublas-{OLD}", "libcufft-11.4.0.6")
    result = serve("e.lock", explicit(urls))
    written = builds(in_explicit(Path(result["written"][0])))
    assert written["libcufft"].startswith("11.4.0.6-wheel") and written["libcublas"].startswith(
        f"{OLD}-wheel"
    )


def test_a_lock_whose_package_has_left_the_index(serve, cli, urls):
    urls["gone"] = urls["python"].replace("python-3.12.1", "gone-1")
    result = serve("e.lock", explicit(urls))
    assert urls["gone"] in in_explicit(Path(result["written"][0])) and "libcublas" in result["ours"]
    assert any("its own records are trusted" in note for note in result["notes"])
    (later,) = cli("doctor", "channel", "--json").json["environments"]
    assert not later["findings"] and "libcublas" in later["ours"]
    assert str(Path.cwd()) not in Path("channel/channel.yaml").read_text()


def test_a_locks_wheels_become_stand_ins(serve, site, urls):
    ((name, data),) = (file for file in pip_site.toolkit().items() if "cublas" in file[0])
    url, sha256 = f"{site.url}/files/{name}", pip_site.wheels.pin(name, data).sha256
    urls = {"python": urls["python"]}
    entry = {"name": CUBLAS, "version": RELEASE}
    mine = {"pypi": "./src/mine", "name": "mine", "version": "1"}
    result = serve("pixi.lock", pixi_lock(urls, {"pypi": url, **entry, "sha256": sha256}, mine))
    text = Path(result["environments"][1]["written"][1]).read_text()
    assert (
        url not in text and f"- pkg:pypi/{CUBLAS}" in text and text.count("pypi: ../src/mine") == 2
    )
    entry |= {"manager": "pip", "platform": "linux-64", "url": url, "category": "dev"}
    result = serve("conda-lock.yml", conda_lock(urls, entry | {"hash": {"sha256": sha256}}))
    packages = yaml.safe_load(Path(result["written"][0]).read_text())["package"]
    ours = {p["name"]: (p["manager"], p["category"]) for p in packages if "/channel/" in p["url"]}
    assert ours[CUBLAS] == ours["libcublas"] == ("conda", "dev") and url not in str(packages)
    assert not site.paths()


WORKSPACE = """
[workspace]
channels = ["conda-forge"]
platforms = ["linux-64"]
readme = "README.md"
activation = {}

[activation]
scripts = ["setup.sh"]
env = {path = "a"}

[dependencies]
jaxlib = "*"

[tasks]
path = "python train.py"
both = [{task = "path"}]
docs = {cmd = "make -C $PIXI_PROJECT_ROOT", cwd = "docs", inputs = ["*.md"]}

[feature.gpu.system-requirements]
cuda = "12"

[environments]
gpu = ["gpu"]
"""


def test_pixis_own_requirements_decide_which_environment_has_a_gpu(serve, cli):
    cpu, gpu = serve("pixi.toml", WORKSPACE)["environments"]
    assert (cpu["cuda"], cpu["ours"], cpu["install"], cpu["notes"]) == (None, [], None, [])
    assert gpu["cuda"] == "12" and "libcublas" in gpu["ours"]
    assert gpu["install"].endswith("pixi install --manifest-path gpu-recipes.linux-64.pixi -e gpu")
    assert not cli("doctor", "channel", "--json").json["environments"][0]["notes"]
    written = tomli.loads(Path(gpu["written"][0]).read_text())
    assert written["environments"] == {"gpu": {"features": ["gpu", "gpu-recipes-gpu"]}}
    assert written["activation"] == {"scripts": ["../setup.sh"], "env": {"path": "a"}}
    assert written["tasks"] == {
        "path": {"cmd": "python train.py", "cwd": ".."},
        "both": [{"task": "path"}],
        "docs": {"cmd": "make -C $PIXI_PROJECT_ROOT/..", "cwd": "../docs"},
    }


def test_a_file_with_no_solution_names_every_missing_spec_and_keeps_its_notes(serve, cli):
    text = "channels: [defaults, conda-forge]\ndependencies: [absent, jaxlib, gone, numpy=9]"
    said = [serve("e.yml", text, expect=1), cli("bundle", "--for=e.yml", "--to=out", expect=1).err]
    for message in said:
        assert "No channel has: absent, gone, numpy=9\n" in message
        assert "note: the channel `defaults` is left out" in message


@pytest.mark.parametrize(
    ("blas", "limit", "said"),
    [
        ("12.1.0.26", "12.1.3.1", "is of CUDA 12.1, and cuda-version is 12.9"),
        ("11.11.3.6", "12.0.0a0", "pytorch-cuda 1 needs libcublas"),
    ],
)
def test_the_reason_for_each_of_nvidias_packages_that_stays(serve, tmp_path, blas, limit, said):
    """As on NVIDIA's channel, the old cuBLAS pins no cuda-version, and a new cuRAND brings one."""
    depends = [f"libcublas >={blas},<{limit}", "libcurand"]
    pretend.write(
        tmp_path / "other",
        [record("pytorch-cuda", "1", depends=depends), record("libcublas", blas)],
    )
    text = "channels: [./other, conda-forge]\ndependencies: [pytorch-cuda, cuda-gdb]"
    reasons = {each["name"]: each["reason"] for each in serve("e.yml", text, "--dry-run")["stays"]}
    assert said in reasons["libcublas"]
    assert reasons["cuda-gdb"] == "no recipe makes a package of that name"


def test_pixis_cut_off_does_not_hold_for_our_channel(serve):
    text = WORKSPACE.replace("activation = {}", 'exclude-newer = "2020-01-01"')
    (path,) = serve("pixi.toml", text, "--environment=gpu")["written"]
    (ours,) = tomli.loads(Path(path).read_text())["feature"]["gpu-recipes-gpu"]["channels"]
    assert ours["exclude-newer"] == "0d"


def test_a_lock_that_the_nodes_cannot_run_is_refused(cli, index, urls, monkeypatch):
    monkeypatch.setenv("CONDA_OVERRIDE_CUDA", "")
    Path("e.lock").write_text(explicit(urls))
    assert "__cuda" in cli("build", "--for=e.lock", "--platform=linux-64", expect=1).err


def test_a_cpu_build_that_is_asked_for_by_name_needs_no_driver(cli, index, monkeypatch):
    monkeypatch.setenv("CONDA_OVERRIDE_CUDA", "")
    Path("e.yml").write_text("channels: [conda-forge]\ndependencies: ['jaxlib=*=cpu*']")
    assert not cli("build", "--for=e.yml", "--platform=linux-64", "--json").json["notes"]
