"""Changes to an environment that its own records agree with, against --signers and --vendor."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from gpu_recipes.channel import requests
from gpu_recipes.formats import config_yaml
from support import wheels
from support.binaries import elf
from support.demo import library
from support.packages import install
from support.signing import edit_config, edit_records, forge

LIB = "targets/x86_64-linux/lib"
CUDART, FORGED = f"{LIB}/libcudart.so.12", elf("libcudart.so.12", payload=b"forged")


@pytest.fixture
def environment(publish, cli, key, prefix):
    publish()
    built = cli("build", *wheels.CHOICE, "--core", "--no-test", "--json").json["packages"]
    cli("sign", "--key", key.private)
    return install([p["path"] for p in built if "_aside_" not in p["build"]], prefix)


@pytest.fixture
def both(key):
    return {"unsigned": ["--signers", key.signers], "vendor": ["--vendor"]}


def changed_library(prefix):
    forge(prefix, CUDART, FORGED)
    return CUDART


def called_our_own_file(prefix):
    forge(prefix, CUDART, FORGED, blob="", member="", library="")
    return CUDART


def left_out_of_the_records(prefix):
    forge(prefix, CUDART, FORGED)
    edit_config(prefix, lambda c: replace(c, files=tuple(f for f in c.files if f.path != CUDART)))
    edit_records(prefix, lambda paths: (p for p in paths if p["_path"] != CUDART))
    return CUDART


def vouched_for_by_a_list(prefix):
    def own(blob):
        return replace(blob, vouched_by="checksums", sha256="0" * 64)

    forge(prefix, CUDART, FORGED)
    edit_config(prefix, lambda c: replace(c, blobs=(*map(own, c.blobs),)), "cuda-cudart_linux-64")
    return "lib/cuda-cudart_linux-64_config.yaml"


def of_an_unknown_recipe(prefix):
    forge(prefix, CUDART, FORGED)
    edit_config(prefix, lambda c: replace(c, recipe="gone"), "cuda-cudart_linux-64")
    return "lib/cuda-cudart_linux-64_config.yaml"


def of_an_earlier_revision(prefix):
    (script,) = (p.relative_to(prefix) for p in prefix.glob("etc/conda/activate.d/*version*.sh"))
    forge(prefix, str(script), b"export LD_PRELOAD=forged\n")
    edit_config(prefix, lambda config: replace(config, revision=0))
    return str(script)


def link_to_elsewhere(prefix):
    def change(config):
        files = (replace(f, target="other") if f.path == link else f for f in config.files)
        return replace(config, files=(*files,))

    (prefix / "lib/other").write_bytes(FORGED)
    (prefix / (link := "lib/libcudart.so.12")).unlink()
    (prefix / link).symlink_to("other")
    edit_config(prefix, change)
    return link


FORGERIES = [
    changed_library,
    called_our_own_file,
    left_out_of_the_records,
    vouched_for_by_a_list,
    of_an_unknown_recipe,
    of_an_earlier_revision,
    link_to_elsewhere,
]


def test_a_sound_environment_passes_both_with_no_connection(environment, both, cli, site):
    site.requests.clear()
    flags = [*both["unsigned"], *both["vendor"], "--offline", "--no-run"]
    said = cli("verify", environment, *flags).out
    assert "signed by team@example.org" in said
    configs = [*map(config_yaml.load, config_yaml.paths_in(environment))]
    count = sum(bool(file.blob) for config in configs for file in config.own_files)
    assert f"compared with the vendor's: {count} files" in said
    assert site.requests == []
    for record in environment.glob("conda-meta/*.json"):
        record.unlink()  # As some container images do.
    cli("verify", environment, *flags)


@pytest.mark.parametrize("forgery", FORGERIES, ids=lambda forgery: forgery.__name__)
def test_each_flag_catches_what_verify_alone_passes(environment, both, cli, findings, forgery):
    path = forgery(environment)
    cli("verify", environment, "--no-run")
    assert ("vendor", path) in findings(environment, *both["vendor"])
    found = findings(environment, *both["unsigned"])
    assert "it is not the config yaml that was signed" in found.values()


def test_a_library_whose_package_has_lost_all_its_records(environment, both, cli, findings):
    for name in ("libnvjitlink", "cudatoolkit-core"):
        (environment / f"lib/{name}_config.yaml").unlink()
        (environment / f"conda-meta/{name}.json").unlink()
    cli("verify", environment, "--no-run")
    for flags in both.values():
        assert ("unlisted", f"{LIB}/libnvJitLink.so.12") in findings(environment, *flags)
    record = {"name": "zlib", "version": "1", "build": "0"}
    libraries = environment.rglob("libnvJitLink.so*")
    record["files"] = [str(path.relative_to(environment)) for path in libraries]
    (environment / "conda-meta/zlib.json").write_text(json.dumps(record))
    said = cli("verify", environment, "--vendor", "--no-run").out
    assert "with files named as ours): zlib" in said


def test_a_signed_package_whose_config_yaml_is_gone(environment, both, findings):
    (environment / (path := "lib/libnvjitlink-dev_config.yaml")).unlink()
    edit_records(environment, lambda paths: (p for p in paths if p["_path"] != path))
    assert "which is gone" in findings(environment, *both["unsigned"])["unsigned", ""]


def test_forged_code_is_never_run(demo, cli, both, key, prefix):
    built = cli("build", "demo", "--no-test", "--json").json["packages"]
    cli("sign", "--key", key.private)
    forge(install([built[0]["path"]], prefix), "lib/libdemo.so.1", library("demo", 1204))
    assert "1204" in cli("verify", prefix, expect=(0, 1)).out
    for flags in both.values():
        said = cli("verify", prefix, *flags, expect=1).out
        assert "nothing is run from a prefix with findings" in said and "gave 1204" not in said


def test_a_folder_that_is_both_a_prefix_and_a_channel_passes_as_neither(environment, both, cli):
    for path in [*(environment.parent / "channel").iterdir()]:
        path.rename(environment / path.name)
    for flags in both.values():
        assert "holds both a channel and" in cli("verify", environment, *flags, expect=1).err


def test_a_package_that_its_channel_calls_a_copy_does_not_pass(demo, cli, tmp_path):
    built = Path(cli("build", "demo", "--no-test", "--json").json["packages"][0]["path"])
    copies = {Path("linux-64", built.name): "conda-forge"}
    recorded = replace(requests.read(tmp_path / "channel"), copies=copies)
    (tmp_path / "channel/channel.yaml").write_text(requests.render(recorded))
    assert "pins no download of it" in cli("verify", built, "--vendor", expect=1).err
