"""Writing new pins from the vendors' indexes."""
