"""A tournament's forms. Each is applied by `web.door.submit`."""
