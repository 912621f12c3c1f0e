"""Stands in for conda-build where a test is about what the wrapper does around it."""

import logging
import os
import sys
from pathlib import Path

from gpu_recipes.pack import handoff
from gpu_recipes.util.errors import Error, run_reporting
from support.packages import make_package


def step():
    print("warning: a compiler's\nerror: a compiler's")
    logging.getLogger("gpu_recipes").warning("a step's\nwarning")
    if os.environ.get("FAIL"):
        raise Error("a step's\n    Traceback of a failure")
    folder = Path(sys.argv[sys.argv.index("--output-folder") + 1])
    variants = Path(sys.argv[sys.argv.index("--variant-config-files") + 1]).read_bytes()
    scripts = {path.name: path.read_bytes() for path in Path(sys.argv[1]).glob("*.sh")}
    for each in handoff.read()[0].packages:
        files = {"variants": variants, "new": os.urandom(9), **scripts}
        make_package(
            folder,
            each.name,
            files,
            version=each.version,
            build=each.build,
            info={"index": each.record},
        )
    return 0


sys.exit(run_reporting(step, handoff.Outbox()))
