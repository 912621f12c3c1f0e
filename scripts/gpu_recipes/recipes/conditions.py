"""When a rule holds."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, TypeVar

from gpu_recipes.recipes.pins import SOURCES, Major
from gpu_recipes.util import schema, versions
from gpu_recipes.util.schema import Version
from gpu_recipes.util.targets import ARM_VARIANTS, PROCESSORS, Target


@dataclass(frozen=True)
class Case:
    """What a rule's `when` is tested against."""

    release: str
    target: Target
    source: str
    cuda: str = ""
    """The major that a library such as cuDNN was built for."""


@dataclass(frozen=True)
class Clause:
    since: Version = ""
    until: Version = ""
    cuda_since: Major = ""
    cuda_until: Major = ""
    target: tuple[
        Annotated[str, schema.one_of(("linux", "win", *PROCESSORS, *ARM_VARIANTS))], ...
    ] = ()
    source: tuple[Annotated[str, schema.one_of(SOURCES)], ...] = ()

    def holds(self, case: Case) -> bool:
        names = {case.target.os, case.target.platform, case.target.arm_variant}
        return (
            versions.in_range(case.release, self.since, self.until)
            and versions.in_range(case.cuda, self.cuda_since, self.cuda_until)
            and (not self.target or not names.isdisjoint(self.target))
            and (not self.source or case.source in self.source)
        )


Condition = tuple[Clause, ...]
"""Holds when any of its clauses does."""


ALWAYS = (Clause(),)


def holds(condition: Condition, case: Case) -> bool:
    return condition is ALWAYS or any(clause.holds(case) for clause in condition)


@dataclass(frozen=True, kw_only=True)
class Conditional:
    when: Condition = ALWAYS


Rule = TypeVar("Rule", bound=Conditional)


def holding(rules: Iterable[Rule], case: Case) -> list[Rule]:
    return [rule for rule in rules if holds(rule.when, case)]
