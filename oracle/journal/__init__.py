"""A session to reread or to share: as fiction, as a web page, or as a forum post."""
