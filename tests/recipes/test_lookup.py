import pytest

from gpu_recipes.cli import shared_flags
from gpu_recipes.cli.parser import make_parser
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.request import make_request

TOOLKIT = catalog.find("cudatoolkit")


def plan(**variants):
    variants = {"target_platform": "linux-64", **variants}
    return make_request(TOOLKIT, catalog.default_variants(), variants).plan()


@pytest.mark.parametrize(
    ("asked", "release"), [("12.9.1", "12.9.1"), ("12.4", "12.4.1"), ("11", "11.8.0")]
)
def test_a_short_version_is_its_newest_match(asked, release):
    chosen = plan(cudatoolkit_version=asked)
    assert (chosen.release, chosen.source) == (release, "wheel")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--version", "12.7"], "nearest are: 12.6.2, 12.6.3, 12.8.0, 12.8.1"),
        (["--version", "1"], "1 is not in the catalog"),
        (["--platform", "linux-arm64"], "nearest are: linux-64, linux-aarch64"),
        (["--source", "wheels"], "nearest are: wheel"),
        (
            ["--arm-variant", "tegra", "--platform", "linux-64"],
            "goes with --platform linux-aarch64",
        ),
        (["--variant", "runpth=origin"], "nearest are: runpath"),
        (["--version", "$(reboot)"], "may hold only"),
        (["--version", "12", "--variant", "cudatoolkit_version=11"], "given twice"),
    ],
)
def test_wrong_usage_names_the_nearest(cli, flags, message):
    assert message in cli("fetch", "cudatoolkit", "--offline", *flags, expect=2).err


@pytest.mark.parametrize(
    ("variant", "major"),
    [
        ("cudatoolkit_source=debian", "12"),
        ("cudatoolkit_version=newest", "13"),
        ("cudatoolkit_version=11.8", "11"),
    ],
)
def test_libraries_follow_the_toolkit_that_is_planned(isolated, variant, major):
    words = ["build", "cudatoolkit", "nccl", "cudnn", "ucx", "--platform", "linux-64"]
    asked = shared_flags.requests(make_parser().parse_args([*words, "--variant", variant]))
    plans = {request.recipe.name: request.plan() for request in asked}
    assert plans["cudatoolkit"].release.startswith(f"{major}.")
    assert (plans["nccl"].pins.cuda, plans["cudnn"].pins.cuda) == (major, major)
    # This is the one that a recipe's meta.yaml reads.
    followers = [request for request in asked if request.recipe.name != "cudatoolkit"]
    assert {request.variants["cudatoolkit_version"][:2] for request in followers} == {major}
