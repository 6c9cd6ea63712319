"""A lesson as a tree of typed nodes, which readers make, passes change and renderers write."""
