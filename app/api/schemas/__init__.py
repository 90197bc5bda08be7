"""The public shapes of requests and answers, kept apart from the tables."""
