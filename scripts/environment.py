"""The private virtual environment of scripts/gpu-recipes and scripts/test."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path
from typing import IO

ROOT = Path(__file__).resolve().parents[1]
_PYTHON = "Scripts/python.exe" if os.name == "nt" else "bin/python"


def prepare(extra: str = "") -> Path:
    """Make the environment if the dependencies have changed, and return its Python."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is run by whatever `python3` is.
        sys.exit("gpu-recipes needs Python 3.11 or later")
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    folder = Path(os.environ.get("GPU_RECIPES_VENV") or _default_folder(extra, digest)).absolute()
    python, stamp = folder / _PYTHON, folder / f"installed-{extra}"
    if not _is_ready(folder, extra, digest):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with (folder / "lock").open("w") as lock:
                _wait_for(lock)
                if not _is_ready(folder, extra, digest):
                    _install(folder, python, extra)
                    for done in (stamp, folder / "installed-"):
                        done.write_text(digest)
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(
                f"error: cannot set up {folder}: {error}\n"
                "Check pip's index and proxy settings, or name another folder in GPU_RECIPES_VENV."
            )
        except KeyboardInterrupt:
            print("interrupted", file=sys.stderr)
            sys.exit(130)
    return python


def _is_ready(folder: Path, extra: str, digest: str) -> bool:
    stamp = folder / f"installed-{extra}"
    is_usable = os.access(folder / _PYTHON, os.X_OK) and os.access(stamp, os.R_OK)
    return is_usable and stamp.read_text() == digest


def _default_folder(extra: str, digest: str) -> Path:
    """The checkout's .venv. One who can neither use nor make that gets one in their own cache."""
    folder = ROOT / ".venv"
    if os.name == "nt" or _is_ready(folder, extra, digest):
        return folder
    is_mine = not folder.exists() or folder.stat().st_uid == os.geteuid()
    # venv writes its own path as UTF-8, which a folder's name need not be.
    is_utf8 = str(ROOT).encode(errors="replace").decode() == str(ROOT)
    if is_mine and is_utf8 and os.access(folder if folder.exists() else ROOT, os.W_OK):
        return folder
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(cache, "gpu-recipes", f"venv-{hashlib.sha256(bytes(ROOT)).hexdigest()[:12]}")


def _wait_for(lock: IO[str]) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            print(f"waiting for another process that holds {lock.name}", file=sys.stderr)
            fcntl.flock(lock, fcntl.LOCK_EX)


def _install(folder: Path, python: Path, extra: str) -> None:
    import tomllib

    print(f"setting up {folder}", file=sys.stderr)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = project["dependencies"] + project["optional-dependencies"].get(extra, [])
    pip = _pip_for(folder, python)
    subprocess.run([*pip, "install", "-q", "--no-compile", *wanted], check=True, stdout=sys.stderr)
    site = next(folder.glob("[Ll]ib/**/site-packages"))
    # pip would use one core. Where PYTHONDONTWRITEBYTECODE is set, each start would compile again.
    subprocess.run([python, "-m", "compileall", "-qq", "-j0", site, ROOT / "scripts"], check=False)
    # The library stays where it is, so that edits to it take effect at once.
    (site / "gpu-recipes.pth").write_text(
        f"import sys; sys.path.append({str(ROOT / 'scripts')!a})\n"
    )


def _pip_for(folder: Path, python: Path) -> list[object]:
    """Make the environment. Giving it a pip first takes seconds, so this Python's is borrowed."""
    from importlib.metadata import distributions

    # `pip --python` runs this file, but from a second pip that prints a traceback on Ctrl-C.
    runners = (each.locate_file("pip/__pip-runner__.py") for each in distributions(name="pip"))
    borrowed = next(filter(os.path.isfile, map(str, runners)), None)
    # Making it again would mix two Pythons, if the last attempt was made with another.
    if not python.exists():
        venv = [sys.executable, "-m", "venv", *(["--without-pip"] if borrowed else []), folder]
        subprocess.run(venv, check=True, stdout=sys.stderr)
    if borrowed:
        return [python, borrowed]
    if not any(python.parent.glob("pip*")):
        subprocess.run([python, "-m", "ensurepip"], check=True, stdout=sys.stderr)
    return [python, "-m", "pip"]
