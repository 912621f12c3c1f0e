"""No member of a blob vanishes without a word."""

import io
import zipfile

from conda_package_streaming.extract import extract as unpack

from support import wheels
from support.demo import LICENCE, demo_recipe, edit, library
from support.folders import read_config, snapshot
from support.installers import deb, runfile, vouched
from support.packages import tarred
from support.toolkits import runfile_tree

NEW = ["nvidia/cublas/lib/libcublasXt.so.12", "nvidia/cublas/share/table.bin"]


def with_news():
    components = wheels.contents()
    components["cublas"] |= dict.fromkeys(NEW, b"new")
    return components


def left_out(config):
    return {m: group["reason"] for group in config.get("left_out", ()) for m in group["members"]}


def test_a_member_that_no_rule_names_is_in_the_output_and_the_config(publish, extract, prefix):
    publish(with_news())
    result = extract("--dev", "--json")
    assert f"left out: {', '.join(NEW)} (in nvidia_cublas_cu12-" in result.err
    assert (
        left_out(read_config(prefix))
        == left_out(result.json)
        == dict.fromkeys(NEW, "no rule takes it")
    )


def test_every_member_of_every_wheel_is_counted_once(publish, extract, prefix):
    files = publish(with_news())
    for flags in (["--core"], [], ["--dev"]):
        extract(*flags)
        config = read_config(prefix)
        for blob in (record["name"] for record in config["blobs"]):
            staged = {f["member"] for f in config["files"] if f.get("blob") == blob}
            omitted = [
                g for g in config["ignored"] + config.get("left_out", []) if g["blob"] == blob
            ]
            members = set(zipfile.ZipFile(io.BytesIO(files[blob])).namelist())
            # Each wheel has a copy of the one licence that is staged.
            unstaged = {name for name in members - staged if not name.endswith("License.txt")}
            assert sum(group["count"] for group in omitted) == len(unstaged)


def test_an_ignored_member_has_its_rules_reason_and_is_not_printed(publish, extract, prefix):
    publish()
    assert "left out" not in extract().err
    reasons = {
        m: group["reason"] for group in read_config(prefix)["ignored"] for m in group["members"]
    }
    assert reasons["nvidia/cuda_nvcc/bin/ptxas"] == "it is of no use without nvcc"
    assert reasons["nvidia/cuda_nvcc/nvvm/include/nvvm.h"] == "they come with --dev"
    assert reasons["nvidia/cublas/include/cublas.h"] == "they come with libcublas-dev"


def test_each_package_lists_what_was_left_out_of_its_own_blobs(publish, cli, tmp_path):
    publish(with_news())
    found = {}
    for package in cli("build", *wheels.CHOICE, "--no-test", "--json").json["packages"]:
        name = package["name"]
        unpack(package["path"], tmp_path / name)
        found[name] = [*left_out(read_config(tmp_path / name, name))]
    assert {name: members for name, members in found.items() if members} == {
        "libcublas": NEW,
        "cudatoolkit": NEW,
    }


def test_an_installer_reports_by_folder_and_a_deb_by_member(cli, tmp_path, prefix):
    tools = {f"builds/tool/bin/deep/{name}": b"tool" for name in "abc"}
    tree = runfile_tree(cluttered=False) | tools
    command = ["extract", "cudatoolkit", "--version", "10.2.89", "--platform", "linux-64"]
    cli(*command, "--prefix", prefix, *vouched(runfile(tmp_path / "a.run", tree)))
    assert "builds/tool/bin/" in left_out(read_config(prefix))
    cli(*command, "--prefix", prefix, *vouched(deb(tmp_path / "a.deb", tree)))
    assert tools.keys() <= left_out(read_config(prefix)).keys()


def test_what_goes_with_the_headers_is_staged(publish, extract, prefix):
    components = wheels.contents()
    components["cuda_cupti"] |= wheels.libraries("cuda_cupti", "checkpoint.so", "pcsamplingutil.so")
    components["cuda_cccl"]["nvidia/cuda_cccl/lib/cmake/cub/cub-config.cmake"] = b"# cub"
    publish(components)
    assert "left out" not in extract("--dev").err
    found = snapshot(prefix)
    assert found["targets/x86_64-linux/lib/cmake/cub/cub-config.cmake"] == b"# cub"
    assert {"lib/libcheckpoint.so", "lib/libpcsamplingutil.so"} <= found.keys()


def test_a_name_that_is_not_utf_8_is_listed_too(cli, tmp_path, prefix):
    (blob := tmp_path / "a.tar").write_bytes(tarred({**runfile_tree(), "caf\udce9": b""}))
    flags = ["--version", "10.2.89", "--platform", "linux-64", *vouched(blob)]
    cli("extract", "cudatoolkit", "--prefix", prefix, *flags)
    assert "caf?" in left_out(read_config(prefix))


def test_a_library_in_a_blob_that_its_package_does_not_read_is_left_out(demo, cli, site, prefix):
    demo_recipe(demo, site, {"demo/lib/libother.so.1": library("other")})
    edit(
        demo / "rules.yaml",
        "[library]}",
        "[library], components: demo}\n  other: {components: other}",
    )
    edit(demo / "rules.yaml", "probes:", "  other: {libraries: {other: }}\nprobes:")
    assert "left out: demo/lib/libother.so.1" in cli("extract", "demo", "--prefix", prefix).err


def test_a_second_licence_is_shipped_too(demo, cli, site, prefix):
    demo_recipe(demo, site, {"demo/third/LICENSE": b"Another", "demo/LICENSE": LICENCE})
    assert "left out" not in cli("extract", "demo", "--prefix", prefix).err
    assert snapshot(prefix / "share/doc/demo") == {
        "LICENSE.txt": LICENCE,
        "licences/demo/third/LICENSE": b"Another",
    }
