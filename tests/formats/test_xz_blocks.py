import random
import subprocess

import pytest

from gpu_recipes.formats import tar
from gpu_recipes.formats.member import FormatError
from gpu_recipes.formats.stream import Stream
from support.packages import tarred
from support.real import system_tool

SIZES = [10, 300_000, 0, 65_024, 5, 1_500_000, 70_000]
FILES = {str(n): random.Random(n).randbytes(size) for n, size in enumerate(SIZES)}


def packed(folder, files, block_size):
    command = [system_tool("xz"), "-0", f"--block-size={block_size}"]
    (folder / "a.tar.xz").write_bytes(subprocess.check_output(command, input=tarred(files)))
    return folder / "a.tar.xz"


@pytest.fixture
def archive(tmp_path):
    return packed(tmp_path, FILES, "64KiB")


def read(path, wanted):
    members = tar.members(Stream.of_file(path))
    return {m.path: b"".join(m.chunks) for m in members if m.path in wanted}


def damage(path, content):
    """Random bytes are stored as they are, so they can be found in the archive."""
    data = bytearray(path.read_bytes())
    data[data.index(content)] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize("wanted", ["0123456", "0", "6", "15", "246", ""])
def test_any_choice_of_members_is_read_rightly(archive, wanted):
    assert read(archive, wanted) == {name: FILES[name] for name in wanted}


def test_blocks_of_an_unwanted_member_are_not_decoded(archive):
    damage(archive, FILES["5"][700_000:700_016])
    assert read(archive, "6") == {"6": FILES["6"]}
    with pytest.raises(FormatError, match="corrupt"):
        read(archive, "5")


def test_a_block_that_gave_content_is_checked_before_the_jump(tmp_path):
    archive = packed(tmp_path, {"a": b"wanted", "b": bytes(12 << 20)}, "4MiB")
    listing = subprocess.check_output(["xz", "--robot", "-lv", archive], text=True)
    second = [int(line.split()[4]) for line in listing.splitlines() if line.startswith("block")][1]
    damage(archive, archive.read_bytes()[second - 8 : second])  # The first block's checksum.
    assert read(archive, "") == {}
    with pytest.raises(FormatError, match="corrupt"):
        read(archive, "a")
