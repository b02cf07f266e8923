"""The manual and the glossary, as the app shows them."""
