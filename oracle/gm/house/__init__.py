"""The house GM: no key, no network and no download."""
