"""The languages that players read: their catalogues, and how one is chosen."""
