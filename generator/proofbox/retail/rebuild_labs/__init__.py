"""The labs' figures derived again from raw lines, in numpy and scikit-learn, sharing no code."""
