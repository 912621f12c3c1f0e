"""Telling each kind of file, and reading what it declares."""

from pathlib import Path

import pytest

from gpu_recipes.environment import environment_file
from gpu_recipes.environment.kinds.declared import Choice
from gpu_recipes.util.errors import DataError, UsageError

HOST = "http://127.0.0.1:9"
MD5 = "0123456789abcdef" * 2
PIXI = """
[workspace]
channels = ["conda-forge"]
platforms = ["linux-64", "win-64", "osx-arm64"]

[dependencies]
python = "3.12.*"
numpy = {
    version = ">=1, <3",
}

[target.linux.dependencies]
python = "3.11.*"

[feature.gpu]
platforms = ["linux-64"]
channels = [{channel = "lab", priority = 1}]
system-requirements = {cuda = "12", libc = {family = "glibc", version = "2.31"}}
dependencies = {pytorch = {version = "*", build = "cuda*", channel = "lab"}, mine = {path = "."}}
pypi-dependencies = {jax = {version = ">=0.4", extras = ["cuda12"]}, plain = "*"}

[feature.lint.dependencies]
ruff = "*"

[environments]
gpu = {features = ["gpu"], solve-group = "all"}
lint = {features = ["lint"], no-default-feature = true}
"""
PYPROJECT = """
[project]
name = "Mine"
requires-python = ">=3.12"
dependencies = ["plain"]
optional-dependencies = {gpu = ["torch"], all = ["mine[gpu]", "jax"]}

[dependency-groups]
test = ["pytest"]
dev = [{include-group = "test"}]
"""
SAMPLES = {
    "pixi.toml": ("pixi.toml", PIXI),
    "pyproject.toml": ("pyproject.toml", PYPROJECT),
    "env.lock": ("an explicit lock", f"# x\n@EXPLICIT\n{HOST}/c/linux-64/a-1-h_0.conda#{MD5}\n"),
    "spec-file.txt": ("a list of conda specs", "numpy >=2\n\n# GPU\npytorch\n"),
    "requirements.txt": ("requirements.txt", "torch>=2 \\\n  --hash=sha256:AB  # why\n\nnumpy\n"),
    "env": ("environment.yml", "dependencies:\n  - a\n"),
}


@pytest.fixture
def read(isolated, home):
    (home / ".condarc").write_text(f"channel_alias: {HOST}\n")

    def run(name, text, platform="linux-64", parts=(), python=""):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return environment_file.load_all([Path(name)], (), [], Choice(platform, parts, python))

    return run


def specs(environment):
    return [spec.shown for spec in environment.specs]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", SAMPLES)
def test_each_kind_as_windows_saves_it(read, name, encoding):
    title, text = SAMPLES[name]
    clean = read(name, text)
    assert clean[0].kind.title == title
    assert read(name, text.replace("\n", "\r\n").encode(encoding)) == clean


@pytest.mark.parametrize(
    ("name", "text", "title", "is_a_guess"),
    [
        ("requirements.txt", "numpy=2.1\npytorch", "a list of conda specs", False),
        ("requirements.txt", "conda-forge::numpy", "a list of conda specs", False),
        ("conda-requirements.txt", "numpy>=2", "a list of conda specs", True),
        ("requirements-inspect.txt", "numpy", "requirements.txt", False),
        ("REQUIREMENTS-DEV.TXT", "numpy>=2", "requirements.txt", False),
        ("requirements/gpu.txt", "numpy>=2", "requirements.txt", False),
        ("gpu.in", "numpy", "requirements.txt", False),
        ("deps.txt", "jax[cuda12]\nnumpy", "requirements.txt", False),
        ("deps.txt", "torch==2.1\nnumpy==2", "requirements.txt", True),
        ("deps.txt", "numpy\npytorch>=2", "a list of conda specs", True),
        ("workspace.txt", PIXI, "pixi.toml", False),
    ],
)
def test_the_kind_is_told_from_content_and_name(read, name, text, title, is_a_guess):
    found, *_ = read(name, text)
    assert found.kind.title == title
    assert any("it is read as" in note for note in found.notes) == is_a_guess


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("README.md", "Install it\nwith conda"),
        ("setup.py", "from setuptools import setup\nsetup()"),
        ("Cargo.toml", "[package]\nname = 'a'"),
        ("uv.lock", "version = 1\n[[package]]\nname = 'a'"),
        ("compose.yml", "services: {a: b}"),
    ],
)
def test_an_unknown_file_gets_the_list_of_kinds(read, name, text):
    with pytest.raises(DataError, match=r"The kinds are: environment\.yml, pixi\.toml, pixi\.lock"):
        read(name, text)


def test_a_pixi_workspace(read):
    default, gpu, lint = read("pixi.toml", PIXI)
    assert [e.name for e in (default, gpu, lint)] == ["pixi-default", "pixi-gpu", "pixi-lint"]
    assert specs(default) == ["python 3.11.*", "numpy >=1,<3"] and specs(lint) == ["ruff"]
    assert specs(gpu) == ["lab::pytorch * cuda*", *specs(default)]
    assert [url.name for url in gpu.channels] == ["lab", "conda-forge"]
    assert gpu.declared.pip.requirements == ("jax[cuda12]>=0.4", "plain")
    assert gpu.notes == ["left out, since no channel has it: mine"]
    assert (gpu.declared.virtual["__cuda"], gpu.declared.virtual["__glibc"]) == ("12", "2.31")
    assert (
        "__cuda" not in default.declared.virtual and default.declared.virtual["__glibc"] == "2.28"
    )
    on_windows = read("pixi.toml", PIXI, "win-64")
    assert [specs(each)[0] for each in on_windows] == ["python 3.12.*", "ruff"]
    assert [each.name for each in read("pixi.toml", PIXI, parts=["gpu"])] == ["pixi-gpu"]


def test_pixis_platforms_with_virtual_packages(read):
    text = """[workspace]\nchannels = ["conda-forge"]
    platforms = ["linux-64",
      {name = "a100", platform = "linux-64", cuda = {driver = "12.4", arch = "8.0"}}]
    [dependencies]\na = "*"\n[target.a100.dependencies]\nb = "*"
    """
    cpu, gpu = read("pixi.toml", text)
    assert (specs(cpu), specs(gpu), gpu.name) == (["a"], ["a", "b"], "pixi-default+a100")
    assert {"__cuda": "12.4", "__cuda_arch": "8.0"}.items() <= gpu.declared.virtual.items()


def test_pixis_tables_in_a_pyproject(read):
    tables = "[tool.pixi]\nworkspace = {channels = ['conda-forge'], platforms = ['linux-64']}\n"
    default, full = read("pyproject.toml", f"{PYPROJECT}{tables}environments.full = ['all', 'dev']")
    assert specs(default) == ["python >=3.12"] and default.declared.pip.requirements == ("plain",)
    assert {*full.declared.pip.requirements} == {"plain", "torch", "jax", "pytest"}


def test_a_pyproject(read):
    (found,) = read("pyproject.toml", PYPROJECT.replace(">=3.12", ">=3.20.4"))
    assert specs(found) == ["python=3.20", "pip"] and found.declared.pip.requirements == ("plain",)
    assert found.notes[0].endswith("gpu, all, test, dev")
    Path(".python-version").write_text("# pinned\n3.13.2\n")
    (found,) = read("pyproject.toml", PYPROJECT, parts=["all"])
    assert specs(found)[0] == "python=3.13"
    assert {*found.declared.pip.requirements} == {"plain", "torch", "jax"}


def test_a_requirements_file(read, monkeypatch):
    monkeypatch.setenv("TOKEN", "s3cret")
    Path("more").mkdir()
    Path("more/base.txt").write_text("-c pins.txt\nplain ; sys_platform == 'linux'\n")
    Path("more/pins.txt").write_text("plain<2\n")
    lines = [
        *("#    with Python 3.10", "-rmore/base.txt", f"-i {HOST}/${{TOKEN}}/simple", "--pre"),
        *(
            f"--extra-index-url={HOST}/more",
            "Torch==2 --hash sha256:AB",
            f"{HOST}/a_b-1-py3-none-any.whl",
        ),
        *(f"c @ git+{HOST}/c.git@main", f"-r {HOST}/remote.txt"),
    ]
    (found,) = read("requirements.txt", "\n".join(lines))
    pip = found.declared.pip
    assert specs(found) == ["python=3.10", "pip"]
    assert pip.requirements == (
        *('plain; sys_platform == "linux"', "Torch==2", f"a_b @ {HOST}/a_b-1-py3-none-any.whl"),
    )
    assert (pip.constraints, pip.hashes) == (("plain<2",), (("torch", "ab"),))
    assert found.shareable(pip.index) == f"{HOST}/${{TOKEN}}/simple" != pip.index.reveal()
    assert len(pip.unread) == 2 and dict(pip.uv_settings) == {"prerelease": "allow"}


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("requirements.txt", "a\n-r requirements.txt", "line 2: a file includes itself"),
        (
            "requirements.txt",
            "-r other.txt",
            "itself: requirements.txt -> other.txt -> requirements",
        ),
        ("requirements.txt", "a\n\n-c gone.txt", "line 3: it names gone.txt, and there is no such"),
        ("requirements.txt", "-e ./gone", "gone, and there is no such file or folder"),
        ("requirements.txt", "a==1\ntorch=2", "line 2: 'torch=2' is not a requirement of pip's"),
        ("requirements.txt", "-e .", "which has no pyproject.toml or setup.py"),
        ("requirements.txt", "./other.txt ; python_version > 3", "is not a marker of pip's"),
        ("requirements.txt", "a --upgrade", "line 1: pip would refuse it"),
        ("requirements.txt", "# nothing\n", "is empty"),
        ("requirements.txt", "--pre", "names no package"),
        ("e.yml", "dependencies: [{pip: [-r gone.txt]}]", "pip 1: it names gone.txt"),
        ("conda.txt", "a=1\nb >=>1", "line 2: 'b >=>1' is not a conda spec"),
        ("e.lock", f"@EXPLICIT\n{HOST}/c/win-64/a-1-0.conda", "--platform can be: win-64"),
        ("e.lock", "@EXPLICIT\nnumpy", "line 2: "),
        ("e.lock", f"@EXPLICIT\n{HOST}/c/noarch/a-1-0.conda#12", "neither an md5 nor a sha256"),
        ("pixi.toml", "[workspace\n", "cannot be parsed as TOML"),
        ("pixi.toml", PIXI.replace('["lint"]', '["lnit"]'), "names the feature 'lnit'"),
        ("pixi.toml", PIXI.replace('"linux-64", ', ""), "--platform can be: osx-arm64, win-64"),
        ("pixi.toml", PIXI.replace('ruff = "*"', "ruff = 1"), "ruff, version: must be text"),
        ("pixi.lock", "version: 99\nenvironments: {}\npackages: []", "cannot be read"),
        ("conda-lock.yml", "version: 2\nmetadata: {channels: []}\npackage: []", "has version 2"),
        ("pyproject.toml", "[project]\ndynamic = ['dependencies']", "only a build would tell"),
    ],
)
def test_a_file_that_cannot_be_used(read, name, text, said):
    Path("other.txt").write_text("-r ./requirements.txt")
    with pytest.raises(DataError) as raised:
        read(name, text)
    assert said in str(raised.value)


def test_a_group_that_includes_itself(read):
    with pytest.raises(DataError, match="the group includes itself"):
        read("pyproject.toml", PYPROJECT.replace('= "test"', '= "dev"'), parts=["dev"])


def test_flags_that_select_nothing(read):
    with pytest.raises(UsageError, match="gpu"):
        read("pixi.toml", PIXI, parts=["gup"])
    with pytest.raises(DataError, match="gpu has nothing for win-64"):
        read("pixi.toml", PIXI, "win-64", parts=["gpu"])
    with pytest.raises(UsageError, match="--environment goes with"):
        read("e.yml", "dependencies: [a]", parts=["gpu"])
    with pytest.raises(UsageError, match="--python goes with"):
        read("e.yml", "dependencies: [a]", python="3.12")


def test_as_for_pip_a_path_starts_where_it_runs_and_an_option_needs_its_own_line(read):
    Path("pyproject.toml").write_text(PYPROJECT.replace(">=3.12", "<3.10"))
    (found,) = read("requirements/dev.txt", f"-e .[gpu]\njax --index-url {HOST}/cpu")
    assert found.declared.pip.requirements == ("plain", "torch", "jax")
    assert not found.declared.pip.index and specs(found)[0] == "python=3.9"


def test_a_member_of_uvs_workspace(read):
    Path("libs/mine").mkdir(parents=True)
    Path("libs/mine/pyproject.toml").write_text(PYPROJECT)
    text = """project = {name = "top", dependencies = ["mine[gpu]; os_name == 'posix'"]}
        tool.uv = {sources.mine.workspace = true, workspace.members = ["libs/*"]}"""
    (found,) = read("pyproject.toml", text)
    marker = ' ; os_name == "posix"'
    assert found.declared.pip.requirements == (f"plain{marker}", f"torch{marker}")


def test_a_solve_group_shares_its_limits_and_not_its_packages(read):
    grouped = PIXI.replace("[environments]", '[environments]\ndefault.solve-group = "all"')
    default, *_ = read("pixi.toml", grouped.replace("mine = {", 'numpy = "<2", mine = {'))
    assert sorted(specs(default)) == ["numpy <2", "numpy >=1,<3", "python 3.11.*"]
    assert "jax>=0.4" in default.declared.pip.constraints and not default.declared.pip
