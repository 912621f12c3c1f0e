"""A file name means one content, however few of a release's packages are built."""

from dataclasses import replace

import pytest

from gpu_recipes.channel.contents import Contents
from gpu_recipes.channel.incoming import Incoming
from gpu_recipes.cli import shared_flags
from gpu_recipes.cli.parser import make_parser
from gpu_recipes.formats.conda_writer import Compression
from gpu_recipes.net.inputs import inputs_for
from gpu_recipes.pack.flow import PlannedBuild
from gpu_recipes.pack.schedule import Schedule
from gpu_recipes.pack.task import Options
from support import toolkits, wheels
from support.folders import packages_in
from support.installers import runfile

pytestmark = pytest.mark.slow


def pinned(source, folder):
    if source == "wheel":
        components = wheels.contents()
        for name, files in components.items():
            files[f"nvidia/{name}/stray.txt"] = b"No rule takes this."
        return wheels.wheels(components)
    if source == "runfile":
        path = runfile(folder / "cuda_12.4.1_550_linux.run", toolkits.runfile_tree("12.4.1"))
        return {path.name: path.read_bytes()}
    debs = toolkits.debs("12.4.1")
    for name, box in debs.items():
        box.tree[f"usr/local/cuda-12.4/{name}.txt"] = b"No rule takes this."
    return {name: box.write(folder / name).read_bytes() for name, box in debs.items()}


@pytest.mark.parametrize("source", ["wheel", "runfile", "deb"])
def test_each_component_alone_comes_out_as_in_a_build_of_all(cli, site, tmp_path, source):
    files, release = pinned(source, tmp_path), wheels.RELEASE if source == "wheel" else "12.4.1"
    site.files |= {f"/{name}": data for name, data in files.items()}
    blobs = [wheels.pin(name, data, f"{site.url}/{name}") for name, data in files.items()]
    wheels.write_pins(tmp_path / "pins", blobs, source, release)
    words = [
        "build",
        "cudatoolkit",
        "--version",
        release,
        "--source",
        source,
        "--platform=linux-64",
    ]
    cli(*words, "--no-test", "--fast")
    every = packages_in(tmp_path / "channel/linux-64")
    arguments = make_parser().parse_args(words)
    fetcher = shared_flags.fetcher(arguments)
    whole = inputs_for(shared_flags.requests(arguments)[0], fetcher)
    for name in ("cuda-cudart", "libcurand", "libcusolver", "cuda-cupti", "libnvjpeg"):
        names = whole.release.with_relatives([name])
        options = Options(tmp_path / name, Compression(True, 1, None), test=False)
        inputs = replace(whole, release=whole.release.enough_for(names))
        planned = PlannedBuild(inputs, Schedule(options, fetcher), fetcher, names)
        with Incoming(tmp_path / name) as incoming:
            planned.supply(Contents(), planned.packages, incoming)
            some = {path.name: file.read_bytes() for path, file in incoming.files.items()}
        assert any(each.startswith(name) for each in some)
        assert [each for each in some if some[each] != every[each]] == []
