"""Cards, hands, rules, legal moves, payouts and counts: values and pure functions."""
