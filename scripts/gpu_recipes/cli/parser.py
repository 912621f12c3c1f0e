"""Every command's flags and help."""

import argparse
from collections.abc import Sequence
from typing import Any, NoReturn

from gpu_recipes import __version__
from gpu_recipes.cli import values
from gpu_recipes.util import urls, workers

_CHECKED = "an environment, an extracted folder, a package file, a channel or a bundle"


class _StoreOnce(argparse._StoreAction):
    """argparse's `store`, which refuses a second value in place of dropping the first."""

    def __call__(self, parser: Any, namespace: Any, value: Any, flag: str | None = None) -> None:
        if (first := parser.stored.setdefault(self.dest, value)) != value:
            raise argparse.ArgumentError(self, f"takes one value, but is given {first} and {value}")
        super().__call__(parser, namespace, value, flag)


class _DoctorHelp(argparse._HelpAction):
    """One parser takes every form of `doctor`. This shows only the named form's flags."""

    def __call__(self, parser: Any, namespace: Any, value: Any, flag: str | None = None) -> None:
        summary, example, add_flags = _DOCTOR_FORMS[namespace.topic]
        name = f"doctor {namespace.topic or ''}".strip()
        form = argparse.ArgumentParser(f"gpu-recipes {name}", **_help_texts(name, summary, example))
        _add_json(form)
        add_flags(form)
        if not namespace.topic:
            others = [(f"  doctor {topic}", f[0]) for topic, f in _DOCTOR_FORMS.items() if topic]
            listed = "\n".join(f"{words:<18}{text}" for words, text in others)
            form.epilog = f"other forms, each with its own --help:\n{listed}\n\n{form.epilog}"
        super().__call__(form, namespace, value, flag)


def _help_texts(name: str, summary: str, example: str) -> dict[str, Any]:
    return {
        "description": f"{summary[0].upper()}{summary[1:]}.",
        "epilog": f"example:\n  gpu-recipes {name} {example}",
        "formatter_class": argparse.RawDescriptionHelpFormatter,
    }


def make_parser(typed: Sequence[str] = ()) -> argparse.ArgumentParser:
    """The parser. `typed` is the command line, whose secrets are hidden in argparse's errors."""

    class Parser(argparse.ArgumentParser):
        def __init__(self, **settings: Any) -> None:
            super().__init__(**settings)
            self.register("action", None, _StoreOnce)

        def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
            """Let a positional list go on after a flag, as in `build ucx --fast nccl`."""
            self.stored: dict[str, object] = {}
            parsed, rest = super().parse_known_args(args, namespace)
            lists = [a.dest for a in self._actions if a.nargs == "*" and not a.option_strings]
            if lists and rest and not any(word.startswith("-") for word in rest):
                setattr(parsed, lists[0], [*getattr(parsed, lists[0]), *rest])
                return parsed, []
            return parsed, rest

        def error(self, message: str) -> NoReturn:
            for word in typed:
                message = message.replace(word, urls.without_parameters(word))
            super().error(urls.redact(message, map(urls.url_in, typed)))

    parser = Parser(
        prog="gpu-recipes",
        description="Conda packages of the GPU and RDMA stack, from checked vendor downloads.",
        epilog="example: gpu-recipes build cudatoolkit --core",
    )
    parser.add_argument("--version", action="version", version=f"gpu-recipes {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, example: str) -> argparse.ArgumentParser:
        texts = _help_texts(name, summary, example)
        added = commands.add_parser(name, help=summary, allow_abbrev=False, **texts)
        _add_json(added)
        return added

    build = command(
        "build", "build and test packages, and add them to a channel", "cudatoolkit --version 12.9"
    )
    build.add_argument(
        "recipes", nargs="*", metavar="RECIPE", help="beside --for, the compiled ones to serve too"
    )
    _add_channel(build)
    build.add_argument("--fast", action="store_true", help="compress less")
    build.add_argument(
        "--packer", choices=["direct", "conda-build"], help="default: direct, for a vendor recipe"
    )
    build.add_argument("--no-test", action="store_true", help="skip the package tests")
    build.add_argument("--verbose", action="store_true", help="show conda-build's output")
    build.add_argument(
        "--dry-run", action="store_true", help="only say what would be built and downloaded"
    )
    _add_force(build)
    for_file = build.add_argument_group("for an environment")
    _add_environment(for_file, "build what this file of conda's, pixi's or pip's needs")
    for_file.add_argument(
        "--name",
        type=values.name,
        metavar="NAME",
        help="what the channel records it as; default: the file's stem",
    )
    _add_selection(build)

    extract = command(
        "extract",
        "stage the files into any folder, with no conda",
        "cudatoolkit --core --prefix cuda",
    )
    extract.add_argument("recipes", nargs=1, metavar="RECIPE")
    extract.add_argument("--prefix", type=values.path, required=True, metavar="DIR")
    extract.add_argument("--dev", action="store_true", help="add headers and static libraries")
    extract.add_argument("--force", action="store_true", help="replace files that are not ours")
    _add_selection(extract)

    fetch = command(
        "fetch", "download and check the blobs", "cudatoolkit --platform win-64 --to blobs"
    )
    fetch.add_argument("recipes", nargs="+", metavar="RECIPE")
    fetch.add_argument(
        "--to", type=values.path, metavar="DIR", help="copy them here, for --blob-dir"
    )
    _add_selection(fetch)

    listing = command(
        "list", "show what can be built, or what a channel holds", "--channel channel"
    )
    listing.add_argument("recipe", nargs="?", metavar="RECIPE")
    listing.add_argument(
        "--channel",
        type=values.place,
        metavar="DIR|URL",
        help="show its requests and packages; with --matrix, leave out what it has",
    )

    matrix = listing.add_argument_group("for CI")
    matrix.add_argument("--matrix", action="store_true", help="print a job matrix, as JSON")
    matrix.add_argument(
        "--matrix-file", type=values.path, metavar="FILE", help="default: recipes/matrix.yaml"
    )
    matrix.add_argument(
        "--stage",
        choices=["first", "second", "install", "channel", "environments"],
        help="only that stage's jobs",
    )

    merge = command("merge", "gather packages into one indexed channel", "parts --channel channel")
    merge.add_argument("folders", type=values.path, nargs="+", metavar="DIR")
    _add_channel(merge)
    merge.add_argument("--dry-run", action="store_true", help="only say what would be added")
    _add_gate(merge)

    remove = command(
        "remove", "undo a build, or forget an environment", "cudatoolkit=12.8 --dry-run"
    )
    remove.add_argument("specs", nargs="*", metavar="SPEC", help="a conda spec, or a file name")
    _add_channel(remove)
    remove.add_argument(
        "--for",
        dest="names",
        action="append",
        default=[],
        metavar="NAME",
        help="forget this environment; repeatable",
    )
    remove.add_argument("--unused", action="store_true", help="collect what nothing wants")
    remove.add_argument(
        "--keep-files", action="store_true", help="only unlist, so that old lock files install"
    )
    remove.add_argument("--dry-run", action="store_true", help="only say what would go")
    _add_gate(remove)

    _add_channel(command("index", "make a channel's index agree with its files", "--channel c"))

    sign = command("sign", "sign a list of all that a channel serves", "--key ~/.ssh/id_ed25519")
    sign.add_argument(
        "--key",
        type=values.path,
        required=True,
        metavar="FILE",
        help="an ssh private key, or the .pub of one that is in the agent",
    )
    _add_channel(sign)
    _add_jobs(sign)
    _add_cache(sign)

    publish = command(
        "publish",
        "copy a channel to a folder or an rclone remote",
        "store:conda/gpu --url https://conda.example.org/gpu",
    )
    publish.add_argument("destination", metavar="DEST", help="a folder, or REMOTE:PATH")
    _add_channel(publish)
    publish.add_argument(
        "--url", type=values.address, help="where clients will find it; default: as last time"
    )
    publish.add_argument("--dry-run", action="store_true", help="only say what would be copied")
    publish.add_argument(
        "--restore", action="store_true", help="also what someone else has removed there"
    )
    _add_cache(publish)

    verify = command(
        "verify",
        "check that the files are whole, and that they load and work",
        "env\n  gpu-recipes verify env --signers allowed_signers --channel channel",
    )
    verify.add_argument("path", type=values.path, metavar="PATH", help=_CHECKED)
    verify.add_argument("--no-run", action="store_true", help="run none of the package's code")
    _add_jobs(verify)
    _add_cache(verify)
    _add_offline(verify)
    signed = verify.add_argument_group("against a signature")
    signed.add_argument(
        "--signers", type=values.path, metavar="FILE", help="ssh's file of allowed signers"
    )
    signed.add_argument(
        "--channel",
        type=values.channel,
        metavar="DIR|URL",
        help="the one with the signed list; default: PATH's own folder of origin, or ./channel",
    )
    vendor = verify.add_argument_group("against the vendor's downloads")
    vendor.add_argument(
        "--vendor", action="store_true", help="compare the files with the blobs that are pinned"
    )
    _add_blob_dir(vendor)

    sbom = command("sbom", "print a CycloneDX bill of materials", "env")
    sbom.add_argument("path", type=values.path, metavar="PATH", help=_CHECKED)

    bundle = command(
        "bundle",
        "make a channel that needs no network, with all that the specs need",
        "cudatoolkit=12.9 python --channel channel --to bundle",
    )
    bundle.add_argument("specs", nargs="*", metavar="SPEC")
    bundle.add_argument(
        "--channel", type=values.path, metavar="DIR", help="yours; with --for, default: ./channel"
    )
    bundle.add_argument("--to", type=values.path, required=True, metavar="DIR", help="a new folder")
    _add_platform(bundle)
    _add_environment(bundle, "take the specs from this file of conda's, pixi's or pip's")
    bundle.add_argument(
        "--name",
        dest="names",
        action="append",
        default=[],
        metavar="NAME",
        help="an environment that the channel records; repeatable. With no specs, default: all",
    )
    _add_cache(bundle)

    cache = command("cache", "show the cache's size, or prune it", "prune --older-than 7")
    cache.add_argument("action", nargs="?", choices=["size", "prune"], default="size")
    cache.add_argument(
        "--older-than", type=values.days, metavar="DAYS", help="since last use; default: 30"
    )
    cache.add_argument("--all", action="store_true", help="all that is not in use, programs too")
    _add_cache(cache)

    doctor = commands.add_parser(
        "doctor",
        help="tell whether an environment will work on this node, which fabric its jobs would get, "
        "what listing a channel would do to one, or which verbs library to link",
        usage="%(prog)s [channel|fabric|verbs] [--help] ...",
        allow_abbrev=False,
        add_help=False,
        # Two forms have --channel and --cache. The later one's accepts all that the earlier does.
        conflict_handler="resolve",
    )
    doctor.add_argument("-h", "--help", action=_DoctorHelp)
    doctor.add_argument("topic", nargs="?", choices=[topic for topic in _DOCTOR_FORMS if topic])
    for add_flags in (_add_json, _add_prefix, _add_doctor_verbs, _add_doctor_channel):
        add_flags(doctor)

    update = command(
        "update", "write new pins from the vendor's indexes", "cudatoolkit --source wheel"
    )
    update.add_argument("recipes", nargs="+", metavar="RECIPE")
    update.add_argument(
        "--version", default="newest", metavar="V", help="only the matching releases"
    )
    update.add_argument(
        "--source", action="append", metavar="S", help="only this source; repeatable"
    )
    update.add_argument(
        "--check", action="store_true", help="write nothing; exit 1 if there is news"
    )
    update.add_argument(
        "--offline",
        action="store_true",
        help="ask no index; only rewrite the generated files",
    )
    update.add_argument(
        "--upgrade", action="store_true", help="first rewrite a recipe of an older format"
    )
    return parser


def _add_prefix(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--prefix", type=values.path, metavar="DIR", help="default: the active environment"
    )


def _add_doctor_channel(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "specs",
        nargs="*",
        metavar="SPEC",
        help="what users install; default: every recorded environment",
    )
    parser.add_argument(
        "--channel",
        type=values.place,
        action="append",
        metavar="DIR|URL",
        help="the one to examine, default ./channel; repeat it for a channel in parts",
    )
    _add_environment(parser, "take the specs from this file of conda's, pixi's or pip's")
    _add_platform(parser)
    _add_cache(parser)


def _add_doctor_verbs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--cflags", action="store_true", help="print the compiler's flags")
    parser.add_argument("--libs", action="store_true", help="print the linker's flags")
    parser.add_argument(
        "--build", action="store_true", help="if there is none, build ours into the cache"
    )
    parser.add_argument("--source", metavar="S", help="what --build uses: upstream or debian")
    parser.add_argument(
        "--channel", metavar="DIR", help="where --build looks first, and adds its packages"
    )
    _add_cache(parser)


_DOCTOR_FORMS = {
    None: ("tell whether an environment will work on this node", "--prefix env", _add_prefix),
    "channel": (
        "tell what listing a channel would do to an environment",
        "--for environment.yml --cuda 12.9",
        _add_doctor_channel,
    ),
    "fabric": ("tell which transport a job would get on this node", "--prefix env", _add_prefix),
    "verbs": ("tell which verbs library to link", "--cflags --libs", _add_doctor_verbs),
}
"""By the word after `doctor`: the summary, an example, and the function that adds the flags."""


def _add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def _add_selection(parser: argparse.ArgumentParser) -> None:
    what = parser.add_argument_group("what to use")
    what.add_argument("--version", metavar="V", help="12.9.1, or 12.9 or 12 for the newest match")
    _add_platform(what)
    what.add_argument("--arm-variant", metavar="sbsa|tegra", help="server Arm (default) or Jetson")
    what.add_argument(
        "--source", metavar="S", help="auto, wheel, redist, runfile, exe, deb, debian or upstream"
    )
    what.add_argument(
        "--installer", default="", metavar="NAME", help="another installer that the catalog lists"
    )
    what.add_argument("--core", action="store_true", help="only cudatoolkit-core")
    what.add_argument("--compiler", action="store_true", help="add nvcc and its tools")
    what.add_argument(
        "--runpath",
        action="append",
        metavar="ENTRY",
        help="origin, compat, compat-orin or the driver's folder; repeatable. "
        "vendor keeps NVIDIA's bytes",
    )
    what.add_argument(
        "--prefer",
        action="append",
        default=[],
        metavar="MEMBER",
        help="take this copy of a file that the blobs hold twice; repeatable",
    )
    what.add_argument(
        "--variant",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="a key of conda_build_config.yaml; repeatable",
    )

    files = parser.add_argument_group("files that you already have")
    files.add_argument(
        "--blob",
        type=values.path,
        action="append",
        default=[],
        metavar="FILE",
        help="use this in place of the pinned files; repeatable, applied in order",
    )
    _add_blob_dir(files)
    files.add_argument(
        "--checksums",
        type=values.place,
        metavar="FILE",
        help="an md5sum.txt or sha256sum list, as a path or a URL",
    )
    files.add_argument(
        "--manifest", type=values.path, metavar="FILE", help="an l4t_cuda.yaml or a redistrib JSON"
    )

    how = parser.add_argument_group("how to run")
    _add_jobs(how)
    _add_cache(how)
    _add_offline(how)


def _add_blob_dir(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--blob-dir",
        type=values.path,
        action="append",
        default=[],
        metavar="DIR",
        help="look here before downloading (also DEBUG_INSTALLER_PATH)",
    )


def _add_channel(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--channel",
        type=values.path,
        default=values.CHANNEL,
        metavar="DIR",
        help="default: ./channel",
    )


def _add_force(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--force", action="store_true", help="go on though it harms a recorded environment"
    )


def _add_gate(parser: argparse.ArgumentParser) -> None:
    gate = parser.add_argument_group("trying and mending the recorded environments")
    _add_force(gate)
    gate.add_argument("--no-test", action="store_true", help="skip the tests of what a mend builds")
    _add_offline(gate)
    _add_cache(gate)


def _add_environment(parser: argparse._ActionsContainer, use: str) -> None:
    parser.add_argument(
        "--for",
        dest="environment",
        type=values.path,
        action="append",
        default=[],
        metavar="FILE",
        help=f"{use}; repeatable",
    )
    parser.add_argument(
        "--environment",
        dest="parts",
        action="append",
        default=[],
        metavar="E",
        help="only this environment of a pixi file, or also this extra or group of a "
        "pyproject.toml; repeatable",
    )
    parser.add_argument(
        "--python", type=values.python, metavar="X.Y", help="for a file that is all for pip"
    )
    for flag, metavar, meaning in (
        ("--cuda", "V", "the CUDA that the nodes' driver supports, such as 12.9"),
        ("--cuda-arch", "CC", "the lowest compute capability of their GPUs, such as 8.0"),
        ("--glibc", "V", "their glibc, such as 2.28"),
        ("--archspec", "CPU", "their oldest CPU, such as x86_64_v3 or zen3"),
    ):
        parser.add_argument(flag, default="", metavar=metavar, help=meaning)


def _add_platform(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--platform", metavar="P", help="linux-64, linux-aarch64, linux-ppc64le or win-64"
    )


def _add_jobs(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--jobs",
        type=values.positive,
        default=workers.available_cores(),
        metavar="N",
        help="cores to use; default: all",
    )


def _add_offline(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--offline", action="store_true", help="never open a connection")


def _add_cache(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--cache", type=values.path, metavar="DIR", help="also GPU_RECIPES_CACHE")
