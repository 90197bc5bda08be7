"""The subcommands of `doorsight`."""
