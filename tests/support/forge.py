"""Comparing our packages with conda-forge's of the same name and version."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from itertools import permutations, product
from pathlib import Path

import rattler
import yaml

from support import real
from support.packages import info, paths_in

DIFFERENCES = yaml.safe_load(Path(__file__).with_name("differences.yaml").read_text())
_FAMILY = re.compile(
    "cuda-|libcu[bdfs]|libcurand|libnpp|libnv[fjps]|cccl|nvtx|thrust$|cub$|nccl|cudnn|cutensor|cusp"
)


def records(cuda):
    """conda-forge's NVIDIA packages that go with a minor release, oldest first."""

    async def query():
        gateway, where = rattler.Gateway(), ([real.forge()], ["linux-64", "noarch"])
        names = [n.normalized for n in await gateway.names(*where) if _FAMILY.match(n.normalized)]
        return [r for each in await gateway.query(*where, names, recursive=False) for r in each]

    def goes(record):
        specs = (rattler.MatchSpec(d) for d in record.depends if d.startswith("cuda-version"))
        return all(rattler.VersionSpec(e.version).matches(rattler.Version(cuda)) for e in specs)

    return sorted(filter(goes, asyncio.run(query())), key=lambda r: (r.version, r.build_number))


def newest_for(cuda):
    return {record.name.normalized: record.url for record in records(cuda)}


def each_of(function, addresses):
    with ThreadPoolExecutor(4) as pool:
        return dict(zip(addresses, pool.map(function, addresses.values()), strict=True))


def _facts(package):
    """Lines such as `path lib/a.so`. An exact build's string is each channel's own."""
    index, exports = info(package, "index"), info(package, "run_exports") or {}
    depends = (re.sub(r"^(\S+ \S+) \S+$", r"\1 BUILD", spec) for spec in index["depends"])
    return {
        *(f"path {path}" for path in paths_in(package)),
        *(f"depends {spec}" for spec in depends),
        *(f"exports {spec}" for each in exports.values() for spec in each),
    }


def compare(packages, cuda):
    """Fails on a difference that differences.yaml lacks. Returns how many it compared."""
    theirs = {
        name: record.url
        for record in records(cuda)
        if str(record.version) == packages.get(name := record.name.normalized, {}).get("version")
    }
    both = {
        "theirs": each_of(_facts, theirs),
        "ours": {name: _facts(each["path"]) for name, each in packages.items()},
    }
    anywhere, unexplained = set().union(*both["ours"].values()), []
    for name, (side, other) in product(theirs, permutations(both)):
        reasons = [each for each in DIFFERENCES if re.fullmatch(each.get("in", ".*"), name)]
        for line in sorted(both[side][name] - both[other][name]):
            keys = [side, "moved"] if side == "theirs" and line in anywhere else [side]
            if not any(fnmatchcase(line, p) for e in reasons for k in keys for p in e.get(k, ())):
                unexplained.append(f"{name}: only {side}: {line}")
    assert not unexplained, "\n".join(unexplained)
    return len(theirs)
