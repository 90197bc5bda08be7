"""Who may do what: the rules for keys and people, with no database in sight."""
