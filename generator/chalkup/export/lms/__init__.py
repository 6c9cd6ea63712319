"""Exercises as quizzes for a learning management system: Moodle, or Canvas."""
