"""Requests for the packages that channel.yaml does not name, going by their records alone.

They come from an earlier release, from plain conda-build, or from a copy by hand. Each counts as
wanted by the build that made it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

from gpu_recipes.channel.needs import Needs
from gpu_recipes.channel.packages import Record
from gpu_recipes.channel.requests import BuildRequest, stem
from gpu_recipes.recipes.outputs import ordinary_build


def builds_of(paths: Collection[Path], records: Mapping[Path, Record]) -> Iterator[BuildRequest]:
    graph = Needs(records)
    members = {path: member for path in paths if (member := graph.families.of(records[path]))}
    for path in (path for path in paths if path not in members):
        yield BuildRequest(name=stem(path), platform=path.parent.name, packages=(path,))

    def request(name: str, first: Path, release: str, packages: Iterable[Path]) -> BuildRequest:
        platform, recipe, packages = first.parent.name, members[first].recipe, sorted(packages)
        return BuildRequest(
            name=name, platform=platform, recipe=recipe, release=release, packages=(*packages,)
        )

    left = dict.fromkeys(members)
    for main in (path for path in members if _is_main(path, graph)):
        packages = _with_needs([main, *_same_release(main, graph)], graph)
        yield request(stem(main), main, records[main]["version"], packages)
        for path in packages:
            left.pop(path, None)
    # `build --for` makes no main package. Its components all depend on one that names the release.
    groups = defaultdict[Path, list[Path]](list)
    for path in left:
        reached = _with_needs([path], graph)
        groups[min(reached, key=lambda other: (len(_needs(other, graph)), other))].append(path)
    for base, group in groups.items():
        record = records[base]
        name = f"{members[group[0]].recipe}-{record['version']}-{record['build']}"
        yield request(name, group[0], record["version"], _with_needs(group, graph))


def _is_main(path: Path, graph: Needs) -> bool:
    """Whether it may be a main package, and is not part of a larger one, as the core is."""

    def may_be(other: Path) -> bool:
        member, build = graph.families.of(graph.records[other]), graph.records[other]["build"]
        return bool(member and member.is_main) and build == ordinary_build(build)

    recipe = _recipe(path, graph)
    larger = (other for other in graph.pinning(path) if _recipe(other, graph) == recipe)
    return may_be(path) and not any(map(may_be, larger))


def _same_release(main: Path, graph: Needs) -> Iterator[Path]:
    """The main package's build that steps aside, and the recipe's packages that pin it."""
    yield from graph.paired_builds(main)
    for other in graph.pinning(main):
        if _recipe(other, graph) == _recipe(main, graph):
            yield other


def _with_needs(paths: Iterable[Path], graph: Needs) -> list[Path]:
    """These packages and all that they need of their own recipe.

    A loose dependency counts only if no exact pin has chosen a build of that name.
    """
    reached, loose = dict.fromkeys(paths), list[frozenset[Path]]()
    waiting = [*reached]
    while waiting or loose:
        if waiting:
            more = list[Path]()
            for suppliers, is_chosen in _needs(waiting.pop(), graph):
                more += suppliers if is_chosen else ()
                loose += [] if is_chosen else [suppliers]
        else:
            suppliers = loose.pop()
            more = [*suppliers] if reached.keys().isdisjoint(suppliers) else []
        waiting += (new := [path for path in dict.fromkeys(more) if path not in reached])
        reached |= dict.fromkeys(new)
    return [*reached]


def _needs(path: Path, graph: Needs) -> list[tuple[frozenset[Path], bool]]:
    """The suppliers of each need within its recipe, and whether an exact pin chooses them."""
    recipe = _recipe(path, graph)
    return [
        (need.suppliers, need.is_exact)
        for need in graph.of(path)
        if _recipe(next(iter(need.suppliers)), graph) == recipe
    ]


def _recipe(path: Path, graph: Needs) -> str:
    member = graph.families.of(graph.records[path])
    return member.recipe if member else ""
