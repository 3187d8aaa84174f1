"""A package, so that the browser fixture and its event loop end with these tests."""
