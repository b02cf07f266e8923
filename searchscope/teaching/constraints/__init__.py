"""What the practice pages and worksheets of constraint problems show."""
