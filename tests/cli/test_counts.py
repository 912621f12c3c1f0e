"""No command says "1 packages", or rounds a size to "0 MB"."""

import re
from pathlib import Path

WRONG = re.compile(r"(?<![\d.,])(1 (\w+ )?(packages|files|wheels|downloads)|0(\.0)? MB)|\b0\.0\b")


def test_a_channel_with_one_small_package(cli, quick_build, key, tmp_path):
    dependent, _ = cli(*quick_build, "--json").json["packages"]
    Path(dependent["path"]).unlink()
    commands = {
        "index": "channel: 1 package\n",
        "list --channel=channel": r"channel: 1 package, \d+ kB",
        f"sign --key={key.private}": r"signed 1 package and \d+ other files",
        "publish published": r"copying 1 of 1 package, \d+ kB",
        "verify channel --vendor": "from 1 pinned download\n",
        "extract demo --prefix=p": r"files and links, \d+ kB",
    }
    for command, expected in commands.items():
        result = cli(*command.split())
        assert re.search(expected, result.out + result.err)
        assert not WRONG.search(result.out)
    assert re.search(
        r"with 1 package for .*, \d+ kB", (tmp_path / "channel/index.html").read_text()
    )
