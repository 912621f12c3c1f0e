"""Runs a GitHub workflow's commands in order on this machine. Artifacts are folders."""

import json
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

import yaml

from support import real


def evaluate(expression, context):
    """Dotted paths, inside or around fromJSON and toJSON."""
    call = re.fullmatch(r"(fromJSON|toJSON)\((.*)\)(.*)", expression := expression.strip())
    value, path = context, expression
    if call:
        convert = json.loads if call[1] == "fromJSON" else json.dumps
        value, path = convert(evaluate(call[2], context)), call[3]
    for key in filter(None, path.split(".")):
        value = value[key]
    return value


def expand(text, context):
    return re.sub(r"\$\{\{(.*?)\}\}", lambda match: str(evaluate(match[1], context)), str(text))


def with_this_python(checkout):
    """Let a copy's scripts run on the tests' Python, and so make no environment of their own."""
    (checkout / "scripts/environment.py").write_text(
        f"from pathlib import Path\nROOT = Path({str(checkout)!r})\n"
        f"def prepare(*_): return Path({sys.executable!r})\n"
    )
    programs = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return {"PYTHONPATH": checkout / "scripts", "PATH": programs}


class Runner:
    def __init__(self, checkout, folder, variables, have="", key=""):
        self.checkout, self.folder, self.variables = checkout, folder, variables
        self.artifacts, self.commands, self.pull_requests = folder / "artifacts", [], []
        self.context = {"needs": {}, "vars": {"GPU_RECIPES_CHANNEL": have}}
        self.context["secrets"] = {"GPU_RECIPES_SIGNING_KEY": key}
        self.artifacts.mkdir(parents=True)

    def gpu_recipes(self, *arguments):
        """With the workflow's own checkout, whose catalog has the pins that it built from."""
        return real.gpu_recipes(*arguments, env={"PYTHONPATH": self.checkout / "scripts"})

    def run(self, path, inputs=None):
        workflow = yaml.safe_load((self.checkout / path).read_text())
        for name, job in workflow["jobs"].items():
            needs = job.get("needs", [])
            assert set([needs] if isinstance(needs, str) else needs) <= self.context["needs"].keys()
            matrix = job.get("strategy", {}).get("matrix")
            outputs = {}
            for entry in evaluate(matrix[3:-2], self.context)["include"] if matrix else [None]:
                context = {**self.context, "matrix": entry, "inputs": inputs, "steps": {}}
                if "uses" in job:
                    self.run(job["uses"], {k: expand(v, context) for k, v in job["with"].items()})
                else:
                    self._job(job, workflow.get("env", {}), context)
                    outputs = {k: expand(v, context) for k, v in job.get("outputs", {}).items()}
            self.context["needs"][name] = {"outputs": outputs}

    def _job(self, job, env, context):
        with tempfile.TemporaryDirectory(dir=self.folder) as name:
            home, context["github"] = Path(name), {"workspace": name, "token": "t0ken"}
            for step in job["steps"]:
                if not evaluate(step.get("if", "github"), context):
                    continue
                given = {key: expand(value, context) for key, value in step.get("with", {}).items()}
                action = step.get("uses", "").partition("@")[0]
                if action == "actions/checkout":
                    for each in self.checkout.iterdir():
                        (home / each.name).symlink_to(each)
                elif action == "actions/download-artifact":
                    # minimatch expands braces and stars as bash does.
                    script = f"shopt -s nullglob; echo {given.get('name') or given['pattern']}"
                    names = real.run("bash", "-c", script, cwd=self.artifacts)
                    found = [self.artifacts / name for name in names.stdout.split()]
                    for artifact in found:
                        # From v5 on, a pattern's only match gets no folder of its own.
                        inner = artifact.name if len(found) > 1 else ""
                        shutil.copytree(artifact, home / given["path"] / inner, dirs_exist_ok=True)
                elif action == "actions/upload-artifact":
                    self._upload(home, given["path"], self.artifacts / given["name"])
                elif action == "peter-evans/create-pull-request":
                    self.pull_requests.append((home / given["body-path"]).read_text())
                elif "run" in step:
                    variables = {
                        k: expand(v, context) for k, v in (env | step.get("env", {})).items()
                    }
                    outputs = self._command(expand(step["run"], context), home, variables)
                    context["steps"][step.get("id")] = {"outputs": outputs}

    def _upload(self, home, pattern, artifact):
        root = home / pattern.partition("/*")[0]
        matched = (file for line in pattern.splitlines() for file in home.glob(line))
        files = list(matched if "*" in pattern else root.rglob("[!.]*.*"))
        assert files
        for file in files:
            (artifact / file.relative_to(root)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, artifact / file.relative_to(root))

    def _command(self, script, home, variables):
        self.commands.append(script)
        (output := home / "output").write_text("")
        env = {**variables, **self.variables, "GITHUB_OUTPUT": output}
        real.run("bash", "-eo", "pipefail", "-c", script, cwd=home, env=env)
        return dict(line.split("=", 1) for line in output.read_text().splitlines())
