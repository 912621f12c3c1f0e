"""Environments of components, some of which are another channel's."""

import json

import pytest

from support import wheels
from support.packages import install, make_package
from support.sbom import valid_components


@pytest.fixture
def mixed(publish, cli, prefix, tmp_path):
    """Our core with NVVM stepped aside, and another channel's NVVM and cuBLAS."""
    publish()
    built = cli("build", *wheels.CHOICE, "--core", "--no-test", "--json").json["packages"]
    files = [p["path"] for p in built if ("_aside_" in p["build"]) == ("nvvm" in p["name"])]
    theirs = {"nvvm/libdevice/libdevice.10.bc": b"another build"}
    files += [make_package(tmp_path, "cuda-nvvm-tools", theirs, version="12.9.86")]
    files += [make_package(tmp_path, name) for name in ("cuda-nvvm-impl", "libcublas", "zlib")]
    return install(files, prefix)


def test_verify_says_which_packages_are_not_ours(mixed, cli):
    result = cli("verify", mixed, "--no-run", "--json").json
    assert result["notes"][:2] == [
        "not checked (conda-forge's, in place of cudatoolkit-nvvm): "
        "cuda-nvvm-impl 1, cuda-nvvm-tools 12.9.86",
        "not checked (another channel's build): libcublas 1",
    ]
    assert {"cuda-nvrtc", "cudatoolkit-core"} < result["checked"].keys()


def test_a_copy_that_came_from_our_own_channel_is_not_ours(mixed, cli):
    (mixed / "conda-meta/ucx.json").write_text('{"name": "ucx", "version": "1", "build": "0"}')
    for path in mixed.glob("conda-meta/*.json"):
        channel = "theirs" if path.stem == "libcublas" else "ours"
        url = {"url": f"https://me:secret@site.example/{channel}/linux-64/{path.stem}.conda"}
        path.write_text(json.dumps(json.loads(path.read_text()) | url))
    why = "not ours, but copied into the channel from another channel"
    notes = cli("verify", mixed, "--no-run", "--json").json["notes"]
    assert notes[1:3] == [
        "not checked (another channel's build): libcublas 1",
        f"not checked ({why}): ucx 1",
    ]
    assert valid_components(cli("sbom", mixed).out)["ucx"]["properties"][0]["value"] == why


def test_a_components_file_is_reported_once_and_under_its_own_name(mixed, cli):
    (mixed / "targets/x86_64-linux/include/cuda_runtime.h").write_text("changed")
    (finding,) = cli("verify", mixed, "--json", expect=1).json["findings"]
    assert (finding["package"], finding["kind"]) == ("cuda-cudart-dev_linux-64", "changed")


def test_what_was_removed_by_force_is_missed(mixed, cli):
    for name in ("cuda-nvtx", "cuda-nvvm-impl"):
        record = mixed / f"conda-meta/{name}.json"
        for entry in json.loads(record.read_text())["paths_data"].get("paths", ()):
            (mixed / entry["_path"]).unlink()
        record.unlink()
    findings = cli("verify", mixed, "--json", expect=1).json["findings"]
    assert ("cudatoolkit-core", "lib/libnvtx3interop.so") in [
        (f["package"], f["path"]) for f in findings
    ]
    assert "it stepped aside for cuda-nvvm-impl, which is gone" in [f["detail"] for f in findings]


def test_the_sbom_has_each_file_once_and_names_the_others(mixed, cli):
    text = cli("sbom", mixed).out
    components = valid_components(text)
    assert text.count('"name": "targets/x86_64-linux/lib/libnvrtc.so.12"') == 1
    assert "nvvm/libdevice/libdevice.10.bc" not in components
    assert components["zlib"]["purl"] == "pkg:conda/zlib@1?build=0&subdir=linux-64"
    assert components["cuda-nvrtc"]["purl"].startswith(f"pkg:conda/cuda-nvrtc@{wheels.RELEASE}?")
    assert components["cuda-nvvm-tools"]["properties"] == [
        {"name": "gpu-recipes:not_ours", "value": "conda-forge's, in place of cudatoolkit-nvvm"}
    ]
    needs = {entry["ref"]: entry.get("dependsOn") for entry in json.loads(text)["dependencies"]}
    assert "cuda-nvvm-tools" in needs["cudatoolkit-nvvm"]


@pytest.mark.parametrize(("build", "warned"), [("cpu_mkl_py313_100", 1), ("cuda129_mkl_303", 0)])
def test_doctor_warns_of_a_cpu_build(mixed, cli, build, warned):
    record = {"name": "pytorch", "version": "2.10.0", "build": build}
    (mixed / "conda-meta/pytorch.json").write_text(json.dumps(record))
    findings = cli("doctor", "--prefix", mixed, "--json").json["findings"]
    warnings = [f for f in findings if f["topic"] == "framework"]
    assert [(w["status"], "pytorch=*=cuda*" in w["remedy"]) for w in warnings] == [
        ("warning", True)
    ] * warned


@pytest.mark.parametrize("command", ["verify", "sbom", "doctor"])
def test_a_package_is_checked_where_its_recipe_is_absent(demo, cli, prefix, monkeypatch, command):
    cli("extract", "demo", "--prefix", prefix)
    monkeypatch.delenv("GPU_RECIPES_PATH")
    words = [command, *["--prefix"] * (command == "doctor"), prefix, "--json"]
    said = cli(*words, expect=(0, 1) if command == "doctor" else 0).out
    assert ("absent_recipe" if command == "sbom" else "no recipe 'demo' is here") in said
    (prefix / "lib/libdemo.so.1").write_bytes(b"other")
    assert "changed" in cli("verify", prefix, expect=1).out
