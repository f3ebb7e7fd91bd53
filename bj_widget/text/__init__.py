"""Wording, money as text, escaping, and reading what people type. It knows no blackjack."""
