"""A shop's files as the labs and their rebuilds both read them: settings and uncleaned lines."""
