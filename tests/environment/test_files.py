"""Environment files as people write them."""

from pathlib import Path

import pytest

from gpu_recipes.environment import environment_file
from gpu_recipes.environment.kinds.declared import Choice
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.urls import Url

ALIAS = "http://127.0.0.1:9/conda"
USUAL = """# For the cluster
name: train
channels:
  - conda-forge  # first
  - bioconda
  - defaults
dependencies:
  - python=3.12
  - NumPy >=2,<3

  - pytorch=2.10=cuda*  # [linux]
  - lab::tool 1.2
  - conda-forge/linux-64::scipy
  - zlib[version='>=1.2', channel=bioconda]
  - pip:
      - -r requirements.txt
      - git+https://ann:s3cret@127.0.0.1/a.git
variables:
  A: b
prefix: /home/ann/envs/train
"""


@pytest.fixture
def read(isolated, home):
    (home / ".condarc").write_text(f"channel_alias: {ALIAS}\n")
    Path("requirements.txt").write_text("torch\n")

    def run(text, ours="channel", platform="linux-64"):
        Path("e.yml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return environment_file.of_file(Path("e.yml"), [Url.of(Path(ours))], Choice(platform))[0]

    return run


def names(found):
    return [str(each).removeprefix(f"{ALIAS}/") for each in found.channels]


def test_the_usual_file(read):
    found = read(USUAL)
    assert [(each.name, each.spec, each.channel.name) for each in found.specs] == [
        ("python", "python=3.12", ""),
        ("numpy", "NumPy >=2,<3", ""),
        ("pytorch", "pytorch=2.10=cuda*", ""),
        ("tool", "tool 1.2", "lab"),
        ("scipy", "scipy", "conda-forge"),
        ("zlib", "zlib[version='>=1.2']", "bioconda"),
        ("pip", "pip", ""),
    ]
    assert names(found) == ["conda-forge", "bioconda", "lab"]
    pip, (variables, defaults) = found.declared.pip, found.notes
    assert (pip.requirements, pip.unread) == (("torch",), ("git+https://127.0.0.1/a.git",))
    assert variables.endswith(": variables")
    assert defaults.startswith("the channel `defaults` is left out")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_as_windows_saves_it(read, encoding):
    assert read(USUAL.replace("\n", "\r\n").encode(encoding)) == read(USUAL)


@pytest.mark.parametrize(
    ("platform", "specs"), [("linux-aarch64", ["a", "b >=2", "d"]), ("win-64", ["a", "c"])]
)
def test_mambas_selectors_hold_for_the_target(read, platform, specs):
    entries = ["a", "sel(linux): b >=2", "sel(win): c", "sel(unix): d", "sel(osx): e"]
    found = read("\n  - ".join(["dependencies:", *entries]), platform=platform)
    assert [each.spec for each in found.specs] == specs


def test_condas_own_channels_follow_unless_the_file_says_nodefaults(read, home):
    with (home / ".condarc").open("a") as settings:
        settings.write("channels: [site, defaults]\ndefault_channels: [main, r]\n")
    found = read("channels: [lab]\ndependencies: [a]")
    assert names(found) == ["lab", "site", "main", "r", "conda-forge"]
    assert found.notes == [
        "conda-forge is not listed, and is added last, since our packages need it"
    ]
    assert names(read("channels: [conda-forge, nodefaults]\ndependencies: [a]")) == ["conda-forge"]


def test_our_own_channel_is_known_however_it_is_written(read, tmp_path):
    for spelling in ("./channel", tmp_path / "channel", (tmp_path / "channel").as_uri() + "/"):
        found = read(f"channels: [{spelling}, conda-forge]\ndependencies: [a]")
        assert (names(found), found.is_complete, found.notes) == (["conda-forge"], True, [])
    late = read("channels: [conda-forge, ./channel, /gone]\ndependencies: [a]")
    assert (names(late), late.is_complete) == (["conda-forge"], False)
    assert "move the channel before" in late.notes[0] and "/gone is left out" in late.notes[1]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "is empty"),
        ("numpy\npytorch=2.10\n", "no list under `dependencies`"),
        ("name: a\ndependencies: []", "has no conda package"),
        ("dependencies: [[a]]", "holds a list where a spec belongs"),
        ("dependencies:\n  - python: 3.12", "`python: 3.12` is no spec"),
        ("dependencies:\n  - a\n  - pip:\n\t- b", "e.yml, line 4: is indented with a tab"),
        (b"dependencies:\n  - caf\xe9", "e.yml, line 2: the byte 0xe9 is not UTF-8"),
        ("dependencies:\n  - sel(aarch64): a", "`sel(aarch64)` is no selector"),
        ("dependencies:\n  - sel(win): [a, b]", "`sel(win):` takes one spec"),
        ("dependencies: ['a >=>1']", "'a >=>1' is not a conda spec"),
        ("dependencies: ['$(touch x)']", "is not a conda spec"),
        ("channels: {a: b}\ndependencies: [a]", "e.yml, channels"),
    ],
)
def test_a_file_that_cannot_be_used(read, text, said):
    with pytest.raises(DataError) as raised:
        read(text)
    assert said in str(raised.value)


def test_a_mirror_in_the_file_is_conda_forge(read):
    mirror = "http://127.0.0.1:8/conda-forge"
    found = read(f"channels: [{mirror}/linux-64, local]\ndependencies: [a]")
    assert (names(found), str(found.forge)) == ([mirror], mirror)
    assert found.notes == ["the channel `local` is left out; list conda-build's folder by its path"]
