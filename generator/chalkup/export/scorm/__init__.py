"""A SCORM 1.2 package: one launcher keeps the session, and shows the site in a frame."""
