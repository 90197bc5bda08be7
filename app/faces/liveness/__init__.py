"""Is the face really there? One file for each kind of evidence."""
