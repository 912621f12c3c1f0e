import json
import os
import shutil
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

from gpu_recipes.cli import main
from gpu_recipes.formats import sevenzip
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.solve import tools
from gpu_recipes.stage import runpath
from gpu_recipes.util import locations
from support import real, tiny, wheels
from support.demo import demo_recipe
from support.groups import Groups, make_forge
from support.packages import publish_files
from support.server import Site
from support.signing import Key

LONGEST = [
    "test_workflows",
    "test_consumers",
    "test_core",
    "test_build_systems",
    "test_compiler",
    "test_foreign",
    "test_installers",
    "test_real_files",
    "test_environments",
    "test_groups",
    "test_solves",
    "test_downstream_recipe",
    "test_rdma",
    "test_object_store",
]
"""The end-to-end files that start first. A file that uses `workflow` stands well after the first,
or its worker would wait for it."""

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=150
)
settings.load_profile("seeded")


# With it, each start of conda, or of a copy of the checkout, would compile its modules again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Unless a mirror says how long its index is good for, conda downloads it again for each solve.
os.environ["CONDA_LOCAL_REPODATA_TTL"] = "3600"
# A bare build would solve the frameworks each time. The tests of that ask for it.
os.environ["GPU_RECIPES_FRAMEWORKS"] = ""
os.environ["CONDA_NOTIFY_OUTDATED_CONDA"] = "false"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The end-to-end files come first and the quick tests last, so that the workers end together.

    An end-to-end file goes to one worker, since its tests share their fixtures.
    """

    def file_of(item):
        return item.path.stem if item.path.parent.name == "end_to_end" else None

    def place(item):
        if file := file_of(item):
            return 0, [*LONGEST, file].index(file)
        return 1, not item.get_closest_marker("slow")

    items.sort(key=place)
    for item in filter(file_of, items):
        item.add_marker(pytest.mark.xdist_group(file_of(item)))


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def site():
    with Site() as running:
        yield running


@pytest.fixture
def isolated(tmp_path, site, monkeypatch):
    """An empty cache, a folder for own pins, and the loopback site as pip's only index."""
    for name in list(os.environ):
        ours = ("PIP_", "GPU_RECIPES_", "CONDA_OVERRIDE_")
        if name.upper().startswith(ours) or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)
    for name in (
        "DEBUG_INSTALLER_PATH",
        "NVTOOLSEXT_INSTALL_PATH",
        "SOURCE_DATE_EPOCH",
        "GITHUB_TOKEN",
        "CONDA_PREFIX",
        "CONDA_LOCAL_REPODATA_TTL",
    ):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_INDEX_URL", f"{site.url}/simple")
    monkeypatch.setenv("PIP_RETRIES", "0")
    monkeypatch.setenv("GPU_RECIPES_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("GPU_RECIPES_FRAMEWORKS", "")
    (tmp_path / "pins").mkdir()
    monkeypatch.setenv("GPU_RECIPES_PINS", str(tmp_path / "pins"))
    monkeypatch.setenv("CONDA_EXE", str(tmp_path / "no-conda/bin/conda"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def home(isolated, tmp_path, monkeypatch):
    """A new user's, with none of conda's settings."""
    for name in list(os.environ):
        if name.startswith(("CONDA", "MAMBA", "XDG_CONFIG", "NETRC")):
            monkeypatch.delenv(name)
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("CONDA_EXE", str(tmp_path / "no-conda/bin/conda"))
    return tmp_path / "home"


@pytest.fixture
def cli(isolated, capfd):
    def run(*arguments, expect=0):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stopped:
            status = stopped.code
        result = Result(status, *capfd.readouterr())
        allowed = expect if isinstance(expect, tuple) else (expect,)
        assert result.status in allowed, result.err + result.out
        return result

    return run


@pytest.fixture
def publish(isolated, tmp_path, site):
    """Serve and pin the miniature CUDA, or changed components of it."""

    def run(components=None, **fields):
        files = wheels.wheels(components or wheels.contents())
        site.publish(files)
        wheels.write_pins(
            tmp_path / "pins", [wheels.pin(*file) for file in files.items()], **fields
        )
        return files

    return run


@pytest.fixture
def extract(cli, tmp_path):
    """Extract the miniature release into tmp_path/prefix."""

    def run(*flags, expect=0):
        return cli(
            "extract", *wheels.CHOICE, "--prefix", tmp_path / "prefix", *flags, expect=expect
        )

    return run


@pytest.fixture
def prefix(tmp_path):
    return tmp_path / "prefix"


@pytest.fixture(scope="session")
def seven_zip():
    """Put 7-Zip on PATH, before any test swaps the cache for an empty one."""
    folder = tools.ensure(Fetcher.from_environment(), sevenzip.PROGRAMS, ("7zip",)).parent
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", f"{os.environ['PATH']}{os.pathsep}{folder}")
        yield


@pytest.fixture(scope="session")
def conda():
    """Found before any test swaps the cache for an empty one."""
    return real.tool("conda")


@pytest.fixture
def quick_build(demo):
    """The arguments that build two small packages."""
    return ["build", "demo", "--no-test"]


@pytest.fixture
def demo(isolated, site, tmp_path, monkeypatch):
    """A recipe of the user's own, whose library really loads. Nothing stands for conda-forge."""
    publish_files([], tmp_path / "forge")
    monkeypatch.setenv("GPU_RECIPES_CONDA_CHANNEL", str(tmp_path / "forge"))
    monkeypatch.setenv("GPU_RECIPES_PATH", str(tmp_path / "mine"))
    return demo_recipe(tmp_path / "mine/demo", site)


@pytest.fixture
def checkout(isolated, tmp_path, monkeypatch):
    """A copy of the recipes that a test may change."""
    shutil.copytree(real.ROOT / "recipes", tmp_path / "checkout/recipes")
    shutil.copy(real.ROOT / "conda_build_config.yaml", tmp_path / "checkout")
    monkeypatch.setattr(locations, "repository", lambda: tmp_path / "checkout")
    return tmp_path / "checkout"


@pytest.fixture
def stand_in(isolated, site, tmp_path, monkeypatch):
    """A conda-build that only packs its variants, and pins for it to be given."""
    program = tmp_path / "bin/conda-build"
    program.parent.mkdir()
    python = f"PYTHONPATH='{real.ROOT}/tests' '{sys.executable}'"
    program.write_text(f'#!/bin/sh\n{python} -m support.quick_packer "$@"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{program.parent}{os.pathsep}{os.environ['PATH']}")
    for name in ("ucx", "rdma-core"):
        site.files[f"/{name}"] = name.encode()
        pin = wheels.pin(name, name.encode(), url=f"{site.url}/{name}")
        wheels.write_pins(tmp_path / "pins", [pin], "upstream", "99.0", recipe=name)


@pytest.fixture(scope="session")
def micromamba():
    return real.tool("micromamba")


@pytest.fixture(scope="session")
def patchelf():
    return tools.ensure(Fetcher.from_environment(), *runpath.PATCHELF)


@pytest.fixture(scope="session")
def key(tmp_path_factory):
    return Key(tmp_path_factory.mktemp("key"))


@pytest.fixture(scope="session")
def rclone_program():
    """Found before any test swaps the cache for an empty one."""
    return real.installed("rclone") / "bin/rclone"


@pytest.fixture
def rclone(rclone_program, isolated, tmp_path, monkeypatch):
    """On PATH, with none of the user's remotes."""
    for name in [name for name in os.environ if name.startswith(("RCLONE_", "AWS_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("RCLONE_CONFIG", str(tmp_path / "rclone.conf"))
    monkeypatch.setenv("PATH", str(rclone_program.parent), prepend=os.pathsep)
    return rclone_program


@pytest.fixture(scope="session")
def small_forge(tmp_path_factory):
    return make_forge(tmp_path_factory.mktemp("forge"))


@pytest.fixture
def groups(small_forge, home, cli, tmp_path, monkeypatch):
    """The real catalog, with builds that download nothing, beside a small conda-forge."""
    forge = shutil.copytree(small_forge, tmp_path / "conda-forge")
    monkeypatch.setenv("GPU_RECIPES_CONDA_CHANNEL", str(forge))
    tiny.builds(monkeypatch)
    return Groups(cli, tmp_path, forge)
