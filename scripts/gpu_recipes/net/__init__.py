"""The only code that opens connections. It returns verified files from a cache."""
