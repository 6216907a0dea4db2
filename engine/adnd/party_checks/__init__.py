"""Any check by its subject, for one character or for the party."""
