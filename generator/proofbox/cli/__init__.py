"""Arguments in, text and an exit status out. Each command has a module of its name."""
