"""The Django app: campaigns, fights, and what each viewer sees of them."""
