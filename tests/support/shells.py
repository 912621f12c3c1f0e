"""Running activation scripts in real shells, and reading the variables that they leave."""

from support import real

EXTENSIONS = {"sh": "sh", "bash": "sh", "zsh": "sh", "fish": "fish", "tcsh": "csh", "pwsh": "ps1"}
_COMMANDS = {
    "sh": lambda: ["/bin/sh", "-eu"],
    "bash": lambda: ["/bin/bash", "-eu"],
    "zsh": lambda: [real.system_tool("zsh"), "-feu"],
    "fish": lambda: [real.tool("fish"), "--no-config"],
    "tcsh": lambda: [real.tool("tcsh"), "-f"],
    "pwsh": lambda: [real.tool("pwsh", "powershell"), "-NoProfile"],
}
_SHELLS_OWN = ("_", "PWD", "OLDPWD", "SHLVL")


def command(shell):
    """Call it before a fixture swaps the cache, which has the shells from conda-forge."""
    return _COMMANDS[shell]()


def sourcing(shell, scripts):
    word = "." if EXTENSIONS[shell] in ("sh", "ps1") else "source"
    return "".join(f"{word} '{script}'\n" for script in scripts)


def conda_scripts(shell, prefix, verb="activate"):
    """In conda's order."""
    scripts = prefix.glob(f"etc/conda/{verb}.d/*.{EXTENSIONS[shell]}")
    return sourcing(shell, sorted(scripts, reverse=verb == "deactivate"))


def variables_after(start, steps, variables, folder):
    """The variables before the first step and after each. `start` is the shell's command."""
    show = "/usr/bin/env -0; /usr/bin/printf 'END\\0'\n"
    given = (f"{name}={value}" for name, value in {"PATH": "/usr/bin:/bin", **variables}.items())
    script = show + "".join(f"{step}\n{show}" for step in steps)
    result = real.run("env", "-i", f"HOME={folder}", *given, *start, "-c", script, cwd=folder)
    assert not result.stderr
    listings = (text.split("\0")[:-1] for text in result.stdout.split("END\0")[:-1])
    pairs = ((line.strip("\n").split("=", 1) for line in lines) for lines in listings)
    return [{name: value for name, value in some if name not in _SHELLS_OWN} for some in pairs]


def activated(shell, prefix, variables):
    steps, variables = [conda_scripts(shell, prefix)], {"CONDA_PREFIX": prefix, **variables}
    return variables_after(command(shell), steps, variables, prefix)[-1]
