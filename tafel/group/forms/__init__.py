"""A group's forms. Each is applied by `web.door.submit`."""
