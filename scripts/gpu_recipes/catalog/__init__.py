"""What can be built: each recipe's pins and selection rules, validated on load."""
