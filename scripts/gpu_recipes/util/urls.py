"""Addresses that may hold a secret: a login, a conda token, a query or a fragment."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import quote, unquote, unquote_to_bytes, urljoin

_START = re.compile(r"(?<![a-z0-9+])[a-z][a-z0-9+]*://", re.I)
# Used in place of urlsplit, which raises on some passwords with a message that quotes them.
_PARTS = re.compile(
    r"(?:(?P<scheme>[a-z][a-z0-9+.-]*)://(?:(?P<login>[^/?#]*)@)?(?P<host>[^/?#]*))?"
    r"(?P<path>[^?#]*)(?P<rest>.*)",
    re.I | re.S,
)
_HOST = re.compile(r"([\w.~%*-]*|\[[0-9a-f:.]+(%\w+)?\])(:\d{0,5})?", re.I)
_TOKEN = re.compile(r"(?<=^/t/)[^/]+(?=/|$)|(?<=/t/)[\w-]{12,}(?=/)")
PLAIN_MARKS = "%/:.~+!@=,[]-"
"""What a channel's address in a lock may hold unquoted. After ? or #, the file would not count."""
PARAMETER = re.compile(r""",(\w+)(?:=((?:"[^"]*")+|(?:'[^']*')+|[^,:]*))?""")
REMOTE = re.compile(rf"(?P<name>:?[\w.+@ -]+)(?P<parameters>(?:{PARAMETER.pattern})*):")
"""The start of rclone's REMOTE:PATH. In a connection string, the parameters may be credentials."""
_HIDDEN = "***"
_SHORTEST_SECRET = 4
"""A shorter secret is not searched for, since it would match all over a program's output."""


@dataclass(frozen=True, repr=False)
class Url:
    """An address that hides its secrets when printed or pickled. Text with no scheme is a path."""

    typed: str = ""
    """The text as the user gave it, secrets included.

    It is written only to the user's own files.
    """

    @classmethod
    def of(cls, folder: Path) -> "Url":
        return cls(folder.absolute().as_uri())

    def __str__(self) -> str:
        if not self.scheme:
            return self.typed
        host, path = self._part("host"), self._part("path")
        if self._is_host_ambiguous:
            before, at, after = self.typed.partition("://")[2].rpartition("@")
            # If a ? or a # comes before the @, what follows the @ may be the end of a secret query.
            is_host_next = at and not re.search("[?#]", before)
            rest = str(Url(f"x://{after}")).removeprefix("x://") if is_host_next else ""
            return f"{self.scheme}://{_HIDDEN}{at if is_host_next else ''}{rest}"
        return f"{self.scheme}://{host}{_TOKEN.sub(_HIDDEN, path) if host else path}"

    def __repr__(self) -> str:
        return f"Url({str(self)!r})"

    def __reduce__(self) -> tuple[type["Url"], tuple[str]]:
        return Url, (str(self),)

    def __bool__(self) -> bool:
        return bool(self.typed)

    def __truediv__(self, tail: str) -> "Url":
        return self._with_path(f"{self._part('path').rstrip('/')}/{tail}")

    def __add__(self, tail: str) -> "Url":
        """Append to the path, so that a query stays at the end."""
        return self._with_path(self._part("path") + tail)

    def replace(self, old: str, new: str) -> "Url":
        return self._with_path(self._part("path").replace(old, new))

    def join(self, link: str) -> "Url":
        """Where a link on this page leads. A link to the same host inherits this URL's login."""
        target = Url(link if _START.match(link) else urljoin(self.without_login, link))
        if target.origin != self.origin or target.login or not self.login:
            return target
        return Url(target.typed.replace("://", f"://{self._part('login')}@", 1))

    @property
    def scheme(self) -> str:
        return self._part("scheme").lower()

    @property
    def has_secret(self) -> bool:
        return bool(self.scheme) and str(self).partition(":")[2] != self.typed.partition(":")[2]

    @property
    def without_secrets(self) -> str:
        """A channel's address, for a file that others read. Their own settings add the login."""
        return str(self).rstrip("/").replace(f"/t/{_HIDDEN}", "")

    @property
    def is_http(self) -> bool:
        return self.scheme in ("http", "https")

    @property
    def is_local(self) -> bool:
        return self.typed.lower().startswith("file:")

    @property
    def local_path(self) -> Path:
        """What a file: URL names."""
        from urllib.request import url2pathname

        path = self._part("path").removeprefix("file:")
        return Path(url2pathname(path) if os.name == "nt" else os.fsdecode(unquote_to_bytes(path)))

    @property
    def origin(self) -> tuple[str, str]:
        return self.scheme, self._part("host")

    @property
    def name(self) -> str:
        """The last part of the printed path."""
        return str(self).rpartition("/")[2]

    @property
    def problem(self) -> str:
        """Why the URL is malformed, or "" if it is not."""
        if _HOST.fullmatch(self._part("host")) and (self._part("host") or not self.is_http):
            return ""
        return "is malformed; in a password, write / as %2F, ? as %3F and # as %23"

    @property
    def login(self) -> tuple[str, str] | None:
        user, _, password = self._part("login").partition(":")
        return (unquote(user), unquote(password)) if user or password else None

    @property
    def without_login(self) -> str:
        """The address to request: no login, but the query is kept."""
        return self._text("")

    def reveal(self) -> str:
        """The whole address, for another program to connect to. The login is percent-encoded."""
        return self._text(quote(self._part("login"), safe="%:", errors="surrogateescape"))

    @property
    def secrets(self) -> set[str]:
        """Its secrets, in each spelling that another program might print."""
        if not self.scheme:
            return set()
        login = self.typed.partition("://")[2].rpartition("@")[0]
        login = login if self._is_host_ambiguous else self._part("login")
        user, colon, password = login.partition(":")
        secrets = {password if colon else user, self._part("rest")[1:]}
        secrets |= set(_TOKEN.findall(self._part("path"))) if self._part("host") else set()
        secrets |= {unquote(secret) for secret in secrets}
        secrets |= {quote(secret, safe="%:", errors="surrogateescape") for secret in secrets}
        return {secret for secret in secrets if len(secret) >= _SHORTEST_SECRET}

    @property
    def _is_host_ambiguous(self) -> bool:
        """Whether part of a password may have been parsed as the host or the path.

        That happens if it has a bare /, ? or #. In https://me:pa/ss@host, the host seems to be
        `me:pa`.
        """
        host, later = self._part("host"), self._part("path") + self._part("rest")
        is_plain = not self._part("login") and ":" not in host and ("." in host or not host)
        return not _HOST.fullmatch(host) or ("@" in later and not is_plain)

    @cached_property
    def _parts(self) -> dict[str, str]:
        match = _PARTS.fullmatch(self.typed)
        return match.groupdict("") if match else {}

    def _part(self, name: str) -> str:
        return self._parts[name]

    def _with_path(self, path: str) -> "Url":
        if self.problem:
            return Url(self.typed + path.removeprefix(self._part("path").rstrip("/")))
        return Url(self._text(self._part("login"), path))

    def _text(self, login: str, path: str | None = None) -> str:
        start = f"{self.scheme}://{login}{'@' if login else ''}" if self.scheme else ""
        path = self._part("path") if path is None else path
        return start + self._part("host") + path + self._part("rest")


NO_URL = Url()


def variables_in(text: str) -> list[str]:
    """The names of the environment variables that `os.path.expandvars` would replace."""
    return re.findall(r"\$\{?(\w+)", text)


def with_variables(text: str, names: Iterable[str]) -> str:
    """The text with ${NAME} in place of each of these variables' values, which may be tokens."""
    values = {os.environ.get(name, ""): name for name in names}
    pattern = "|".join(map(re.escape, sorted(filter(None, values), key=len)[::-1]))
    return re.sub(pattern, lambda value: f"${{{values[value[0]]}}}", text) if pattern else text


def without_parameters(remote: str) -> str:
    """rclone's REMOTE:PATH, with the parameters of a connection string hidden."""
    if not (match := REMOTE.match(remote)) or not match["parameters"]:
        return remote
    return f"{match['name']},{_HIDDEN}:{clean(remote[match.end() :])}"


def url_in(text: str) -> Url:
    """The URL at the end of a word, as in --flag=URL. It is empty if the word has none."""
    start = _START.search(text)
    return Url(text[start.start() :] if start else "")


def clean(text: str) -> str:
    """A word such as --flag=URL, with that URL's secrets hidden."""
    url = url_in(text)
    return text.removesuffix(url.typed) + str(url)


def hide(text: str, secrets: Iterable[str]) -> str:
    """The longest secret goes first, since a shorter one may be a part of it."""
    for secret in sorted(secrets, key=lambda secret: (-len(secret), secret)):
        text = text.replace(secret, _HIDDEN) if len(secret) >= _SHORTEST_SECRET else text
    return text


def redact(text: str, known: Iterable[Url] = ()) -> str:
    """Hide secrets in another program's output, which may quote the URLs that it was given."""
    for url in known:
        for spelling in (url.typed, url.reveal()) if str(url) != url.typed else ():
            text = text.replace(spelling, str(url))
        text = hide(text, url.secrets)
    return re.sub(r"(?<!\S)\S*?://\S*(?<![:,.;)'\"])", lambda word: clean(word[0]), text)
