"""Helps to compare Python's values with those that come from Node."""

import json


def as_json(value):
    return json.loads(json.dumps(value))
