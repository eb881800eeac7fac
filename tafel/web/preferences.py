"""What a phone remembers about how it likes the Tafel, each in a cookie of its name."""

from django.http import HttpRequest

# With the default first.
PREFERENCES = {
    "face": ("calculator", "pad"),
    "deck": ("french", "german"),
    "size": ("normal", "large"),
}


def preference(request: HttpRequest, name: str) -> str:
    value = request.COOKIES.get(name, "")
    return value if value in PREFERENCES[name] else PREFERENCES[name][0]
