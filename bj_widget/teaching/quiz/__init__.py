"""Questions that mark themselves, for quizzes and drills alike."""
