"""Index laparoscopy video into PostgreSQL."""
