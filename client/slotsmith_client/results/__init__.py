"""What calls return: frozen dataclasses, with the names that the API uses."""
