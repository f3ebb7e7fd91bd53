"""Players who are programs: how they are asked for their bets and their moves."""
