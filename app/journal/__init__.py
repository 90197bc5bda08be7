"""The access log, and the webhooks that it feeds."""
