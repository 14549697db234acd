"""Accounts: the owner's set-up link, signing in, and guests who keep an account."""
