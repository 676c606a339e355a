"""Signing in through OpenID Connect and Discord."""
