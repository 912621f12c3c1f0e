"""What conda, micromamba and pixi would install. They need only an index, so nothing is built."""

import json
import re

import yaml

from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.request import make_request
from gpu_recipes.recipes.resolve import resolve
from support import pretend, real

OURS = re.compile(r"(wheel|redist|runfile|debian|upstream)_")


def plan_of(name, **variants):
    recipe = catalog.find(name)
    given = {"target_platform": "linux-64", **variants}
    return make_request(recipe, catalog.default_variants(recipe), given).plan()


def packages_of(plan):
    return resolve(plan).packages


def listing(folder, *plans, more=()):
    """A channel with the index of these plans' packages, and no files."""
    records = [*(each.record for plan in plans for each in packages_of(plan)), *more]
    fake = {"size": 1, "md5": "0" * 32, "sha256": "0" * 64}
    return pretend.write(folder, [each | fake for each in records])


def solved(installer, scratch, channel, specs, priority="strict", cuda="12.9"):
    """Each package's version and build string, by name; None if there is no solution."""
    if installer == "pixi":
        return _with_pixi(scratch, channel, specs, priority, cuda)
    variables = {"CONDA_OVERRIDE_CUDA": cuda, "CONDA_CHANNEL_PRIORITY": priority}
    flags = ["--dry-run", "--json"]
    flags += ["--channel-priority", priority] if installer == "micromamba" else []
    try:
        result = real.create(
            installer, scratch / "env", channel, *specs, flags=flags, env=variables
        )
    except AssertionError as failure:
        assert re.search("Could not solve|Unsatisfiable|solver_problems", str(failure)), failure
        return None
    linked = json.loads(result.stdout)["actions"]["LINK"]
    return {e["name"]: (e["version"], e.get("build_string") or e["build"]) for e in linked}


def _with_pixi(scratch, channel, specs, priority, cuda):
    """pixi has no flexible priority; the nearest is none at all."""
    folder = scratch / "pixi"
    folder.mkdir(exist_ok=True)
    (folder / "pixi.lock").unlink(missing_ok=True)
    sources = [*([channel.as_uri()] if channel else []), real.forge()]
    wanted = (spec.partition("=") for spec in specs)
    (folder / "pixi.toml").write_text(
        f"[workspace]\nchannels = {json.dumps(sources)}\nplatforms = ['linux-64']\n"
        f"channel-priority = '{priority.replace('flexible', 'disabled')}'\n"
        f"[system-requirements]\ncuda = '{cuda}'\nlibc = '2.34'\n[dependencies]\n"
        + "".join(f"{name} = '{version and f'{version}.'}*'\n" for name, _, version in wanted)
    )
    real.run(real.tool("pixi"), "lock", cwd=folder, env={"PIXI_CACHE_DIR": scratch / "pixi-cache"})
    locked = yaml.safe_load((folder / "pixi.lock").read_text())["packages"]
    files = (re.sub(r".*/|\.conda$|\.tar\.bz2$", "", each["conda"]) for each in locked)
    return {name: (version, build) for name, version, build in (f.rsplit("-", 2) for f in files)}
