"""What any program needs: errors, files, paths, a cache, TOML and a loopback server."""
