"""Emails, read in memory as their attachments and their text."""
