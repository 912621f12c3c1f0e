import re
import shlex

import pytest

from gpu_recipes.channel import index as channels
from gpu_recipes.cli import shared_flags
from gpu_recipes.cli.parser import make_parser
from gpu_recipes.maintain import matrix
from gpu_recipes.recipes import catalog
from gpu_recipes.util import targets
from support import real
from support.folders import snapshot
from support.packages import records_named

PAGE = (real.ROOT / "docs/ci.md").read_text()
GB = 10**9


@pytest.fixture
def large(tmp_path):
    """The matrix that the manual shows."""
    (tmp_path / "large.yaml").write_text(re.search(r"```yaml\n(.*?)```", PAGE, re.S)[1])
    return tmp_path / "large.yaml"


def needs_of(listed):
    """Artifacts, cached downloads and the largest job's disk, in GB."""
    sums = [sum(job[key] for job in listed) for key in ("packages_size", "download_size")]
    return [2 * sums[0] / GB, sums[1] / GB, max(job["disk"] for job in listed) / GB]


def test_the_shipped_matrix_fits_a_private_repositorys_free_limits(cli):
    result = cli("list", "--matrix")
    artifacts, cache, disk = needs_of(result.json["include"])
    assert (artifacts < 0.5, cache < 10, disk < 14, result.err) == (True, True, True, "")
    assert [
        job["name"] for job in cli("list", "--matrix", "--stage", "channel").json["include"]
    ] == ["channel"]


def test_the_manual_says_what_each_matrix_needs(cli, large):
    rows = re.search(r"\| GB, at most.*?\n\n", PAGE, re.S)[0].strip().splitlines()[2:]
    for column, flags in ((3, []), (4, ["--matrix-file", large])):
        result = cli("list", "--matrix", *flags)
        assert not result.err
        for row, needed in zip(rows, needs_of(result.json["include"]), strict=True):
            assert needed <= float(row.split("|")[column]) < needed * 1.25 + 0.1


def test_the_manual_does_not_tell_users_to_fork():
    assert "a fork of a public repository is always public" in PAGE
    assert not re.search(r"^Fork ", PAGE, re.M)


def test_no_job_gathers_more_than_its_runner_holds(cli, large):
    large.write_text(large.read_text().replace("disk_gb: 40\n", ""))
    built = cli("list", "--matrix", "--matrix-file", large)
    assert (
        "cudatoolkit-10.2.89-win-64 may need 34 GB of disk, and my-large-runner has 14" in built.err
    )
    sizes = {job["name"]: job["packages_size"] for job in built.json["include"]}
    groups = cli("list", "--matrix", "--matrix-file", large, "--stage", "channel").json["include"]
    assert sorted(name for group in groups for name in group["jobs"]) == sorted(sizes)
    assert [group["name"] for group in groups][:2] == ["channel-1", "channel-2"]
    for group in groups:
        assert 2 * sum(sizes[name] for name in group["jobs"]) < 14 * GB
        assert real.run("bash", "-c", f"echo {group['pattern']}").stdout.split() == group["jobs"]


def test_the_large_one_covers_every_recipe_and_platform_with_needs_first(cli, large):
    listed = cli("list", "--matrix", "--matrix-file", large).json["include"]
    assert {job["recipe"] for job in listed} == set(catalog.names())
    assert {job["platform"] for job in listed} == set(targets.PROCESSORS)
    first = {job["name"]: job for job in listed if job["stage"] == "first"}
    for job in listed:
        for name in job["needs"].strip("{}").split(",") if job["stage"] == "second" else ():
            needed = first[name]
            assert needed["platform"] == job["platform"]
            assert needed["recipe"] in catalog.find(job["recipe"]).settings.needs
            if needed["recipe"] == "cudatoolkit":
                assert needed["version"].startswith(job["variants"]["cudatoolkit_version"])


def test_each_job_builds_its_own_files_and_its_arguments_say_the_same(isolated, large):
    listed = matrix.load(large).jobs
    files = [(job.plan.target.platform, name) for job in listed for name in job.file_names]
    assert len(files) == len(set(files)) > len(listed)
    for job in listed[::6]:
        arguments = make_parser().parse_args(["build", *shlex.split(job.entry()["arguments"])])
        assert shared_flags.requests(arguments)[0].plan() == job.plan


@pytest.mark.parametrize("remote", [False, True])
def test_what_a_channel_has_is_left_out_unless_it_is_needed(cli, site, tmp_path, large, remote):
    listed = matrix.load(large).jobs
    lost = next(job for job in listed if job.plan.recipe.name == "ucx")
    for platform in targets.PROCESSORS:
        on_platform = [job for job in listed if job.plan.target.platform == platform]
        names = {name for job in on_platform for name in job.file_names}
        channels.write_index(
            tmp_path / "c" / platform, records_named(names - {min(lost.file_names)})
        )
    site.files |= {f"/{name}": data for name, data in snapshot(tmp_path / "c").items()}
    flags = ["--matrix-file", large, "--channel", site.url if remote else "c"]
    left = cli("list", "--matrix", *flags).json["include"]
    assert [job["name"] for job in left] == [lost.needs[0].name, lost.name]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("{recipe: nccl, platforms: win-64}", "builds 1: nccl is not built for win-64"),
        ("{recipe: ucx, platforms: linux-64, variants: {runpath: '$(id)'}}", "may hold only"),
        (
            f"{{recipe: ucx, platforms: linux-64, variants: {{glibc_floor: {[*range(257)]}}}}}",
            "at most 256",
        ),
    ],
    ids=["platform", "shell word", "too many"],
)
def test_a_bad_matrix_is_refused(cli, tmp_path, entry, message):
    (tmp_path / "m.yaml").write_text(f"format: 1\nrunner: a\nbuilds: [{entry}]")
    assert message in cli("list", "--matrix", "--matrix-file", "m.yaml", expect=1).err


@pytest.fixture
def listed(cli, tmp_path):
    def run(builds, expect=0):
        (tmp_path / "m.yaml").write_text(f"format: 1\nrunner: r\nbuilds:\n{builds}")
        result = cli("list", "--matrix", "--matrix-file", "m.yaml", expect=expect)
        return result.err if expect else result.json["include"]

    return run


RDMA = "recipe: rdma-core, platforms: linux-64"


@pytest.mark.parametrize("nothing", ["", "[]"])
def test_a_variant_with_no_value_is_an_error(listed, nothing):
    entry = f"- recipe: ucx\n  platforms: linux-64\n  variants:\n    ucx_gpu: {nothing}\n"
    assert "ucx_gpu has no value" in listed(f"- {{{RDMA}}}\n{entry}", expect=1)


def test_entries_that_differ_in_which_key_has_a_value_are_two_jobs(listed):
    keys = ("c_compiler_version", "cxx_compiler_version")
    entries = listed("".join(f"- {{{RDMA}, variants: {{{key}: 13}}}}\n" for key in keys))
    assert len({job["name"] for job in entries}) == 2
    assert [key in job["name"] for key, job in zip(keys, entries, strict=True)] == [True, True]


def test_an_entry_may_be_merged_into_another(listed):
    entries = listed(f"- &a {{{RDMA}}}\n- <<: *a\n  platforms: linux-aarch64\n")
    assert [job["platform"] for job in entries] == ["linux-64", "linux-aarch64"]


@pytest.fixture
def checks(cli, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/a b.yml").write_text("dependencies: [cupy]")

    def run(environments, expect=0):
        builds = "[{recipe: nccl, platforms: [linux-64, linux-aarch64]}]"
        text = f"format: 1\nrunner: r\nbuilds: {builds}\nenvironments: [{environments}]"
        (tmp_path / "site/matrix.yaml").write_text(text)
        flags = ["--matrix-file=site/matrix.yaml", "--stage=environments"]
        return cli("list", "--matrix", *flags, expect=expect)

    return run


def test_an_environment_is_tried_for_each_driver_on_each_platform_that_is_built(checks):
    entries = "{file: a b.yml, cuda: 12.9}, {file: a b.yml, cuda: [13.0], platforms: win-64}"
    assert [(job["file"], job["arguments"]) for job in checks(entries).json["include"]] == [
        ("site/a b.yml", "--platform linux-64 --cuda 12.9"),
        ("site/a b.yml", "--platform linux-aarch64 --cuda 12.9"),
        ("site/a b.yml", "--platform win-64 --cuda 13.0"),
    ]


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ("{file: a b.yml}", "environments 1, cuda: is missing"),
        ("{file: a b.yml, cuda: '12; id'}", "must be a version"),
        ("{file: a b.yml, cuda: 12, platforms: linux}", "unknown platform"),
        ("{file: gone.yml, cuda: 12}", "gone.yml: cannot be read"),
    ],
)
def test_a_wrong_environment_entry(checks, entry, said):
    assert said in checks(entry, expect=1).err
