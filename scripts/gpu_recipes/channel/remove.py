"""Taking requests and packages out of a channel, without breaking what stays."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gpu_recipes.channel import needs
from gpu_recipes.channel.contents import Contents
from gpu_recipes.channel.needs import Need, Needs
from gpu_recipes.channel.proposal import Proposal
from gpu_recipes.channel.requests import Build, EnvironmentRequest, Requests
from gpu_recipes.formats import conda_reader
from gpu_recipes.util import urls
from gpu_recipes.util.errors import Error, UnknownChoiceError, UsageError, first_lines
from gpu_recipes.util.versions import name_in

Unmet = tuple[Path, Need]


@dataclass(frozen=True)
class Removal:
    channel: Path
    specs: Sequence[str] = ()
    environments: Sequence[str] = ()
    unused: bool = False
    keep_files: bool = False
    force: bool = False
    """Whether a named package goes even if another request wants it."""

    def propose(self, held: Contents) -> Proposal:
        graph, requests = Needs(held.records), _forgetting(held.requests, self.environments)
        mains = {path for build in requests.builds for path in build.main}
        matched, withdrawn = set[Path](), set[Path]()
        for spec in self.specs:
            if not (matching := self._matching(spec, held)):
                self._require_named(spec, held.requests, graph)
                requests = _without_release(spec, requests, graph)
            matched.update(matching)
            # `cudnn` may match another group's version too, and is still meant to undo the build.
            withdrawn.update(matching if self.force or mains.isdisjoint(matching) else ())
        # A damaged file goes alone, so that `build` can make it again.
        damaged = matched.intersection(held.damaged)
        undone = [build for build in requests.builds if (matched - damaged) & {*build.main}]
        in_undone = {path for build in undone for path in build.packages if not self.force}
        named = (matched & mains | withdrawn) - damaged
        withdrawn = _with_families(withdrawn - damaged - in_undone, graph)
        builds = tuple(build for build in requests.builds if build not in undone)
        requests = replace(requests, builds=builds).only(held.records.keys() - withdrawn - damaged)
        unwanted = {*held.requests.wanted_by, *(held.requests.unused if self.unused else ())}
        going = (unwanted | matched).difference(requests.wanted_by) | withdrawn | damaged
        if self.unused and not self.keep_files:
            requests = replace(requests, unlisted=())
        requests = replace(requests, copies=held.requests.copies)
        locks = {k: v for k, v in held.locks.items() if self.keep_files or requests.environment(k)}
        remaining = replace(held, requests=requests, locks=locks)
        after, kept = dropping(remaining, going, self.keep_files, graph, named | withdrawn)
        barred = [*self.specs, *(path.name for path in withdrawn)]
        return Proposal(after, barred=barred, keep_files=self.keep_files, kept=kept, named=matched)

    def _require_named(self, spec: str, requests: Requests, graph: Needs) -> None:
        if _without_release(spec, requests, graph) == requests:
            is_environment = any(spec.lower() == r.name.lower() for r in requests.environments)
            raise Error(
                f"nothing in {self.channel} matches {urls.clean(spec)}, so nothing was removed"
                + f". `remove --for {spec}` forgets that environment" * is_environment
            )

    def _matching(self, text: str, held: Contents) -> list[Path]:
        shown = urls.clean(text)
        if "::" in text or "://" in text:
            raise UsageError(f"{shown} names a channel; give that as --channel, and the spec alone")
        if text.endswith(conda_reader.SUFFIXES):
            given = Path(text)
            places = {(self.channel / given).parent.resolve(), given.parent.resolve()}
            alike = (path for path in held.records if path.name == given.name)
            return [
                p for p in alike if text == p.name or (self.channel / p).parent.resolve() in places
            ]
        if mains := [p for build in held.requests.builds if build.name == text for p in build.main]:
            return mains
        if not (spec := needs.parse(text)) or spec.channel:
            raise UsageError(
                f"{shown!r} is neither a spec, such as cudnn=9.8, nor a package's file"
            )
        return [path for path, record in held.records.items() if needs.matches(spec, path, record)]


def _without_release(text: str, requests: Requests, graph: Needs) -> Requests:
    """Drop the builds that the spec would name if they had their metapackages.

    `build --for` makes only components, so `cudatoolkit=12.9` matches none of its files.
    """
    spec, members = needs.parse(text), graph.families.by_name.items()

    def is_named(build: Build) -> bool:
        names = (n for n, member in members if member.recipe == build.recipe and member.is_release)
        listed = filter(None, map(graph.records.get, build.packages))
        number = max((record.get("build_number", 0) for record in listed), default=0)
        shared = {"version": build.release, "build": "0", "build_number": number}
        records = ({"name": name, **shared} for name in names)
        return bool(spec and any(needs.matches(spec, build.packages[0], r) for r in records))

    def without(request: EnvironmentRequest) -> EnvironmentRequest:
        return replace(request, builds=tuple(b for b in request.builds if not is_named(b)))

    builds = tuple(b for b in requests.builds if b.main or not (b.name == text or is_named(b)))
    return replace(requests, builds=builds, environments=(*map(without, requests.environments),))


def _forgetting(requests: Requests, names: Sequence[str]) -> Requests:
    known = {request.name.lower(): request.name for request in requests.environments}
    for name in (name for name in names if name.lower() not in known):
        if not known:
            raise Error("the channel records no environment, so nothing was removed")
        raise UnknownChoiceError("environment", name, known.values())
    gone = {*map(str.lower, names)}
    staying = (request for request in requests.environments if request.name.lower() not in gone)
    return replace(requests, environments=(*staying,))


def _with_families(paths: Collection[Path], graph: Needs) -> set[Path]:
    """These packages, and those that would be left as half a family."""
    going, waiting = {*paths}, [*paths]
    for path in waiting:
        family = {other for need in graph.of(path) if need.is_family for other in need.suppliers}
        for other in sorted(family.union(graph.paired_builds(path)) - going):
            if any(need.is_family and need.suppliers <= going for need in graph.of(other)):
                going.add(other)
                waiting.append(other)
    return going


def dropping(
    held: Contents,
    paths: Collection[Path],
    keep_files: bool,
    graph: Needs,
    named: Collection[Path] = (),
) -> tuple[Contents, Mapping[Path, Path]]:
    """Drop these packages, except those that a remaining one needs.

    Returns the new contents, and for each package that was kept, one that needs it.
    It is an error if a remaining package needs a `named` one, unless that one is damaged.
    """
    going, kept, requests = {*paths}, dict[Path, Path](), held.requests
    while lacking := [*unmet(going, graph, held.damaged)]:
        needed = {o: path for path, need in lacking for o in need.suppliers if o not in named}
        if not needed:
            lines = sorted({f"  {path.as_posix()} needs {need.spec}" for path, need in lacking})
            remedy = "Nothing was removed. Name these too, or add another build of what they need."
            head = "that would break packages that stay:"
            raise Error("\n".join([head, *first_lines(lines, 20), remedy]))
        kept |= needed
        going -= needed.keys()
        requests = _also_wanting(requests, needed)
    if keep_files:
        whole = sorted(going.difference(held.damaged))
        requests = replace(requests, unlisted=(*requests.unlisted, *whole))
    return replace(held, requests=requests).without(going), dict(sorted(kept.items()))


def unmet(going: set[Path], graph: Needs, damaged: Collection[Path] = ()) -> Iterator[Unmet]:
    """What the remaining packages would lack."""
    names = {graph.records[path]["name"] for path in going}
    family = {
        o for path in going for need in graph.of(path) if need.is_family for o in need.suppliers
    }
    for path, record in graph.records.items():
        depends = map(name_in, record.get("depends", ()))
        if path not in going and (path in family or not names.isdisjoint(depends)):
            for need in graph.of(path):
                if need.suppliers <= going and not need.suppliers.issubset(damaged):
                    yield path, need


def _also_wanting(requests: Requests, needed: Mapping[Path, Path]) -> Requests:
    """Whoever wants a package also wants what it needs, so that both leave together."""
    more = defaultdict[int, list[Path]](list)
    for path, dependent in sorted(needed.items()):
        for request in requests.wanted_by.get(dependent, ()):
            more[id(request)].append(path)
    return requests.having(*(r.also_wanting(more[id(r)]) for r in requests.all if id(r) in more))
