"""Coverage-guided fuzzing of one parser, outside CI. It needs `pip install atheris`.

python tests/fuzz.py NAME -max_total_time=60
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["gpu_recipes", "tarfile"]):
    from support.parsers import PARSERS, REFUSALS

parse, sample = PARSERS[sys.argv[1]]


def one(data):
    with suppress(*REFUSALS):
        parse(data)


corpus = tempfile.mkdtemp()
Path(corpus, "sample").write_bytes(sample)
atheris.Setup([sys.argv[0], corpus, "-timeout=10", *sys.argv[2:]], one)
atheris.Fuzz()
