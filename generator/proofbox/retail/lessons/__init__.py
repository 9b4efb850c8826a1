"""The shipped lessons. Each folder has the same shape as an author's own lesson."""
