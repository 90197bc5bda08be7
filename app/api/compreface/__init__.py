"""CompreFace's protocol, as a translation over our own use cases."""
