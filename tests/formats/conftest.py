import pytest

from support.installers import MARK, vouched


@pytest.fixture
def unpack(cli, prefix, tmp_path, monkeypatch):
    """Extract the given blobs, and see that no start-up script left its mark."""
    monkeypatch.setenv("HOME", str(tmp_path))

    def run(version, platform, *blobs, flags=(), expect=0):
        target = (
            ["--platform", platform]
            if platform != "tegra"
            else ["--platform", "linux-aarch64", "--arm-variant", "tegra"]
        )
        choice = ["--version", version, *target, *vouched(*blobs), *flags]
        result = cli(
            "extract", "cudatoolkit", "--prefix", prefix, "--offline", *choice, expect=expect
        )
        assert not (tmp_path / MARK).exists()
        assert prefix.exists() == (expect == 0)
        return result

    return run
