"""The library that the gpu-recipes conda recipes share.

The command line is the public interface; docs/reference.md lists what is kept stable.
"""

__version__ = "0.1.0"
