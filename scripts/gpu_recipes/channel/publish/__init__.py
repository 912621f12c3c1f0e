"""`publish`: copying a channel to a folder or an rclone remote that clients read meanwhile."""
