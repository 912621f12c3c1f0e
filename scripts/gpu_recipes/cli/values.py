"""The kinds of value that flags take."""

import argparse
import os
import re
from collections.abc import Sequence
from pathlib import Path

from gpu_recipes.util.errors import UsageError
from gpu_recipes.util.urls import Url

CHANNEL = Path("channel")
NODE_FLAGS = ("cuda", "cuda_arch", "glibc", "archspec")
"""The flags that describe the machines that an environment is for, by argparse's names."""


def path(text: str) -> Path:
    """A path or a file: URL. ~ is expanded here, since a shell leaves --flag=~/folder as it is."""
    if (url := Url(text)).is_local:
        return url.local_path
    if url.scheme:
        raise argparse.ArgumentTypeError(f"expected a path on this machine, not the URL {url}")
    if re.match(r"(?i)[a-z][a-z0-9+]+:/.*@", text, re.S):
        raise argparse.ArgumentTypeError("expected a path, not a URL that has lost one slash")
    return Path(os.path.expanduser(text))


def place(text: str) -> Url | Path | None:
    """A path or an http(s) URL. None for an empty word, which is how CI says "neither"."""
    if not (url := Url(text)).scheme or url.is_local:
        return path(text) if text else None
    if not url.is_http or url.problem:
        raise argparse.ArgumentTypeError(f"{url} {url.problem or 'is not an http or https URL'}")
    return url


def channel(text: str) -> Url | Path | None:
    """A channel, also by the link to its page."""
    return place(re.sub(r"/index\.html(?=$|[?#])", "", text))


def address(text: str) -> Url:
    """Where others find a channel: an http(s) URL, or a folder as they see it."""
    if isinstance(found := channel(text), Url):
        return found
    if not (found and found.is_absolute()):
        raise argparse.ArgumentTypeError("expected an http, https or file URL, or an absolute path")
    return Url.of(found)


def name(text: str) -> str:
    from gpu_recipes.channel.requests import NAME  # Every command imports this module.

    try:
        return NAME(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def python(text: str) -> str:
    if not re.fullmatch(r"3\.[0-9]{1,2}(\.[0-9]{1,3})?", text):
        raise argparse.ArgumentTypeError(f"expected a Python such as 3.12, not {text!r}")
    return text


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a number from 1 up, not {text!r}")
    return int(text)


def days(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a whole number of days, not {text!r}")
    return int(text)


def node_flags(arguments: argparse.Namespace) -> dict[str, str]:
    return {name: getattr(arguments, name) for name in NODE_FLAGS}


def require_no_file(words: Sequence[str]) -> None:
    for word in (
        w for w in words if w.lower().endswith((".yml", ".yaml", ".toml", ".lock", ".txt"))
    ):
        raise UsageError(f"each environment file goes after its own --for, as in --for {word}")


def require_either(words: Sequence[str], files: Sequence[Path], what: str) -> None:
    """Require positional words or --for files, but not both. `what` describes the words."""
    require_no_file(words)
    if bool(words) == bool(files):
        raise UsageError(f"give either {what}, or --for FILE")


def require_file_for_its_flags(arguments: argparse.Namespace) -> None:
    if (arguments.parts or arguments.python) and not arguments.environment:
        raise UsageError("--environment and --python go with --for FILE")
