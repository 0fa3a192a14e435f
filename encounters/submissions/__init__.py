"""Players edit their own characters and submit new ones, and the GM accepts or declines."""
