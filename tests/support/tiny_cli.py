"""The command, with builds that download and test nothing. `verify` accepts their packages."""

import sys
from dataclasses import replace

import pytest

from gpu_recipes.channel.packages import describe_built
from gpu_recipes.cli import main
from gpu_recipes.formats import config_yaml
from gpu_recipes.pack.package_tests import Tester
from support import tiny
from support.folders import made_up_config


def _package(folder, record):
    # Of a recipe that it does not know, `verify` checks only the files.
    config = replace(made_up_config(record["name"], record["version"], "wheel"), recipe="unknown")
    return tiny.package(folder, record, {config.path: config_yaml.render(config).encode()})


def _pack(_build, _job, task):
    return describe_built([_package(task.packed, package.record) for package in task.packages], 1)


if __name__ == "__main__":
    tiny.builds(patch := pytest.MonkeyPatch(), _pack)
    patch.setattr(Tester, "test", lambda *_: None)
    sys.exit(main(sys.argv[1:]))
