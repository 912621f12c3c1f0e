"""The commands that hand a channel to others: `sign` and `publish`."""

from argparse import ArgumentTypeError, Namespace
from pathlib import Path

from gpu_recipes.channel import page, signing
from gpu_recipes.channel.publish import rclone
from gpu_recipes.channel.publish.destination import Destination, Folder
from gpu_recipes.channel.publish.flow import Options, publish
from gpu_recipes.check import signed_list
from gpu_recipes.check.ssh_keygen import SshKeygen
from gpu_recipes.cli import values
from gpu_recipes.cli.output import report
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.util.errors import UsageError, first_lines, printable
from gpu_recipes.util.urls import Url
from gpu_recipes.util.wording import amount, counted

_MOST_CHANGES = 40


def run_sign(arguments: Namespace) -> int:
    channel, fetcher = arguments.channel.absolute(), Fetcher.from_environment(arguments.cache)
    result = signing.sign(channel, arguments.key, SshKeygen.find(fetcher), arguments.jobs)
    signed, changes = result.signed, result.changes
    # What the signer now vouches for that the earlier list did not have.
    lines = [f"{kind} {printable(name)}" for name, kind in (changes or {}).items()]
    packages = counted(len(signed.packages), "package")
    summary = f"{packages} and {counted(len(signed.files), 'other file')}"
    lines = [*first_lines(lines, _MOST_CHANGES), f"{channel}: signed {summary} with {signed.key}"]
    data = {
        "channel": channel,
        "list": channel / signed_list.FILE,
        "signature": channel / signed_list.SIGNATURE,
        "key": signed.key,
        "packages": len(signed.packages),
        "changes": changes,
    }
    report(arguments, "\n".join(lines), data)
    return 0


def run_publish(arguments: Namespace) -> int:
    channel, is_dry = arguments.channel.absolute(), arguments.dry_run
    fetcher = Fetcher.from_environment(arguments.cache)
    destination = _destination(arguments.destination, channel, fetcher)
    options = Options(arguments.url, is_dry, arguments.restore)
    result = publish(channel, destination, options, fetcher)
    kinds = {
        "uploaded": ("copied", "would copy", [*map(Path.as_posix, result.uploaded)]),
        "relisted": ("listed again", "would list again", [*map(Path.as_posix, result.relisted)]),
        "updated": ("wrote", "would write", result.updated),
        "retired": ("unlisted", "would unlist", [*map(Path.as_posix, result.retired)]),
        "deleted": ("deleted", "would delete", result.deleted),
    }
    lines = [f"{kind[is_dry]} {printable(name)}" for kind in kinds.values() for name in kind[2]]
    size, state = sum(result.uploaded.values()), "signed" if result.is_signed else "not signed"
    new = f"{counted(len(result.uploaded), 'new package')}, {amount(size)}"
    lines.append(f"{destination}: {new}; {state}; {'a dry run' if is_dry else 'read back'}")
    if result.url and result.has_page and not is_dry:
        lines.append(f"Send your colleagues to {result.url}/{page.FILE}")
    data = {"channel": channel, "destination": str(destination), "url": result.url or None}
    data |= {"dry_run": is_dry, "signed": result.is_signed, "size": size}
    report(arguments, "\n".join(lines), data | {key: kind[2] for key, kind in kinds.items()})
    return 0


def _destination(text: str, channel: Path, fetcher: Fetcher) -> Destination:
    if not text or ((url := Url(text)).scheme and not url.is_local):
        raise UsageError(
            "DEST is a folder, or REMOTE:PATH for a remote that `rclone config` has made, as in "
            "store:bucket/gpu. A URL for clients goes after --url."
        )
    if rclone.is_remote(text) and not url.is_local:
        return rclone.Remote(text, fetcher)
    if "=" in text.partition("/")[0]:
        raise UsageError("DEST is not a whole connection string, which ends in :PATH")
    try:
        return Folder(values.path(text).absolute(), channel)
    except ArgumentTypeError as error:
        raise UsageError(f"DEST: {error}") from error
