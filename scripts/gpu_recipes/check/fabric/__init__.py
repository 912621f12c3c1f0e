"""`doctor fabric`: which transport a job would really get on this node."""
