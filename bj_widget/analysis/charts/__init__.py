"""Strategy charts: deriving them, pricing them and showing them."""
