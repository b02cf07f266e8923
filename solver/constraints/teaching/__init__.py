"""Practice, checking, worksheets and marking for constraint problems."""
