"""Recompressing a .conda file on every core, with its members in name order.

conda-build compresses on one thread, and orders members by chance. The format is a stored zip of
metadata.json, pkg-*.tar.zst and info-*.tar.zst; no member's content is changed here, except that
SOURCE_DATE_EPOCH replaces the time in info/index.json.
"""

import io
import json
import os
import shutil
import tarfile
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import zstandard

from gpu_recipes.errors import UsageError
from gpu_recipes.hashing import CHUNK
from gpu_recipes.workers import checkpoint

_WINDOW_LOG = 27
"""The largest window that zstd decoders accept by default."""
_JOB_SIZE = 32 << 20
"""Fixed, so that the bytes do not depend on the number of threads."""
_DENSER_MATCHING = {"ldm_hash_log": 22, "ldm_hash_rate_log": 5, "ldm_bucket_size_log": 4}
"""The libraries repeat their kernels at long range, for one GPU generation after another."""


@dataclass(frozen=True)
class Compression:
    fast: bool
    jobs: int
    epoch: int | None

    def compressor(self) -> zstandard.ZstdCompressor:
        parameters = zstandard.ZstdCompressionParameters.from_level(
            3 if self.fast else 12,
            window_log=_WINDOW_LOG,
            enable_ldm=True,
            job_size=_JOB_SIZE,
            overlap_log=4,
            threads=self.jobs,
            **({} if self.fast else _DENSER_MATCHING),
        )
        return zstandard.ZstdCompressor(compression_params=parameters)


def source_date_epoch() -> int | None:
    value = os.environ.get("SOURCE_DATE_EPOCH", "")
    if value and not value.isdecimal():
        raise UsageError(f"SOURCE_DATE_EPOCH must be a whole number of seconds, not {value!r}")
    return int(value) if value else None


def repack(source: Path, destination: Path, compression: Compression) -> None:
    """Consumes `source`, so that at most two forms of a package are on disk at once."""
    spools = {part: destination.with_suffix(f".{part}.tar") for part in ("pkg", "info")}
    destination.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(source) as old:
        metadata = old.read("metadata.json")
        for part, spool in spools.items():
            with old.open(f"{part}-{source.stem}.tar.zst") as packed, spool.open("wb") as file:
                shutil.copyfileobj(zstandard.ZstdDecompressor().stream_reader(packed), file, CHUNK)
    source.unlink()
    with zipfile.ZipFile(destination, "w") as new:
        new.writestr(zipfile.ZipInfo("metadata.json"), metadata)
        for part, spool in spools.items():
            entry = zipfile.ZipInfo(f"{part}-{source.stem}.tar.zst")
            large = spool.stat().st_size > zipfile.ZIP64_LIMIT * 0.9
            with (
                new.open(entry, "w", force_zip64=large) as packed,
                compression.compressor().stream_writer(packed, closefd=False) as output,
            ):
                _copy_in_order(spool, output, compression.epoch)
            spool.unlink()


def _copy_in_order(spool: Path, output: IO[bytes], epoch: int | None) -> None:
    with tarfile.open(spool, "r:") as old:
        for member in sorted(old, key=lambda member: member.name):
            content = old.extractfile(member) if member.isfile() else None
            header = tarfile.TarInfo(member.name)
            header.type, header.linkname, header.size = member.type, member.linkname, member.size
            header.mode = 0o755 if member.mode & 0o100 else 0o644
            header.mtime = int(member.mtime) if epoch is None else epoch
            if content and epoch is not None and member.name == "info/index.json":
                index = {**json.load(content), "timestamp": epoch * 1000}
                text = json.dumps(index, indent=2, sort_keys=True).encode()
                content, header.size = io.BytesIO(text), len(text)
            output.write(header.tobuf())
            while content and (chunk := content.read(CHUNK)):
                checkpoint()
                output.write(chunk)
            output.write(bytes(-header.size % tarfile.BLOCKSIZE))
    output.write(bytes(2 * tarfile.BLOCKSIZE))
