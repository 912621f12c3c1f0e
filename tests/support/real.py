"""Running the real command, and real conda tools, against the real registries."""

import json
import os
import shutil
import ssl
import subprocess
import sys
from pathlib import Path

import pytest

from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.solve import tools
from gpu_recipes.util import locations

ROOT = locations.repository()


def run(*command, expect=0, env=None, **options):
    """`expect=None` accepts any failure but a crash. A variable set to None is removed."""
    environment = {
        name: str(v) for name, v in {**os.environ, **(env or {})}.items() if v is not None
    }
    result = subprocess.run(
        list(map(str, command)),
        env=environment,
        capture_output=True,
        text=True,
        errors="replace",
        **options,
    )
    as_expected = (
        result.returncode not in (0, 70) if expect is None else result.returncode == expect
    )
    assert as_expected, (
        f"{command}: {result.returncode}\n{result.stdout[-5000:]}\n{result.stderr[-5000:]}"
    )
    return result


def gpu_recipes(*arguments, **options):
    return run(sys.executable, "-m", "gpu_recipes", *arguments, **options)


def striking(how, pattern, number, *arguments):
    """The command that runs gpu-recipes under interrupt.py."""
    script = ROOT / "tests/support/interrupt.py"
    return [*map(str, (sys.executable, "-P", script, how, pattern, number, *arguments))]


def struck(*arguments):
    return subprocess.run(striking(*arguments), capture_output=True, text=True)


def build(channel, *arguments):
    result = gpu_recipes("build", *arguments, "--channel", channel, "--json")
    return by_name(json.loads(result.stdout)["packages"])


def by_name(packages):
    """Without the builds that step aside."""
    return {each["name"]: each for each in packages if "_aside_" not in each["build"]}


def plain_build(recipe, work, variants, *flags, cwd=ROOT, env=None, **options):
    """`conda build`, with no wrapper, into work/plain."""
    command = [tool("conda"), "build", recipe, "--variants", json.dumps(variants), *flags]
    command += ["--croot", work / "croot", "--output-folder", work / "plain"]
    command += ["--zstd-compression-level", "1", "--override-channels", "-c", "conda-forge"]
    # conda-build leaves an unpacked copy of each package that it tests.
    (temporary := work / "tmp").mkdir(exist_ok=True)
    return run(*command, cwd=cwd, env={"TMPDIR": temporary, **(env or {})}, **options)


def copy_of_checkout(folder):
    ignored = shutil.ignore_patterns(".git", ".venv", ".*cache", "tests")

    def unwanted(parent, names):
        return ignored(parent, names) | ({"channel"} if Path(parent) == ROOT else set())

    return shutil.copytree(ROOT, folder, ignore=unwanted)


def spec(package):
    return "{name}={version}={build}".format(**package)


def tool(name, *specs):
    """From PATH or, with no root, from conda-forge."""
    if name == "conda":
        return tool("conda-build", "conda-build >=25", "python >=3.11,<3.14").with_name("conda")
    return tools.ensure(Fetcher.from_environment(), (name,), specs or (name,))


def installed(package):
    """The prefix of a private copy from conda-forge."""
    return tools.install_once(Fetcher.from_environment(), package, (package,))


def forge():
    return Fetcher.from_environment().forge.reveal()


def system_tool(name):
    """One that `scripts/test --all` installs with apt."""
    if found := shutil.which(name):
        return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")


def unshared(namespace):
    """The start of a command that gets such a namespace of its own."""
    return [system_tool("unshare"), "--map-root-user", namespace]


def create(installer, prefix, channel, *specs, flags=(), expect=0, env=None, verb="create"):
    """Make an environment. Packages are unpacked beside it, and so are removed with it."""
    channels = ["-c", Path(channel).as_uri()] if channel else []
    channels += ["-c", forge(), "--override-channels"]
    private = {
        "CONDA_PKGS_DIRS": Path(prefix).with_name(f"pkgs-{installer}"),
        "MAMBA_ROOT_PREFIX": Path(prefix).with_name("mamba-root"),
        "CONDA_REGISTER_ENVS": "false",
        # mamba would trust only the certificates in its own environment.
        "MAMBA_SSL_VERIFY": ssl.get_default_verify_paths().cafile,
        **(env or {}),
    }
    command = [tool(installer), verb, "-y", "-p", prefix, *channels, *flags, *specs]
    return run(*command, expect=expect, env=private)
