"""What Searchscope says: messages, the wording of each algorithm, and translations."""
