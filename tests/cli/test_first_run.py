"""scripts/gpu-recipes makes its own environment, and a failed attempt must not spoil the next."""

import os
import shutil
import signal
import subprocess
import sys
import threading
from functools import partial

import pytest

from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.solve import tools
from support import real, wheels


@pytest.fixture(scope="module")
def other_python():
    version = "3.13" if sys.version_info.minor == 12 else "3.12"
    name, specs = f"python-{version}", (f"python ={version}", "pip")
    return tools.install_once(Fetcher.from_environment(), name, specs) / "bin/python"


@pytest.fixture
def script(isolated, tmp_path):
    """In a checkout whose library only says that it ran, and needs one package."""
    (scripts := tmp_path / "checkout/scripts").mkdir(parents=True)
    for name in ("gpu-recipes", "environment.py"):
        shutil.copy(real.ROOT / "scripts" / name, scripts)
    (scripts / "gpu_recipes.py").write_text("import needed; print('ran')")
    scripts.with_name("pyproject.toml").write_text(wheels.NEEDING)
    return scripts / "gpu-recipes"


@pytest.mark.slow
@pytest.mark.parametrize("has_pip", [True, False])
def test_another_python_can_finish_a_failed_set_up(other_python, script, site, has_pip):
    assert "error: cannot set up" in real.run(sys.executable, script, expect=1).stderr
    site.publish(wheels.needed())
    if not has_pip:
        real.run(other_python, "-m", "venv", "--without-pip", "bare")
    assert real.run(other_python if has_pip else "bare/bin/python", script).stdout == "ran\n"
    assert len([*script.parents[1].glob(".venv/lib/python*")]) == 1


@pytest.mark.slow
def test_a_first_run_that_waited_for_another_does_not_set_up_again(script, site):
    asked, waits, path = threading.Event(), threading.Event(), "/simple/needed/"
    site.publish(wheels.needed())
    site.faults[path].append(lambda h: (asked.set(), waits.wait(60), h.reply(503)))
    start = partial(subprocess.Popen, [sys.executable, script], stderr=subprocess.PIPE, text=True)
    with start(env={**os.environ, "PIP_RETRIES": "1"}) as first:
        assert asked.wait(60)
        with start() as second:
            assert "waiting for another process" in second.stderr.readline()
            waits.set()
            assert second.stderr.read() == ""
    assert (first.returncode, second.returncode) == (0, 0)


def test_ctrl_c_gives_no_traceback(script, site):
    asked, over = threading.Event(), threading.Event()
    site.faults["/simple/needed/"].append(lambda _: (asked.set(), over.wait(60)))
    options = {"stderr": subprocess.PIPE, "text": True, "start_new_session": True}
    command = ["env", "--default-signal=INT", sys.executable, script]
    with subprocess.Popen(command, **options) as process:
        assert asked.wait(60)
        os.killpg(process.pid, signal.SIGINT)
        said = process.communicate()[1]
    over.set()
    assert (process.returncode, "Traceback" in said) == (130, False), said


@pytest.mark.slow
def test_a_checkout_whose_name_is_not_utf_8(home, script, site, monkeypatch):
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    site.publish(wheels.needed())
    checkout = script.parents[1].rename(os.fsdecode(b"caf\xe9")).absolute()
    assert real.run(sys.executable, checkout / "scripts/gpu-recipes").stdout == "ran\n"
