"""What all pages share: links and rights, the form view, the stream, errors, bundles."""
