"""Play by post: standing orders, what a returning player missed, and the fights that wait for them."""
