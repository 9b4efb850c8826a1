"""An author's folder, read: its settings, its lessons and their stored results."""
