"""The lessons as files: their source, what is handed out, learners' copies, and opening them."""
