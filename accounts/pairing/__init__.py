"""Giving a program a token without a password: the OAuth device flow of RFC 8628."""
