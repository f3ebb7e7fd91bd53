"""The coach, the bots and the choice of drill hands. No widgets."""
