"""--for, given more than once."""

from pathlib import Path

import pytest

from support import pretend, real, wheels
from support.folders import snapshot
from support.packages import make_package, publish_files
from support.truth import assert_channel_is_true

NODES = ["--cuda=12.9", "--platform=linux-64"]


def files(**specs):
    for name, spec in specs.items():
        Path(name).mkdir(exist_ok=True)
        Path(name, "env.yml").write_text(f"channels: [conda-forge]\ndependencies: [{spec}]\n")
    return [f"--for={name}/env.yml" for name in specs]


@pytest.mark.slow
def test_a_gate_fails_on_harm_to_any_file(cli, forge, tmp_path):
    pretend.write(tmp_path / "channel", [pretend.record("ucx", "1.13.1")])
    harmed, fine = files(a="openmpi", b="pip")
    result = cli("doctor", "channel", harmed, fine, *NODES, "--json", expect=1).json
    verdicts = {each["file"]: each["ok"] for each in result["environments"]}
    assert not result["ok"] and verdicts == {"a/env.yml": False, "b/env.yml": True}
    said = cli("doctor", "channel", fine, harmed, *NODES, expect=1).out
    assert said.startswith("== b/env.yml\n") and said.endswith("channel harms a/env.yml.\n")
    assert (
        cli("doctor", "channel", fine, "--for=./b/../b/env.yml", *NODES, "--json").json["ours"]
        == []
    )


@pytest.mark.slow
def test_files_that_exclude_each_other_get_a_release_each(cli, forge):
    both = files(a="blas-user, cuda-version=12.4", b="jaxlib")
    found = cli("build", *both, *NODES, "--dry-run", "--json").json["environments"]
    assert [{e["release"] for e in each["packages"]} for each in found] == [{"12.4.1"}, {"12.9.2"}]
    assert all("libcublas" in each["ours"] for each in found)


@pytest.mark.slow
def test_the_packages_of_every_file_are_built(cli, publish, forge, tmp_path):
    publish()
    forge([*pretend.forge(blas=wheels.RELEASE), pretend.nvidia("libcurand", wheels.RELEASE)])
    cli("build", *files(a="jaxlib", b="libcurand"), *NODES, "--no-test")
    assert {"libcublas", "libcurand"} <= assert_channel_is_true(tmp_path / "channel")


@pytest.mark.slow
def test_nothing_is_built_for_one_file_that_would_harm_another(cli, forge, site, tmp_path):
    both = files(a="'conda-forge::libcublas'", b="jaxlib")
    assert "would harm a-env on linux-64" in cli("build", *both, *NODES, expect=1).err
    assert not site.requests and not snapshot(tmp_path / "channel")


def test_each_file_gets_a_bundle_or_none_does(cli, home, monkeypatch, tmp_path):
    publish_files([make_package(tmp_path, "app", version=e) for e in "12"], tmp_path / "forge")
    monkeypatch.setenv("GPU_RECIPES_CONDA_CHANNEL", str(tmp_path / "forge"))
    cli("bundle", *files(a="app=1", b="app=3"), *NODES, "--to=out", expect=1)
    assert not (tmp_path / "out").exists()
    result = cli("bundle", *files(a="app=1", b="app=2"), *NODES, "--to=out", "--json").json
    for each, name, version in zip(result["environments"], ("a-env", "b-env"), "12", strict=True):
        assert each["bundle"] == str(tmp_path / "out" / name)
        assert f"/app-{version}-0.conda" in Path(each["lock"]).read_text()
        real.run("sha256sum", "-c", "SHA256SUMS", cwd=each["bundle"])


def test_two_files_cannot_share_a_bundles_folder(cli, forge, environment):
    Path("e.yaml").write_text(Path(environment("pip")).read_text())
    said = cli("bundle", "--for=e.yml", "--for=e.yaml", "--to=out", expect=2).err
    assert "cannot have a folder e to itself" in said


def test_a_selector_holds_for_the_platform_that_is_named(cli, home, environment, monkeypatch):
    publish_files([make_package(home, name, subdir="noarch") for name in "ab"], home / "forge")
    monkeypatch.setenv("GPU_RECIPES_CONDA_CHANNEL", str(home / "forge"))
    file = environment("sel(linux): a", "sel(win): b")
    made = cli("bundle", "--for", file, "--platform=win-64", "--to=out", "--json").json
    assert [each["name"] for each in made["packages"]] == ["b"]
