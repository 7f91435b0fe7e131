"""What journalists do: tables, reports, drafts, ratings and ordering models."""
