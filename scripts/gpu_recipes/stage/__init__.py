"""Deciding which members are wanted and where each goes. Nothing here knows a container format."""
