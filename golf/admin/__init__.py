"""Cards for the admin. The pages that show them belong to the layers above."""
