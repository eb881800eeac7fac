"""Readers of what people send: each takes form fields and gives a value or raises a `Refusal`.

They are functions and not Django's form classes, because a line read from a spreadsheet must pass
the same checks, and because a player is told one reason at a time.
"""
