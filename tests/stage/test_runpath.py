import hashlib

import pytest

from gpu_recipes.formats import config_yaml
from gpu_recipes.formats.binaries import identify
from gpu_recipes.recipes.outputs import REVISION
from gpu_recipes.solve.tools import Machine
from gpu_recipes.stage import runpath
from support import wheels
from support.binaries import DECOY, compiled, load_beside_a_decoy
from support.demo import demo_recipe, edit
from support.folders import read_config, snapshot
from support.installers import deb, under, vouched
from support.patchable import patchable, recompiled
from support.real import run
from support.toolkits import runfile_tree

LIB = "targets/x86_64-linux/lib"


@pytest.fixture(autouse=True)
def on_path(patchelf, monkeypatch):
    monkeypatch.setenv("PATH", str(patchelf.parent), prepend=":")


def test_each_dynamic_file_changes_once_and_is_recorded(
    publish, extract, prefix, tmp_path, patchelf
):
    publish({name: recompiled(tmp_path, files) for name, files in wheels.contents().items()})
    extract("--core")
    plain = snapshot(prefix)
    extract("--core", "--runpath", "/usr/lib/driver", "--runpath", "origin")
    changed = snapshot(prefix)
    files = {file["path"]: file for file in read_config(prefix)["files"]}
    cudart = f"{LIB}/libcudart.so.12"
    assert identify(prefix / cudart).runpath == ("$ORIGIN", "/usr/lib/driver", "/vendor")
    assert files[cudart]["changes"] == [
        {
            "runpath": "$ORIGIN:/usr/lib/driver:/vendor",
            "sha256_before": hashlib.sha256(plain[cudart]).hexdigest(),
            "sha256_after": hashlib.sha256(changed[cudart]).hexdigest(),
        }
    ]
    assert files[cudart]["sha256"] == files[cudart]["changes"][0]["sha256_after"]
    differing = {path for path in files if plain[path] != changed[path]}
    assert differing == {path for path in files if ".so" in path and "target" not in files[path]}

    record = config_yaml.load(prefix / "lib/cudatoolkit_config.yaml")
    binaries = {path: identify(prefix / path) for path in differing}
    assert runpath.set_runpaths(prefix, record, binaries, Machine(1, lambda *_: patchelf)) == record
    assert snapshot(prefix) == changed


def test_compat_is_staged_and_goes_before_the_driver(cli, tmp_path, prefix):
    tree = runfile_tree(machine="aarch64", cluttered=False)
    toolkit = deb(tmp_path / "toolkit.deb", recompiled(tmp_path, tree, "aarch64"))
    driver = {
        "libcuda.so.1.1": patchable(tmp_path, "libcuda.so.1", "aarch64"),
        "libcuda.so.1": "libcuda.so.1.1",
    }
    compat = deb(tmp_path / "compat.deb", under("usr/local/cuda-10.2/compat", driver))
    command = ["extract", "cudatoolkit", "--core", "--version", "10.2.89", "--prefix", prefix]
    command += ["--platform", "linux-aarch64", "--arm-variant", "tegra"]
    runpaths = ["--runpath", "/usr/lib/tegra", "--runpath", "compat"]

    cli(*command, *vouched(toolkit, compat))
    assert not (prefix / "lib/compat").exists()
    assert "cuda-compat" in cli(*command, *vouched(toolkit), *runpaths, expect=1).err
    cli(*command, *vouched(toolkit, compat), *runpaths)
    assert identify(prefix / "lib/libcudart.so").runpath[:2] == ("$ORIGIN/compat", "/usr/lib/tegra")
    assert snapshot(prefix / "lib/compat")["libcuda.so.1"] == "libcuda.so.1.1"
    assert identify(prefix / "lib/compat/libcuda.so.1").runpath[0] == "$ORIGIN"


JETSON = ["--platform", "linux-aarch64", "--arm-variant", "tegra"]


@pytest.mark.parametrize("entry", ["compat", "compat-orin"])
def test_each_board_gets_its_own_driver_whatever_that_needs(cli, tmp_path, prefix, entry):
    tree = recompiled(
        tmp_path, runfile_tree("13.2.1", "aarch64", "sbsa", cluttered=False), "aarch64"
    )
    blobs = [deb(tmp_path / "toolkit.deb", tree)]
    for name in ("compat", "compat-orin"):
        (tmp_path / "libcuda.so.1").write_bytes(patchable(tmp_path, "libcuda.so.1", "aarch64"))
        run("patchelf", "--add-needed", "libnvboard.so", tmp_path / "libcuda.so.1")
        folder = f"usr/local/cuda-13.2/{name.replace('-', '_')}"
        driver = {f"{folder}/libcuda.so.1": (tmp_path / "libcuda.so.1").read_bytes()}
        blobs.append(deb(tmp_path / f"{name}.deb", driver))
    flags = ["--core", "--version", "13.2.1", *JETSON, "--runpath", entry, *vouched(*blobs)]
    cli("extract", "cudatoolkit", "--prefix", prefix, *flags)
    files = read_config(prefix)["files"]
    assert [f["blob"] for f in files if "/compat/" in f["path"] and "blob" in f] == [f"{entry}.deb"]
    assert identify(prefix / "lib/libcudart.so").runpath[0] == "$ORIGIN/compat"
    cli("verify", prefix)


@pytest.mark.parametrize(
    ("release", "entry", "status", "said", "unsaid"),
    [
        ("13.2", "compat-orin", 1, "cuda-compat-orin-13-2_", "cuda-compat-13-2_"),
        ("13.2", "compat", 1, "there is also --runpath compat-orin", "cuda-compat-orin-13-2_"),
        ("13.0", "compat", 1, "cuda-compat-13-0_", "linux-sbsa"),
        ("12.6", "compat-orin", 2, "has no compat-orin driver; use --runpath compat", ".deb"),
    ],
)
def test_the_pinned_driver_follows_the_run_path(cli, release, entry, status, said, unsaid):
    flags = ["--core", "--version", release, *JETSON, "--runpath", entry, "--offline"]
    error = cli("fetch", "cudatoolkit", *flags, expect=status).err
    assert said in error
    assert unsaid not in error


def test_a_compiled_files_own_entries_become_relative_or_go():
    own = ("/env/lib", "/build/tmp", "/env2/lib")
    assert runpath.entries("lib/ucx/a.so", ("/driver",), own, "/env") == ("/driver", "$ORIGIN/..")


@pytest.fixture
def with_runpath(demo, site, tmp_path):
    """Publishes libdemo with this run path. Its function's name can share an entry's bytes."""

    def publish(text, *flags):
        link = [f"-Wl,-rpath={text}", "-Wl,--no-as-needed", "-l:librt.so.1", *flags]
        library = compiled(tmp_path / "libdemo.so.1", "int last(void) { return 7; }", "", *link)
        demo_recipe(demo, site, {"demo/lib/libdemo.so.1": library.read_bytes()})
        return library

    return publish


@pytest.mark.parametrize(
    ("text", "left", "flags"),
    [
        ("$ORIGIN:", "$ORIGIN", []),
        ("$ORIGIN:", "$ORIGIN", ["-Wl,--disable-new-dtags"]),
        (":${ORIGIN}/a::/last", "${ORIGIN}/a:/last", []),
        ("/a:.:$ORIGIN:last", "/a:$ORIGIN", []),
        (".", "", []),
    ],
)
def test_no_library_searches_the_working_directory(
    with_runpath, cli, prefix, tmp_path, monkeypatch, text, left, flags
):
    original, staged = with_runpath(text, *flags), prefix / "lib/libdemo.so.1"
    monkeypatch.setattr(runpath, "PATCHELF", None)
    cli("extract", "demo", "--prefix", prefix)
    assert load_beside_a_decoy(tmp_path, original, "last") == DECOY
    assert load_beside_a_decoy(tmp_path, staged, "last") == 7
    assert run("patchelf", "--print-rpath", staged).stdout == f"{left}\n"
    before, after = original.read_bytes(), staged.read_bytes()
    changed = sum(a != b for a, b in zip(before, after, strict=True))
    assert changed == 1 or text != "$ORIGIN:"
    (file,) = (file for file in read_config(prefix, "demo")["files"] if "changes" in file)
    assert file["changes"] == [
        {
            "runpath": left,
            "sha256_before": hashlib.sha256(before).hexdigest(),
            "sha256_after": hashlib.sha256(after).hexdigest(),
        }
    ]
    assert "working directory" not in cli("verify", prefix, "--no-run").out


def test_an_empty_entry_goes_when_entries_are_added(with_runpath, cli, prefix):
    with_runpath("$ORIGIN::.")
    cli("extract", "demo", "--prefix", prefix, "--runpath", "/driver")
    printed = run("patchelf", "--print-rpath", prefix / "lib/libdemo.so.1").stdout
    assert printed == "/driver:$ORIGIN\n"


def test_the_vendors_bytes_are_kept_on_request_and_are_otherwise_a_finding(
    with_runpath, cli, prefix
):
    original, record = with_runpath("$ORIGIN:"), prefix / "lib/demo_config.yaml"
    cli("extract", "demo", "--prefix", prefix, "--runpath", "vendor")
    assert (prefix / "lib/libdemo.so.1").read_bytes() == original.read_bytes()
    note = "working directory for what these need: libdemo.so.1"
    assert note in cli("verify", prefix, "--no-run").out
    edit(record, "runpath:\n- vendor\n", "")
    assert [f["kind"] for f in cli("verify", prefix, "--json", expect=1).json["findings"]] == [
        "runpath"
    ]
    edit(record, f"revision: {REVISION}\n", "")
    assert note in cli("verify", prefix, "--no-run").out
    both = ["--runpath", "vendor", "--runpath", "origin"]
    assert "no other entry" in cli("extract", "demo", "--prefix", prefix, *both, expect=2).err
