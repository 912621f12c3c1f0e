import pytest

from support import wheels
from support.binaries import compiled


@pytest.fixture
def installed(publish, extract, prefix):
    publish()
    extract("--dev")
    return prefix


@pytest.fixture
def with_cudart(publish, extract, prefix, tmp_path):
    """Extract a core whose cudart is these bytes, or is compiled from this C."""

    def run(content):
        if isinstance(content, str):
            content = compiled(tmp_path / "libcudart.so.12", content).read_bytes()
        components = wheels.contents()
        components["cuda_runtime"]["nvidia/cuda_runtime/lib/libcudart.so.12"] = content
        publish(components)
        extract("--core")
        return prefix

    return run


@pytest.fixture
def findings(cli):
    def run(path, *flags):
        report = cli("verify", path, "--json", *flags, expect=1).json
        assert not report["ok"]
        return {(f["kind"], f["path"]): f["detail"] for f in report["findings"]}

    return run
