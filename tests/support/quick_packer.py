"""Stands in for conda-build where a test is about what the wrapper does around it."""

import os
import sys
from pathlib import Path

from support.packages import make_package

recipe, folder = Path(sys.argv[1]), Path(sys.argv[sys.argv.index("--output-folder") + 1])
variants = Path(sys.argv[sys.argv.index("--variant-config-files") + 1]).read_bytes()
make_package(
    folder, os.environ.get("PACKAGE", recipe.name), {"variants": variants, "new": os.urandom(9)}
)
