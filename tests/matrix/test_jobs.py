import shlex

import pytest

from gpu_recipes import targets
from gpu_recipes.catalog import recipes
from gpu_recipes.cli import selection
from gpu_recipes.cli.parser import make_parser
from gpu_recipes.conda import channel as channels
from gpu_recipes.matrix import jobs, missing
from support import real
from support.folders import snapshot

MATRIX = real.ROOT / "recipes/matrix.yaml"


def test_it_covers_every_recipe_and_platform_with_needs_first(cli):
    listed = cli("list", "--matrix").json["include"]
    assert {job["recipe"] for job in listed} == set(recipes.names())
    assert {job["platform"] for job in listed} == set(targets.PROCESSORS)
    first = {job["name"]: job for job in listed if job["stage"] == "first"}
    for job in listed:
        if job["stage"] == "second":
            needed = first[job["needs"]]
            assert needed["platform"] == job["platform"]
            assert needed["recipe"] in recipes.find(job["recipe"]).needs
            if needed["recipe"] == "cudatoolkit":
                assert needed["version"].startswith(job["variants"]["cudatoolkit_version"])


def test_each_job_builds_its_own_files_and_its_arguments_say_the_same(isolated):
    listed = jobs.load(MATRIX)
    files = [(job.plan.target.platform, name) for job in listed for name in missing.file_names(job)]
    assert len(files) == len(set(files)) > len(listed)
    for job in listed[::6]:
        arguments = make_parser().parse_args(["build", *shlex.split(job.entry()["arguments"])])
        assert selection.requests(arguments)[0].plan() == job.plan


@pytest.mark.parametrize("remote", [False, True])
def test_what_a_channel_has_is_left_out_unless_it_is_needed(cli, site, tmp_path, remote):
    listed = jobs.load(MATRIX)
    lost = next(job for job in listed if job.plan.recipe.name == "ucx")
    for platform in targets.PROCESSORS:
        own = [job for job in listed if job.plan.target.platform == platform]
        names = {name for job in own for name in missing.file_names(job)}
        channels.write_index(
            tmp_path / "c" / platform, {n: {} for n in names - {min(missing.file_names(lost))}}
        )
    site.files |= {f"/{name}": data for name, data in snapshot(tmp_path / "c").items()}
    left = cli("list", "--matrix", "--channel", site.url if remote else "c").json["include"]
    assert [job["name"] for job in left] == [lost.needs.name, lost.name]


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
