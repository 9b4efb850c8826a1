"""What the experiments share: cleaned lines, the task, features, fitting and scores."""

LIBRARIES = ("numpy", "pandas", "scikit-learn", "duckdb")  # whose versions the results record
