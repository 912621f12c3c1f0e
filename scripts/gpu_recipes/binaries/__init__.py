"""What an ELF file, a DLL or a static library is, read from its content without loading it."""
