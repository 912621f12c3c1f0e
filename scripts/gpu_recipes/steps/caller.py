"""Getting the user's network settings back inside a plain `conda build`.

conda-build clears the environment of build scripts. Its `script_env` would bring variables back,
but prints their values, and an index or proxy URL may hold a password. So the build step reads them
from the conda-build process that started it.
"""

import os
import re
from contextlib import suppress

import psutil

_SETTINGS = re.compile(
    r"PIP_.*|.*_PROXY|(REQUESTS|CURL)_CA_BUNDLE|SSL_CERT_.*|NETRC|XDG_.*|GPU_RECIPES_.*"
    r"|DEBUG_INSTALLER_PATH|NVTOOLSEXT_INSTALL_PATH|APT_CONFIG",
    re.I,
)


def restore_settings() -> None:
    # conda-build sets this for every build script. The user's own value comes back below.
    os.environ.pop("PIP_NO_INDEX", None)
    with suppress(psutil.Error):
        for process in psutil.Process().parents():
            environment = process.environ()
            # The shell of a build script starts with the second of these, and sets the first.
            if {"CONDA_BUILD", "CONDA_BUILD_STATE"}.isdisjoint(environment):
                os.environ.update({k: v for k, v in environment.items() if _SETTINGS.fullmatch(k)})
                return
