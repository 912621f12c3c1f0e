"""The steps, for a recipe whose requirements were written before the library needed cattrs."""

import importlib.util
import os
import subprocess
import sys
import tempfile
from contextlib import suppress


def _with_cattrs() -> int:
    """Run again with the wrapper's Python or, under plain conda-build, with a copy from pip."""
    if python := os.environ.pop("GPU_RECIPES_PYTHON", ""):
        return subprocess.call([python, "-m", "gpu_recipes.steps", *sys.argv[1:]])
    with suppress(ImportError):  # A test has no psutil, and keeps the user's settings anyway.
        from gpu_recipes.pack import step_inputs

        step_inputs.restore_settings()
    print("warning: this recipe's requirements lack cattrs, so pip fetches it", file=sys.stderr)
    with tempfile.TemporaryDirectory() as folder:
        # conda-build sets these to keep pip from fetching.
        unset = ("PIP_NO_INDEX", "PIP_NO_DEPENDENCIES")
        settings = {key: value for key, value in os.environ.items() if key not in unset}
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", folder, "cattrs"]
        if subprocess.call(pip, env=settings):
            sys.exit("error: add cattrs to the build and test requirements in meta.yaml")
        command = [sys.executable, "-m", "gpu_recipes.steps", *sys.argv[1:]]
        return subprocess.call(command, env={**os.environ, "PYTHONPATH": folder})


if __name__ == "__main__":
    if not importlib.util.find_spec("cattrs"):
        sys.exit(_with_cattrs())
    from gpu_recipes.steps import main

    sys.exit(main())
