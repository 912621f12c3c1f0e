"""Packages from other channels that are installed under names that we could supply."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from gpu_recipes.check.subject import Finding, Subject
from gpu_recipes.formats.conda_meta import CondaRecord
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import AbsentRecipe, VendorRecipe

COPIED = "not ours, but copied into the channel from {}"


def not_ours(subjects: Sequence[Subject]) -> Iterator[tuple[CondaRecord, str]]:
    """The packages that another channel supplied, each with why it is there."""
    first = subjects[0]
    others = {n: r for n, r in sorted(first.records.items()) if n not in first.beside}
    for subject in subjects:
        for name in filter(others.__contains__, subject.config.provided_by):
            yield others.pop(name), f"conda-forge's, in place of {subject.config.package}"
    # A compiled recipe's test has no outputs.yaml to read its names from.
    vendors = (subject.recipe for subject in subjects if isinstance(subject.recipe, VendorRecipe))
    makers = {
        name: recipe
        for recipe in ({*vendors, *catalog.shipped()} if others else ())
        for name in recipe.names_on(first.config.platform)
    }
    our_channels = {subject.record.origin for subject in subjects if subject.record} - {""}
    for name, record in others.items():
        if name in makers and record.origin in our_channels:
            yield record, COPIED.format("another channel")
        elif isinstance(makers.get(name), VendorRecipe):
            yield record, "another channel's build"


def notes(subjects: Sequence[Subject]) -> list[str]:
    """A line for each group of packages that is not checked, with the reason."""
    groups = defaultdict(list)
    for record, why in not_ours(subjects):
        groups[why].append(f"{record.name} {record.version}")
    for subject in subjects:
        if isinstance(subject.recipe, AbsentRecipe):
            why = f"downloads, linking and loading; {subject.recipe.reason}"
            groups[why].append(f"{subject.config.package} {subject.config.own_version}")
    return [f"not checked ({why}): {', '.join(names)}" for why, names in groups.items()]


def check_provided(subjects: Sequence[Subject]) -> Iterator[Finding]:
    """Find packages that step aside for conda-forge's, where conda-forge's is not installed."""
    for subject in (s for s in subjects if s.installed):
        for name in (n for n in subject.config.provided_by if n not in subject.records):
            yield subject.finding("missing", "", f"it stepped aside for {name}, which is gone")
