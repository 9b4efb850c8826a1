"""What the experiments share: cleaned lines, the task, features, fitting and scores."""
