collect_ignore = ["lessons"]  # They are kept without outputs, so nbval has nothing to compare.
