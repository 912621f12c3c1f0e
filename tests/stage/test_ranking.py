"""Which of several copies of a library is taken."""

import os
import random
import re
import shlex
from dataclasses import replace

import pytest

from support import clutter, toolkits, wheels
from support.binaries import dll, elf, static_library, windows_static_library
from support.folders import read_config, snapshot
from support.installers import exe, library, runfile, under, vouched
from support.toolkits import OWN, Box, exe_tree, runfile_tree

pytestmark = pytest.mark.usefixtures("seven_zip")

LIB = "targets/x86_64-linux/lib"
ROUNDS = int(os.environ.get("RIVAL_ROUNDS", 2))


def wheel(path, tree):
    path.write_bytes(wheels.zipped(tree))
    return path


def miniature_wheels(cluttered):
    return {
        f"nvidia_{name}_cu12-12.9.79-py3-none-any.whl": Box(
            wheel, {**tree, "a.dist-info/License.txt": wheels.EULA}
        )
        for name, tree in wheels.contents().items()
    }


# By release, platform and form: the blobs, with or without their clutter.
LAYOUTS = {
    **{
        f"{release} linux-64 runfile": lambda c, r=release: {
            "a.run": Box(runfile, runfile_tree(r, cluttered=c))
        }
        for release in ("9.2.148", "10.2.89", "11.2.2", "12.4.1", "13.0.2")
    },
    **{
        f"{release} win-64 exe": lambda c, r=release: {"a.exe": Box(exe, exe_tree(r, c))}
        for release in ("10.0.130", "10.2.89", "11.2.2", "12.4.1", "13.0.2")
    },
    "10.2.89 linux-64 repository": lambda c: {
        "cuda-repo.deb": toolkits.repository(toolkits.debs(cluttered=c), cluttered=c)
    },
    "11.2.2 linux-64 debs": lambda c: toolkits.debs("11.2.2", cluttered=c),
    "12.9.1 linux-64 wheels": miniature_wheels,
}


@pytest.fixture
def staged(cli, prefix, tmp_path):
    """Extract these blobs, and give the files with the member that each came from."""
    written = {}

    def run(layout, blobs, *flags, expect=0):
        release, platform, _ = layout.split()
        for name, box in blobs.items():
            if written.get(name) != box:
                box.write(tmp_path / name)
                written[name] = box
        flags = [*vouched(*(tmp_path / name for name in blobs)), *flags, "--offline", "--dev"]
        choice = ["cudatoolkit", "--version", release, "--platform", platform]
        run.said = cli("extract", *choice, "--prefix", prefix, *flags, expect=expect).err
        if expect:
            return None
        files = snapshot(prefix)
        return {
            f["path"]: (files[f["path"]], f.get("member")) for f in read_config(prefix)["files"]
        }

    return run


@pytest.mark.parametrize("layout", toolkits.slow_if_exe(e for e in LAYOUTS if "wheels" not in e))
def test_the_real_clutter_changes_nothing_even_with_no_skip_list(staged, checkout, layout):
    clean = staged(layout, LAYOUTS[layout](False))
    assert sum(content[-4:] == OWN for content, _ in clean.values()) > 20
    assert staged(layout, LAYOUTS[layout](True)) == clean
    assert "warning" not in staged.said
    assert ("include/thrust/version.h" in "".join(clean)) == ("linux" in layout)
    rules = checkout / "recipes/cudatoolkit/rules.yaml"
    rules.write_text(re.sub(r"\nskip: .*?\n\n", "\n", rules.read_text(), count=1, flags=re.S))
    assert "\nskip:" not in rules.read_text()
    assert staged(layout, LAYOUTS[layout](True)) == clean


def trees_of(boxes, route=()):
    """The way to each tree that can take another file."""
    for name, box in boxes.items():
        if isinstance(box, Box) and box is not toolkits.NVTX_MSI:
            yield (*route, name), box.tree
            yield from trees_of(box.tree, (*route, name))


def with_files(boxes, route, files):
    """A path that is taken, or that leads through a file, is left alone."""
    if route:
        box = boxes[route[0]]
        return {**boxes, route[0]: replace(box, tree=with_files(box.tree, route[1:], files))}
    clash = any(
        f"{new}/".startswith(f"{old}/") or old.startswith(f"{new}/")
        for new in files
        for old in boxes
    )
    return boxes if clash else {**files, **boxes}


def copies_of(name):
    """Older and foreign copies of the library with this file name, each a small tree."""
    mark = clutter.MARK
    if name.endswith(".a"):
        return [{name: static_library("aarch64")}]
    if name.endswith(".lib"):
        return [{name: windows_static_library(0x14C)}]
    if name.endswith(".bc"):
        return [{"libdevice.9.bc": mark}]
    if name.endswith(".dll"):
        found = [{name: dll(machine, mark)} for machine in (0x14C, 0xAA64)]
        numbered = re.fullmatch(r"(.*?_)([1-9]\d+)(.*)", name)
        if numbered:
            stem, number, rest = numbered.groups()
            earlier = 100 if number == "10" else int(number) - 1
            found += [{f"{stem}{n}{rest}": dll(payload=mark)} for n in (earlier, 20)]
        return found
    stem, _, version = name.removeprefix("lib").partition(".so")
    numbers = [int(each) for each in version.split(".")[1:]]
    found = [{name: elf(name, "aarch64", payload=mark)}, library(stem, "99.0", "ppc64le", mark)]
    if numbers and numbers[0]:
        found += [library(stem, f"{numbers[0] - 1}.9.999", payload=mark)]
    if len(numbers) > 1 and numbers[-1]:
        older = ".".join(map(str, [*numbers[:-1], numbers[-1] - 1]))
        found += [library(stem, older, payload=mark)]
    if numbers == [12] and stem != "cupti":
        found += [library(stem, "12.0.146", payload=mark)]
    return found


WORDS = ["lib", "lib64", "bin", "x64", "include", "stubs", "nvvm", "targets", "x86_64-linux"]
WORDS += ["builds", "cuda_nvrtc", "libcublas", "cudart", "extras", "CUPTI", "nvrtc-prev", "tool"]


@pytest.mark.parametrize("layout", toolkits.slow_if_exe(LAYOUTS))
@pytest.mark.slow
def test_an_older_or_foreign_copy_in_any_folder_changes_nothing(staged, prefix, layout):
    blobs = LAYOUTS[layout](True)
    expected, trees = staged(layout, blobs), dict(trees_of(blobs))
    members = {
        f["member"].rpartition("/")[2] for f in read_config(prefix)["files"] if "library" in f
    }
    copies = [copy for name in sorted(members) for copy in copies_of(name)]
    if "wheels" in layout:
        copies = [{k: v for k, v in copy.items() if isinstance(v, bytes)} for copy in copies]
    known = {"/".join(p.split("/")[:n]) for t in trees.values() for p in t for n in range(9)}
    known -= {path for tree in trees.values() for path in tree}
    for seed in range(ROUNDS):
        draw, changed = random.Random(f"{layout} {seed}"), blobs
        for copy in copies:
            folder = [draw.choice(sorted(known)), *draw.choices(WORDS, k=draw.choice([0, 0, 1, 2]))]
            placed = {"/".join(filter(None, [*folder, name])): copy[name] for name in copy}
            changed = with_files(changed, draw.choice(list(trees)), placed)
        assert staged(layout, changed) == expected, f"seed {seed}"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "soname"),
    [
        (f"builds/cuda_cudart/{LIB}/libcudart.so.13.0.96", "libcudart.so.13"),
        ("builds/new_tool/lib64/libcublas.so.12.9.1.4", "libcublas.so.12"),
        ("builds/libcublas/tests/lib/libcublas.so.12.9.1.4", "libcublas.so.12"),
        (f"builds/cuda_nvrtc/{LIB}/libcufft.so.11.2.1.3", "libcufft.so.11"),
        ("builds/new_tool/lib/libnvrtc-builtins.so.12.4.127", "libnvrtc-builtins.so.12.4"),
        ("builds/new_tool/lib/libnvrtc-builtins.so.12.9.86", "libnvrtc-builtins.so.12.9"),
        ("builds/new_tool/lib/libnvperf_target.so", "libnvperf_target.so"),
    ],
)
def test_a_newer_or_private_copy_loses_too(staged, path, soname):
    layout, tree = "12.4.1 linux-64 runfile", runfile_tree("12.4.1")
    expected = staged(layout, {"a.run": Box(runfile, tree)})
    decoy = {path: elf(soname, payload=clutter.MARK)}
    assert staged(layout, {"a.run": Box(runfile, tree | decoy)}) == expected


@pytest.mark.parametrize("folder", ["PhysX/files/Common", "a/b/c/d"])
def test_the_dll_that_fits_wins_whatever_the_folders(staged, folder):
    tree = exe_tree("12.4.1")
    tree[f"{folder}/cudart64_12.dll"] = tree.pop("cuda_cudart/cudart/bin/cudart64_12.dll")
    tree["cuda_cudart/cudart/bin/cudart64_65.dll"] = dll(payload=clutter.MARK)
    found = staged("12.4.1 win-64 exe", {"a.exe": Box(exe, tree)})
    assert [path for path in found if "cudart64" in path] == ["Library/bin/cudart64_12.dll"]
    assert f"warning: {folder}/cudart64_12.dll is taken" in staged.said


def test_a_stray_library_is_named_once_though_the_blob_is_read_twice(staged):
    tree = exe_tree("12.4.1")
    tree["a/b/curand64_10.dll"] = tree.pop("libcurand/curand/bin/curand64_10.dll")
    tree["PhysX/cufft64_11.dll"] = tree.pop("libcufft/cufft/bin/cufft64_11.dll")
    staged("12.4.1 win-64 exe", {"a.exe": Box(exe, tree)})
    assert "looking again, with nothing skipped, for: cufft" in staged.said
    assert staged.said.count("warning: a/b/curand64_10.dll is taken") == 1


def test_another_products_runtime_never_stands_in(staged):
    tree = exe_tree("12.4.1")
    del tree["cuda_cudart/cudart/bin/cudart64_12.dll"]
    staged("12.4.1 win-64 exe", {"a.exe": Box(exe, tree)}, expect=1)
    assert "not found: cudart" in staged.said


def test_a_patch_wins_from_any_folder(staged):
    patch = under("payload/a/b/c", library("cublas", "9.2.174", payload=b"patched", number="9.2"))
    patch["payload/a/b/include/cuda_runtime.h"] = b"patched"
    blobs = {"a.run": Box(runfile, runfile_tree("9.2.148")), "b.run": Box(runfile, patch)}
    found = staged("9.2.148 linux-64 runfile", blobs)
    assert found["lib/libcublas.so"][0] == "libcublas.so.9.2.174"
    assert found["include/cuda_runtime.h"][0] == b"patched"
    blobs["b.run"] = Box(runfile, library("cublas", "9.2.174", "ppc64le"))
    staged("9.2.148 linux-64 runfile", blobs, expect=1)
    assert "b.run: is for Linux ppc64le" in staged.said


@pytest.mark.slow
def test_a_true_tie_is_settled_by_the_flag_that_its_message_gives(staged):
    layout, rival = "12.4.1 win-64 exe", "libcurand/curand new/bin/curand64_10.dll"
    blobs = {"a.exe": Box(exe, {**exe_tree("12.4.1"), rival: dll(payload=b"rival")})}
    staged(layout, blobs, expect=1)
    offered = [shlex.split(each) for each in re.findall(r"(--prefer .*)  \(", staged.said)]
    assert [member for _, member in offered] == ["libcurand/curand/bin/curand64_10.dll", rival]
    for flags in offered:
        assert staged(layout, blobs, *flags)["Library/bin/curand64_10.dll"][1] == flags[1]
    staged(layout, blobs, *offered[0], "--prefer", "no/such.dll", expect=2)
    assert "--prefer no/such.dll: the blobs hold no such copy" in staged.said


def test_headers_keep_any_folder_name_but_not_another_packages_path(staged):
    include = "builds/cuda_cccl/targets/x86_64-linux/include"
    own = [f"cuda/support/{folder}/a.h" for folder in ("win32", "x86", "src", "debug", "cl")]
    tree = runfile_tree("12.4.1") | under(include, dict.fromkeys(own, b"// h"))
    found = staged("12.4.1 linux-64 runfile", {"a.run": Box(runfile, tree)})
    headers = {path.partition("-linux/include/")[2] for path in found if "-linux/include/" in path}
    assert headers == {
        *own,
        "cuda_runtime.h",
        "cuda_stdint.h",
        "thrust/version.h",
        "crt/host_config.h",
    }


def test_a_tools_header_or_archive_loses_to_the_components(staged):
    real = {f"builds/libcublas/{LIB}/libcublas_static.a": static_library()}
    tool = {"builds/tool/include/cuda_runtime.h": clutter.MARK}
    tool["builds/tool/lib/libcublas_static.a"] = static_library() + clutter.MARK
    layout, tree = "12.4.1 linux-64 runfile", runfile_tree("12.4.1") | real
    expected = staged(layout, {"a.run": Box(runfile, tree)})
    assert staged(layout, {"a.run": Box(runfile, tree | tool)}) == expected
    assert f"left out: {', '.join(tool)} (in a.run: passed over for another copy)" in staged.said


def test_a_previous_nvrtc_does_not_relabel_the_release(staged):
    previous = under(f"builds/cuda_nvrtc/{LIB}/nvrtc-prev", library("nvrtc-builtins", "11.1.105"))
    blobs = {"a.run": Box(runfile, runfile_tree("11.2.2") | previous)}
    staged("11.1.1 linux-64 runfile", blobs, expect=1)
    assert "is of another release than 11.1.1" in staged.said


@pytest.mark.parametrize(
    ("member", "path"),
    [
        ("builds/cuda_nvcc/nvvm-prev/include/nvvm.h", "include/nvvm.h"),
        ("builds/cuda_gdb/extras/Debugger/include/cuda_stdint.h", "include/cuda_stdint.h"),
        ("builds/nsight_systems/nsight-systems/EULA.txt", "share/doc/cudatoolkit/EULA.txt"),
        (
            f"builds/cuda_nvrtc/{LIB}/nvrtc-prev/libnvrtc-builtins.so.11.2.152",
            "lib/libnvrtc-builtins.so.11.2.152",
        ),
    ],
)
def test_a_preference_changes_that_file_and_no_other(staged, member, path):
    layout = "11.2.2 linux-64 runfile"
    blobs = LAYOUTS[layout](True)
    usual, preferred = staged(layout, blobs), staged(layout, blobs, "--prefer", member)
    assert preferred.pop(path)[1] == member
    usual.pop(path, None)
    assert preferred == usual
