"""The only code that touches the network. It returns verified files from a cache."""
