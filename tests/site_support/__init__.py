"""A hand-made lesson, a loopback host and a learner, for the tests in tests/site."""
