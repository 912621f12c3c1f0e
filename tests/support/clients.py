"""conda, micromamba and pixi as the clients of one channel's URL."""

from gpu_recipes.formats import conda_meta
from support import real


class Conda:
    def __init__(self, program, url, folder):
        self.program, self.url, self.folder = program, url, folder

    def cache(self, name):
        """A lock file is used on another machine. A solve has seen the earlier index."""
        return self.folder / ("empty" if name == "locked" else "cache")

    def create(self, name, *arguments):
        prefix, cache = self.folder / name, self.cache(name)
        env = {"CONDA_PKGS_DIRS": cache / "pkgs", "MAMBA_ROOT_PREFIX": cache}
        command = [
            self.program,
            "create",
            "-y",
            "-p",
            prefix,
            "--override-channels",
            "-c",
            self.url,
        ]
        real.run(*command, *arguments, env={**env, "CONDA_REGISTER_ENVS": "false"})
        return prefix

    solve = create

    def lock(self, prefix):
        verb = ["list", "--sha256"] if self.program.name == "conda" else ["env", "export", "--md5"]
        text = real.run(self.program, *verb, "--explicit", "-p", prefix).stdout
        assert text.count("#", text.index("@EXPLICIT")) == 2
        (self.folder / "lock.txt").write_text(text)

    def from_lock(self, name):
        return self.create(name, "--file", self.folder / "lock.txt")


class Pixi(Conda):
    def solve(self, name, *specs, lock=""):
        (project := self.folder / name).mkdir(parents=True)
        (project / "pixi.toml").write_text(
            f"[workspace]\nchannels = ['{self.url}']\nplatforms = ['linux-64']\n[dependencies]\n"
            + "".join(f"{spec} = '*'\n" for spec in specs)
        )
        if lock:
            (project / "pixi.lock").write_text(lock)
        env = {"PIXI_CACHE_DIR": self.cache(name)}
        real.run(self.program, "install", *["--locked"] * bool(lock), cwd=project, env=env)
        return project / ".pixi/envs/default"

    def lock(self, prefix):
        self.locked = (prefix.parents[2] / "pixi.lock").read_text()

    def from_lock(self, name):
        return self.solve(name, "app", lock=self.locked)


def versions(prefix):
    return {name: each.version for name, each in conda_meta.installed_in(prefix).items()}
