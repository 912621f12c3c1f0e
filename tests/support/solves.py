"""What conda, micromamba and pixi would install. They need only an index, so nothing is built."""

import json
import re
import tempfile
from functools import cache
from pathlib import Path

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
        (scratch / "pixi/pixi.lock").unlink(missing_ok=True)
        return _with_pixi(scratch / "pixi", channel, specs, priority, cuda)
    actions = _dry_run(installer, scratch / "env", channel, specs, priority, cuda, "create")
    return actions and _by_name(actions["LINK"])


def added(installer, scratch, channel, first, then, priority="strict", cuda="12.9"):
    """The same, for an environment that had the `first` specs, after `install` of the others.

    The environment has conda's records and no files, which is all that a solver reads.
    """
    folder = Path(tempfile.mkdtemp(dir=scratch))
    if installer == "pixi":
        _with_pixi(folder, channel, first, priority, cuda)
        return _with_pixi(folder, channel, [*first, *then], priority, cuda)
    prefix = folder.rename(scratch / f"env-{folder.name}")
    records = _created(scratch, channel, tuple(first), priority, cuda)
    (meta := prefix / "conda-meta").mkdir()
    (meta / "history").write_text(f"==> 2026-01-01 00:00:00 <==\n# update specs: {first}\n")
    for record in records:
        (meta / "{name}-{version}-{build}.json".format(**record)).write_text(json.dumps(record))
    actions = _dry_run(installer, prefix, channel, then, priority, cuda, "install")
    if actions is None:
        return None
    gone = _by_name(actions.get("UNLINK", ()))
    kept = {name: build for name, build in _by_name(records).items() if name not in gone}
    return kept | _by_name(actions.get("LINK", ()))


@cache
def _created(scratch, channel, specs, priority, cuda):
    actions = _dry_run("micromamba", scratch / "env", channel, specs, priority, cuda, "create")
    return [r | {"channel": r["url"].rpartition("/")[0], "files": []} for r in actions["LINK"]]


def _dry_run(installer, prefix, channel, specs, priority, cuda, verb):
    variables = {"CONDA_OVERRIDE_CUDA": cuda, "CONDA_CHANNEL_PRIORITY": priority}
    flags = ["--dry-run", "--json"]
    flags += ["--channel-priority", priority] if installer != "conda" else []
    options = {"flags": flags, "env": variables, "verb": verb}
    try:
        result = real.create(installer, prefix, channel, *specs, **options)
    except AssertionError as failure:
        assert re.search("Could not solve|Unsatisfiable|solver_problems", str(failure)), failure
        return None
    return json.loads(result.stdout).get("actions", {})


def _by_name(records):
    return {r["name"]: (r["version"], r.get("build_string") or r["build"]) for r in records}


def _with_pixi(folder, channel, specs, priority, cuda):
    """pixi has no flexible priority; the nearest is none at all."""
    folder.mkdir(exist_ok=True)
    sources = [*([channel.as_uri()] if channel else []), real.forge()]
    wanted = ([*spec.replace("=*=", "==").split("="), "", ""][:3] for spec in specs)
    (folder / "pixi.toml").write_text(
        f"[workspace]\nchannels = {json.dumps(sources)}\nplatforms = ['linux-64']\n"
        f"channel-priority = '{priority.replace('flexible', 'disabled')}'\n"
        f"[system-requirements]\ncuda = '{cuda}'\nlibc = '2.34'\n[dependencies]\n"
        + "".join(
            f"{name} = {{version = '{version}{'.' * bool(version)}*', build = '{build or '*'}'}}\n"
            for name, version, build in wanted
        )
    )
    cache = {"PIXI_CACHE_DIR": folder.with_name("pixi-cache")}
    real.run(real.tool("pixi"), "lock", cwd=folder, env=cache)
    locked = yaml.safe_load((folder / "pixi.lock").read_text())["packages"]
    files = (re.sub(r".*/|\.conda$|\.tar\.bz2$", "", each["conda"]) for each in locked)
    return {name: (version, build) for name, version, build in (f.rsplit("-", 2) for f in files)}
