"""What instruments and scenes look like: embeddings, and the names that follow from them."""
