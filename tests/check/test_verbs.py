import shlex
import shutil

import pytest

from support.real import tool


@pytest.fixture(scope="session")
def pkg_config():
    return tool("pkg-config")


@pytest.fixture
def host(pkg_config, cli, tmp_path, monkeypatch):
    """Sets up a machine with or without an OFED and a libibverbs.pc."""
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PKG_CONFIG", str(pkg_config))
    monkeypatch.setenv("PKG_CONFIG_LIBDIR", str(tmp_path))
    for name in ("PKG_CONFIG_PATH", "MLNX_OFED_LIB_DIR", "MLNX_OFED_INCLUDE_DIR"):
        monkeypatch.delenv(name, raising=False)
    shell = shutil.which("sh")

    def set_up(ofed=None, verbs=None, status=0):
        script = f"#!{shell}\necho {shlex.quote(ofed or '')}\nexit {status if ofed else 1}\n"
        (tmp_path / "bin/ofed_info").write_text(script)
        (tmp_path / "bin/ofed_info").chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=":")
        if verbs:
            (tmp_path / "libibverbs.pc").write_text(
                "libdir=/opt/v/lib\nincludedir=/opt/v/include\nName: v\nDescription: v\n"
                f"Version: {verbs}\nLibs: -L${{libdir}} -libverbs\nCflags: -I${{includedir}}\n"
            )

    return set_up


@pytest.mark.parametrize("version", ["5.8-1.0.1.1", "23.10-0.5.5.0", "24.10-1.1.4", "40.1-1"])
def test_a_later_ofed_goes_through_pkg_config(host, cli, version):
    host(version, "1.14.44.0")
    answer = cli("doctor", "verbs", "--json").json
    assert (answer["provider"], answer["api"]) == ("ofed", "rdma-core")
    assert (answer["ofed_version"], answer["lib_dir"]) == (version, "/opt/v/lib")
    assert answer["passed_over"] == []


def test_ofed_4_is_the_legacy_api_in_the_named_folders(host, cli, tmp_path, monkeypatch):
    host("4.9-7.1.0.0", "1.14.44.0")
    ofed = tmp_path / "my ofed"
    (ofed / "infiniband").mkdir(parents=True)
    (ofed / "infiniband/verbs.h").touch()
    monkeypatch.setenv("MLNX_OFED_INCLUDE_DIR", str(ofed))
    monkeypatch.setenv("MLNX_OFED_LIB_DIR", str(ofed))
    assert "MLNX_OFED_LIB_DIR is" in cli("doctor", "verbs", expect=1).err
    (ofed / "libibverbs.so").touch()
    assert cli("doctor", "verbs", "--json").json["api"] == "legacy"
    assert shlex.split(cli("doctor", "verbs", "--libs").out) == [f"-L{ofed}", "-libverbs"]
    assert shlex.split(cli("doctor", "verbs", "--cflags").out) == [f"-I{ofed}"]


@pytest.mark.parametrize(("printed", "status"), [("5.8-1", 3), ("no version", 0)])
def test_an_ofed_info_that_fails_is_passed_over(host, cli, printed, status):
    host(printed, "1.8.28.0", status)
    answer = cli("doctor", "verbs", "--json").json
    assert (answer["provider"], answer["ofed_version"]) == ("pkg-config", None)
    assert [step["provider"] for step in answer["passed_over"]] == ["ofed"]


@pytest.mark.parametrize(("verbs", "reason"), [("1.8.9", "older than 1.8.28"), (None, "failed")])
def test_with_nothing_usable_it_prints_the_command_that_builds_ours(host, cli, verbs, reason):
    host(verbs=verbs)
    result = cli("doctor", "verbs", "--libs", expect=1)
    assert result.out == ""
    assert reason in result.err
    assert "gpu-recipes doctor verbs --build" in result.err
    assert cli("doctor", "verbs", "--json", expect=1).json["provider"] is None
