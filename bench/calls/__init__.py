"""Time every route through HTTP and both SDKs, and every command, on a small and a large site."""
