"""Writing reports, keeping drafts and rating them."""
