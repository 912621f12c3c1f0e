"""Results go to standard output, as text or as JSON."""

import json
from argparse import Namespace


def report(arguments: Namespace, text: str, data: object) -> None:
    print(json.dumps(data, indent=2, default=str) if arguments.json else text)
