"""ssh keys, and changing an installed file together with all that records it."""

import hashlib
import json
from dataclasses import replace

from gpu_recipes.formats import config_yaml
from support import real


class Key:
    def __init__(self, folder, name="team", kind="ed25519", comment=None):
        self.private, self.public = folder / name, folder / f"{name}.pub"
        words = ["-t", kind, "-N", "", "-C", comment or f"the {name}", "-f", self.private]
        real.run(real.tool("ssh-keygen", "openssh"), "-q", *words)
        self.signers = folder / f"{name}.signers"
        self.signers.write_text(f"{name}@example.org {self.public.read_text()}")


def edit_config(prefix, change, packages="*"):
    """Apply `change` to config yamls, and give conda's records their new hashes."""
    for path in prefix.glob(f"lib/{packages}_config.yaml"):
        config = config_yaml.load(path)
        if (changed := change(config)) != config:
            _write(prefix, config.path, config_yaml.render(changed).encode())


def forge(prefix, name, data, **fields):
    """Replace a file so that `verify` alone finds nothing."""
    new = {"sha256": hashlib.sha256(data).hexdigest(), "size": len(data), "changes": (), **fields}

    def change(config):
        files = (replace(file, **new) if file.path == name else file for file in config.files)
        return replace(config, files=(*files,))

    _write(prefix, name, data)
    edit_config(prefix, change)


def edit_records(prefix, change):
    """Apply `change` to the list of paths in each of conda's records."""
    for path in prefix.glob("conda-meta/*.json"):
        record = json.loads(path.read_text())
        record["paths_data"]["paths"] = [*change(record["paths_data"]["paths"])]
        path.write_text(json.dumps(record))


def _write(prefix, name, data):
    (prefix / name).unlink()  # It may be a hard link into the installer's cache.
    (prefix / name).write_bytes(data)
    digest = hashlib.sha256(data).hexdigest()
    new = {"sha256": digest, "sha256_in_prefix": digest, "size_in_bytes": len(data)}
    edit_records(prefix, lambda paths: (p | new if p["_path"] == name else p for p in paths))
