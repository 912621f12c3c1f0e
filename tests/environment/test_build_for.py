import json
import shlex
from pathlib import Path

import pytest

from gpu_recipes.environment.release_candidates import records_of
from gpu_recipes.recipes.resolve import resolve
from support import pretend, real, solves, wheels
from support.folders import packages_in, snapshot
from support.packages import make_package, publish_files
from support.solves import packages_of
from support.truth import assert_channel_is_true

RUNTIME = {
    "cudatoolkit-version",
    "cudatoolkit-crt",
    "cuda-cccl_linux-64",
    *(f"cuda-cudart{a}{b}" for a in ("", "-dev", "-static") for b in ("", "_linux-64")),
}
BLAS = {*RUNTIME, "cuda-nvrtc", "cuda-nvrtc-dev", "libcublas", "libcublas-dev"}


@pytest.fixture
def dry(cli, forge, environment):
    def run(*specs, flags=(), expect=0):
        arguments = ["--for", environment(*specs), "--cuda=12.9", "--platform=linux-64", *flags]
        result = cli("build", *arguments, "--dry-run", "--json", expect=expect)
        return result.json if result.out else result.err

    return run


def releases(result):
    return {each["recipe"]: f"{each['release']} {each['source']}" for each in result["packages"]}


def reasons(result):
    return {each["name"]: each["reason"] for each in result["stays"]}


def test_it_builds_the_needed_families_as_a_whole_build_would(
    cli, publish, forge, environment, site, tmp_path
):
    publish()
    forge(pretend.forge(blas=wheels.RELEASE))
    flags = ["--for", environment("jaxlib"), "--cuda=12.9", "--platform=linux-64", "--no-test"]
    result = cli("build", *flags, "--json").json
    assert assert_channel_is_true(tmp_path / "channel") == BLAS
    assert result["ours"] == ["cuda-nvrtc", "cudatoolkit-version", "libcublas"]
    fetched = {path.rpartition("/")[2] for path in site.paths() if path.endswith(".whl")}
    assert fetched == {each["name"] for each in result["downloads"]}
    assert not [name for name in fetched if "cufft" in name or "npp" in name]
    cli("build", *wheels.CHOICE, "--no-test", "--channel=whole")
    some, every = (packages_in(tmp_path / each / "linux-64") for each in ("channel", "whole"))
    assert some.items() < every.items()


def test_a_dry_run_gives_conda_forges_versions_and_touches_nothing(dry, site, tmp_path):
    result = dry("trainer")
    assert releases(result) == {"cudatoolkit": "12.9.2 wheel", "nccl": "2.29.3 wheel"}
    assert {each["name"] for each in result["packages"]} == {*BLAS, "nccl"}
    (nccl,) = (each for each in result["downloads"] if "nccl" in each["name"])
    assert nccl["size"] > 10**8 and not nccl["cached"]
    assert reasons(result).keys() == {"cuda-nvcc-tools", "cuda-version"}
    assert "compiler" in reasons(result)["cuda-nvcc-tools"]
    assert not site.requests and not (tmp_path / "channel").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("specs", "flags", "chosen"),
    [
        (["jaxlib=1", "libcublas=12.9.1"], [], "12.9.1 wheel"),
        (["blas-user", "cuda-version=12.4"], [], "12.4.1 wheel"),
        (["linker-user", "cuda-version=12.4"], [], "12.4.1 wheel"),
        (["blas-user"], ["--source=debian"], "12.4.1 debian"),
        (["blas-user"], ["--variant=cudatoolkit_version=12.8.1"], "12.8.1 wheel"),
        (["cudatoolkit-core=12.6", "pip"], [], "12.6.3 wheel"),
    ],
)
def test_which_release_is_taken(dry, specs, flags, chosen):
    assert releases(dry(*specs, flags=flags)) == {"cudatoolkit": chosen}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spec", "flags", "said"),
    [
        ("conda-forge::libcublas", [], "e.yml asks for conda-forge::libcublas"),
        ("libcublas=12.9.2.10=h0_0", [], "e.yml names its build string"),
        ("libcublas-dev=12.9.2.10=h0_0", [], "it goes with libcublas-dev"),
        (
            "jaxlib",
            ["--variant=cudatoolkit_version=12.9.1"],
            "jaxlib 2 needs libcublas >=12.9.2.10",
        ),
        ("libcublas", ["--source=debian"], "libcublas goes down from 12.9.2.10 to 12.4.5.8"),
        ("libcublas", ["--variant=cudatoolkit_version=13"], "the environment takes CUDA 12"),
    ],
)
def test_what_cannot_be_ours_stays_and_the_reason_is_given(dry, spec, flags, said):
    result = dry(spec, flags=flags)
    assert said in reasons(result)["libcublas"]
    assert not [each for each in result["packages"] if "cublas" in each["name"]]


@pytest.mark.slow
def test_a_release_that_would_harm_gives_way_and_the_other_recipes_are_built(dry):
    result = dry("trainer", flags=["--variant=cudatoolkit_version=12.4"])
    assert releases(result) == {"nccl": "2.29.3 wheel"}
    assert reasons(result)["libcublas"].startswith(
        "with cudatoolkit 12.4.1, linux-64, from wheel, "
    )
    assert "has no debian source" in reasons(dry("nccl", flags=["--source=debian"]))["nccl"]


@pytest.mark.slow
def test_an_export_of_an_environment_made_from_our_packages(dry):
    plan = solves.plan_of("cudatoolkit", cudatoolkit_version="12.8.1")
    names = ("cudatoolkit-version", "cuda-nvrtc", "libcublas")
    specs = [each.spec.replace(" ", "=") for each in packages_of(plan) if each.name in names]
    result = dry(*specs, "blas-user=1=h0_0")
    assert (releases(result), result["ours"]) == ({"cudatoolkit": "12.8.1 wheel"}, sorted(names))


@pytest.mark.slow
def test_another_platform(cli, forge, environment):
    forge(platform="win-64")
    flags = ["--for", environment("jaxlib"), "--cuda=12.9", "--platform=win-64", "--dry-run"]
    said = cli("build", *flags).out
    assert "cudatoolkit 12.9.2, win-64, from wheel" in said and "cuda-cudart_win-64" in said
    assert "would download nvidia_cublas_cu12-12.9.2.10-py3-none-win_amd64.whl" in said


@pytest.mark.slow
def test_a_later_release_in_the_channel_is_not_built_over(dry, tmp_path):
    newer = packages_of(solves.plan_of("nccl", cudatoolkit_version="12", nccl_version="2.32.3"))
    pretend.write(tmp_path / "channel", records_of(newer).values())
    assert releases(dry("nccl")) == {"nccl": "2.32.3 wheel"}


@pytest.mark.slow
def test_harm_that_the_channel_already_does_is_mended_or_else_a_failure(dry, tmp_path):
    pretend.write(tmp_path / "channel", [pretend.record("ucx", "1.13.1")])
    assert dry("openmpi")["copies"] == ["ucx"]
    result = dry("openmpi", "conda-forge::ucx", expect=1)
    assert result["findings"][0]["remedy"].startswith("gpu-recipes ")


@pytest.mark.slow
def test_an_unsolvable_file_gets_the_solvers_explanation(dry):
    said = dry("jaxlib=2=cuda*", "libcublas=12.4", expect=1)
    assert "e.yml has no solution on linux-64 with a driver for CUDA 12.9" in said
    assert "libcublas >=12.9.2.10" in said


def test_with_no_driver_a_framework_is_not_taken_for_a_cpu_build(
    cli, forge, environment, monkeypatch, tmp_path
):
    monkeypatch.setenv("CONDA_OVERRIDE_CUDA", "")
    said = cli("build", "--for", environment("jaxlib"), "--platform=linux-64", expect=2).err
    assert "jaxlib is a CPU build" in said and "--cuda" in said
    assert not snapshot(tmp_path / "channel")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["build"], "either recipes"),
        (["build", "nccl", "--for=e.yml"], "name only compiled recipes"),
        (["build", "ucx", "--for=e.yml", "--packer=direct"], "only conda-build"),
        (["build", "nccl", "--name=a"], "go with --for"),
        (["build", "--for=e.yml", "--name=../a"], "must be a name of letters"),
        (["build", "--for=e.yml", "--core"], "chooses the releases and packages itself"),
        (["build", "--for=e.yml", "--packer=conda-build"], "needs the direct packer"),
        (["build", "--for=e.yml", "--source=wheels"], "unknown source 'wheels'"),
        (["build", "--for=e.yml", "--variant=nccl_versoin=2"], "unknown variant key"),
        (["build", "--for=e.yml", "--cuda=twelve"], "a version such as 12.9"),
        (["bundle", "--to=b"], "either specs"),
        (["bundle", "e.yml", "--to=b"], "goes after its own --for"),
        (["doctor", "channel"], "channel is not a channel"),
        (["doctor", "channel", "--cuda=12.9"], "either specs"),
        (["bundle", "a", "--name=e", "--to=b"], "give no others"),
        (["remove"], "or --for NAME, or --unused"),
        (["list", "--channel=channel"], "channel is not a channel"),
        (["doctor", "channel", "a"], "channel is not a channel"),
        (["doctor", "--for=e.yml"], "--for goes with `doctor channel`"),
        (["doctor", "channel", "a", "--libs"], "--libs goes with `doctor verbs`"),
    ],
)
def test_wrong_usage(cli, forge, environment, words, said):
    environment("jaxlib")
    assert said in cli(*words, expect=2).err


def test_a_space_in_the_channels_path_is_warned_of(cli, quick_build):
    assert "micromamba cannot use" in cli(*quick_build, "--channel", "my channel").err
    assert "micromamba" not in cli(*quick_build).err


def test_no_family_is_split_and_no_library_brings_a_metapackage():
    plan = solves.plan_of("cudatoolkit", cudatoolkit_version="12.9.2")
    assert {*resolve(plan).with_relatives(["libcublas"])} == BLAS
    assert {*resolve(plan).with_relatives(["libcurand"])} == {
        *RUNTIME,
        "libcurand",
        "libcurand-dev",
    }
    cudnn = solves.plan_of("cudnn", cudatoolkit_version="12")
    assert resolve(cudnn).with_relatives(["libcudnn"]) == ["libcudnn", "libcudnn-dev", "cudnn"]


@pytest.mark.slow
def test_a_package_of_the_sites_own_in_the_channel(dry, tmp_path):
    pretend.write(tmp_path / "channel", [pretend.record("lab", "1", depends=["nccl"])])
    assert dry("lab")["ours"] == ["lab", "nccl"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "channels", ["", "conda-forge, nodefaults", "conda-forge, ./channel", "./channel"]
)
def test_the_command_that_it_prints_installs_ours(conda, demo, cli, environment, home, channels):
    publish_files([make_package(Path(), "demo", version="1.2.3")], Path("forge"))
    command = cli("build", "--for", environment("demo", channels=channels), "--json").json[
        "install"
    ]
    variables = {"CONDA_PKGS_DIRS": home / "pkgs", "CONDA_CHANNEL_ALIAS": "http://127.0.0.1:9"}
    words = shlex.split(command)
    said = real.run(conda, *words[words.index("conda") + 1 :], "--dry-run", "--json", env=variables)
    (linked,) = json.loads(said.stdout)["actions"]["LINK"]
    assert linked["build_string"].startswith("wheel_")
