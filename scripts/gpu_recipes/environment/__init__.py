"""What a user's environment needs of our channel, and what listing the channel does to it."""
