"""Questions about the machine that this runs on."""
