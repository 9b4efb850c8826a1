"""Code that runs inside Pyodide. The build reads these files as text."""
