"""Other channels' packages that stand in an environment where ours could."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from gpu_recipes.check.subject import Finding, Subject
from gpu_recipes.formats.conda_meta import CondaRecord
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import AbsentRecipe, VendorRecipe


def not_ours(subjects: Sequence[Subject]) -> Iterator[tuple[CondaRecord, str]]:
    """The packages that another channel supplied, each with why it is there."""
    first = subjects[0]
    strangers = {n: e for n, e in sorted(first.records.items()) if n not in first.beside}
    for subject in subjects:
        for name in filter(strangers.__contains__, subject.config.provided_by):
            yield strangers.pop(name), f"conda-forge's, in place of {subject.config.package}"
    known = {*(each.recipe for each in subjects), *catalog.shipped()}
    names = {
        name
        for recipe in (known if strangers else ())
        if isinstance(recipe, VendorRecipe)
        for name in recipe.names_on(first.config.platform)
    }
    yield from ((each, "another channel's build") for n, each in strangers.items() if n in names)


def notes(subjects: Sequence[Subject]) -> list[str]:
    groups = defaultdict(list)
    for record, why in not_ours(subjects):
        groups[why].append(f"{record.name} {record.version}")
    for subject in subjects:
        if isinstance(subject.recipe, AbsentRecipe):
            why = f"downloads, linking and loading; {subject.recipe.reason}"
            groups[why].append(f"{subject.config.package} {subject.config.own_version}")
    return [f"not checked ({why}): {', '.join(names)}" for why, names in groups.items()]


def check_provided(subjects: Sequence[Subject]) -> Iterator[Finding]:
    for subject in (each for each in subjects if each.installed):
        for name in (each for each in subject.config.provided_by if each not in subject.records):
            yield subject.finding("missing", "", f"it stepped aside for {name}, which is gone")
