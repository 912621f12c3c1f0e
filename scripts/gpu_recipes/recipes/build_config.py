"""conda_build_config.yaml: the default of each variant key."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gpu_recipes.recipes import selectors
from gpu_recipes.util import documents, schema, targets
from gpu_recipes.util.errors import DataError

FILE = "conda_build_config.yaml"
PIP_PYTHON, NO_PYTHON = "pip_python", "none"
"""The key that asks for the packages that stand in for wheels, by the Python that they are for."""
COMMON = {"arm_variant": "sbsa", "runpath": "none", "glibc_floor": "auto", PIP_PYTHON: NO_PYTHON}
"""The keys that every recipe has, with their values where the file gives none."""
_NOT_VARIANTS = ("zip_keys", "extend_keys", "ignore_version", "ignore_build_only_deps")


def defaults(path: Path, given: Mapping[str, str]) -> dict[str, str]:
    """Each key's default: its first value, or the one that zip_keys pairs with a given value.

    Selectors are evaluated for the given target_platform, or else for this machine.
    """
    where, platform = str(path), given.get("target_platform") or targets.host()
    if not (text := documents.read_text(path)).strip():
        raise DataError(where, "is empty")
    selected = documents.from_yaml(selectors.select(text, platform, where), where)
    document = schema.decode(dict[str, Any], selected, where)
    # A mapping, such as pin_run_as_build, is for conda-build alone.
    plain = {k: v for k, v in document.items() if not (k in _NOT_VARIANTS or isinstance(v, dict))}
    listed = schema.decode(dict[str, tuple[str, ...]], plain, where)
    chosen = COMMON | {key: values[0] for key, values in listed.items() if values and values[0]}
    for group in _zipped(document.get("zip_keys"), f"{where}, zip_keys"):
        columns = {key: listed[key] for key in group if listed.get(key)}
        if len({len(values) for values in columns.values()}) > 1:
            raise DataError(where, f"zip_keys needs as many values for each of {', '.join(group)}")
        rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
        chosen |= next(
            (row for row in rows if all(given.get(k, v) == v for k, v in row.items())), {}
        )
    return chosen


def _zipped(value: object, where: str) -> tuple[tuple[str, ...], ...]:
    """The groups of zip_keys. A flat list of keys is one group."""
    is_flat = isinstance(value, list) and all(isinstance(key, str) for key in value)
    return schema.decode(tuple[tuple[str, ...], ...], [value] if is_flat else value, where)
