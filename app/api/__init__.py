"""The HTTP interface: a router per resource."""
