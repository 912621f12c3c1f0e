"""What any part may use: errors, URLs, hashes, files, YAML, versions and threads."""
