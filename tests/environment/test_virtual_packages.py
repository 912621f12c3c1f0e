"""The virtual packages that each command solves with."""

import json
import re
import shlex
from pathlib import Path

import pytest
import yaml

from gpu_recipes.recipes import catalog
from gpu_recipes.solve import virtual_packages
from gpu_recipes.util import targets
from support import pretend, real, solves
from support.packages import make_package, publish_files
from support.pretend import record

WORKSTATION = {
    **virtual_packages.baseline("linux-64", "2.39"),
    "__archspec": "icelake",
    "__cuda": "13.0",
    "__cuda_arch": "9.0",
}
COMMANDS = [["build"], ["bundle", "--to=out"], ["doctor", "channel"]]


@pytest.fixture
def workstation(home, monkeypatch):
    monkeypatch.setattr(targets, "host", lambda: "linux-64")
    monkeypatch.setattr(
        virtual_packages, "this_machine", lambda e: WORKSTATION if e == "linux-64" else {}
    )


@pytest.fixture
def by_cpu(forge, tmp_path):
    """`app` 1 needs nothing, 2 any level of x86-64, and 3 the fourth, as in conda-forge."""
    levels = {"x86_64": "1", "haswell": "3", "icelake": "4"}
    made = [
        make_package(tmp_path, "level", version=level, build=cpu, depends=[f"__archspec 1.* {cpu}"])
        for cpu, level in levels.items()
    ]
    for version, depends in {"1": [], "2": ["level >=1"], "3": ["level >=4"]}.items():
        made.append(make_package(tmp_path, "app", version=version, depends=depends))
    publish_files(made, tmp_path / "by-cpu")
    return tmp_path / "by-cpu"


@pytest.fixture
def bundled(by_cpu, cli, monkeypatch):
    monkeypatch.setenv("GPU_RECIPES_CONDA_CHANNEL", str(by_cpu))

    def run(*words, to="out"):
        found = cli("bundle", *words, "--platform=linux-64", "--to", to, "--json").json
        return {each["name"]: each["version"] for each in found["packages"]}

    return run


def test_a_bundle_is_for_any_cpu_unless_the_nodes_is_named(workstation, bundled, monkeypatch):
    assert bundled("app") == {"app": "2", "level": "1"}
    monkeypatch.setenv("CONDA_OVERRIDE_ARCHSPEC", "icelake")
    assert bundled("app", to="variable") == {"app": "3", "level": "4"}
    assert bundled("app", "--archspec=Haswell", to="flag") == {"app": "2", "level": "3"}


def test_a_bundle_for_any_cpu_can_be_solved_on_a_newer_one(bundled, monkeypatch, tmp_path):
    bundled("app")
    monkeypatch.setenv("GPU_RECIPES_CONDA_CHANNEL", str(tmp_path / "out"))
    assert bundled("app", "--archspec=icelake", to="again") == {"app": "2", "level": "1"}


@pytest.mark.parametrize(
    ("flags", "gpu"),
    [([], {"__cuda": "13.0", "__cuda_arch": "9.0"}), (["--cuda=12.9"], {"__cuda": "12.9"})],
)
def test_a_bundle_takes_only_this_machines_gpu(workstation, bundled, environment, flags, gpu):
    bundled("--for", environment("app"), *flags)
    assumed = yaml.safe_load(Path("out/bundle.yaml").read_text())["assumes"]
    assert assumed == {
        **virtual_packages.baseline("linux-64", "2.28"),
        "__archspec": "1=x86_64",
        **gpu,
    }


@pytest.mark.slow
@pytest.mark.parametrize("cpu", ["x86_64", "icelake"])
def test_a_bundle_has_what_conda_takes_for_the_same_nodes(conda, bundled, by_cpu, home, cpu):
    variables = {"CONDA_OVERRIDE_ARCHSPEC": cpu, "CONDA_PKGS_DIRS": home / "pkgs"}
    command = ["create", "-p", home / "e", "--dry-run", "--json", "--override-channels", "-c"]
    said = real.run(conda, *command, by_cpu.as_uri(), "app", env=variables).stdout
    theirs = {each["name"]: each["version"] for each in json.loads(said)["actions"]["LINK"]}
    assert bundled("app", f"--archspec={cpu}") == theirs


@pytest.mark.parametrize(
    ("platform", "options", "variables", "expected"),
    [
        ("linux-64", {}, {}, {"__archspec": "1=icelake", "__cuda_arch": "9.0"}),
        ("linux-aarch64", {}, {}, {"__archspec": "1=aarch64", "__cuda": None}),
        ("linux-ppc64le", {}, {"GLIBC": "2.17"}, {"__archspec": "1=ppc64le", "__glibc": "2.17"}),
        ("linux-64", {"glibc": "2.28"}, {"GLIBC": "2.17"}, {"__glibc": "2.28"}),
        ("linux-64", {}, {"ARCHSPEC": ""}, {"__archspec": "1=icelake"}),
        ("linux-64", {}, {"CUDA": ""}, {"__cuda": None, "__cuda_arch": None}),
        ("linux-64", {}, {"CUDA_ARCH": ""}, {"__cuda": "13.0", "__cuda_arch": None}),
        ("linux-aarch64", {}, {"CUDA_ARCH": "8.7"}, {"__cuda_arch": None}),
        ("linux-aarch64", {"cuda": "12.6"}, {"CUDA_ARCH": " 8.7 "}, {"__cuda_arch": "8.7"}),
        ("linux-64", {}, {"LINUX": "5.14.0-427.el9"}, {"__linux": "5.14.0"}),
        ("linux-64", {}, {"WIN": "11"}, {"__win": None}),
        ("win-64", {}, {"WIN": "11", "LINUX": "5.1"}, {"__win": "11", "__linux": None}),
        ("win-64", {"glibc": "2.28"}, {}, {"__archspec": "1=x86_64", "__glibc": None}),
    ],
)
def test_flags_win_over_condas_variables_and_those_over_the_machine(
    workstation, monkeypatch, platform, options, variables, expected
):
    for name, value in variables.items():
        monkeypatch.setenv(f"CONDA_OVERRIDE_{name}", value)
    found = virtual_packages.like_this_machine(platform, options).virtual
    assert {name: found.get(name) for name in expected} == expected


def test_conda_is_told_where_the_nodes_differ_from_this_machine(workstation):
    options = {"cuda": "12.9", "cuda_arch": "9.0", "archspec": "x86-64-v3"}
    assert virtual_packages.like_this_machine("linux-64", options).overrides() == [
        "CONDA_OVERRIDE_CUDA=12.9",
        "CONDA_OVERRIDE_ARCHSPEC=x86_64_v3",
    ]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda words: words[0])
@pytest.mark.parametrize(
    ("flags", "variable", "said"),
    [
        (["--cuda=580.65"], "", "--cuda takes .* 580.65 is none. .* supports CUDA 13.0. "),
        ([], "535.104.05", "CONDA_OVERRIDE_CUDA takes .* supports CUDA 12.2. "),
        (["--cuda=576.02"], "", "supports CUDA 12.9. "),
        (["--cuda=990"], "", r"supports CUDA [\d.]+ or later"),
        (["--cuda=129"], "", "129 is none. nvidia-smi"),
        (["--cuda=12090"], "", "12090 is none. nvidia-smi"),
        (["--cuda=12.9", "--cuda-arch=86"], "", "a compute capability such as 8.6"),
        (["--cuda-arch=8.6"], "", "--cuda-arch needs a driver"),
        (["--archspec=skylak"], "", "the nearest are: skylake"),
        (["--archspec=neoverse_v2"], "", "unknown --archspec for linux-64"),
    ],
)
def test_what_is_no_node(cli, home, environment, monkeypatch, command, flags, variable, said):
    monkeypatch.setenv("CONDA_OVERRIDE_CUDA", variable)
    words = [*command, "--for", environment("app"), "--platform=linux-64", *flags]
    assert re.search(said, cli(*words, expect=2).err)


def test_each_runfiles_driver_is_of_its_versions_branch():
    known = catalog.toolkit().settings.cuda_versions
    names = (blob.name for pins in catalog.toolkit().pins for blob in pins.blobs)
    found = {
        e.groups() for name in names if (e := re.match(r"cuda_(\d+\.\d+)\.\d+_(\d+).*run", name))
    }
    listed = {(cuda, str(each.driver_branch)) for cuda, each in known.items()}
    assert len(found) > 20 and {each for each in found if each[0] in known} <= listed


def test_the_matrix_names_its_nodes_in_the_same_way(cli, environment, tmp_path):
    def listed(keys, expect):
        entry = f"{{file: {environment('app')}, platforms: linux-64, {keys}}}"
        builds = "[{recipe: nccl, platforms: linux-64}]"
        text = f"format: 1\nrunner: r\nbuilds: {builds}\nenvironments: [{entry}]"
        (tmp_path / "m.yaml").write_text(text)
        return cli(
            "list", "--matrix", "--matrix-file=m.yaml", "--stage=environments", expect=expect
        )

    (gate,) = listed("cuda: 12.9, cuda_arch: 8.0, archspec: zen3", 0).json["include"]
    assert gate["arguments"] == "--platform linux-64 --cuda 12.9 --cuda-arch 8.0 --archspec zen3"
    assert "supports CUDA 13.0" in listed("cuda: 580.65", 2).err
    assert "unknown `archspec`" in listed("cuda: 12.9, archspec: 'zen3; id'", 2).err


@pytest.mark.slow
def test_a_remedy_carries_all_that_decided_it(cli, forge, environment, monkeypatch, tmp_path):
    needs = ["libcublas", "__archspec 1 x86_64_v3", "__cuda_arch >=8", "__win >=11"]
    forge([*pretend.forge(), record("app", "1", depends=needs)], "win-64")
    pretend.write(tmp_path / "my channel", [record("other", "1")], "win-64")
    flags = ["--platform=win-64", "--channel=my channel", "--cuda=12.9", "--cuda-arch=8.0"]
    monkeypatch.setenv("CONDA_OVERRIDE_ARCHSPEC", "x86_64_v3")
    monkeypatch.setenv("CONDA_OVERRIDE_WIN", "11")
    (found,) = cli("doctor", "channel", "--for", environment("app"), *flags, "--json").json[
        "findings"
    ]
    assert found["remedy"] == (
        "CONDA_OVERRIDE_WIN=11 gpu-recipes build --for e.yml --channel 'my channel' "
        "--platform win-64 --cuda 12.9 --cuda-arch 8.0 --archspec x86_64_v3"
    )
    monkeypatch.delenv("CONDA_OVERRIDE_ARCHSPEC")
    mended = cli(*shlex.split(found["remedy"])[2:], "--dry-run", "--json").json
    assert "libcublas" in mended["ours"]


@pytest.mark.slow
def test_a_remedy_is_for_the_nodes_glibc(cli, forge, environment, tmp_path):
    solves.listing(tmp_path / "channel", more=[record("ucx", "1.13.1")])
    flags = ["--platform=linux-64", "--cuda=12.9", "--glibc=2.17", "--json"]
    file = environment("openmpi", "nccl", "cuda-cudart")
    found = cli("doctor", "channel", "--for", file, *flags, expect=1).json["findings"]
    remedies = {each["package"]: shlex.split(each["remedy"]) for each in found}
    assert remedies["cuda-cudart"][-2:] == ["--glibc", "2.17"]
    assert "--variant=c_stdlib_version=2.17" in remedies["openmpi"]
