"""What a command may touch, and the two back ends that hold it to that."""
