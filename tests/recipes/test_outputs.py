"""An output's digest covers all of it, and nothing but outputs decides a package."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace

import pytest

from gpu_recipes.change.changer import Changer
from gpu_recipes.recipes.catalog import VendorRecipe
from gpu_recipes.recipes.outputs import Output, Relations
from gpu_recipes.recipes.resolve import resolve
from support import wheels
from support.solves import plan_of


def changes(value, path=""):
    """Each copy of the value that differs in one field at any depth, with that field's path."""
    if is_dataclass(value):
        for field in fields(value):
            inner = getattr(value, field.name)
            for where, changed in changes(inner, f"{type(value).__name__}.{field.name}"):
                yield where, replace(value, **{field.name: changed})
    elif isinstance(value, Mapping):
        yield path, {**value, "another": "entry"}
        for key in [*value][:1]:
            yield from ((w, {**value, key: changed}) for w, changed in changes(value[key], path))
    elif isinstance(value, tuple):
        yield path, value[1:] if value else ("an entry",)
        for number, item in enumerate(value if not path.endswith(".includes") else ()):
            for where, changed in changes(item, path):
                yield where, (*value[:number], changed, *value[number + 1 :])
    elif isinstance(value, bool):
        yield path, not value
    else:
        yield path, Relations() if value is None else value + (1 if isinstance(value, int) else "x")


@pytest.mark.parametrize(
    ("recipe", "name", "variants"),
    [
        ("cudatoolkit", "cudatoolkit-nvcc", {"cudatoolkit_tools": "compiler"}),
        ("cudatoolkit", "cudatoolkit-nvvm", {}),
        ("cudatoolkit", "libcublas-dev", {}),
        ("ucx", "ucx-dev", {}),
    ],
)
def test_a_change_to_any_field_changes_the_digest(recipe, name, variants):
    output = resolve(plan_of(recipe, **variants)).outputs[name]
    changed = [*changes(output)]
    own = {f"{type(output).__name__}.{field.name}" for field in fields(output)}
    nested = {
        f"{type(output).__name__}.{f.name}"
        for f in fields(output)
        if is_dataclass(getattr(output, f.name))
    }
    assert own - nested <= {where for where, _ in changed}
    same = [where for where, other in changed if other.digest == output.digest]
    assert [where for where in same if not where.startswith("CompiledTest.")] == []
    assert replace(output).digest == output.digest


def test_a_change_to_an_included_output_changes_the_digest():
    output = resolve(plan_of("cudatoolkit")).outputs["libcublas-dev"]
    (included,) = output.includes
    assert isinstance(included, Output)
    assert replace(output, includes=(replace(included, glibc="1"),)).digest != output.digest


def test_nothing_after_the_resolver_reads_a_rule(publish, cli, monkeypatch):
    supply = Changer._supply

    def without_rules(*arguments):
        with monkeypatch.context() as patch:
            patch.setattr(VendorRecipe, "rules", property(lambda _: pytest.fail("a rule was read")))
            supply(*arguments)

    publish()
    monkeypatch.setattr(Changer, "_supply", without_rules)
    assert cli("build", *wheels.CHOICE, "--no-test", "--json").json["packages"]
