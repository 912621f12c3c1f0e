"""conda_build_config.yaml is read as conda-build reads it."""

import json

import pytest

from gpu_recipes.recipes import build_config
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.targets import PROCESSORS
from support import real
from support.demo import edit

LINUX = {"linux-64", "linux-aarch64", "linux-ppc64le"}
EVERY = {*PROCESSORS}
HOLDS_ON = {
    "# [linux]": LINUX,
    "#[ win ]": {"win-64"},
    "[win64]": {"win-64"},
    "# for servers [unix and not (aarch64 or ppc64le)] only": {"linux-64"},
    "# [linux64 or osx]": {"linux-64"},
    "# [x86_64]": {"linux-64", "win-64"},
    "# [x86 and not win32]": {"linux-64", "win-64"},
    "# [arm or arm64 or s390x]": set(),
    "# [target_platform == 'linux-aarch64']": {"linux-aarch64"},
    "# [target_platform not in ('win-64', 'linux-64')]": LINUX - {"linux-64"},
    "# [target_platform.startswith('win')]": {"win-64"},
    "# [build_platform.startswith('linux')]": EVERY,
    '# [linux and os.environ.get("SITE", "none") == "lab"]': LINUX,
    '# [environ.get("UNSET", "a").upper() != "A"]': set(),
    '# [os.getenv("UNSET") is None and "SITE" in os.environ]': EVERY,
    '# [1 < int(os.environ.get("UNSET", "2")) <= 2]': EVERY,
    "# [SITE == 'lab']": EVERY,
    "# [not unheard_of]": EVERY,
    "# [nomkl]": set(),
    "# see [the page](elsewhere)": EVERY,
}


@pytest.fixture
def selected(tmp_path, monkeypatch):
    """A file with a key for each selector, whose first value stands under that selector."""
    monkeypatch.setenv("SITE", "lab")
    keys = (f"k{n}:\n  - kept  {selector}\n  - dropped\n" for n, selector in enumerate(HOLDS_ON))
    head = "# [win]\nwhole:  # [win]\n  - a  # [win]\nemptied:\n  - a  # [osx]\n"
    (tmp_path / "c.yaml").write_text(head + "".join(keys), newline="\r\n")
    return tmp_path / "c.yaml"


@pytest.mark.parametrize("platform", PROCESSORS)
def test_selectors_hold_for_the_target(selected, platform):
    found = build_config.defaults(selected, {"target_platform": platform})
    kept = [selector for n, selector in enumerate(HOLDS_ON) if found[f"k{n}"] == "kept"]
    assert kept == [selector for selector, platforms in HOLDS_ON.items() if platform in platforms]
    assert ("whole" in found, "emptied" in found) == (platform == "win-64", False)


@pytest.mark.slow
def test_conda_build_selects_alike(conda, selected):
    script = (
        "import json, sys; from conda_build.config import Config;"
        "from conda_build.variants import parse_config_file as parse;"
        "read = lambda platform: parse(sys.argv[1], Config(variant={'target_platform': platform}));"
        "print(json.dumps({platform: read(platform) for platform in sys.argv[2:]}))"
    )
    said = json.loads(real.run(conda.with_name("python"), "-c", script, selected, *EVERY).stdout)
    for platform in EVERY:
        theirs = build_config.COMMON | {key: values[0] for key, values in said[platform].items()}
        assert build_config.defaults(selected, {"target_platform": platform}) == theirs


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("  - a  # [py >= 38]", "only conda-build knows the value of py"),
        ("  - a  # [linux and]", "invalid syntax"),
        ("  - a  # [target_platform > 1]", "not supported between"),
        ("  - a  # [open('made', 'w')]", "open() cannot be called"),
        ("  - a  # [os.mkdir('made')]", "os.mkdir() cannot be called"),
        ("  - a  # [linux.__class__]", "linux.__class__ is not supported"),
        ("other: ['12.9', '11.8']", "write the list with one `- VALUE` on each line"),
    ],
)
def test_what_cannot_be_decided(isolated, tmp_path, line, said):
    (tmp_path / "c.yaml").write_text(f"key:\n  - b  # [win]\n{line}\n")
    with pytest.raises(DataError) as raised:
        build_config.defaults(tmp_path / "c.yaml", {"target_platform": "linux-64"})
    assert "c.yaml, line 3: " in str(raised.value) and said in str(raised.value)
    assert not (tmp_path / "made").exists()


def test_an_empty_file_does_not_change_every_default(tmp_path):
    (tmp_path / "c.yaml").touch()
    with pytest.raises(DataError, match="is empty"):
        build_config.defaults(tmp_path / "c.yaml", {})


def test_each_platform_of_a_matrix_gets_its_own_defaults(checkout, cli):
    config = checkout / build_config.FILE
    versions = "  - '11.8'  # [win]\n  - '12.9.1'  # [linux]\n"
    edit(config, "cudatoolkit_version:\n", f"cudatoolkit_version:\n{versions}")
    edit(config, "  - sbsa\n", "  - sbsa  # [aarch64]\n")
    entry = "{recipe: cudatoolkit, platforms: [linux-64, win-64]}"
    (checkout / "recipes/matrix.yaml").write_text(f"format: 1\nrunner: r\nbuilds: [{entry}]")
    jobs = cli("list", "--matrix").json["include"]
    assert {j["platform"]: j["version"][:4] for j in jobs} == {"linux-64": "12.9", "win-64": "11.8"}


@pytest.fixture
def release(checkout, cli):
    """Which toolkit a matrix gets, with these lines added to conda_build_config.yaml."""

    def run(lines, variants="{}"):
        edit(
            checkout / "conda_build_config.yaml",
            "cudatoolkit_source:",
            f"{lines}cudatoolkit_source:",
        )
        entry = f"{{recipe: cudatoolkit, platforms: linux-64, variants: {variants}}}"
        (checkout / "recipes/matrix.yaml").write_text(f"format: 1\nrunner: r\nbuilds: [{entry}]")
        return cli("list", "--matrix").json["include"][0]["version"]

    return run


@pytest.mark.parametrize(
    "lines",
    [
        "zip_keys:\n  - - c_compiler_version\n    - cxx_compiler_version\n",
        "pin_run_as_build:\n  python:\n    max_pin: x.x\n",
        "channel_targets:\n",
    ],
    ids=["zip_keys", "pin_run_as_build", "empty"],
)
def test_keys_that_are_no_variants(release, lines):
    assert release(lines).startswith("12.9.")


def test_a_zipped_key_follows_the_one_that_is_given(release, checkout):
    edit(checkout / "conda_build_config.yaml", "  - all\n", "  - all\n  - core\n")
    lines = "  - '12.9.1'\nzip_keys:\n  - cudatoolkit_version\n  - cudatoolkit_libraries\n"
    assert release(lines, "{cudatoolkit_libraries: core}") == "12.9.1"
