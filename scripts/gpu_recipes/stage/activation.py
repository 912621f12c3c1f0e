"""Scripts that set a package's variables on activation, and put back what was there before."""

import re
import textwrap
from collections.abc import Iterator, Mapping

from gpu_recipes.recipes.additions import additions_of, variables_of
from gpu_recipes.recipes.package_rules import Exports
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.stage.layout import Placed, written

# SAVED starts with "=" if the variable was set, so that an empty value differs from none. A script
# that runs twice keeps the first.
_SCRIPTS = {
    "sh": (
        ': "${SAVED:=${NAME+=}${NAME--}}"\nexport SAVED NAME="VALUE"\n',
        'case "${SAVED-}" in\n    "="*) export NAME="${SAVED#=}" ;;\n    -) unset NAME ;;\nesac\n'
        "unset SAVED\n",
    ),
    "bat": (
        '@if not defined SAVED set "SAVED=-%NAME%"\r\n@set "NAME=VALUE"\r\n',
        '@if defined SAVED set "NAME=%SAVED:~1%"\r\n@set "SAVED="\r\n',
    ),
    "ps1": (
        'if (-not $Env:SAVED) { $Env:SAVED = "-$Env:NAME" }\r\n$Env:NAME = "VALUE"\r\n',
        "if ($Env:SAVED) { $Env:NAME = $Env:SAVED.Substring(1) }\r\n$Env:SAVED = $null\r\n",
    ),
}
_PREFIX = {
    "linux": {"sh": "$CONDA_PREFIX"},
    "win": {"bat": "%CONDA_PREFIX%", "ps1": "$Env:CONDA_PREFIX"},
}


def scripts(plan: Plan, package: str) -> Iterator[Placed]:
    folders = variables_of(plan, package)
    for shell, prefix in _PREFIX[plan.target.os].items():
        slash = "/" if shell == "sh" else "\\"
        plain = Exports({name: prefix + at.replace("/", slash) for name, at in folders.items()})
        exports = additions_of(plan, package).exports if shell == "sh" else ()
        groups, (setting, restoring) = (plain, *exports), _SCRIPTS[shell]
        if not (names := {name: "" for each in groups for name in each.values}):
            continue
        # Exports build on what the compilers' scripts set, so they come last and go first.
        file = f"{'zz-' * bool(exports)}{package}.{shell}"
        text = "".join(_guarded(each.only_if, _filled(setting, each.values)) for each in groups)
        yield written(f"etc/conda/activate.d/{file}", text, package)
        yield written(f"etc/conda/deactivate.d/{file}", _filled(restoring, names), package)


def _guarded(condition: str, lines: str) -> str:
    return f"if {condition}; then\n{textwrap.indent(lines, '    ')}fi\n" if condition else lines


def _filled(template: str, values: Mapping[str, str]) -> str:
    def lines(name: str, value: str) -> str:
        words = {"SAVED": f"GPU_RECIPES_SAVED_{name}", "NAME": name, "VALUE": value}
        return re.sub("|".join(words), lambda found: words[found[0]], template)

    return "".join(lines(*each) for each in values.items())
