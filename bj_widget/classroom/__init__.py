"""For a teacher: the students' copy, the hand-ins, the roster and the gradebook."""
