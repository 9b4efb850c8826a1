"""The snapshot leak audit: which training rows hold a value from after their own date."""
