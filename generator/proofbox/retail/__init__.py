"""The shop course: its orders, its labs, their independent rebuild, and its three lessons."""
