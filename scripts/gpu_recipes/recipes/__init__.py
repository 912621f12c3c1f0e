"""Reading recipes and their pins, and resolving their rules into outputs."""
