"""What fighters are asked: questions, their forms and defaults, and what is legal."""
