"""`interrupt.py HOW PATTERN NUMBER ARGUMENT...` runs gpu-recipes, and strikes at its NUMBERth
change to a path that matches. With 0 it only prints how many there are. With FIRST=>PATTERN,
counting starts after a change that matches FIRST."""

import errno
import itertools
import os
import re
import signal
import sys

from gpu_recipes.cli import main

how, pattern, number, *arguments = sys.argv[1:]
first, _, pattern = pattern.rpartition("=>")
counter = itertools.count(1)
sys.dont_write_bytecode = True  # Only the first run would write it, and it may match.


def watch(event, details):
    global first
    writing = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
    changing = writing or event in ("os.rename", "os.symlink", "shutil.copyfile")
    changing |= how == "SIGKILL" and event == "os.remove"
    if changing and first:
        first = "" if re.search(first, repr(details[:2])) else first
    elif changing and re.search(pattern, repr(details[:2])) and next(counter) == int(number):
        if how == "ENOSPC":
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(details[0]))
        os.kill(os.getpid(), signal.Signals[how])


signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits "ignore".
sys.addaudithook(watch)
status = main(arguments)
print(next(counter) - 1)
sys.exit(status)
