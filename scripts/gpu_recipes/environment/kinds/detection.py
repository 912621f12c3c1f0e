"""Telling a file's kind, from its content and else from its name."""

import re
from pathlib import Path

from gpu_recipes.environment.kinds import (
    conda_lock,
    environment_yml,
    explicit,
    pixi_lock,
    pixi_workspace,
    pyproject,
    requirements,
    spec_list,
    toml,
)
from gpu_recipes.environment.kinds.declared import File, Kind
from gpu_recipes.environment.kinds.requirement import parsed
from gpu_recipes.util import documents
from gpu_recipes.util.errors import DataError

_KINDS = (
    *(environment_yml.KIND, pixi_workspace.KIND, pixi_lock.KIND, conda_lock.KIND, explicit.KIND),
    *(spec_list.KIND, requirements.KIND, pyproject.KIND),
)
_TOML = re.compile(r"^\s*\[[\w.\"'\[-]+\]\]?\s*(#.*)?$", re.M)
_YAML = re.compile(r"\A\s*\{|^\s*[\"']?[\w-]+[\"']?\s*:(\s|$)", re.M)
_LIST_SUFFIXES = ("", ".txt", ".in", ".pip", ".lock", ".list", ".spec")
_ONLY_PIPS = re.compile(r"^[-./]|\s(@|--hash)|;|^[\w+]+://|^[\w.-]+\s*\[[\w\s,.-]+\]|===|\.whl$")
_ONLY_CONDAS = re.compile(r"^[\w.-]+\s*(=[\w*]|\s[\d*]|\[\w+=)|^\S+::")
_PIPS_NAME = re.compile(r"(?<![a-z])(requirements?|reqs?|constraints?|pip|freeze)(?![a-z])|\.in$")
_CONDAS_NAME = re.compile(r"(?<![a-z])(conda|specs?)(?![a-z])")


def open_file(path: Path) -> tuple[File, Kind, list[str]]:
    """The file and its kind, with a note if that is a guess."""
    text = documents.read_text(path)
    file, suffix = File(path, text), path.suffix.lower()
    if not spec_list.entries(file):
        raise DataError(path, "is empty")
    if any(line.upper() == explicit.MARK for _, line in file.lines):
        return file, explicit.KIND, []
    if suffix in (".yml", ".yaml", ".json") or (suffix != ".toml" and _YAML.search(text)):
        if suffix in (*_LIST_SUFFIXES, ".yml", ".yaml", ".json") or "dependencies" in text:
            file = File(path, text, documents.from_yaml(text, str(path)))
        return file, _of_yaml(file), []
    if suffix == ".toml" or _TOML.search(text):
        return (file := toml.parse(path, text)), _of_toml(file), []
    return file, *_of_list(file)


def _of_yaml(file: File) -> Kind:
    keys = {*file.document} if isinstance(file.document, dict) else set()
    if {"environments", "packages", "version"} <= keys:
        return pixi_lock.KIND
    if {"metadata", "package"} <= keys:
        return conda_lock.KIND
    if "dependencies" in keys:
        return environment_yml.KIND
    raise _unknown(file, "it has no list under `dependencies`")


def _of_toml(file: File) -> Kind:
    pixi, project = toml.table(file, "tool", "pixi"), toml.table(file, "project")
    if "workspace" in pixi or "project" in pixi or "channels" in project:
        return pixi_workspace.KIND
    if "channels" in toml.table(file, "workspace"):
        return pixi_workspace.KIND
    if project or toml.table(file, "dependency-groups"):
        return pyproject.KIND
    if "package" in file.document or "poetry" in toml.table(file, "tool"):
        raise _unknown(file, "let its tool write a requirements.txt, as `uv export` does")
    raise _unknown(file, "it has neither a [project] nor a [workspace] with channels")


def _of_list(file: File) -> tuple[Kind, list[str]]:
    """Many lines, such as numpy>=2, are both a conda spec and a requirement of pip's."""
    lines = [line for _, line in spec_list.entries(file)]
    name = f"{file.path.absolute().parent.name}/{file.path.name}".lower()
    name = name if name.startswith("requirements/") else file.path.name.lower()
    pips, condas = (sum(bool(p.search(line)) for line in lines) for p in (_ONLY_PIPS, _ONLY_CONDAS))
    is_frozen = all("==" in line and parsed(line) for line in lines)
    if file.path.suffix.lower() not in _LIST_SUFFIXES and not (
        is_frozen or _PIPS_NAME.search(name)
    ):
        raise _unknown(file, "")
    has_pips_pins = any("==" in line and parsed(line) for line in lines) and _PIPS_NAME.search(name)
    if condas > pips and not has_pips_pins:
        return spec_list.KIND, []
    if pips or (_PIPS_NAME.search(name) and not _CONDAS_NAME.search(name)):
        return requirements.KIND, []
    if not any(map(spec_list.is_spec, lines)):
        raise _unknown(file, "")
    if _CONDAS_NAME.search(name):
        return spec_list.KIND, ["it is read as conda specs"] * bool(_PIPS_NAME.search(name))
    if is_frozen:
        return requirements.KIND, ["it is read as pip's; for conda, put `conda` in its name"]
    return spec_list.KIND, ["it is read as conda specs; for pip, put `requirements` in its name"]


def _unknown(file: File, why: str) -> DataError:
    kinds = ", ".join(kind.title for kind in _KINDS)
    because = f": {why}" if why else ""
    return DataError(file.path, f"is no environment file{because}.\nThe kinds are: {kinds}")
